//! The arguments that say who advises.

use yomi_strategies::Spec;

use super::args::parse_seed;
use crate::base::Error;
use crate::jobs::Coach;

#[derive(clap::Args)]
#[command(next_help_heading = "Coach")]
pub(super) struct CoachArgs {
    /// Who judges: solver, solver:N for another effort, cfr, or either with a :FILE of your own
    #[arg(long, value_name = "S", default_value = "solver")]
    strategy: Spec,
    /// Sample even where a position is small enough to solve exactly
    #[arg(long)]
    no_exact: bool,
    /// Fixes the samples
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(value_parser = parse_seed, allow_negative_numbers = true)]
    seed: u64,
}

impl CoachArgs {
    pub(super) fn coach(&self) -> Result<Coach, Error> {
        let coach = Coach::new(self.strategy.clone(), self.seed)?;
        Ok(if self.no_exact { coach.always_sampling() } else { coach })
    }
}
