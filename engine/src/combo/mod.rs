//! What a player's moves do as things stand, and the combos that they make.

mod moves;
mod search;

pub use moves::Moves;
pub use search::{Line, Step};
