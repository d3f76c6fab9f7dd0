//! What every layer shares: the error, tables, and numbers, lists and words as people read them.

mod error;
mod lists;
mod number;
mod table;
mod words;

pub use error::Error;
pub(crate) use lists::{distinct, first_repeat, pairs_of};
pub(crate) use number::grouped;
pub use number::{MAX_MATCHES, matches_for_precision, precision_warning, seconds};
pub use table::{Cell, Table};
pub(crate) use table::{Column, printable, unguarded, write_json_array};
pub(crate) use words::{counted, fixed, listed, percent, rules_in_words, signed, whole_percent};
