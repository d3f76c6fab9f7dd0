//! Reading a TOML file from the disk.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::error::{Result, SourceError};
use crate::node::{Node, Value};
use crate::syntax::parse;
use crate::text::{MAX_BYTES, check_size, decode, not_utf8};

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
