//! `yomi rate`.

use std::process::ExitCode;

use yomi_trials::internal::parse_count;

use super::study::StudyArgs;
use crate::base::Error;
use crate::plan::{Cast, RATING_BUDGET, Study};

/// Say whether a character is fair, once both sides have adapted to it
#[derive(clap::Args)]
#[command(after_help = "\
--out keeps rating.html, rating.csv and adapted.policy.

Examples:
  yomi rate examples/characters/ilsa.toml --out ilsa
  yomi rate mine.toml --against grave,jaina,rook --budget 200k
  yomi rate jaina --set jaina.life=90 --dry-run")]
pub(super) struct RateCommand {
    /// A character file, or a name
    #[arg(value_name = "FILE")]
    character: String,
    /// Its opponents, separated by commas; `all` is the whole roster
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "all",
        alias = "characters"
    )]
    against: Vec<String>,
    /// The most matches of training [default: 420k, a few CPU minutes]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    budget: Option<u64>,
    #[command(flatten)]
    study: StudyArgs,
}

impl RateCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let cast = Cast::versus(&[&self.character], &self.against)?;
        self.study.execute(cast, |plan| Study::rating(plan, self.budget.unwrap_or(RATING_BUDGET)))
    }
}
