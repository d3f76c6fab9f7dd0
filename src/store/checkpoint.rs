//! What a run keeps so that it can go on, and a shard so that it can be merged.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use yomi_trials::internal::Checksummed;

use super::match_rows::SoundRows;
use super::{Manifest, ROWS_FILE, remove_file, write_file};
use crate::base::Error;
use crate::plan::PlanSummary;
use crate::stats::Totals;

const FORMAT: Checksummed = Checksummed::new("tallies", 1);
const TALLIES: &str = "tallies.checkpoint";

#[derive(Serialize, Deserialize)]
struct Header<M> {
    #[serde(flatten)]
    manifest: M,
    /// The checksum of the rows that the tallies count. The first release did not write it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rows_sha256: Option<String>,
}

/// The tallies in a folder.
pub(crate) struct Checkpoint {
    pub(crate) manifest: Manifest,
    rows_sha256: Option<String>,
    folder: PathBuf,
    body: Vec<u8>,
}

impl Checkpoint {
    /// The checkpoint of `folder`, if there is one.
    pub(crate) fn read(folder: &Path) -> Result<Option<Checkpoint>, Error> {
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
        totals: &mut Totals,
        rows_sha256: Option<String>,
    ) -> Result<(), Error> {
        let header = Header { manifest, rows_sha256 };
        write_file(&folder.join(TALLIES), &FORMAT.seal(&header, &totals.pack()))
    }

    pub(super) fn remove(folder: &Path) -> Result<(), Error> {
        [TALLIES, ROWS_FILE].iter().try_for_each(|name| remove_file(&folder.join(name)))
    }

    /// Its counts and its rows, if both are whole. `summary` is that of its plan.
    pub(crate) fn contents(&self, summary: &PlanSummary) -> Result<(Totals, SoundRows), Error> {
        let mut totals = Totals::unpack(&self.body, summary).ok_or_else(|| {
            Error::input(format!(
                "{}: {}",
                self.folder.join(TALLIES).display(),
                Checksummed::DAMAGED
            ))
        })?;
        let checksum = self.rows_sha256.as_deref();
        let rows = SoundRows::read(&self.folder, summary, &mut totals, checksum)?;
        Ok((totals, rows))
    }
}
