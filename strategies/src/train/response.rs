//! Learning to beat one fixed opponent.

use yomi_engine::{Matchup, Position, PositionError, Seat};
use yomi_trials::{Key, Pool};

use super::environment::{Start, YomiEnvironment};
use super::learn::{Learner, Schedule};
use crate::agent::{Entrant, Fault};
use crate::features::Lenders;
use crate::nn::Weights;
use crate::players::Cfr;
use crate::policy::{Model, Policy, lenders};

/// A network that is learning to beat a strategy that does not learn.
///
/// It has the inputs of `cfr`, and starts from the opponent's own network if that has one, or
/// else from the embedded one. What it gains is a lower bound on what a perfect player would.
pub struct BestResponse {
    learner: Learner<YomiEnvironment>,
    matchup: Matchup,
    lenders: Lenders,
    seat: Seat,
}

impl BestResponse {
    /// Gets ready to play `matches` matches in `seat`, from `position` or else from the deal.
    ///
    /// # Errors
    /// If the position cannot arise in this matchup.
    pub fn new(
        matchup: &Matchup,
        position: Option<&Position>,
        seat: Seat,
        (opponent, its_policy): (Entrant, Option<&Policy>),
        matches: u64,
        seed: u64,
    ) -> Result<BestResponse, PositionError> {
        position.map_or(Ok(()), |position| position.check(matchup))?;
        let mut opponents = [None, None];
        opponents[!seat] = Some(opponent);
        let embedded = Policy::embedded();
        let start = its_policy.filter(|it| it.model() == Model::Cfr).unwrap_or(&embedded);
        let weights = start.network().map(Weights::unpacked);
        let lenders = lenders(start.training(), matchup);
        let environment = YomiEnvironment::new(
            matchup.clone(),
            &lenders,
            Start::Deal(position.cloned().map(Box::new)),
            opponents,
        );
        let key = Key::new(seed).with_text("best response").with(seat as u64);
        let learner = Learner::new(
            [environment],
            weights.unwrap_or_default(),
            Schedule::BEST_RESPONSE,
            matches,
            key,
        );
        Ok(BestResponse { learner, matchup: matchup.clone(), lenders, seat })
    }

    /// How many matches have been played.
    pub fn played(&self) -> u64 {
        self.learner.played()
    }

    /// Learns in whole batches until `matches` have been played in all, the budget is spent, or
    /// the pool is stopped.
    ///
    /// # Errors
    /// If the opponent has broken down, now or earlier. What has been learned is then void.
    pub fn play_until(&mut self, matches: u64, pool: &Pool) -> Result<(), Fault> {
        self.learner.play_until(matches, pool);
        self.learner
            .environments()
            .find_map(|environment| environment.fault.get().cloned())
            .map_or(Ok(()), Err)
    }

    /// The player so far. It always takes the action that it thinks best.
    pub fn entrant(&self) -> Entrant {
        let weights = self.learner.policy();
        Entrant::new(Cfr::new(&weights, &self.matchup, &self.lenders, self.seat).pure())
    }
}
