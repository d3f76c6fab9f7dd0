//! `matches.checkpoint`: the rows of `matches.csv` so far. Any past those that the tallies count
//! are void.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use super::keyed;
use crate::base::{Cell, Error, Table};
use crate::plan::{Bout, PlanSummary};
use crate::stats::Totals;

pub(crate) const ROWS_FILE: &str = "matches.checkpoint";

/// The first so many bytes of the file, which are known to be sound.
#[derive(Clone, Debug, Default)]
pub(crate) struct SoundRows {
    bytes: u64,
    hasher: Sha256,
}

impl SoundRows {
    /// Reads the rows that `totals` counts, and checks them against their `checksum`. An older
    /// checkpoint has none, so each row is also checked to be that of its match.
    pub(super) fn read(
        folder: &Path,
        summary: &PlanSummary,
        totals: &mut Totals,
        checksum: Option<&str>,
    ) -> Result<SoundRows, Error> {
        let (path, mut sound) = (folder.join(ROWS_FILE), SoundRows::default());
        let bytes = totals.bytes();
        if bytes == 0 {
            return Ok(sound);
        }
        let damaged = |place: String| {
            Error::input(format!(
                "{}{place}: it is damaged or cut short; copy it again, or run its command with \
                 --force",
                path.display()
            ))
        };
        let mut file =
            BufReader::new(File::open(&path).map_err(Error::reading(&path))?.take(bytes));
        let (mut row, mut line) = (Vec::new(), 0);
        for score in totals.scores() {
            let (key, first) =
                (key_of(&summary.bouts[score.bout]), summary.share(score.bout).start);
            for number in first..first + score.matches {
                row.clear();
                file.read_until(b'\n', &mut row).map_err(Error::reading(&path))?;
                line += 1;
                if row.contains(&b'\r') {
                    return Err(Error::input(format!(
                        "{}: its line endings were converted, as if it were text; copy it again \
                         as a binary file, or convert them back to LF",
                        path.display()
                    )));
                }
                if !is_row_of(&row, &key, number) {
                    return Err(damaged(format!(":{line}")));
                }
                sound.add(&row);
            }
        }
        match sound.bytes == bytes && checksum.is_none_or(|it| it == sound.checksum()) {
            true => Ok(sound),
            false => Err(damaged(String::new())),
        }
    }

    fn add(&mut self, text: &[u8]) {
        self.bytes += text.len() as u64;
        self.hasher.update(text);
    }

    pub(super) fn checksum(&self) -> String {
        format!("{:x}", self.hasher.clone().finalize())
    }
}

/// The cells with which each of the bout's rows starts, as they are written.
pub(super) fn key_of(bout: &Bout) -> Vec<u8> {
    let (mut key, one_more) = (Vec::new(), Table::new([""], [vec![Cell::Empty]]));
    keyed(bout, one_more).write_rows(&mut key).expect("memory can be written to");
    key.pop();
    key
}

/// Whether `row` is a whole row of `matches.csv`, for this match of the bout with this `key`.
pub(super) fn is_row_of(row: &[u8], key: &[u8], number: u64) -> bool {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b",_- ".contains(byte);
    let cells = row.strip_prefix(key).and_then(|rest| rest.strip_suffix(b"\n"));
    cells.is_some_and(|it| {
        it.starts_with(format!("{number},").as_bytes()) && it.iter().all(is_plain)
    })
}

/// The file, while rows are added to it.
#[derive(Debug)]
pub(super) struct MatchRows {
    path: PathBuf,
    file: BufWriter<File>,
    written: SoundRows,
}

impl MatchRows {
    /// Goes on after the rows that are `sound`.
    pub(super) fn open(folder: &Path, sound: SoundRows) -> io::Result<MatchRows> {
        let path = folder.join(ROWS_FILE);
        let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(&path)?;
        file.set_len(sound.bytes)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok(MatchRows { path, file: BufWriter::new(file), written: sound })
    }

    pub(super) fn add(&mut self, text: &[u8]) -> Result<(), Error> {
        self.file.write_all(text).map_err(Error::writing(&self.path))?;
        self.written.add(text);
        Ok(())
    }

    /// Puts the rows on the disk, and gives their checksum.
    pub(super) fn sync(&mut self) -> Result<String, Error> {
        (self.file.flush().and_then(|()| self.file.get_ref().sync_data()))
            .map_err(Error::writing(&self.path))?;
        Ok(self.written.checksum())
    }

    pub(super) fn copy_to(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.file.flush()?;
        io::copy(&mut File::open(&self.path)?, out).map(drop)
    }
}
