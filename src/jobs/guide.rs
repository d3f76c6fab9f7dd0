//! Playing a matchup to write a guide to it.

use yomi_trials::Pool;

use crate::base::Error;
use crate::plan::Plan;
use crate::report::Guide;
use crate::sim::scout;

/// The matches that a guide is usually made from.
pub const GUIDE_MATCHES: u64 = 150_000;

/// Plays the one matchup of `plan`, and writes up how side A plays it and how to answer side B.
/// `progress` is told how many more matches are done.
///
/// # Errors
/// If the plan has several bouts or is a shard, a strategy fails, or the pool is stopped.
pub fn guide(plan: &Plan, pool: &Pool, progress: impl FnMut(u64)) -> Result<Guide, Error> {
    plan.check_for_guide()?;
    Ok(Guide::new(plan, &scout(plan, pool, progress)?))
}

impl Plan {
    /// Refuses a plan that [`guide`] cannot take.
    pub(crate) fn check_for_guide(&self) -> Result<(), Error> {
        match self.bouts().len() == 1 && self.summary.shard.is_none() {
            true => Ok(()),
            false => Err(Error::input("a guide is to one whole matchup; name two characters")),
        }
    }
}
