//! The actions of a program's match, from `matches.csv`.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::match_rows::{is_row_of, key_of};
use super::spreadsheet::MAX_BYTES;
use super::tables::{BOUT, cells_of, key_of_bout};
use super::{ACTIONS, Rows, Text};
use crate::base::Error;
use crate::plan::Bout;

/// This limit is far longer than the row of any match.
const MAX_ROW: u64 = 16 << 20;

/// The numbers of the actions of one match, if the file has them.
pub(crate) fn logged_actions(
    path: &Path,
    bout: &Bout,
    number: u64,
) -> Result<Option<Vec<usize>>, Error> {
    let text = match path.metadata().is_ok_and(|it| it.len() > MAX_BYTES) {
        true => Text::new(&header_and_row(path, bout, number).map_err(Error::reading(path))?),
        false => Text::read(path, MAX_BYTES)?,
    };
    let (rows, key) = (Rows::new(text, path, BOUT)?, key_of_bout(bout));
    for row in rows.iter() {
        let row = row?;
        if row.count("match")? != number || cells_of(&row, BOUT)? != key {
            continue;
        }
        if !row.has(ACTIONS) {
            break;
        }
        let actions: Result<Vec<usize>, _> =
            row.text(ACTIONS)?.split_whitespace().map(str::parse).collect();
        let decisions = row.count("decisions")?;
        return match actions {
            Ok(actions) if actions.len() as u64 == decisions => Ok(Some(actions)),
            _ => Err(row.cell_fault(ACTIONS, format!("is not {decisions} actions"))),
        };
    }
    Ok(None)
}

/// Reads the header and one row of a file that is too large to load, and so is still as yomi wrote
/// it.
fn header_and_row(path: &Path, bout: &Bout, number: u64) -> io::Result<Vec<u8>> {
    let (mut file, key) = (BufReader::new(File::open(path)?), key_of(bout));
    let (mut text, mut row) = (Vec::new(), Vec::new());
    (&mut file).take(MAX_ROW).read_until(b'\n', &mut text)?;
    while (&mut file).take(MAX_ROW).read_until(b'\n', &mut row)? > 0
        && !is_row_of(&row, &key, number)
    {
        row.clear();
    }
    Ok([text, row].concat())
}
