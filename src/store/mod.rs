//! What is kept on disk: result folders with their checkpoints, and the logs of single matches.

mod action_log;
mod checkpoint;
mod folder;
mod manifest;
mod merge;
mod occupancy;
mod options;
mod parcel;
mod rows;
mod stored;
mod stored_plan;
mod versioned;

pub(crate) use action_log::ActionLog;
pub use folder::ResultFolder;
pub use merge::merge;
pub use options::FolderOptions;
pub use parcel::Parcel;
pub(crate) use rows::{parse_rows, read_rows};
pub(crate) use stored::MatchupRow;
pub use stored::StoredResults;
pub(crate) use stored_plan::{StoredFighter, StoredPlan};

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use yomi_trials::AtomicFile;

use crate::Error;

pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    AtomicFile::put(path, bytes).map_err(Error::writing(path))
}

/// A file that is not there is no fault.
pub(crate) fn remove_file(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::writing(path)(cause)),
        _ => Ok(()),
    }
}

/// Keeps other runs out of a folder until it is dropped. `None` where the system cannot do that.
pub(crate) fn lock(path: &Path) -> Result<Option<File>, Error> {
    let Ok(folder) = File::open(path) else { return Ok(None) };
    match folder.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::input(format!(
            "another run is writing to folder `{}`; wait for it, or choose another folder",
            path.display()
        ))),
        locked => Ok(locked.ok().map(|()| folder)),
    }
}
