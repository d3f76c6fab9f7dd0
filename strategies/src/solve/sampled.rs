//! One player's pass over a random part of the tree: Monte Carlo CFR.

use std::convert::identity;

use yomi_engine::Seat;
use yomi_trials::Stream;

use super::sequences::{Sequences, sign};
use super::tables::RegretTables;
use super::tree::{Node, NodeKind};

/// How often outcome sampling leaves the learner's policy for an even choice.
const EXPLORATION: f64 = 0.6;

/// A pass that improves the policy of `learner`.
///
/// The average is taken at the opponent's decisions, which are met as often as the opponent's own
/// play reaches them.
pub(super) struct SampledPass<'a> {
    pub(super) nodes: &'a [Node],
    pub(super) sequences: &'a Sequences,
    pub(super) tables: &'a mut RegretTables,
    pub(super) stream: &'a mut Stream,
    /// A stack of the action values of the decisions under way.
    pub(super) values: &'a mut Vec<f64>,
    pub(super) learner: Seat,
}

impl SampledPass<'_> {
    /// Tries every action of the learner from `node` on. Returns the learner's sampled payoff.
    pub(super) fn external(&mut self, node: usize) -> f64 {
        let Node { first_child, kind, .. } = self.nodes[node];
        match kind {
            NodeKind::End { payoff } => sign(self.learner) * payoff,
            NodeKind::Player { seat, set } if seat == self.learner => {
                let (set, base) = (&self.sequences.sets[seat][set as usize], self.values.len());
                for action in 0..set.actions().len() {
                    let value = self.external(first_child as usize + action);
                    self.values.push(value);
                }
                let mean = self.tables.learn(set, &self.values[base..], identity);
                self.values.truncate(base);
                mean
            }
            _ => {
                let child = self.follow(node, 1.0);
                self.external(child)
            }
        }
    }

    /// Plays one game from `node` on. `weight` is one over the probability that the learner's
    /// sampled actions led here. Returns the learner's sampled payoff, times `weight`.
    pub(super) fn outcome(&mut self, node: usize, weight: f64) -> f64 {
        let Node { first_child, kind, .. } = self.nodes[node];
        match kind {
            NodeKind::End { payoff } => sign(self.learner) * payoff * weight,
            NodeKind::Player { seat, set } if seat == self.learner => {
                let set = &self.sequences.sets[seat][set as usize];
                let policy = &self.tables.current[set.actions()];
                let count = policy.len();
                let explore = |odds| EXPLORATION / count as f64 + (1.0 - EXPLORATION) * odds;
                let action = sample(self.stream, policy.iter().copied().map(explore));
                let weight = weight / explore(policy[action]);
                let value = self.outcome(first_child as usize + action, weight);
                self.values.resize(count, 0.0);
                self.values[action] = value;
                let mean = self.tables.learn(set, self.values, identity);
                self.values.clear();
                mean
            }
            _ => {
                let child = self.follow(node, weight);
                self.outcome(child, weight)
            }
        }
    }

    /// Samples a child of a node of chance or of the opponent, whose policy counts with `weight`.
    fn follow(&mut self, node: usize, weight: f64) -> usize {
        let first = self.nodes[node].first_child as usize;
        let branch = match self.nodes[node].kind {
            NodeKind::Chance { outcomes } => {
                let children = &self.nodes[first..first + outcomes as usize];
                sample(self.stream, children.iter().map(|child| child.odds))
            }
            NodeKind::Player { seat, set } => {
                let set = &self.sequences.sets[seat][set as usize];
                self.tables.count(set, weight);
                sample(self.stream, self.tables.current[set.actions()].iter().copied())
            }
            NodeKind::End { .. } => unreachable!("an end has no children"),
        };
        first + branch
    }
}

/// A number from 0 up to 1, evenly.
pub(super) fn unit(stream: &mut Stream) -> f64 {
    (stream.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// The place of one of `probabilities`. What rounding leaves over goes to the last possible one.
fn sample(stream: &mut Stream, probabilities: impl Iterator<Item = f64>) -> usize {
    let (mut left, mut chosen) = (unit(stream), 0);
    for (place, odds) in probabilities.enumerate().filter(|&(_, odds)| odds > 0.0) {
        (left, chosen) = (left - odds, place);
        if left < 0.0 {
            break;
        }
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::super::full::FullPass;
    use super::super::{Leduc, Tree};
    use super::*;

    const PASSES: u32 = 100_000;

    /// The mean of what `pass` adds to each regret is what a pass over the whole tree adds.
    fn assert_unbiased(pass: impl Fn(&mut SampledPass) -> f64) {
        let tree = Tree::new(Leduc::default()).unwrap();
        let (nodes, sequences) = (&tree.nodes[..], &tree.sequences);
        let (stream, values) = (&mut Stream::new(1), &mut Vec::new());
        // Uneven, since an even policy would hide a wrong importance weight.
        let weights: Vec<f64> = sequences.zeros().iter().map(|_| 0.3 + unit(stream)).collect();
        let start = RegretTables {
            current: sequences.in_proportion(&weights),
            ..RegretTables::new(sequences)
        };
        for learner in Seat::BOTH {
            let mut exact = start.clone();
            FullPass::new(sequences, &start).pass(sequences, &mut exact, learner, 1.0, identity);
            let (tables, mut moments) = (&mut start.clone(), vec![(0.0, 0.0); weights.len()]);
            for _ in 0..PASSES {
                pass(&mut SampledPass { nodes, sequences, tables, stream, values, learner });
                for ((sum, squares), regret) in moments.iter_mut().zip(&tables.regrets) {
                    (*sum, *squares) = (*sum + regret, *squares + regret * regret);
                }
                tables.regrets.fill(0.0);
                tables.current.copy_from_slice(&start.current);
            }
            let passes = f64::from(PASSES);
            let scores: Vec<f64> = (moments.iter().zip(&exact.regrets))
                .filter(|&(&(_, squares), _)| squares > 0.0)
                .map(|(&(sum, squares), exact)| {
                    (sum - passes * exact).powi(2) / (squares - sum * sum / passes)
                })
                .collect();
            // Squared errors, in standard errors, average 1 if there is no bias.
            let mean = scores.iter().sum::<f64>() / scores.len() as f64;
            assert!(scores.len() > 1000 && mean < 1.5, "{mean} over {} regrets", scores.len());
        }
    }

    #[test]
    fn the_mean_of_externally_sampled_regrets_is_the_exact_regret() {
        assert_unbiased(|sampler| sampler.external(0));
    }

    #[test]
    fn the_mean_of_outcome_sampled_regrets_is_the_exact_regret() {
        assert_unbiased(|sampler| sampler.outcome(0, 1.0));
    }
}
