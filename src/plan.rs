//! A plan: all that decides a run's results, and nothing else.

use std::hash::{BuildHasher, RandomState};

use yomi_engine::Rules;
use yomi_strategies::Spec;

use crate::number::grouped;
use crate::{Error, Fighter, Lineup};

/// The most matches in one matchup. Tallies cannot overflow below it.
pub const MAX_MATCHES: u64 = 1_000_000_000_000;

/// Raised whenever a corrected ruling or a changed strategy makes a seed give other results.
pub const RESULTS_REVISION: u32 = 1;

/// A checked plan. The same plan gives the same results on any machine and any number of threads.
#[derive(Clone, Debug)]
pub struct Plan {
    lineup: Lineup,
    strategies: [Spec; 2],
    rules: Rules,
    matches: u64,
    seed: u64,
}

impl Plan {
    /// A plan to play `matches` matches of each pairing, with side A's strategy and side B's.
    ///
    /// # Errors
    /// If `matches` is 0 or above [`MAX_MATCHES`].
    pub fn new(
        lineup: Lineup,
        strategies: [Spec; 2],
        rules: Rules,
        matches: u64,
        seed: u64,
    ) -> Result<Plan, Error> {
        if !(1..=MAX_MATCHES).contains(&matches) {
            let (asked, most) = (grouped(matches), grouped(MAX_MATCHES));
            return Err(Error::input(format!(
                "cannot play {asked} matches; ask for at least 1 and at most {most}"
            )));
        }
        Ok(Plan { lineup, strategies, rules, matches, seed })
    }

    /// A seed that is different each time, and short enough to type.
    pub fn fresh_seed() -> u64 {
        RandomState::new().hash_one(()) % 1_000_000_000_000
    }

    /// Who plays whom, in order.
    pub fn pairings(&self) -> &[[Fighter; 2]] {
        self.lineup.pairings()
    }

    /// Side A's strategy and side B's.
    pub fn strategies(&self) -> &[Spec; 2] {
        &self.strategies
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Matches in each matchup.
    pub fn matches(&self) -> u64 {
        self.matches
    }

    /// Matches in all.
    pub fn total_matches(&self) -> u64 {
        self.matches * self.pairings().len() as u64
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}
