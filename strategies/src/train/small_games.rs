//! The learner behind `cfr`, on games that are small enough to measure it exactly.

use yomi_engine::{Matchup, Position, PositionError, Seat};
use yomi_trials::{Key, Pool};

use super::environment::{Start, YomiEnvironment};
use super::learn::{Learner, LeducEnvironment, Schedule};
use crate::agent::Strategy;
use crate::features::Lenders;
use crate::nn::Weights;
use crate::players::Cfr;
use crate::solve::{Endgame, GameState, Leduc, Profile, SolveError, Tree};

/// A network that is learning a small game by self-play, from nothing.
pub struct Network<'m, S>(Box<dyn SmallLearner<S> + 'm>);

/// Gives the probability of each action of a state.
type StatePolicy<'p, S> = Box<dyn FnMut(&S) -> Vec<f64> + 'p>;

trait SmallLearner<S> {
    fn play_until(&mut self, matches: u64, pool: &Pool) -> u64;

    fn player(&self) -> StatePolicy<'_, S>;
}

impl Network<'_, Leduc> {
    /// Gets ready to play this many hands of Leduc.
    pub fn leduc(matches: u64, seed: u64) -> Self {
        let schedule = Schedule::POKER;
        let learner = Learner::new(
            [LeducEnvironment::new()],
            Weights::default(),
            schedule,
            matches,
            Key::new(seed),
        );
        Network(Box::new(learner))
    }
}

impl<'m> Network<'m, Endgame<'m>> {
    /// Gets ready to play this many matches from `position`, with the inputs of `cfr`.
    ///
    /// # Errors
    /// If the position cannot arise in this matchup.
    pub fn endgame(
        matchup: &'m Matchup,
        position: &Position,
        matches: u64,
        seed: u64,
    ) -> Result<Self, PositionError> {
        position.check(matchup)?;
        let (lenders, start) = (Lenders::default(), Start::Deal(Some(Box::new(position.clone()))));
        let environment = YomiEnvironment::new(matchup.clone(), &lenders, start, None);
        let learner = Learner::new(
            [environment],
            Weights::default(),
            Schedule::ENDGAME,
            matches,
            Key::new(seed),
        );
        Ok(Network(Box::new((learner, matchup))))
    }
}

impl<S: GameState> Network<'_, S> {
    /// Learns in whole batches until `matches` have been played in all, the budget is spent, or
    /// the pool is stopped. Returns how many have been played.
    pub fn play_until(&mut self, matches: u64, pool: &Pool) -> u64 {
        self.0.play_until(matches, pool)
    }

    /// How it plays `tree` now.
    ///
    /// # Errors
    /// If the tree is of another game than the one that it learns.
    pub fn policy<'t>(&self, tree: &'t Tree<S>) -> Result<Profile<'t, S>, SolveError> {
        tree.policy(self.0.player())
    }
}

impl SmallLearner<Leduc> for Learner<LeducEnvironment> {
    fn play_until(&mut self, matches: u64, pool: &Pool) -> u64 {
        Learner::play_until(self, matches, pool);
        self.played()
    }

    fn player(&self) -> StatePolicy<'_, Leduc> {
        Box::new(LeducEnvironment::player(&self.policy()))
    }
}

impl<'m> SmallLearner<Endgame<'m>> for (Learner<YomiEnvironment>, &'m Matchup) {
    fn play_until(&mut self, matches: u64, pool: &Pool) -> u64 {
        self.0.play_until(matches, pool);
        self.0.played()
    }

    fn player(&self) -> StatePolicy<'_, Endgame<'m>> {
        let weights = self.0.policy();
        let mut players =
            Seat::BOTH.map(|seat| Cfr::new(&weights, self.1, &Lenders::default(), seat));
        Box::new(move |state| {
            let odds = state.view().and_then(|view| players[view.seat()].probabilities(&view));
            state.in_order(&odds.unwrap_or_default())
        })
    }
}
