//! What a player's moves do as things stand, and the combos that they make.

mod moves;
mod notation;
mod practice;
mod progress;
mod ranking;
mod search;
mod table;

pub use moves::Moves;
pub use practice::{Combo, Practice};
pub use search::{Line, Step};
pub(crate) use table::TableCache;
