//! The combos that a hand can make: `search` finds the best during a match, and `practice` lists and
//! judges them outside one.

mod practice;
mod progress;
mod ranking;
mod search;

pub use practice::{Combo, Practice};
pub use search::Line;
