//! What a strategy is, and how two of them play a seeded match.

mod ahead;
mod batch;
mod entrant;
mod inline;
mod play;
mod strategy;
mod streams;

pub use ahead::players_for;
pub(crate) use batch::{Breakdown, Respondent, drive, side_by_side};
pub use entrant::Entrant;
pub use inline::play_inline;
pub use play::{Fault, Played, play_match, play_out, tell};
pub use strategy::{Batch, Needs, Strategy};
pub use streams::{Luck, Seeds, Streams, fixed_luck};
