//! Reading TOML files as people save and type them, with errors that give file, line, cause and fix.

mod error;
mod node;
mod text;
mod words;

pub use error::SourceError;
pub(crate) use error::quoted;
pub(crate) use node::{Fields, Node, Value};
pub(crate) use text::{parse, read};
pub use words::nearest;
pub(crate) use words::{same_word, suggestion};

pub(crate) type Result<T> = std::result::Result<T, SourceError>;
