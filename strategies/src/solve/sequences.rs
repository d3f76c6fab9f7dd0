//! A game in sequence form, on which a pass over the whole tree is one sparse product.
//!
//! A *sequence* is one action of one information set. With perfect recall it stands for all that
//! its player did before it too. Both players' sequences are numbered together, 0 being "nothing
//! yet", so policies, regrets and values are all plain tables with a number for each.

use std::ops::Range;

use yomi_engine::Seat;

#[derive(Clone, Debug, Default)]
pub(super) struct Sequences {
    /// It is indexed by seat. A set comes after the one that leads to it.
    pub(super) sets: [Vec<InformationSet>; 2],
    pub(super) payoffs: Vec<Payoff>,
    /// The greatest sequence.
    last: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct InformationSet {
    /// The player's last action before it.
    pub(super) parent: u32,
    /// One of its nodes.
    pub(super) node: u32,
    first: u32,
    count: u32,
}

impl InformationSet {
    #[inline]
    pub(super) fn actions(&self) -> Range<usize> {
        self.first as usize..self.first as usize + self.count as usize
    }
}

/// The ends of the game that follow one last action of each player.
#[derive(Clone, Copy, Debug)]
pub(super) struct Payoff {
    pub(super) last: [u32; 2],
    /// The sum of A's payoffs, each times its probability under chance alone.
    pub(super) weight: f64,
}

impl Sequences {
    /// Returns the new set's place among those of `seat`.
    pub(super) fn add_set(&mut self, seat: Seat, parent: u32, count: u32, node: u32) -> u32 {
        self.sets[seat].push(InformationSet { parent, node, first: self.last + 1, count });
        self.last += count;
        self.sets[seat].len() as u32 - 1
    }

    pub(super) fn merge_payoffs(&mut self) {
        // Stable, so that the sums round alike with any version of the sort.
        self.payoffs.sort_by_key(|payoff| payoff.last);
        self.payoffs.dedup_by(|next, kept| {
            let is_same = next.last == kept.last;
            kept.weight += if is_same { next.weight } else { 0.0 };
            is_same
        });
        self.payoffs.retain(|payoff| payoff.weight != 0.0);
        self.payoffs.shrink_to_fit();
    }

    /// A table with a 0 for each sequence.
    pub(super) fn zeros(&self) -> Vec<f64> {
        vec![0.0; self.last as usize + 1]
    }

    /// The policy that follows the positive part of `weights`.
    pub(super) fn in_proportion(&self, weights: &[f64]) -> Vec<f64> {
        let mut policy = self.zeros();
        for set in self.sets.iter().flatten() {
            normalise(&weights[set.actions()], &mut policy[set.actions()]);
        }
        policy
    }

    /// For each sequence of both players, the product of its own player's probabilities.
    pub(super) fn plan(&self, policy: &[f64]) -> Vec<f64> {
        let mut plan = self.zeros();
        plan[0] = 1.0;
        Seat::BOTH.into_iter().for_each(|seat| self.update_plan(seat, policy, &mut plan));
        plan
    }

    pub(super) fn update_plan(&self, seat: Seat, policy: &[f64], plan: &mut [f64]) {
        for set in &self.sets[seat] {
            let reach = plan[set.parent as usize];
            for (planned, odds) in plan[set.actions()].iter_mut().zip(&policy[set.actions()]) {
                *planned = reach * odds;
            }
        }
    }

    /// Works out the counterfactual value to `seat` of each of its sequences against the
    /// opponent's `plan`, last decisions first. `decide` gets a set and the values of its actions,
    /// and gives the value of the set. Returns that of the game.
    #[inline]
    pub(super) fn back_up(
        &self,
        seat: Seat,
        plan: &[f64],
        values: &mut [f64],
        mut decide: impl FnMut(&InformationSet, &[f64]) -> f64,
    ) -> f64 {
        values.fill(0.0);
        let sign = sign(seat);
        for Payoff { last, weight } in &self.payoffs {
            values[last[seat] as usize] += sign * weight * plan[last[!seat] as usize];
        }
        for set in self.sets[seat].iter().rev() {
            values[set.parent as usize] += decide(set, &values[set.actions()]);
        }
        values[0]
    }
}

/// What turns A's payoff into that of `seat`.
pub(super) fn sign(seat: Seat) -> f64 {
    [1.0, -1.0][seat]
}

/// Regret matching: probabilities in proportion to the positive weights, or even if none is.
#[inline]
pub(super) fn normalise(weights: &[f64], policy: &mut [f64]) {
    let total: f64 = weights.iter().map(|weight| weight.max(0.0)).sum();
    if total > 0.0 {
        policy.iter_mut().zip(weights).for_each(|(odds, weight)| *odds = weight.max(0.0) / total);
    } else {
        policy.fill(1.0 / weights.len() as f64);
    }
}

#[inline]
pub(super) fn expectation(policy: &[f64], values: &[f64]) -> f64 {
    policy.iter().zip(values).map(|(odds, value)| odds * value).sum()
}
