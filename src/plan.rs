//! A plan: all that decides a run's results, and nothing else.

use std::hash::{BuildHasher, RandomState};

use yomi_engine::{Matchup, Position, PositionFile, Rules, Seat};
use yomi_strategies::{Spec, Untrained};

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
    position: Option<Position>,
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
        Ok(Plan { lineup, strategies, rules, matches, seed, position: None })
    }

    /// The same plan, with every match starting from the position in `file`.
    ///
    /// # Errors
    /// If the plan has several matchups, or its one cannot be played from there.
    pub fn starting_from(self, file: &PositionFile) -> Result<Plan, Error> {
        let [pairing] = self.pairings() else {
            let [a, b] = file.characters();
            return Err(Error::input(format!(
                "a position is for one matchup; run just `{a}` against `{b}`"
            )));
        };
        Ok(Plan { position: Some(file.position(&self.matchup(pairing))?), ..self })
    }

    /// Where its matches start, unless that is the deal.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    pub(crate) fn matchup(&self, pairing: &[Fighter; 2]) -> Matchup {
        crate::lineup::matchup(pairing, self.rules)
    }

    /// If `seat` plays a policy: whether its training covers `pairing`, and if not, why.
    pub(crate) fn training(
        &self,
        pairing: &[Fighter; 2],
        seat: Seat,
    ) -> Option<Result<(), Untrained>> {
        let lack =
            self.strategies[seat].policy()?.untrained(&self.matchup(pairing), self.position());
        Some(lack.map_or(Ok(()), Err))
    }

    /// A sentence for each policy that has to play what it was not trained on, with its side.
    pub fn warnings(&self) -> Vec<(Seat, String)> {
        let sides = if self.strategies[0] == self.strategies[1] { 1 } else { 2 };
        let warning = |&seat: &Seat| {
            let lack = |pairing| Some((pairing, self.training(pairing, seat)?.err()?));
            let mut lacking = self.pairings().iter().filter_map(lack);
            let ([a, b], why) = lacking.next()?;
            let more = match lacking.count() {
                0 => String::new(),
                others => format!(" and {others} more"),
            };
            let (spec, a, b) = (&self.strategies[seat], a.label(), b.label());
            Some((seat, format!("{spec} may play {a} against {b}{more} badly: {why}")))
        };
        Seat::BOTH[..sides].iter().filter_map(warning).collect()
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
