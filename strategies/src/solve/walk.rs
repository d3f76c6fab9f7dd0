//! What each move is worth to one player, against the other's part of a policy.

use yomi_engine::Seat;

use super::Profile;
use super::sequences::{InformationSet, sign};
use super::tree::NodeKind;

/// A policy's tree, whose nodes are named by the branches that lead to them from the root.
pub(crate) struct Walk<'p, S> {
    profile: &'p Profile<'p, S>,
    /// It is indexed by node.
    values: Vec<f64>,
}

impl<'p, S> Walk<'p, S> {
    /// Values each node for `seat`, who plays on at their best. A solver's own play is no guide
    /// after a move that it never makes.
    pub(crate) fn new(profile: &'p Profile<'p, S>, seat: Seat) -> Walk<'p, S> {
        let tree = profile.tree;
        let mut best = Profile { tree, odds: profile.odds.clone() };
        let choose = |set: &InformationSet, values: &[f64]| {
            let places = 0..values.len();
            let place = places.max_by(|&one, &other| values[one].total_cmp(&values[other]));
            let (place, odds) = (place.unwrap_or(0), &mut best.odds[set.actions()]);
            odds.fill(0.0);
            odds[place] = 1.0;
            values[place]
        };
        let plan = tree.sequences.plan(&profile.odds);
        tree.sequences.back_up(seat, &plan, &mut tree.sequences.zeros(), choose);

        let mut values = vec![0.0; tree.nodes.len()];
        for (index, node) in tree.nodes.iter().enumerate().skip(1).rev() {
            if let NodeKind::End { payoff } = node.kind {
                values[index] = sign(seat) * payoff;
            }
            values[node.parent as usize] += best.odds_of(index, node) * values[index];
        }
        Walk { profile, values }
    }

    fn node(&self, path: &[usize]) -> usize {
        let nodes = &self.profile.tree.nodes;
        path.iter().fold(0, |node, branch| nodes[node].first_child as usize + branch)
    }

    /// The player's mean payoff from the end of `path`.
    pub(crate) fn value(&self, path: &[usize]) -> f64 {
        self.values[self.node(path)]
    }

    /// How likely the policy is to take the last branch of `path`.
    pub(crate) fn odds(&self, path: &[usize]) -> f64 {
        let node = self.node(path);
        self.profile.odds_of(node, &self.profile.tree.nodes[node])
    }
}
