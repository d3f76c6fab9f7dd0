//! The log of one match that a person played: its plan, its number and its actions.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::versioned::{PROGRAM, VERSION, other_revision, read_json};
use super::{StoredPlan, write_file};
use crate::{Error, Plan, RESULTS_REVISION, Replay};

const FORMAT: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct ActionLog {
    format: u32,
    program: String,
    version: String,
    results_revision: u32,
    /// It has one bout.
    plan: StoredPlan,
    #[serde(rename = "match")]
    number: u64,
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

    pub(crate) fn write(&self, path: &Path) -> Result<(), Error> {
        let text = serde_json::to_string(self).expect("a log is plain data") + "\n";
        write_file(path, text.as_bytes())
    }

    pub(crate) fn replay(path: &Path) -> Result<Replay, Error> {
        let log: ActionLog = read_json(path, FORMAT, "a log from `yomi play`")?;
        let revision = other_revision(log.results_revision, &log.version);
        let follow = |outline| Replay::of_actions(&outline, 0, log.number, &log.actions, revision);
        (log.plan.outline().and_then(follow))
            .map(|replay| replay.with_odds(&log.plan.surviving_policies()))
            .map_err(|cause| Error::input(format!("{}: {cause}", path.display())))
    }
}
