//! Reading TOML files as people save and type them, with errors that give file, line, cause and fix.
//!
//! It serves the other crates of `yomi`, which export what their users need of it.
//!
//! ```
//! let top = yomi_source::parse("Life = '90'\nspeed = 2.4")?;
//! let error = top.fields(&["life", "sped"]).err().unwrap().in_file("mine.toml");
//! assert_eq!(error.to_string(), "mine.toml:2: unknown key `speed`; did you mean `sped`?");
//! # Ok::<(), yomi_source::SourceError>(())
//! ```

mod error;
mod node;
mod step;
mod syntax;
mod text;
mod words;

pub use error::SourceError;

// For yomi's other crates. Any release may change these.
#[doc(hidden)]
pub use {
    error::quoted,
    node::{Fields, Node, Value},
    step::{split_step, with_sign_in_value},
    syntax::parse,
    text::{decode, read},
    words::{nearest, same_word, starts_word, suggestion},
};

/// A value, or what is wrong with the input.
#[doc(hidden)]
pub type Result<T> = std::result::Result<T, SourceError>;
