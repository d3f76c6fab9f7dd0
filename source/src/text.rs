//! From a file's bytes to a tree of values that know their lines.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Node, Result, SourceError, Value, quoted};

/// The greatest size of a file, in bytes.
const MAX_BYTES: usize = 256 * 1024;

fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let cause = format!("the file is over the limit of {} KiB", MAX_BYTES / 1024);
    Err(SourceError::new(cause, "shorten it, or check that it is the right file").on_line(Some(1)))
}

/// The text of a file in UTF-8 or UTF-16. Stops reading at the size limit.
///
/// A file that cannot be opened gives an error with no place, for whoever named it to fill in.
pub fn read(path: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    let outcome =
        File::open(path).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    outcome.map_err(|error| {
        let reason = match error.kind() {
            io::ErrorKind::NotFound => "there is no such file".to_owned(),
            kind => kind.to_string(),
        };
        SourceError::new(format!("cannot read `{}`: {reason}", path.display()), "check the path")
    })?;
    check_size(bytes.len()).map_err(|error| error.in_file(path.display()))?;
    Ok(decode(&bytes).into_owned())
}

/// The text in `bytes`: UTF-8, or whatever a byte order mark at their start says.
///
/// A byte that is no text becomes U+FFFD, so that a reader can pass over it in a comment and
/// refuse it in a value.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// The top table of a TOML text. The parser refuses nesting deeper than 80.
pub fn parse(text: &str) -> Result<Node> {
    check_size(text.len())?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        let error = SourceError::new("the file is empty", "check that it was saved");
        return Err(error.on_line(Some(1)));
    }
    parse_strictly(&text).or_else(|_| parse_strictly(&unpasted(&text)))
}

/// Undoes what copying from a web page adds: no-break spaces and Markdown fences. Keeps every line.
fn unpasted(text: &str) -> String {
    let lines = text.lines().map(|line| if line.trim().starts_with("```") { "" } else { line });
    let text = lines.collect::<Vec<_>>().join("\n");
    text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}

fn parse_strictly(text: &str) -> Result<Node> {
    let lines = Lines(text.match_indices('\n').map(|(offset, _)| offset).collect());
    match DeTable::parse(text) {
        Ok(top) => Ok(lines.node("the file", Some(1), &DeValue::Table(top.into_inner()))),
        Err(error) => {
            let line = error.span().map_or(1, |span| lines.at(span.start));
            let written = text.lines().nth(line - 1).unwrap_or_default();
            Err(syntax_error(error.message(), written).on_line(Some(line)))
        }
    }
}

fn syntax_error(message: &str, written: &str) -> SourceError {
    let fix = if message.contains("duplicate") {
        "keep one of the two"
    } else if written.contains(['“', '”', '‘', '’']) {
        "replace curly quotes with straight ones (\")"
    } else {
        "write `key = value`, with text in \"quotes\", decimals like 2.4 and brackets closed"
    };
    SourceError::new(format!("{} is not valid TOML ({message})", quoted(written.trim())), fix)
}

/// The offsets at which lines end.
struct Lines(Vec<usize>);

impl Lines {
    fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset) + 1
    }

    fn node(&self, key: &str, line: Option<usize>, value: &DeValue<'_>) -> Node {
        let child = |key: &str, value: &Spanned<DeValue<'_>>| {
            self.node(key, line.map(|_| self.at(value.span().start)), value.get_ref())
        };
        let value = match value {
            DeValue::String(text) => Value::Word(text.trim().to_owned()),
            DeValue::Integer(integer) => Value::Word(
                i64::from_str_radix(integer.as_str(), integer.radix())
                    .map_or_else(|_| integer.to_string(), |number| number.to_string()),
            ),
            DeValue::Float(float) => Value::Word(float.to_string()),
            DeValue::Boolean(flag) => Value::Word(flag.to_string()),
            DeValue::Datetime(date) => Value::Word(date.to_string()),
            DeValue::Array(items) => Value::List(items.iter().map(|v| child(key, v)).collect()),
            DeValue::Table(table) => {
                Value::Table(table.iter().map(|(k, v)| child(k.get_ref().trim(), v)).collect())
            }
        };
        Node { key: key.to_owned(), line, value }
    }
}

impl Node {
    /// A value typed on a command line, where text needs no quotes.
    pub fn typed(key: &str, text: &str) -> Node {
        let text = text.trim();
        match DeValue::parse(text) {
            Ok(value) => Lines(Vec::new()).node(key, None, value.get_ref()),
            Err(_) => Node { key: key.to_owned(), line: None, value: Value::Word(text.to_owned()) },
        }
    }
}
