//! `yomi compare`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::print::{FormatArg, note};
use crate::analysis::{Comparison, MatchupChart};
use crate::base::Error;
use crate::plan::Band;

/// Set two result folders or charts side by side, matchup by matchup
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi compare results/roster my-chart.csv
  yomi compare before after --out changes.html
  yomi compare before after --format csv")]
pub(super) struct CompareCommand {
    /// A folder that was written with --out, or a chart of your own as CSV
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// The win rates that count as fair
    #[arg(long, value_name = "LOW..HIGH", default_value = "45..55")]
    within: Band,
    /// Which of A's charts to use, if it has several, from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    chart: u16,
    /// Which of B's
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u16).range(1..))]
    other_chart: u16,
    /// Write a page with heat maps: this .html file, or compare.html in this folder
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Replace a file there that yomi did not write
    #[arg(long, requires = "out", help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    output: FormatArg,
}

impl CompareCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let [a, b] = [(&self.a, self.chart), (&self.b, self.other_chart)]
            .map(|(path, chart)| MatchupChart::open(path, usize::from(chart) - 1));
        let comparison = a?.compare(&b?, self.within)?;
        if let Some(out) = &self.out {
            let page = comparison.write_to(&Comparison::destination(out, self.force)?)?;
            note(format_args!("Saved {}", page.display()));
        }
        self.output.print(&comparison.table(), &comparison).map(|()| ExitCode::SUCCESS)
    }
}
