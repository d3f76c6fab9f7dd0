//! `solver`: the network's mix, corrected at each combat card by solving the round for both sides.
//!
//! The belief gives each side's `range` of hands. Playing pairs of them out gives the `payoffs` of
//! one class of card against another, and `balance` finds a bias for each class at which neither
//! side gains by leaning on one. The player's real hand plays no part until the bias is applied.
//!
//! `search` answers a known player instead, and `hunt` measures what that gains.

mod balance;
mod hunt;
mod payoffs;
mod range;
mod search;
#[cfg(test)]
mod twins;

pub use hunt::Hunt;

use std::sync::Arc;

use yomi_engine::{Action, Matchup, Seat, Sighting, View};
use yomi_trials::Stream;

use super::belief::{Belief, Manner, Reading};
use super::forecast::{Bias, Forecast, NO_BIAS};
use crate::agent::Strategy;
use crate::nn::Inference;
use crate::policy::Policy;
use payoffs::Payoffs;
use range::{Hand, spread};

pub(crate) const NAME: &str = "solver";
/// How many pairs of hands are played out, unless the strategy's name says.
pub(crate) const DEFAULT_EFFORT: u32 = 800;
pub(crate) const MAX_EFFORT: u32 = 100_000;
/// Samples of each hand for every two pairs. Sampling and playing out then take about as long, and
/// leave about as much to luck.
const HANDS_PER_TWO_PAIRS: usize = 5;

#[derive(Clone)]
pub(crate) struct RoundSolver {
    reading: Arc<Reading>,
    effort: u32,
    belief: Belief,
    /// Its own bias in the round that the belief has reached.
    bias: Bias,
    room: Box<Inference>,
}

impl RoundSolver {
    /// `None` unless `policy` is a network.
    pub(crate) fn new(
        policy: &Policy,
        effort: u32,
        matchup: &Matchup,
        seat: Seat,
    ) -> Option<RoundSolver> {
        let forecast = Forecast::new([policy; 2], seat, matchup)?;
        let reading = Arc::new(Reading { forecast, manners: [Manner::Shuffling; 2] });
        let belief = Belief::new(reading.clone(), seat);
        Some(RoundSolver { reading, effort, belief, bias: NO_BIAS, room: Box::default() })
    }

    /// Its bias in `view`, if that is a choice that it solves. A round is solved once, with the
    /// `seed` that it is first given.
    fn bias(&mut self, view: &View, seed: u64) -> Option<Bias> {
        if !Belief::covers(view) {
            return None;
        }
        if !self.belief.is_at(view) {
            let mut stream = Stream::new(seed);
            self.belief.reach(view, &mut stream);
            let biases = self.solve(view.matchup(), &mut stream);
            Seat::BOTH.into_iter().for_each(|seat| self.belief.expect(seat, biases[seat]));
            self.bias = biases[view.seat()];
        }
        Some(self.bias)
    }

    fn ranges(&mut self, matchup: &Matchup, stream: &mut Stream) -> [Vec<Hand>; 2] {
        let (world, forecast) = (self.belief.world(matchup), &self.reading.forecast);
        Seat::BOTH.map(|seat| {
            let count = self.effort as usize * HANDS_PER_TWO_PAIRS / 2;
            let unseen = self.belief.hands(matchup, seat, count, stream);
            range::range(&world, seat, &unseen, forecast, Some(&NO_BIAS), stream, &mut self.room)
        })
    }

    fn solve(&mut self, matchup: &Matchup, stream: &mut Stream) -> [Bias; 2] {
        let (world, ranges) = (self.belief.world(matchup), self.ranges(matchup, stream));
        let (pairs, forecast) = (self.effort as usize, &self.reading.forecast);
        let payoffs = Payoffs::measure(&world, &ranges, pairs, forecast, stream, &mut self.room);
        balance::balance(&ranges, &payoffs)
    }

    /// Each action with its chance. To pick among equal cards at random gives no suit away.
    fn odds(&mut self, view: &View, seed: u64) -> Vec<(Action, f32)> {
        let (bias, forecast) = (self.bias(view, seed), &self.reading.forecast);
        let mut odds = Vec::new();
        for (action, _, chance) in forecast.mix(view, bias.as_ref(), &mut self.room).iter() {
            let equals = Vec::from_iter(forecast.equals(view, action));
            odds.extend(equals.iter().map(|&equal| (equal, chance / equals.len() as f32)));
        }
        odds
    }
}

impl Strategy for RoundSolver {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        let odds = self.odds(view, stream.next_u64());
        spread(odds.into_iter(), 1, stream).first().copied().unwrap_or(Action::NONE)
    }

    /// If the round has yet to be solved, it is solved now, and `choose` keeps to that solution.
    fn probabilities(&mut self, view: &View) -> Option<Vec<(Action, f64)>> {
        let odds = self.odds(view, view.round().into());
        Some(odds.into_iter().map(|(action, chance)| (action, chance.into())).collect())
    }

    fn begin(&mut self, _number: u64) {
        self.belief.forget();
    }

    fn see(&mut self, sighting: Sighting) {
        self.belief.see(sighting);
    }

    fn remembers(&self) -> bool {
        true
    }
}
