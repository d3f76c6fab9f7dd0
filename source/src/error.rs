//! The error for anything wrong in a file, a name or a patch.

use std::fmt;

/// The most characters of a user's text that a message repeats.
const MAX_QUOTED: usize = 80;

/// Bad input, shown as `mine.toml:14: cause; fix`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceError {
    file: Option<String>,
    line: Option<usize>,
    cause: String,
    fix: String,
}

impl SourceError {
    /// An error that has no place yet.
    #[doc(hidden)]
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> SourceError {
        SourceError { file: None, line: None, cause: cause.into(), fix: fix.into() }
    }

    /// Places the error on a line, unless it already has a place.
    #[doc(hidden)]
    pub fn on_line(mut self, line: Option<usize>) -> SourceError {
        if self.file.is_none() {
            self.line = self.line.or(line);
        }
        self
    }

    /// Places the error in a file, unless it is already in another.
    #[doc(hidden)]
    pub fn in_file(mut self, file: impl fmt::Display) -> SourceError {
        self.file.get_or_insert_with(|| file.to_string());
        self
    }

    pub(crate) fn with_cause(self, cause: String) -> SourceError {
        SourceError { cause, ..self }
    }

    /// The file or patch at fault, if there is one.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line at fault, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}:{line}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        // Users' text ends up in a terminal, which would obey its control characters.
        format!("{place}{}; {}", self.cause, self.fix).chars().try_for_each(|c| {
            if c.is_control() { write!(f, "{}", c.escape_default()) } else { write!(f, "{c}") }
        })
    }
}

impl std::error::Error for SourceError {}

/// A user's text in backticks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("`{}...`", &text[..end]),
        None => format!("`{text}`"),
    }
}
