//! What can go wrong in the harness.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use yomi_strategies::Fault;

/// A reason why a run did not start or did not finish.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something that the user gave is wrong. The message says what, and how to put it right.
    #[error("{0}")]
    Input(String),
    /// Results could not be saved.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A strategy broke down, or broke the rules.
    #[error("`{name}` failed in {place}: {cause}")]
    #[non_exhaustive]
    Strategy {
        /// The strategy.
        name: String,
        /// It is text such as `match 42 of grave against jaina`.
        place: String,
        /// What it did.
        cause: Box<Fault>,
    },
    /// A stop was requested before there was anything to show.
    #[error("interrupted")]
    Interrupted,
    /// A calculation broke down, through no fault of the input.
    #[error("{0}")]
    Internal(String),
    /// Standard output failed.
    #[error("cannot print: {0}")]
    Print(#[from] io::Error),
    /// The threads did not start.
    #[error(transparent)]
    Threads(#[from] yomi_trials::PoolError),
}

impl Error {
    /// Bad input, described by `message`.
    pub(crate) fn input(message: impl Display) -> Error {
        Error::Input(message.to_string())
    }

    /// Bad input: a file that turns out, before any work, not to be writable.
    pub(crate) fn unwritable(path: &Path, cause: io::Error) -> Error {
        Error::input(format!("cannot write `{}`: {cause}; name another file", path.display()))
    }

    /// Bad input: a file that cannot be read.
    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| {
            let fix = "check that it is the right file";
            Error::input(format!("cannot read `{}`: {cause}; {fix}", path.display()))
        }
    }

    /// A failure to write this file.
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Write { path: path.into(), cause }
    }
}

impl From<yomi_engine::SourceError> for Error {
    fn from(error: yomi_engine::SourceError) -> Error {
        Error::input(error)
    }
}
