//! What a run keeps so that it can go on, and a shard so that it can be merged.

use std::fs::{File, OpenOptions};
use std::io::{self, BufWriter, Read, Seek, Write};
use std::path::{Path, PathBuf};

use yomi_trials::Sealed;

use super::manifest::Manifest;
use super::{remove_file, write_file};
use crate::Error;
use crate::plan::Outline;
use crate::runner::Ledger;

const FORMAT: Sealed = Sealed::new("tallies", 1);
pub(super) const TALLIES: &str = "tallies.checkpoint";
/// The rows of `matches.csv` so far. Any past those that the tallies count are void.
pub(super) const ROWS: &str = "matches.checkpoint";

/// The tallies in a folder.
pub(super) struct Checkpoint {
    pub(super) manifest: Manifest,
    folder: PathBuf,
    body: Vec<u8>,
}

impl Checkpoint {
    /// The checkpoint of `folder`, if there is one.
    pub(super) fn read(folder: &Path) -> Result<Option<Checkpoint>, Error> {
        let path = folder.join(TALLIES);
        let read = || {
            let bytes = FORMAT.read(&path)?;
            let (manifest, body) = FORMAT.open(&bytes)?;
            Ok(Checkpoint { manifest, folder: folder.into(), body: body.into() })
        };
        let refuse = |cause: String| Error::input(format!("{}: {cause}", path.display()));
        path.exists().then(read).transpose().map_err(refuse)
    }

    pub(super) fn write(
        folder: &Path,
        manifest: &Manifest,
        ledger: &mut Ledger,
    ) -> Result<(), Error> {
        write_file(&folder.join(TALLIES), &FORMAT.seal(manifest, &ledger.pack()))
    }

    pub(super) fn remove(folder: &Path) -> Result<(), Error> {
        [TALLIES, ROWS].iter().try_for_each(|name| remove_file(&folder.join(name)))
    }

    /// Its counts, if they and its rows are whole. `outline` is that of its plan.
    pub(super) fn ledger(&self, outline: &Outline) -> Result<Ledger, Error> {
        let damaged = |name| {
            Error::input(format!("{}: {}", self.folder.join(name).display(), Sealed::DAMAGED))
        };
        let ledger = Ledger::unpack(&self.body, outline).ok_or_else(|| damaged(TALLIES))?;
        let bytes = self.folder.join(ROWS).metadata().map_or(0, |it| it.len());
        if bytes < ledger.bytes() { Err(damaged(ROWS)) } else { Ok(ledger) }
    }
}

/// The rows of `matches.csv`, as they come.
#[derive(Debug)]
pub(super) struct Rows {
    path: PathBuf,
    file: BufWriter<File>,
}

impl Rows {
    /// Goes on after the first so many `bytes`.
    pub(super) fn open(folder: &Path, bytes: u64) -> io::Result<Rows> {
        let path = folder.join(ROWS);
        let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(&path)?;
        file.set_len(bytes)?;
        file.seek(io::SeekFrom::End(0))?;
        Ok(Rows { path, file: BufWriter::new(file) })
    }

    /// Returns how many bytes that was.
    pub(super) fn add(&mut self, mut rows: impl Read) -> Result<u64, Error> {
        io::copy(&mut rows, &mut self.file).map_err(Error::writing(&self.path))
    }

    pub(super) fn sync(&mut self) -> Result<(), Error> {
        (self.file.flush().and_then(|()| self.file.get_ref().sync_data()))
            .map_err(Error::writing(&self.path))
    }

    pub(super) fn copy_to(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.file.flush()?;
        io::copy(&mut File::open(&self.path)?, out).map(drop)
    }
}
