//! Strategies that play Yomi, and the seeded matches that they play.
//!
//! ```
//! use yomi_engine::{Character, Matchup, Rules, Silent};
//! use yomi_strategies::{Seeds, Spec, play_match};
//!
//! let (grave, jaina) = (Character::builtin("grave")?, Character::builtin("jaina")?);
//! let matchup = Matchup::new(grave, jaina, Rules::STANDARD);
//! let (mut a, mut b) = ("greedy".parse::<Spec>()?.build(), "random".parse::<Spec>()?.build());
//! let streams = Seeds::new(1, &matchup).for_match(0);
//! let played = play_match(&matchup, [&mut *a, &mut *b], streams, &mut Silent)?;
//! assert!(played.game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod greedy;
mod heuristic;
mod play;
mod random;
mod registry;
mod sense;
pub mod solve;
mod streams;

pub use play::{Played, play_match, play_out};
pub use registry::{Spec, UnknownStrategy};
pub use streams::{Luck, Seeds, Streams};
pub use yomi_trials::Stream;

use yomi_engine::{Action, View};

/// A way to play. One value plays one side of many matches, one after another.
///
/// For a seed to repeat a run at any thread count, a choice may depend only on the views of the
/// current match and on `stream`.
pub trait Strategy: Send {
    /// One of `view.legal()`.
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action;
}
