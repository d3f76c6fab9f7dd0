//! From a file's bytes to its text.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Node, Result, SourceError, Value, parse};

/// The greatest size of a file, in bytes.
const MAX_BYTES: usize = 256 * 1024;

pub(super) fn check_size(bytes: usize) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let cause = format!("the file is over the limit of {} KiB", MAX_BYTES / 1024);
    Err(SourceError::new(cause, "shorten it, or check that it is the right file").on_line(Some(1)))
}

/// The text of a TOML file, in which only comments may have bytes that are no text. Stops reading
/// at the size limit.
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
    let placed = |error: SourceError| error.in_file(path.display());
    check_size(bytes.len()).map_err(placed)?;
    let text = decode(&bytes).into_owned();
    if text.contains(char::REPLACEMENT_CHARACTER) {
        parse(&text).and_then(|top| check_decoded(&top)).map_err(placed)?;
    }
    Ok(text)
}

/// The text in `bytes`: UTF-8, or whatever a byte order mark at their start says.
///
/// A byte that is no text becomes U+FFFD, so that a reader can pass over it in a comment and
/// refuse it in a value.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

fn check_decoded(node: &Node) -> Result<()> {
    let check = |text: &str| match text.contains(char::REPLACEMENT_CHARACTER) {
        true => Err(not_utf8().on_line(node.line)),
        false => Ok(()),
    };
    check(&node.key)?;
    match &node.value {
        Value::Word(text) | Value::Step(text) => check(text),
        Value::List(nodes) | Value::Table(nodes) => nodes.iter().try_for_each(check_decoded),
    }
}

pub(super) fn not_utf8() -> SourceError {
    SourceError::new("this is not UTF-8 text", "save the file as plain text in UTF-8")
}
