//! The harness's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use yomi_sim::Error;

pyo3::create_exception!(
    yomi_sim,
    StrategyError,
    PyRuntimeError,
    "A strategy broke down, or broke the rules."
);

pyo3::import_exception!(pickle, UnpicklingError);

/// A message names the flags of the command line, which are arguments here.
pub(crate) fn in_python_words(message: String) -> String {
    let flags = [
        ("--allow-exec", "allow_exec=True"),
        ("--force", "force=True"),
        ("--match 0", "match=0"),
        ("--strategy solver", "strategy=solver"),
        ("--per-match", "per_match=True"),
        ("--search-matches", "search_matches"),
        ("--test-matches", "test_matches"),
        ("--method search or both", "method='search' or 'both'"),
        ("--method both", "method='both'"),
        ("With --out", "With `out`"),
    ];
    flags.iter().fold(message, |text, it| text.replace(it.0, it.1))
}

pub(crate) fn unreadable_pickle(cause: impl Display) -> PyErr {
    let version = env!("CARGO_PKG_VERSION");
    UnpicklingError::new_err(format!("yomi_sim {version} cannot read this pickle: {cause}"))
}

pub(crate) fn raised(error: Error) -> PyErr {
    let message = in_python_words(error.to_string());
    match error {
        Error::Input(_) => PyValueError::new_err(message),
        Error::Write { .. } | Error::Print(_) => PyOSError::new_err(message),
        Error::Strategy { .. } => StrategyError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => PyRuntimeError::new_err(message),
    }
}

pub(crate) fn bad_input(message: impl Display) -> Error {
    Error::Input(message.to_string())
}

/// Lays a fault at the argument called `name`.
pub(crate) fn in_argument<E: Display>(name: &str) -> impl Fn(E) -> Error {
    move |cause| bad_input(format!("{name}: {cause}"))
}
