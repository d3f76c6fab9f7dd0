//! Choosing a balance patch: what each lever does to each matchup, and the few moves that do most.
//! `docs/balance.md` describes the method.
//!
//! Effects are in log-odds, in which they nearly add up.

mod effects;
mod probes;
mod regression;
mod search;
#[cfg(test)]
mod tests;

pub(crate) use effects::{Batch, LeverEffects};
pub(crate) use probes::probes;
pub(crate) use search::PatchSearch;

use super::Comparison;
use crate::plan::{Fighter, Lever};

/// For each character of a roster, the steps by which each of its levers is moved.
pub(crate) type Steps = Vec<Vec<i32>>;

/// One line of a balance patch.
#[derive(Clone, Debug)]
pub(crate) struct Change {
    pub(crate) fighter: Fighter,
    pub(crate) lever: Lever,
    pub(crate) steps: i32,
    /// What it is estimated to add to the character's mean win rate.
    pub(crate) effect: f64,
    /// The opponents against whom it is needed most, with its estimated effect on each matchup.
    pub(crate) reasons: Vec<(Fighter, f64)>,
}

/// A patch, and the charts before and after it.
#[derive(Debug)]
pub(crate) struct Balanced {
    pub(crate) changes: Vec<Change>,
    pub(crate) comparison: Comparison,
    pub(crate) training_matches: u64,
}

fn log_odds(rate: f64) -> f64 {
    let rate = rate.clamp(0.005, 0.995);
    libm::log(rate / (1.0 - rate))
}

fn rate_of(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}
