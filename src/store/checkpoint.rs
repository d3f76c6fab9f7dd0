//! What a run keeps so that it can go on, and a shard so that it can be merged.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use yomi_trials::Sealed;

use super::manifest::Manifest;
use super::match_rows::{self, SoundRows};
use super::{remove_file, write_file};
use crate::Error;
use crate::plan::Outline;
use crate::runner::Ledger;

const FORMAT: Sealed = Sealed::new("tallies", 1);
const TALLIES: &str = "tallies.checkpoint";

#[derive(Serialize, Deserialize)]
struct Header<M> {
    #[serde(flatten)]
    manifest: M,
    /// Of the rows that the tallies count. The first release did not write it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rows_sha256: Option<String>,
}

/// The tallies in a folder.
pub(super) struct Checkpoint {
    pub(super) manifest: Manifest,
    rows_sha256: Option<String>,
    folder: PathBuf,
    body: Vec<u8>,
}

impl Checkpoint {
    /// The checkpoint of `folder`, if there is one.
    pub(super) fn read(folder: &Path) -> Result<Option<Checkpoint>, Error> {
        let path = folder.join(TALLIES);
        let read = || {
            let bytes = FORMAT.read(&path)?;
            let (Header { manifest, rows_sha256 }, body) = FORMAT.open(&bytes)?;
            Ok(Checkpoint { manifest, rows_sha256, folder: folder.into(), body: body.into() })
        };
        let refuse = |cause: String| Error::input(format!("{}: {cause}", path.display()));
        path.exists().then(read).transpose().map_err(refuse)
    }

    pub(super) fn write(
        folder: &Path,
        manifest: &Manifest,
        ledger: &mut Ledger,
        rows_sha256: Option<String>,
    ) -> Result<(), Error> {
        let header = Header { manifest, rows_sha256 };
        write_file(&folder.join(TALLIES), &FORMAT.seal(&header, &ledger.pack()))
    }

    pub(super) fn remove(folder: &Path) -> Result<(), Error> {
        [TALLIES, match_rows::FILE_NAME].iter().try_for_each(|name| remove_file(&folder.join(name)))
    }

    /// Its counts and its rows, if both are whole. `outline` is that of its plan.
    pub(super) fn contents(&self, outline: &Outline) -> Result<(Ledger, SoundRows), Error> {
        let mut ledger = Ledger::unpack(&self.body, outline).ok_or_else(|| {
            Error::input(format!("{}: {}", self.folder.join(TALLIES).display(), Sealed::DAMAGED))
        })?;
        let checksum = self.rows_sha256.as_deref();
        let rows = SoundRows::read(&self.folder, outline, &mut ledger, checksum)?;
        Ok((ledger, rows))
    }
}
