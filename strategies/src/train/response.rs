//! Learning to beat one fixed opponent.

use yomi_engine::{Matchup, Position, PositionError, Seat};
use yomi_trials::{Key, Pool};

use super::environment::{Start, YomiEnvironment, rows_in_use};
use super::learn::{Learner, Schedule};
use crate::agent::{Entrant, Fault};
use crate::features::Lenders;
use crate::nn::{Reader, Weights};
use crate::players::Cfr;
use crate::policy::{Knowledge, Model, Policy, Stage, lenders};

/// A network that is learning to beat a strategy that does not learn.
///
/// It has the inputs of `cfr`, and starts from the opponent's own network if that has one, or
/// else from the embedded one. What it gains is a lower bound on what a perfect player would.
pub struct BestResponse {
    learner: Learner<YomiEnvironment>,
    matchup: Matchup,
    lenders: Lenders,
    seat: Seat,
    /// The stages of the starting policy, and then this one.
    training: Vec<Stage>,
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
        let embedded = Policy::embedded();
        let start = its_policy.filter(|it| it.model() == Model::Cfr).unwrap_or(&embedded);
        let weights = start.network().map(Weights::unpacked);
        let lenders = lenders(start.training(), matchup);
        let environment = YomiEnvironment::new(
            matchup.clone(),
            &lenders,
            Start::Deal(position.cloned().map(Box::new)),
            Some((!seat, opponent)),
        );
        let key = Key::new(seed).with_text("best response").with(seat as u64);
        let learner = Learner::new(
            [environment],
            weights.unwrap_or_default(),
            Schedule::BEST_RESPONSE,
            matches,
            key,
        );
        let matchups = std::slice::from_ref(matchup);
        let mut stage = Stage::new(start.training(), matchups, position, matches, seed);
        stage.response = true;
        let training = [start.training(), &[stage]].concat();
        Ok(BestResponse { learner, matchup: matchup.clone(), lenders, seat, training })
    }

    /// How many matches have been played.
    pub fn played(&self) -> u64 {
        self.learner.played()
    }

    /// Learns in whole batches until `matches` have been played in all, the budget is spent, or
    /// the pool is stopped.
    ///
    /// # Errors
    /// If the opponent has broken down, now or earlier. What it had learned before is kept.
    pub fn play_until(&mut self, matches: u64, pool: &Pool) -> Result<(), Fault> {
        self.learner.play_until(matches, pool);
        let breakdown = self.learner.environments().find_map(|it| it.breakdown.get());
        breakdown.map_or(Ok(()), |(_, fault)| Err(fault.clone()))
    }

    /// All that it has learned, for [`BestResponse::resume`].
    pub fn checkpoint(&self) -> Vec<u8> {
        let mut bytes = self.played().to_le_bytes().into();
        self.learner.write(&mut bytes);
        bytes
    }

    /// Goes on from the `checkpoint` of one that was set up in the same way. `None` if it is not that.
    pub fn resume(&mut self, checkpoint: &[u8]) -> Option<()> {
        let mut reader = Reader(checkpoint);
        self.learner.read(u64::from_le_bytes(reader.bytes()?), &mut reader)
    }

    /// The contents of a policy file for the player so far. It has only the rows of this matchup.
    pub fn policy_file(&self) -> Vec<u8> {
        let (_, layouts) =
            YomiEnvironment::new(self.matchup.clone(), &self.lenders, Start::Deal(None), None);
        let weights = rows_in_use(&self.learner.policy(), &layouts);
        Policy::encode(&Knowledge::Network(weights), self.training.clone())
    }

    /// The player so far. It always takes the action that it thinks best.
    pub fn entrant(&self) -> Entrant {
        let weights = self.learner.policy();
        Entrant::new(Cfr::new(&weights, &self.matchup, &self.lenders, self.seat).pure())
    }
}
