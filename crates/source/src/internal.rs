//! What yomi's other crates need of this one. Any release may change it.

pub use crate::error::{Result, found_in, in_text, quoted, relayed};
pub use crate::file::read;
pub use crate::node::{Fields, Node, Value};
pub use crate::step::{split_step, with_sign_in_value};
pub use crate::syntax::parse;
pub use crate::text::decode;
pub use crate::words::{nearest, same_word, starts_word, suggestion};
