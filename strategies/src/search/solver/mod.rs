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
mod search;
#[cfg(test)]
mod twins;

pub use hunt::Hunt;

use std::sync::Arc;

use yomi_engine::{Action, Matchup, Seat, Sighting, View, Zone};
use yomi_trials::Stream;

use super::belief::{Belief, Manner, Reading};
use super::forecast::{Bias, Forecast, NO_BIAS, is_near_end};
use super::range::{Hand, range, spread};
use crate::agent::Strategy;
use crate::nn::Inference;
use crate::policy::Policy;
use balance::Temperature;
use payoffs::Payoffs;

pub(crate) const NAME: &str = "solver";
/// How many pairs of hands are played out, unless the strategy's name says.
pub(crate) const DEFAULT_EFFORT: u32 = 1500;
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
            let (_, biases) = solve(
                &mut self.belief,
                &self.reading.forecast,
                view.matchup(),
                self.effort,
                &mut stream,
                &mut self.room,
            );
            Seat::BOTH.into_iter().for_each(|seat| self.belief.expect(seat, biases[seat]));
            self.bias = biases[view.seat()];
        }
        Some(self.bias)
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

/// Samples the hands of `seat` in the round that `belief` has reached, as a solve of this `effort`
/// does.
pub(super) fn sample_range(
    belief: &mut Belief,
    forecast: &Forecast,
    matchup: &Matchup,
    seat: Seat,
    effort: u32,
    stream: &mut Stream,
    room: &mut Inference,
) -> Vec<Hand> {
    let unseen = belief.hands(matchup, seat, effort as usize * HANDS_PER_TWO_PAIRS / 2, stream);
    range(&belief.world(matchup), seat, &unseen, forecast, Some(&NO_BIAS), stream, room)
}

/// Solves the round that `belief` has reached. It gives both sides' ranges and their biases.
pub(super) fn solve(
    belief: &mut Belief,
    forecast: &Forecast,
    matchup: &Matchup,
    effort: u32,
    stream: &mut Stream,
    room: &mut Inference,
) -> ([Vec<Hand>; 2], [Bias; 2]) {
    let ranges =
        Seat::BOTH.map(|seat| sample_range(belief, forecast, matchup, seat, effort, stream, room));
    let world = belief.world(matchup);
    let payoffs = Payoffs::measure(&world, &ranges, effort as usize, forecast, stream, room);
    let temperature = match is_near_end(|seat| world.player(seat).count(Zone::Deck)) {
        true => Temperature::NEAR_END,
        false => Temperature::USUAL,
    };
    let biases = balance::balance(&ranges, &payoffs, temperature);
    (ranges, biases)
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
