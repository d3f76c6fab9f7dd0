//! A way for both players to play a tree, and what it is worth.

use yomi_engine::Seat;

use super::game::GameState;
use super::sequences::{InformationSet, sign};
use super::tree::{Kind, Node, Tree};

/// A probability for each action of each information set of a [`Tree`].
#[derive(Clone, Debug)]
pub struct Policy<'t, S> {
    tree: &'t Tree<S>,
    /// By sequence.
    odds: Vec<f64>,
}

/// What a [`Policy`] gets against itself and against perfect opponents, in the game's payoffs.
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

impl<'t, S> Policy<'t, S> {
    pub(super) fn in_proportion(tree: &'t Tree<S>, weights: &[f64]) -> Policy<'t, S> {
        Policy { tree, odds: tree.sequences.in_proportion(weights) }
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
    pub fn without_rare_actions(&self, least: f64) -> Policy<'t, S> {
        let mut weights = self.odds.clone();
        for set in self.tree.sequences.sets.iter().flatten() {
            let weights = &mut weights[set.actions()];
            let least = least.min(greatest(weights));
            weights.iter_mut().filter(|odds| **odds < least).for_each(|odds| *odds = 0.0);
        }
        Policy::in_proportion(self.tree, &weights)
    }

    /// The information sets of `seat` that play reaches. Each comes after the one that leads to it.
    pub fn decisions(&self, seat: Seat) -> Vec<Decision<'_, S>> {
        let sets = &self.tree.sequences.sets[seat];
        let mut sums = vec![(0.0, 0.0); sets.len()];
        for (node, (reach, payoff)) in self.tree.nodes.iter().zip(self.flows()) {
            if let Kind::Player { seat: player, set } = node.kind
                && player == seat
            {
                sums[set as usize].0 += reach;
                sums[set as usize].1 += sign(seat) * payoff;
            }
        }
        let reached = sets.iter().zip(sums).filter(|&(_, (reach, _))| reach > 0.0);
        reached
            .map(|(set, (reach, payoff))| Decision { policy: self, set, reach, payoff })
            .collect()
    }

    /// For each node, its probability, and the part of A's mean payoff that passes through it.
    fn flows(&self) -> Vec<(f64, f64)> {
        let nodes = &self.tree.nodes;
        let mut flows = vec![(1.0, 0.0); nodes.len()];
        for (index, node) in nodes.iter().enumerate().skip(1) {
            flows[index].0 = flows[node.parent as usize].0 * self.odds_of(index, node);
        }
        for (index, node) in nodes.iter().enumerate().skip(1).rev() {
            if let Kind::End { payoff } = node.kind {
                flows[index].1 = flows[index].0 * payoff;
            }
            flows[node.parent as usize].1 += flows[index].1;
        }
        flows
    }

    /// The probability of a node, given its parent.
    fn odds_of(&self, index: usize, node: &Node) -> f64 {
        let parent = &self.tree.nodes[node.parent as usize];
        let Kind::Player { seat, set } = parent.kind else { return node.odds };
        let actions = self.tree.sequences.sets[seat][set as usize].actions();
        self.odds[actions][index - parent.first_child as usize]
    }
}

fn greatest(values: &[f64]) -> f64 {
    values.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

/// One information set, as a [`Policy`] plays it.
#[derive(Debug)]
pub struct Decision<'p, S> {
    policy: &'p Policy<'p, S>,
    set: &'p InformationSet,
    reach: f64,
    payoff: f64,
}

impl<S: GameState> Decision<'_, S> {
    /// One of its states. Only the player's information is the same in all of them.
    pub fn state(&self) -> S {
        self.policy.tree.state(self.set.node)
    }

    /// The probability of each action.
    pub fn probabilities(&self) -> &[f64] {
        &self.policy.odds[self.set.actions()]
    }

    /// The share of games that come here.
    pub fn reach(&self) -> f64 {
        self.reach
    }

    /// The player's mean payoff in those games.
    pub fn value(&self) -> f64 {
        self.payoff / self.reach
    }

    /// Whether it is the first decision that the player makes.
    pub fn is_first(&self) -> bool {
        self.set.parent == 0
    }

    /// Whether the player's previous decision was to take `action` at `earlier`.
    pub fn follows(&self, earlier: &Self, action: usize) -> bool {
        earlier.set.actions().nth(action) == Some(self.set.parent as usize)
    }
}
