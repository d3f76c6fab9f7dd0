//! `yomi matrix`.

use std::process::ExitCode;

use yomi_sim::{Error, Lineup, find_characters};

use super::args::GameArgs;
use super::batch::{BatchArgs, RoundRobinArg};

/// Play every pair of characters, mirrors included, and chart the results
#[derive(clap::Args)]
#[command(mut_arg("from", |from| from.hide(true)))]
#[command(after_help = "\
Examples:
  yomi matrix --precision 1% --out chart
  yomi matrix --characters grave,jaina,rook,mine.toml
  yomi matrix -n 1k --round-robin random,greedy,heuristic,cfr
  yomi matrix --strategy cfr --seed 1 --shard 2/7 --out part-2")]
pub(super) struct Matrix {
    /// Names or character files, separated by commas; `all` is the whole roster
    #[arg(long, value_name = "LIST", value_delimiter = ',', default_value = "all")]
    characters: Vec<String>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    round_robin: RoundRobinArg,
    #[command(flatten)]
    batch: BatchArgs,
}

impl Matrix {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let characters = find_characters(&self.characters)?;
        let [a, b] = self.game.strategies();
        let lineup = Lineup::matrix(
            &characters,
            &self.game.patches.set,
            a != b || self.round_robin.is_given(),
        )?;
        let plan = self.round_robin.apply(self.batch.plan(lineup, &self.game)?, &self.game)?;
        let names = ["--characters", &self.characters.join(",")];
        self.batch.play(plan, |plan| self.game.announce_adaptable(plan, &names))
    }
}
