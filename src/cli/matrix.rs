//! `yomi matrix`.

use std::process::ExitCode;

use super::args::GameArgs;
use super::batch::{BatchArgs, RoundRobinArg};
use crate::base::Error;
use crate::plan::{Cast, find_characters};

/// Play every pair of characters, mirrors included, and chart the results
#[derive(clap::Args)]
#[command(mut_arg("from", |from| from.hide(true)))]
#[command(after_help = "\
Examples:
  yomi matrix --precision 1% --out chart
  yomi matrix --characters grave,jaina,rook,mine.toml
  yomi matrix -n 1k --round-robin random,greedy,heuristic,cfr
  yomi matrix --strategy cfr --seed 1 --shard 2/7 --out part-2")]
pub(super) struct MatrixCommand {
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

impl MatrixCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let cast = Cast::Matrix(find_characters(&self.characters)?);
        let request = self.round_robin.apply(self.batch.request(cast, &self.game)?);
        let names = ["--characters", &self.characters.join(",")];
        self.batch.play(&request, &self.game, |plan| self.game.announce_adaptable(plan, &names))
    }
}
