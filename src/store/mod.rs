//! What is kept on disk: result folders and studies with their checkpoints, players' charts, and the
//! logs of single matches. It writes the tables that it is given, and checks them when they are read back.

mod action_log;
mod charts;
mod checkpoint;
mod folder;
mod lock;
mod logged_actions;
mod manifest;
mod match_rows;
mod names;
mod occupancy;
mod spreadsheet;
mod stored;
mod stored_plan;
mod study_folder;
mod tables;
mod text;
mod typed_chart;
mod versioned;

pub(crate) use action_log::ActionLog;
pub(crate) use checkpoint::Checkpoint;
pub(crate) use folder::CsvFile;
pub use folder::ResultFolder;
pub use lock::OutputLock;
pub(crate) use logged_actions::logged_actions;
pub(crate) use manifest::Manifest;
pub(crate) use match_rows::ROWS_FILE;
pub(crate) use names::{
    ABILITIES, ACTIONS, ANALYSED, COMBOS, COUNTERPICKS, EVEN, MATCHES, MATCHUPS, MOVES, PICKS,
    RATINGS, ROUND_ROBIN, ROUNDS, SETS, SITUATIONS, SWEEP, TIERS, keyed,
};
pub(crate) use spreadsheet::{Columns, Row, Rows};
pub use stored::StoredResults;
pub(crate) use stored_plan::{StoredFighter, StoredPlan, without_digest};
pub(crate) use study_folder::Journal;
pub use study_folder::StudyFolder;
pub(crate) use tables::{MatchupRow, charts};
pub(crate) use text::Text;
pub(crate) use versioned::{VERSION, other_revision, revision_difference};

use std::path::Path;
use std::{fs, io};

use yomi_trials::internal::AtomicFile;

use crate::base::Error;

/// Writes a file whole or not at all.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    AtomicFile::put(path, bytes).map_err(Error::writing(path))
}

/// A file that is not there is no fault.
pub(crate) fn remove_file(path: &Path) -> Result<(), Error> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(Error::writing(path)(cause)),
        _ => Ok(()),
    }
}
