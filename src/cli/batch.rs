//! What the commands that play many matches share: their arguments, the bar and Ctrl-C.

use std::path::PathBuf;
use std::process::ExitCode;

use yomi_sim::{Error, FolderOptions, Lineup, ResultFolder, grouped, parse_rate};
use yomi_trials::{parse_count, trials_for_precision};

use super::INTERRUPTED;
use super::args::GameArgs;
use super::print::{FormatArg, note};
use super::work::{ThreadsArg, progress_bar};

#[derive(clap::Args)]
#[command(next_help_heading = "Size")]
pub(super) struct BatchArgs {
    /// Matches in each matchup, such as 1000000, 1_000_000, 1e6 or 1M
    #[arg(short = 'n', long, value_name = "N", default_value = "100k")]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    matches: u64,
    /// In place of -n: enough matches for a 95% interval within ±P, such as 0.005 or 0.5%
    #[arg(long, value_name = "P", conflicts_with = "matches")]
    #[arg(value_parser = matches_for_precision, allow_negative_numbers = true)]
    precision: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Write the CSV files and run.json to this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Write to the folder even if it holds another plan's results, or other files
    #[arg(long, requires = "out", help_heading = "Output")]
    force: bool,
    /// Write matches.csv too, with a row for every match
    #[arg(long, requires = "out", help_heading = "Output")]
    per_match: bool,
    #[command(flatten)]
    output: FormatArg,
}

impl BatchArgs {
    /// Checks everything, plays `lineup`, and saves and prints the results. `names` are the
    /// arguments that chose it.
    pub(super) fn play(
        &self,
        lineup: Lineup,
        names: &[&str],
        game: &GameArgs,
    ) -> Result<ExitCode, Error> {
        let seed = game.seed.or_else(|| ResultFolder::stored_seed(self.out.as_ref()?));
        let plan = game.plan(lineup, self.precision.unwrap_or(self.matches), seed)?;
        let pool = self.threads.pool()?;
        let mut options = FolderOptions::default();
        (options.force, options.per_match) = (self.force, self.per_match);
        let folder = self.out.as_ref().map(|out| ResultFolder::open(out, &plan, options));
        let folder = folder.transpose()?;
        game.announce(&plan, names);

        let bar = progress_bar(plan.total_matches());
        let report = yomi_sim::run(&plan, &pool, folder, |matches| bar.inc(matches))?;
        drop(bar);

        let printed = self.output.print(&report.table(), &report);
        if report.is_partial() {
            let [played, planned] = [report.matches_played(), plan.total_matches()].map(grouped);
            note(format_args!("Interrupted: partial results, from {played} of {planned} matches."));
        }
        match &self.out {
            Some(out) if report.was_saved() => note(format_args!("Saved in {}", out.display())),
            Some(out) => note(format_args!("Left {} as it was.", out.display())),
            None => {}
        }
        // Ctrl-C also ends the other side of a pipe, and must not be hidden by that.
        if report.is_partial() {
            Ok(INTERRUPTED.into())
        } else {
            printed.map(|()| ExitCode::SUCCESS)
        }
    }
}

fn matches_for_precision(text: &str) -> Result<u64, Error> {
    trials_for_precision(parse_rate(text)?)
        .filter(|&matches| matches <= yomi_sim::MAX_MATCHES)
        .ok_or_else(|| Error::input("a precision is from 0.000001 to 0.5; one point is 0.01 or 1%"))
}
