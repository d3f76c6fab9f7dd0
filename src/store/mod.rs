//! What is kept on disk: result folders with their checkpoints, and the logs of single matches.

mod action_log;
mod checkpoint;
mod folder;
mod lock;
mod logged_actions;
mod manifest;
mod match_rows;
mod merge;
mod occupancy;
mod options;
mod parcel;
mod stored;
mod stored_plan;
mod tables;
mod text;
mod versioned;

pub(crate) use action_log::ActionLog;
pub use folder::ResultFolder;
pub use lock::OutputLock;
pub use merge::{merge, merge_locked};
pub use options::FolderOptions;
pub use parcel::Parcel;
pub use stored::StoredResults;
pub(crate) use stored_plan::{StoredFighter, StoredPlan};
pub(crate) use tables::MatchupRow;
pub(crate) use text::Text;

use std::fs;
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

/// Keeps other runs out of a folder until it is dropped.
pub(crate) fn lock(path: &Path) -> Result<OutputLock, Error> {
    OutputLock::folder(path)
}
