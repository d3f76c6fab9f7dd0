//! What the solvers need to know of a game.

use std::hash::Hash;

use yomi_engine::Seat;

/// A point in a finite zero-sum game of two players, and so the game that starts there.
///
/// Players move one at a time. A simultaneous choice is two turns, the first of which is left out
/// of the second player's [`information`](GameState::information).
pub trait GameState: Clone {
    /// Names an information set: states that the player to act cannot tell apart.
    type Information: Eq + Hash;

    /// What happens next.
    fn turn(&self) -> Turn;

    /// The state after an action or an outcome of chance, numbered from 0 as [`GameState::turn`]
    /// counts them. It may panic on any other number.
    #[must_use]
    fn after(&self, branch: usize) -> Self;

    /// All that the player to act has seen and done so far, and nothing that is hidden from them.
    /// States with equal information offer the same actions in the same order.
    fn information(&self) -> Self::Information;
}

/// What happens next in a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Turn {
    /// Chance picks an outcome, with these probabilities.
    Chance(Vec<f64>),
    /// A player picks an action.
    Player {
        /// Who picks.
        seat: Seat,
        /// How many actions there are; at least one.
        actions: usize,
    },
    /// The game is over. A gets this payoff, and B its negative.
    End(f64),
}

impl Turn {
    /// Chance picks one of this many equally likely outcomes.
    pub fn even_chance(outcomes: usize) -> Turn {
        Turn::Chance(vec![1.0 / outcomes as f64; outcomes])
    }

    /// How many states can come next.
    pub fn branches(&self) -> usize {
        match self {
            Turn::Chance(probabilities) => probabilities.len(),
            Turn::Player { actions, .. } => *actions,
            Turn::End(_) => 0,
        }
    }
}
