//! `yomi guide`.

use std::path::PathBuf;
use std::process::ExitCode;

use yomi_trials::internal::parse_count;

use super::args::{AdaptArgs, GameArgs};
use super::print::{FormatArg, note};
use super::work::{ThreadsArg, progress_bar};
use crate::base::{Error, listed};
use crate::jobs::{GUIDE_MATCHES, guide};
use crate::plan::{Cast, Request};
use crate::report::Guide;

/// Write a guide to playing one character against another, from measured play
#[derive(clap::Args)]
#[command(
    mut_arg("strategy", |arg| arg.help("Who plays both sides, as for `run` [default: cfr]")),
    after_help = "\
Examples:
  yomi guide grave setsuki --out guide
  yomi guide mine.toml rook --adapt --out guide"
)]
pub(super) struct GuideCommand {
    /// The reader's character: a name or a character file
    a: String,
    /// The opponent's
    b: String,
    /// Matches to measure [default: 150k]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    matches: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Write guide.md and guide.html into this folder
    #[arg(long, value_name = "DIR", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Replace files there that yomi did not write
    #[arg(long, requires = "out", help_heading = "Output")]
    force: bool,
    #[command(flatten)]
    output: FormatArg,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    adapt: AdaptArgs,
}

impl GuideCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let (game, pool) = (self.game.or_cfr()?, self.threads.pool()?);
        let request = game.request(Cast::versus(&[&self.a], &[&self.b])?, game.seed)?;
        let (matches, adapting) = (self.matches.unwrap_or(GUIDE_MATCHES), self.adapt.matches());
        let plan = game.bots.apply(Request { matches, adapting, ..request }.plan()?);
        plan.check_for_guide()?;
        let folder =
            self.out.as_deref().map(|out| Guide::destination(out, self.force)).transpose()?;
        game.announce_adaptable(&plan, &[&self.a, &self.b]);
        let bar = progress_bar(matches);
        let guide = guide(&plan, &pool, |matches| bar.inc(matches))?;
        drop(bar);
        if let Some(folder) = folder {
            let paths = guide.write_to(&folder)?;
            note(format_args!("Saved {}", listed(paths.iter().map(|path| path.display()))));
        }
        self.output.print(&guide.table(), &guide).map(|()| ExitCode::SUCCESS)
    }
}
