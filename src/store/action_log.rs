//! The log of one match that a person played: its plan, its number and its actions.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::versioned::{PROGRAM, read_json};
use super::{StoredPlan, VERSION, other_revision, write_file};
use crate::base::Error;
use crate::plan::{Plan, RESULTS_REVISION};

const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ActionLog {
    format: u32,
    program: String,
    version: String,
    results_revision: u32,
    /// It has one bout.
    pub(crate) plan: StoredPlan,
    #[serde(rename = "match")]
    pub(crate) number: u64,
    pub(crate) actions: Vec<usize>,
}

impl ActionLog {
    pub(crate) fn new(plan: &Plan, number: u64) -> ActionLog {
        ActionLog {
            format: FORMAT,
            program: PROGRAM.into(),
            version: VERSION.into(),
            results_revision: RESULTS_REVISION,
            plan: StoredPlan::of(plan),
            number,
            actions: Vec::new(),
        }
    }

    pub(crate) fn read(path: &Path) -> Result<ActionLog, Error> {
        read_json(path, FORMAT, "a log from `yomi play`")
    }

    /// Says so if this program's rules may differ from those that it was played under.
    pub(crate) fn other_revision(&self) -> Option<String> {
        other_revision(self.results_revision, &self.version)
    }

    pub(crate) fn write(&self, path: &Path) -> Result<(), Error> {
        let text = serde_json::to_string(self).expect("a log is plain data") + "\n";
        write_file(path, text.as_bytes())
    }
}
