//! `yomi merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::print::{FormatArg, note};
use super::report::write_report;
use crate::base::Error;
use crate::jobs::merge;
use crate::report::PageOptions;
use crate::store::StoredResults;

/// Join the shards of a plan into the results of the whole
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi matrix --seed 1 --shard 1/2 --out part-1
  yomi matrix --seed 1 --shard 2/2 --out part-2
  yomi merge part-1 part-2 --out chart")]
pub(super) struct MergeCommand {
    /// The result folder of every shard, in any order
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder to write
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: PathBuf,
    /// Write to it even if it holds another plan's results, or other files
    #[arg(long, help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    output: FormatArg,
}

impl MergeCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let report = merge(&self.shards, &self.out, self.force)?;
        let printed = self.output.print(&report.table(), &report);
        note(format_args!("Saved in {}", self.out.display()));
        if StoredResults::open(&self.out)?.manifest.options.report {
            write_report(&self.out, &PageOptions::default())?;
        }
        printed.map(|()| ExitCode::SUCCESS)
    }
}
