//! What a study found: a table, the same in words, and the files of its folder.

mod balance;
mod patch_file;
mod rating;

use std::fmt;

use crate::base::{Table, counted};
use crate::plan::Study;
use crate::report::wording::{about_strategies, setting_in_words};

/// The answer of a [`Study`]. It displays as a summary for people.
#[derive(Clone, Debug)]
pub struct Findings {
    table: Table,
    text: String,
    /// Each file's name and contents, but for the policy.
    pub(crate) files: Vec<(&'static str, String)>,
}

impl Findings {
    /// The file of the policy that has adapted.
    pub(crate) const POLICY: &str = "adapted.policy";

    /// The win rates of a rating, or the changes of a balance patch.
    pub fn table(&self) -> Table {
        self.table.clone()
    }

    /// The contents of a text file of its folder, such as `patch.toml`.
    pub fn file(&self, name: &str) -> Option<&str> {
        self.files.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }
}

impl fmt::Display for Findings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Who played, under which rules, and what that leaves out.
fn players_in_words(study: &Study) -> String {
    let summary = &study.plan.summary;
    format!(
        "Each matchup is {} by {}; {}. {} A character that it plays badly looks weak.",
        counted(summary.matches, "match"),
        summary.strategies[0][0],
        setting_in_words(summary, &summary.rules),
        about_strategies(&summary.strategies[0]).unwrap_or_default(),
    )
}
