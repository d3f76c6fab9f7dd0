//! `yomi review`.

use std::path::PathBuf;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish};
use yomi_engine::Seat;

use super::coach_args::CoachArgs;
use super::match_args::MatchArgs;
use super::print::{FormatArg, note, warn};
use super::work::ThreadsArg;
use crate::base::Error;
use crate::report::Review;

/// Find the errors in a match, and what each cost
#[derive(clap::Args)]
#[command(
    override_usage = "yomi review LOG [OPTIONS]\n       yomi review DIR [A B] --match N",
    after_help = "\
Examples:
  yomi review game.json --out game.html
  yomi review starters --match 42 --side b --format csv"
)]
pub(super) struct ReviewCommand {
    /// A log from `yomi play`; or a result folder, and two of its characters if it has several
    /// matchups
    #[arg(value_name = "LOG | DIR [A B]", required = true, num_args = 1..=3)]
    names: Vec<String>,
    /// Whose decisions to judge [default: yours in a log, and otherwise both]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<SidesName>,
    #[command(flatten)]
    which: MatchArgs,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Write a web page: this file if it ends in .html, or else review.html in this folder
    #[arg(long, value_name = "PATH", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Replace a file there that yomi did not write
    #[arg(long, requires = "out", help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    output: FormatArg,
    #[command(flatten)]
    coach: CoachArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SidesName {
    A,
    B,
    Both,
}

impl ReviewCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let (coach, pool) = (self.coach.coach()?, self.threads.pool()?);
        let replay = self.which.stored(&self.names)?;
        let page =
            self.out.as_deref().map(|out| Review::destination(out, self.force)).transpose()?;
        let seats = match self.side {
            Some(SidesName::A) => &[Seat::A],
            Some(SidesName::B) => &[Seat::B],
            Some(SidesName::Both) => &Seat::BOTH[..],
            None => replay.reviewed_seats(),
        };
        let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        bar.set_message("judging each decision");
        let review = coach.review(&replay, seats, &pool)?;
        drop(bar);
        review.warning().into_iter().for_each(warn);
        if let Some(page) = page {
            note(format_args!("Saved {}", review.write_to(&page)?.display()));
        }
        self.output.print(&review.table(), &review).map(|()| ExitCode::SUCCESS)
    }
}
