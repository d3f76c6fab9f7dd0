//! `yomi run`.

use std::process::ExitCode;

use yomi_sim::Error;

use super::args::GameArgs;
use super::batch::{BatchArgs, RoundRobinArg};

/// Play one character against another, or against all of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi run grave jaina -n 1M --seed 1 --out starters
  yomi run grave grave --strategy heuristic --vs greedy --precision 0.5%
  yomi run jaina jaina --set a.life=90
  yomi run grave jaina --from endgame.toml
  yomi run mine.toml all --strategy cfr --adapt")]
pub(super) struct Run {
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

impl Run {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let lineup = self.game.patches.versus(&self.a, &self.b)?;
        let plan = self.round_robin.apply(self.batch.plan(lineup, &self.game)?, &self.game)?;
        self.batch.play(plan, |plan| self.game.announce_adaptable(plan, &[&self.a, &self.b]))
    }
}
