//! A game, written out once.

use yomi_engine::Seat;
use yomi_trials::Stop;

use super::sequences::Sequences;
use super::{GameState, Profile, SolveError, build, estimate};

/// The most nodes that [`Tree::new`] builds.
pub const MAX_NODES: u32 = 10_000_000;

/// Every state of a game, in flat arrays. Solving never calls the game again.
#[derive(Clone, Debug)]
pub struct Tree<S> {
    root: S,
    /// The root first. Siblings lie together, after their parent.
    pub(super) nodes: Vec<Node>,
    pub(super) sequences: Sequences,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) parent: u32,
    pub(super) first_child: u32,
    /// The probability of this node given its parent, if that is chance.
    pub(super) odds: f64,
    pub(super) kind: NodeKind,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum NodeKind {
    Chance {
        outcomes: u32,
    },
    /// `set` counts among the information sets of `seat`.
    Player {
        seat: Seat,
        set: u32,
    },
    End {
        payoff: f64,
    },
}

impl<S: GameState> Tree<S> {
    /// The tree of the game that starts at `root`.
    ///
    /// # Errors
    /// As for [`Tree::within`], with a limit of [`MAX_NODES`].
    pub fn new(root: S) -> Result<Tree<S>, SolveError> {
        Tree::within(root, MAX_NODES, &Stop::default())
    }

    /// Builds a tree of at most `limit` nodes, unless `stop` is requested first.
    ///
    /// # Errors
    /// If the game is too large, which an estimate usually tells before anything is built; if it
    /// lacks perfect recall; or if it was stopped.
    pub fn within(root: S, limit: u32, stop: &Stop) -> Result<Tree<S>, SolveError> {
        let estimate = estimate::count_nodes(&root);
        if estimate.round() > f64::from(limit) {
            return Err(SolveError::TooLarge { estimate, limit });
        }
        let (nodes, sequences) = build::expand(&root, limit, stop)?;
        Ok(Tree { root, nodes, sequences })
    }

    /// The policy that `weights` describes. It is called once for each information set, with one
    /// of its states, and gives each action's probability or any multiple of them.
    ///
    /// # Errors
    /// If it gives the wrong number of weights, a negative or infinite one, or none above 0.
    pub fn policy(
        &self,
        mut weights: impl FnMut(&S) -> Vec<f64>,
    ) -> Result<Profile<'_, S>, SolveError> {
        let mut table = self.sequences.zeros();
        for set in self.sequences.sets.iter().flatten() {
            let (weights, actions) = (weights(&self.state(set.node)), set.actions().len());
            let total: f64 = weights.iter().sum();
            let are_odds = total > 0.0 && total.is_finite() && weights.iter().all(|&it| it >= 0.0);
            if weights.len() != actions || !are_odds {
                return Err(SolveError::BadWeights { weights, actions });
            }
            table[set.actions()].copy_from_slice(&weights);
        }
        Ok(Profile::in_proportion(self, &table))
    }

    /// Plays the way to a node again, which spares the memory of a state for each.
    pub(super) fn state(&self, mut node: u32) -> S {
        let mut branches = Vec::new();
        while node != 0 {
            let parent = self.nodes[node as usize].parent;
            branches.push((node - self.nodes[parent as usize].first_child) as usize);
            node = parent;
        }
        branches.into_iter().rev().fold(self.root.clone(), |state, branch| state.after(branch))
    }
}

impl<S> Tree<S> {
    /// The policy that plays all actions equally often.
    pub fn uniform_policy(&self) -> Profile<'_, S> {
        Profile::in_proportion(self, &self.sequences.zeros())
    }

    /// How many states there are, those of chance and the ends included.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// How many of them end the game.
    pub fn terminal_count(&self) -> usize {
        self.nodes.iter().filter(|node| matches!(node.kind, NodeKind::End { .. })).count()
    }

    /// How many information sets the two players have together.
    pub fn information_set_count(&self) -> usize {
        self.sequences.sets.iter().map(Vec::len).sum()
    }
}
