//! `yomi run`.

use std::process::ExitCode;

use super::args::GameArgs;
use super::batch::{BatchArgs, RoundRobinArg};
use crate::base::Error;
use crate::plan::Cast;

/// Play one character against another, or against all of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi run grave jaina -n 1M --seed 1 --out starters
  yomi run grave grave --strategy heuristic --vs greedy --precision 0.5%
  yomi run jaina jaina --set a.life=90
  yomi run grave jaina --from endgame.toml
  yomi run mine.toml all --strategy cfr --adapt")]
pub(super) struct RunCommand {
    /// Side A: a character's name or a character file
    a: String,
    /// Side B: the same, or `all` for the whole roster
    b: String,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    round_robin: RoundRobinArg,
    #[command(flatten)]
    batch: BatchArgs,
}

impl RunCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let cast = Cast::versus(&[&self.a], &[&self.b])?;
        let request = self.round_robin.apply(self.batch.request(cast, &self.game)?);
        self.batch.play(&request, &self.game, |plan| {
            self.game.announce_adaptable(plan, &[&self.a, &self.b])
        })
    }
}
