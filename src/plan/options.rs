//! What goes into a result folder, beside what the plan decides.

use serde::{Deserialize, Serialize};

use super::{Fighter, PlanSummary, SetFormat};
use crate::base::{Error, distinct};

/// How to treat a result folder. None of it changes a match, so a resumed run may differ in it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct FolderOptions {
    /// Replace the results of another plan, or write among files that are no results.
    #[serde(skip)]
    pub force: bool,
    /// Write `matches.csv` too.
    pub per_match: bool,
    /// The heading of its report.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Which to write, if not all, of `combos`, `moves`, `situations`, `abilities`, `rounds` and `sets`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tables: Option<Vec<String>>,
    /// The format of `sets.csv` and `counterpicks.csv`.
    pub sets: SetFormat,
    /// Whether a page is wanted once the results are whole. Shards pass that on to their merge.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) report: bool,
}

impl FolderOptions {
    /// The tables that may be left out. `sets` stands for the counterpicks too.
    pub(crate) const TABLES: [&str; 6] =
        ["combos", "moves", "situations", "abilities", "rounds", "sets"];

    pub(crate) fn wants(&self, file: &str) -> bool {
        let name = file.trim_end_matches(".csv");
        self.tables.as_ref().is_none_or(|tables| tables.iter().any(|it| it == name))
    }

    /// Finds any fault before play, which would otherwise show only after it.
    pub(crate) fn check(&self, summary: &PlanSummary) -> Result<(), Error> {
        let labels = distinct(summary.lineup.pairings().iter().flatten().map(Fighter::label));
        self.sets.choices(&labels).map(drop)
    }
}
