//! Reading TOML files as people save and type them, with errors that give file, line, cause and fix.
//!
//! It serves the other crates of `yomi`, which export what their users need of it.
//!
//! ```
//! let top = yomi_source::internal::parse("Life = '90'\nspeed = 2.4")?;
//! let error = top.fields(&["life", "sped"]).err().unwrap().in_file("mine.toml");
//! assert_eq!(error.to_string(), "mine.toml:2: unknown key `speed`; did you mean `sped`?");
//! # Ok::<(), yomi_source::SourceError>(())
//! ```

mod error;
mod words;
mod text;
mod node;
mod step;
mod syntax;
mod file;
#[doc(hidden)]
pub mod internal;

pub use error::SourceError;
