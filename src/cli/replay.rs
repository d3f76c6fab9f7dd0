//! `yomi replay`.

use std::process::ExitCode;

use yomi_trials::internal::parse_count;

use super::args::GameArgs;
use super::match_args::MatchArgs;
use super::print::{Format, FormatArg, to_stdout};
use super::work::stop_on_ctrl_c;
use crate::base::{Error, MAX_MATCHES};
use crate::plan::Cast;
use crate::report::Replay;

/// Tell one match of a run, round by round
#[derive(clap::Args)]
#[command(
    override_usage = "yomi replay A B --match N [OPTIONS]\n       yomi replay DIR [A B] --match N\n       yomi replay LOG",
    after_help = "\
Examples:
  yomi replay grave jaina --seed 1 --match 42
  yomi replay starters --match 42 --format json
  yomi replay starters --match 42 --export-round 9 > late.toml
  yomi replay chart rook lum --match 0
  yomi replay game.json"
)]
pub(super) struct ReplayCommand {
    /// Two characters, as for `run`; or a result folder, and two of its characters if it has
    /// several matchups; or a log from `yomi play`
    #[arg(value_name = "A B | DIR [A B] | LOG", required = true, num_args = 1..=3)]
    names: Vec<String>,
    #[command(flatten)]
    which: MatchArgs,
    /// In place of the story, print the start of this round as a position file
    #[arg(long, value_name = "N", conflicts_with = "format")]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    export_round: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl ReplayCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let stop = stop_on_ctrl_c();
        let replay = self.replay()?;
        match (self.export_round, self.output.format) {
            _ if stop.is_requested() => return Err(Error::Interrupted),
            (Some(round), _) => {
                let text = replay.export_round(round)?;
                to_stdout(|out| out.write_all(text.as_bytes()))?;
            }
            (None, Format::Json) => to_stdout(|out| replay.write_json(out))?,
            (None, _) => self.output.print(&replay.table(), &replay)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn replay(&self) -> Result<Replay, Error> {
        match self.names.as_slice() {
            [a, b] => {
                let cast = Cast::versus(&[a], &[b])?;
                let plan = self.game.plan(cast, MAX_MATCHES, self.game.seed)?;
                let (bout, number) = (self.which.place(plan.bouts())?, self.which.number()?);
                self.game.announce(&plan, &[a, b]);
                Replay::new(&plan, bout, number)
            }
            _ if self.game.is_given() => Err(Error::input(
                "a result folder or a log has its own strategies, rules, patches, position and \
                 seed; leave those flags out, or name two characters in its place",
            )),
            names => self.which.stored(names),
        }
    }
}
