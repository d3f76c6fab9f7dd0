//! Reading back the CSV files that this program writes.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use crate::Error;
use crate::table::unguarded;

const MAX_BYTES: u64 = 512 << 20;

/// The rows of a CSV file that this program wrote.
pub(crate) fn read_rows<T: DeserializeOwned>(path: &Path) -> Result<Vec<T>, Error> {
    let file = File::open(path).map_err(|cause| unreadable(path, None, cause))?;
    if file.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
        return Err(unreadable(path, None, format!("the file is over {} MiB", MAX_BYTES >> 20)));
    }
    parse_rows(file.take(MAX_BYTES), path)
}

pub(crate) fn parse_rows<T: DeserializeOwned>(
    text: impl Read,
    path: &Path,
) -> Result<Vec<T>, Error> {
    let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(text);
    let rows = reader.headers().cloned().and_then(|header| {
        let row = |record: csv::StringRecord| {
            let mut plain: csv::StringRecord = record.iter().map(unguarded).collect();
            plain.set_position(record.position().cloned());
            plain.deserialize(Some(&header))
        };
        reader.records().map(|record| row(record?)).collect()
    });
    rows.map_err(|error| {
        let line = error.position().map(csv::Position::line);
        match error.kind() {
            csv::ErrorKind::Deserialize { err, .. } => unreadable(path, line, err),
            _ => unreadable(path, line, error),
        }
    })
}

pub(super) fn unreadable(path: &Path, line: Option<u64>, cause: impl Display) -> Error {
    let line = line.map_or(String::new(), |line| format!(":{line}"));
    Error::input(format!("{}{line}: {cause}; use the file as yomi wrote it", path.display()))
}
