//! A way for both players to play a tree, and what it is worth.

use yomi_engine::Seat;

use super::Tree;
use super::sequences::InformationSet;

/// A probability for each action of each information set of a [`Tree`].
#[derive(Clone, Debug)]
pub struct Profile<'t, S> {
    pub(super) tree: &'t Tree<S>,
    /// It is indexed by sequence.
    pub(super) odds: Vec<f64>,
}

/// What a [`Profile`] gets against itself and against perfect opponents, in the game's payoffs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    value: f64,
    best_responses: [f64; 2],
}

impl Evaluation {
    /// A's mean payoff when both follow the policy.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The most that `seat` can get, in its own payoffs, against the other side's policy.
    pub fn best_response(&self, seat: Seat) -> f64 {
        self.best_responses[seat]
    }

    /// The mean of what the two best responses gain: 0 at an equilibrium.
    pub fn exploitability(&self) -> f64 {
        // Rounding can take an equilibrium just below.
        let gain = (self.best_responses[Seat::A] + self.best_responses[Seat::B]) / 2.0;
        if gain > 0.0 { gain } else { 0.0 }
    }
}

impl<'t, S> Profile<'t, S> {
    pub(super) fn in_proportion(tree: &'t Tree<S>, weights: &[f64]) -> Profile<'t, S> {
        Profile { tree, odds: tree.sequences.in_proportion(weights) }
    }

    /// Its exact value and exploitability.
    pub fn evaluate(&self) -> Evaluation {
        let sequences = &self.tree.sequences;
        let (plan, mut values) = (sequences.plan(&self.odds), sequences.zeros());
        let best = |_: &InformationSet, values: &[f64]| greatest(values);
        let best_responses =
            Seat::BOTH.map(|seat| sequences.back_up(seat, &plan, &mut values, best));
        let value = sequences.payoffs.iter().fold(0.0, |sum, payoff| {
            let [a, b] = payoff.last.map(|sequence| plan[sequence as usize]);
            sum + payoff.weight * a * b
        });
        Evaluation { value, best_responses }
    }

    /// This policy without the actions that it takes less often than `least`, such as the traces
    /// of a solver's first iterations. The likeliest action of a set always stays.
    #[must_use]
    pub fn without_rare_actions(&self, least: f64) -> Profile<'t, S> {
        let mut weights = self.odds.clone();
        for set in self.tree.sequences.sets.iter().flatten() {
            let weights = &mut weights[set.actions()];
            let least = least.min(greatest(weights));
            weights.iter_mut().filter(|odds| **odds < least).for_each(|odds| *odds = 0.0);
        }
        Profile::in_proportion(self.tree, &weights)
    }
}

fn greatest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}
