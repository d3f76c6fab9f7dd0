//! `yomi balance`.

use std::process::ExitCode;

use super::study::StudyArgs;
use crate::base::Error;
use crate::plan::{Allowance, BalanceOptions, Band, Cast, Study, find_characters};

/// Search for the smallest patch that brings the matchups near even
#[derive(clap::Args)]
#[command(after_help = "\
--out keeps patch.toml, notes.md, balance.html, two CSV files and adapted.policy.

Examples:
  yomi balance --out patch --dry-run
  yomi balance --characters grave,jaina,rook --out patch
  yomi balance --characters mine.toml,grave,rook --allow mine --out patch
  yomi balance --allow life=15,damage=2 --freeze grave,A --within 40..60 --out patch")]
pub(super) struct BalanceCommand {
    /// Ids or character files, separated by commas; `all` is the whole roster
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "all")]
    characters: Vec<String>,
    /// The win rates to bring the matchups within
    #[arg(long, value_name = "LOW..HIGH", default_value = "45..55")]
    within: Band,
    /// What may move, and how far, as in life=20,jaina.K.speed [default: life, the damage, chip and
    /// speed of all but normal attacks, and the numbers of abilities]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    allow: Vec<Allowance>,
    /// What may not move, as in grave,A,jaina.life
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    freeze: Vec<Allowance>,
    /// The most changes to one character
    #[arg(long, value_name = "N", default_value_t = BalanceOptions::default().max_changes)]
    max_changes: u32,
    /// How much the search plays and trains, as a percentage of the usual
    #[arg(long, value_name = "PERCENT", default_value_t = BalanceOptions::default().effort)]
    effort: u32,
    #[command(flatten)]
    study: StudyArgs,
}

impl BalanceCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let BalanceCommand { characters, within, allow, freeze, max_changes, effort, study } = self;
        let options = BalanceOptions { within, allow, freeze, max_changes, effort };
        study.execute(Cast::Matrix(find_characters(&characters)?), |it| {
            Study::balancing(it, options)
        })
    }
}
