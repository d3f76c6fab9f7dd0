//! `yomi report`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::print::note;
use crate::analysis::MatchupChart;
use crate::base::Error;
use crate::report::{PageOptions, write_page};
use crate::store::StoredResults;

/// Write a result folder as one web page, report.html, with its tables in report.md and its charts
/// in charts/ as SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi report chart
  yomi report my-chart.csv
  yomi report chart --exploit exploit.csv --curve my.policy.curve.csv")]
pub(super) struct ReportCommand {
    /// A folder that was written with --out, or a chart of your own as CSV
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// For a chart of your own, the folder to write to [default: its name, with -report]
    #[arg(long, value_name = "DIR", conflicts_with_all = ["exploit", "curve"])]
    out: Option<PathBuf>,
    /// What `yomi exploit --format csv` printed or --gains wrote, to show beside the tiers;
    /// repeatable [default: DIR/exploit.csv]
    #[arg(long, value_name = "FILE")]
    exploit: Vec<PathBuf>,
    /// A learning curve from `yomi train`, to chart; repeatable [default: DIR/*.curve.csv]
    #[arg(long, value_name = "FILE")]
    curve: Vec<PathBuf>,
    /// Write each chart as PNG too, for a forum or a chat
    #[arg(long)]
    png: bool,
}

impl ReportCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        if !self.folder.is_dir() && !MatchupChart::is_of_a_run(&self.folder) {
            return self.of_chart().map(|()| ExitCode::SUCCESS);
        }
        if self.out.is_some() {
            return Err(Error::input("a result folder keeps its own report; leave out --out"));
        }
        let mut options = PageOptions::default();
        (options.exploits, options.curves, options.png) = (self.exploit, self.curve, self.png);
        write_report(&self.folder, &options).map(|()| ExitCode::SUCCESS)
    }

    fn of_chart(self) -> Result<(), Error> {
        if !self.exploit.is_empty() || !self.curve.is_empty() {
            return Err(Error::input(
                "--exploit and --curve are for a result folder; leave them out",
            ));
        }
        let mut usual = self.folder.with_extension("").into_os_string();
        usual.push("-report");
        let page = MatchupChart::open(&self.folder, 0)?
            .write_page(&self.out.unwrap_or(usual.into()), self.png)?;
        note(format_args!("Saved {}", page.display()));
        Ok(())
    }
}

pub(super) fn write_report(folder: &Path, options: &PageOptions) -> Result<(), Error> {
    let page = write_page(&StoredResults::open(folder)?, options)?;
    note(format_args!("Saved {}", page.display()));
    Ok(())
}
