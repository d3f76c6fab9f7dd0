//! `yomi sets`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::print::FormatArg;
use crate::analysis::MatchupChart;
use crate::base::Error;
use crate::plan::{DrawRule, SetFormat};
use crate::store::StoredResults;

/// Work out the odds of a best-of-N set with counterpicks, from a chart
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi sets results/roster --best-of 5 --ban 19xx
  yomi sets results/roster --pool-a grave,rook --pool-b jaina,lum,zane
  yomi sets results/roster --counterpicks --format csv
  yomi sets my-chart.csv --best-of 3")]
pub(super) struct SetsCommand {
    /// The result folder of a matrix or a balance patch, or a chart of your own as CSV
    #[arg(value_name = "CHART")]
    folder: PathBuf,
    /// The most games in a set
    #[arg(long, value_name = "N", default_value_t = SetFormat::default().best_of)]
    best_of: u32,
    /// Characters that nobody may pick; `19xx` bans those of that format
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    ban: Vec<String>,
    /// The characters that player A can play [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pool_a: Vec<String>,
    /// The characters that player B can play [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    pool_b: Vec<String>,
    /// What a drawn game counts for
    #[arg(long, value_enum, ignore_case = true, default_value = "replay")]
    draws: DrawName,
    /// Which of the folder's charts to use, if it has several, from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    chart: u16,
    /// Print the counterpick at every score, in place of the odds of each pair of first picks
    #[arg(long, help_heading = "Output")]
    counterpicks: bool,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum DrawName {
    /// Nothing
    Replay,
    /// A win for each player who is not one win from the set
    #[value(alias = "both_win")]
    BothWin,
}

impl SetsCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let tidied = |names: Vec<String>| {
            names
                .iter()
                .map(|name| name.trim().to_owned())
                .filter(|name| !name.is_empty())
                .collect()
        };
        let mut format = SetFormat::default();
        (format.best_of, format.bans) = (self.best_of, tidied(self.ban));
        format.pools = [self.pool_a, self.pool_b].map(tidied);
        format.draws = match self.draws {
            DrawName::Replay => DrawRule::Replay,
            DrawName::BothWin => DrawRule::BothWin,
        };
        let (path, chart) = (&self.folder, usize::from(self.chart) - 1);
        let odds = match MatchupChart::is_of_a_run(path) {
            true => StoredResults::open(path)?.odds_of_sets(chart, &format)?,
            false => MatchupChart::open(path, chart)?.odds_of_sets(&format)?,
        };
        match self.counterpicks {
            true => self.output.print(&odds.counterpicks(), &odds.counterpicks())?,
            false => self.output.print(&odds.table(), &odds)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}
