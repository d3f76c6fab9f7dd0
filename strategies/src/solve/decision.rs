//! A policy decision by decision, for reading it.

use yomi_engine::Seat;

use super::sequences::{InformationSet, sign};
use super::tree::{Node, NodeKind};
use super::{GameState, Profile};

/// One information set, as a [`Profile`] plays it.
#[derive(Debug)]
pub struct Decision<'p, S> {
    policy: &'p Profile<'p, S>,
    set: &'p InformationSet,
    previous: Option<(usize, usize)>,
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

    /// The player's previous decision, as its place in [`Profile::decisions`], and the action taken.
    pub fn previous(&self) -> Option<(usize, usize)> {
        self.previous
    }
}

impl<S> Profile<'_, S> {
    /// The information sets of `seat` that play reaches. Each comes after the one that leads to it.
    pub fn decisions(&self, seat: Seat) -> Vec<Decision<'_, S>> {
        let sets = &self.tree.sequences.sets[seat];
        let mut sums = vec![(0.0, 0.0); sets.len()];
        for (node, (reach, payoff)) in self.tree.nodes.iter().zip(self.flows()) {
            if let NodeKind::Player { seat: player, set } = node.kind
                && player == seat
            {
                sums[set as usize].0 += reach;
                sums[set as usize].1 += sign(seat) * payoff;
            }
        }
        let mut decisions: Vec<Decision<S>> = Vec::new();
        for (set, (reach, payoff)) in sets.iter().zip(sums).filter(|&(_, (reach, _))| reach > 0.0) {
            let parent = set.parent as usize;
            let place = decisions.partition_point(|it| it.set.actions().start <= parent);
            let previous = place.checked_sub(1);
            let previous = previous.map(|it| (it, parent - decisions[it].set.actions().start));
            decisions.push(Decision { policy: self, set, previous, reach, payoff });
        }
        decisions
    }

    /// For each node, its probability, and the part of A's mean payoff that passes through it.
    fn flows(&self) -> Vec<(f64, f64)> {
        let nodes = &self.tree.nodes;
        let mut flows = vec![(1.0, 0.0); nodes.len()];
        for (index, node) in nodes.iter().enumerate().skip(1) {
            flows[index].0 = flows[node.parent as usize].0 * self.odds_of(index, node);
        }
        for (index, node) in nodes.iter().enumerate().skip(1).rev() {
            if let NodeKind::End { payoff } = node.kind {
                flows[index].1 = flows[index].0 * payoff;
            }
            flows[node.parent as usize].1 += flows[index].1;
        }
        flows
    }

    /// The probability of a node, given its parent.
    pub(super) fn odds_of(&self, index: usize, node: &Node) -> f64 {
        let parent = &self.tree.nodes[node.parent as usize];
        let NodeKind::Player { seat, set } = parent.kind else { return node.odds };
        let actions = self.tree.sequences.sets[seat][set as usize].actions();
        self.odds[actions][index - parent.first_child as usize]
    }
}
