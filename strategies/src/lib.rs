//! Strategies that play Yomi, and the seeded matches that they play.
//!
//! [`Spec`] names one, and [`Strategy`] is how to write your own. [`Course`] trains a [`Policy`], and
//! [`solve`] is exact, for small games.
//!
//! ```
//! use yomi_engine::{Character, Matchup, Rules, Seat, Silent};
//! use yomi_strategies::{Seeds, Spec, play_match};
//!
//! let (grave, jaina) = (Character::builtin("grave")?, Character::builtin("jaina")?);
//! let matchup = Matchup::new(grave, jaina, Rules::STANDARD);
//! let mut a = "cfr".parse::<Spec>()?.entrant(&matchup, Seat::A).player();
//! let mut b = "greedy".parse::<Spec>()?.entrant(&matchup, Seat::B).player();
//! let streams = Seeds::new(1, &matchup).for_match(0);
//! let played = play_match(&matchup, [&mut *a, &mut *b], streams, &mut Silent)?;
//! assert!(played.game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod agent;
mod nn;
pub mod solve;
mod features;
mod players;
mod policy;
mod train;
mod search;
mod registry;
#[doc(hidden)]
pub mod internal;

pub use agent::{Entrant, Fault, Luck, Needs, Played, Seeds, Strategy, Streams, play_match};
pub use features::observation;
pub use players::BOT_TIMEOUT;
pub use policy::{FileError, Model, Policy, Untrained};
pub use registry::{Spec, SpecError};
pub use train::{Course, CourseError};
pub use yomi_trials::Stream;
