//! A control variate that takes the luck of the opponent's guess out of a score.
//!
//! A rollout meets the one move that the opponent happened to choose. A table of how each move
//! usually fares against each other tells how lucky that was, next to their whole mix. Taking the
//! luck off leaves the mean as it is, whatever the table holds, and much of the noise goes.

use yomi_engine::Seat;

use crate::nn::{Alternative, Inference, Odds};

/// How many classes of moves a game may have.
const CLASSES: usize = 32;
const RATE: f32 = 0.005;

/// What side A usually gains in an even match, for each class of its move and of side B's.
pub(super) struct Baselines(pub(super) Vec<f32>);

/// One side's blind choice.
pub(super) struct Guess {
    /// Each alternative's class and probability.
    mix: Vec<(u8, f32)>,
    chosen: u8,
}

impl Guess {
    pub(super) fn new(decision: &Inference, action: u8) -> Guess {
        let (alternatives, odds) = (decision.alternatives(), Odds::of(decision.alternatives()));
        let share = |(index, it): (usize, &Alternative)| (it.class, odds.probability(index) as f32);
        let chosen = alternatives.iter().find(|it| it.action == action).map_or(0, |it| it.class);
        Guess { mix: alternatives.iter().enumerate().map(share).collect(), chosen }
    }
}

/// What one rollout says of a cell of the table.
#[derive(Clone, Copy)]
pub(super) struct BaselineSample {
    cell: usize,
    stakes: f32,
    gain: f32,
}

impl Default for Baselines {
    fn default() -> Baselines {
        Baselines(vec![0.0; CLASSES * CLASSES])
    }
}

impl Baselines {
    /// The luck in `score`, which `seat` got with `class` against `theirs`, from a position worth
    /// `value`. All three are for side A.
    pub(super) fn luck(
        &self,
        seat: Seat,
        class: u8,
        theirs: &Guess,
        value: f32,
        score: f32,
    ) -> (f32, BaselineSample) {
        let cell = |other: u8| {
            let [a, b] = if seat == Seat::A { [class, other] } else { [other, class] };
            usize::from(a) % CLASSES * CLASSES + usize::from(b) % CLASSES
        };
        let usual: f32 = theirs.mix.iter().map(|&(other, share)| share * self.0[cell(other)]).sum();
        let sample = BaselineSample {
            cell: cell(theirs.chosen),
            stakes: 1.0 - value * value,
            gain: score - value,
        };
        (sample.stakes * (self.0[sample.cell] - usual), sample)
    }

    pub(super) fn learn(&mut self, BaselineSample { cell, stakes, gain }: BaselineSample) {
        self.0[cell] += RATE * stakes * (gain - stakes * self.0[cell]);
    }
}
