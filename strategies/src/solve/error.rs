//! Why a game cannot be solved, or a policy cannot be measured.

use super::estimate::CEILING;

/// A reason why there is no tree, policy or algorithm.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The tree would take too much memory.
    #[error("the game has {} nodes, and the limit is {limit:e}", size(*estimate, *limit))]
    #[non_exhaustive]
    TooLarge {
        /// About how many nodes it has.
        estimate: f64,
        /// How many it may have.
        limit: u32,
    },
    /// A stop was requested while the tree was being built.
    #[error("interrupted while building the game's tree")]
    Interrupted,
    /// The game breaks the contract of [`GameState::information`](super::GameState::information).
    #[error("two states of one information set differ in {0}; add that to the information")]
    Inconsistent(&'static str),
    /// A policy's weights are no distribution over the actions.
    #[error("{weights:?} are no odds for {actions} actions; give each 0 or more, and one above 0")]
    #[non_exhaustive]
    BadWeights {
        /// What was given.
        weights: Vec<f64>,
        /// How many were needed.
        actions: usize,
    },
    /// No algorithm has this name.
    #[error("`{0}` is not an algorithm; write cfr, cfr+, dcfr, external or outcome")]
    UnknownAlgorithm(String),
}

fn size(estimate: f64, limit: u32) -> String {
    if estimate >= CEILING {
        format!("more than {CEILING:e}")
    } else if estimate > 1.05 * f64::from(limit) {
        format!("about {estimate:.1e}")
    } else {
        format!("a little over {limit:e}")
    }
}
