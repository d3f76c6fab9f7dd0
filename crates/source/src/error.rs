//! The error for anything wrong in a file, a name or a patch.

use std::fmt;

/// The most characters of a user's text that a message repeats.
const MAX_QUOTED: usize = 80;

/// A value, or what is wrong with the input.
pub type Result<T> = std::result::Result<T, SourceError>;

/// Bad input, shown as `mine.toml:14: cause; fix`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceError {
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    /// The place of a fault inside a text value, until that has been found in the file.
    excerpt: Option<Box<Excerpt>>,
    cause: String,
    /// `None` where the cause is the whole message of another error, with its own fix.
    fix: Option<String>,
}

/// One line of a text value, and a place in it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    lines_above: usize,
    text: String,
    offset: usize,
}

impl SourceError {
    /// An error that has no place yet.
    pub fn new(cause: impl Into<String>, fix: impl Into<String>) -> SourceError {
        let (cause, fix) = (cause.into(), Some(fix.into()));
        SourceError { file: None, line: None, column: None, excerpt: None, cause, fix }
    }

    /// Places the error on a line, unless it already has a place.
    pub fn on_line(mut self, line: Option<usize>) -> SourceError {
        if self.file.is_none() {
            self.line = self.line.or(line);
        }
        self
    }

    /// Places the error in a file, unless it is already in another.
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

    /// The column at fault, from 1, for a fault in an ability's rules.
    pub fn column(&self) -> Option<usize> {
        self.column
    }
}

impl fmt::Display for SourceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let column = self.column.map(|column| format!(":{column}")).unwrap_or_default();
        let place = match (&self.file, self.line) {
            (Some(file), Some(line)) => format!("{file}:{line}{column}: "),
            (Some(file), None) => format!("{file}: "),
            (None, Some(line)) => format!("line {line}: "),
            (None, None) => String::new(),
        };
        let fix = self.fix.as_ref().map(|fix| format!("; {fix}")).unwrap_or_default();
        // Users' text ends up in a terminal, which would obey its control characters.
        format!("{place}{}{fix}", self.cause).chars().try_for_each(|c| {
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

/// Places `error` at a byte of a text value, for [`found_in`].
pub fn in_text(error: SourceError, value: &str, offset: usize) -> SourceError {
    let start = value[..offset].rfind('\n').map_or(0, |end| end + 1);
    let text = value[start..].lines().next().unwrap_or_default().to_owned();
    let lines_above = value[..start].matches('\n').count();
    let excerpt = Excerpt { lines_above, text, offset: offset - start };
    SourceError { excerpt: Some(Box::new(excerpt)), ..error }
}

/// Gives an error inside a text value its own line and column in `file`, the whole text of the
/// file. A line that the file spells with escapes is left on the line of its key.
pub fn found_in(mut error: SourceError, file: &str) -> SourceError {
    let (Some(excerpt), Some(first)) = (error.excerpt.take(), error.line) else { return error };
    let file = file.replace("\r\n", "\n");
    let lines: Vec<_> = file.split(['\n', '\r']).collect();
    let column = |line: usize| {
        let before = lines.get(line - 1)?.split_once(&excerpt.text)?.0;
        Some((line, before.chars().count() + excerpt.text.get(..excerpt.offset)?.chars().count()))
    };
    // A value that opens at the end of its key's line starts on the next.
    let opens = |line: &&str| ["\"\"\"", "'''", "["].iter().any(|it| line.trim_end().ends_with(it));
    let start = first + usize::from(lines.get(first.saturating_sub(1)).is_some_and(opens));
    let mut candidates = (start + excerpt.lines_above..=lines.len()).chain([first]);
    if let Some((line, column)) = candidates.find_map(column) {
        (error.line, error.column) = (Some(line), Some(column + 1));
    }
    error
}

/// Another error, whole, so that it can be given a place in the file that led to it.
pub fn relayed(error: impl fmt::Display) -> SourceError {
    SourceError { fix: None, ..SourceError::new(error.to_string(), "") }
}
