//! Walks a game once, to write out its nodes and its sequence form.

use std::collections::HashMap;

use yomi_engine::Seat;
use yomi_trials::Stop;

use super::sequences::{Payoff, Sequences};
use super::tree::{Node, NodeKind};
use super::{GameState, SolveError, Turn};

/// A node that has its place in the tree, and is yet to be filled in.
struct Open<S> {
    state: S,
    node: u32,
    /// Each player's last action on the way here.
    last: [u32; 2],
    /// The product of chance's probabilities on the way here.
    luck: f64,
}

struct Builder<S: GameState> {
    nodes: Vec<Node>,
    sequences: Sequences,
    known: [HashMap<S::Information, u32>; 2],
    open: Vec<Open<S>>,
}

pub(super) fn expand<S: GameState>(
    root: &S,
    limit: u32,
    stop: &Stop,
) -> Result<(Vec<Node>, Sequences), SolveError> {
    let mut builder = Builder {
        nodes: vec![blank(0, 1.0)],
        sequences: Sequences::default(),
        known: Default::default(),
        open: vec![Open { state: root.clone(), node: 0, last: [0; 2], luck: 1.0 }],
    };
    while let Some(open) = builder.open.pop() {
        if stop.is_requested() {
            return Err(SolveError::Interrupted);
        }
        let turn = open.state.turn();
        let needed = builder.nodes.len() + turn.branches();
        if needed > limit as usize {
            return Err(SolveError::TooLarge { estimate: needed as f64, limit });
        }
        builder.fill(&open, turn)?;
    }
    builder.sequences.merge_payoffs();
    Ok((builder.nodes, builder.sequences))
}

fn blank(parent: u32, odds: f64) -> Node {
    Node { parent, first_child: 0, odds, kind: NodeKind::End { payoff: 0.0 } }
}

impl<S: GameState> Builder<S> {
    fn fill(&mut self, open: &Open<S>, turn: Turn) -> Result<(), SolveError> {
        let (first_child, waiting) = (self.nodes.len() as u32, self.open.len());
        let kind = match turn {
            Turn::End(payoff) => {
                self.sequences.payoffs.push(Payoff { last: open.last, weight: open.luck * payoff });
                NodeKind::End { payoff }
            }
            Turn::Chance(probabilities) => {
                for (outcome, &odds) in probabilities.iter().enumerate() {
                    self.add_child(open, outcome, odds, open.last);
                }
                NodeKind::Chance { outcomes: probabilities.len() as u32 }
            }
            Turn::Player { seat, actions } => {
                let set = self.information_set(open, seat, actions)?;
                let sequences = self.sequences.sets[seat][set as usize].actions();
                for (action, sequence) in sequences.enumerate() {
                    let mut last = open.last;
                    last[seat] = sequence as u32;
                    self.add_child(open, action, 1.0, last);
                }
                NodeKind::Player { seat, set }
            }
        };
        // First branches first, so that information sets are numbered in the order of play.
        self.open[waiting..].reverse();
        let node = &mut self.nodes[open.node as usize];
        (node.first_child, node.kind) = (first_child, kind);
        Ok(())
    }

    fn add_child(&mut self, parent: &Open<S>, branch: usize, odds: f64, last: [u32; 2]) {
        let (state, node) = (parent.state.after(branch), self.nodes.len() as u32);
        self.open.push(Open { state, node, last, luck: parent.luck * odds });
        self.nodes.push(blank(parent.node, odds));
    }

    fn information_set(
        &mut self,
        open: &Open<S>,
        seat: Seat,
        actions: usize,
    ) -> Result<u32, SolveError> {
        let entry = self.known[seat].entry(open.state.information());
        let add = || self.sequences.add_set(seat, open.last[seat], actions as u32, open.node);
        let index = *entry.or_insert_with(add);
        let set = &self.sequences.sets[seat][index as usize];
        if set.actions().len() != actions {
            return Err(SolveError::Inconsistent("their actions"));
        }
        if set.parent != open.last[seat] {
            return Err(SolveError::Inconsistent("what the player did before"));
        }
        Ok(index)
    }
}
