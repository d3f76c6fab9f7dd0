//! Strategies that play Yomi, and the seeded matches that they play.
//!
//! `registry` lists them. Of those that learn, `net` is the network, `cfr` shows it the game, `learn`
//! teaches it, `training` runs a course and `policy` is the file. `solver` improves on the network
//! as it plays, with a `belief` about both hands. [`solve`] is exact, for small games.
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

mod belief;
mod bot;
mod cfr;
mod entrant;
mod greedy;
mod heuristic;
mod inline;
mod ismcts;
mod learn;
mod mccfr;
mod net;
pub mod observation;
mod play;
mod policy;
mod random;
mod registry;
mod sense;
pub mod solve;
mod solver;
mod spec;
mod streams;
mod suits;
mod training;

pub use bot::BOT_TIMEOUT;
pub use entrant::Entrant;
pub use play::{Fault, Played, play_match};
pub use policy::{FileError, Model, Policy, Untrained};
pub use spec::{Spec, SpecError};
pub use streams::{Luck, Seeds, Streams};
pub use training::{Course, CourseError};
pub use yomi_trials::Stream;

// For yomi's other crates. Any release may change these.
#[doc(hidden)]
pub use {
    inline::{Needs, play_inline},
    play::{play_out, tell},
    solver::Hunt,
    training::{BestResponse, Trainer},
};

use yomi_engine::{Action, Outcome, Sighting, View};

/// A way to play. One value plays one side of many matches, one after another.
///
/// For a seed to repeat a run at any thread count, a choice may depend only on what it has
/// seen of the current match and on `stream`.
pub trait Strategy: Send {
    /// One of `view.legal()`.
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action;

    /// How likely [`Strategy::choose`] is to give each action, if the strategy can say.
    /// An action that is left out is never chosen.
    fn probabilities(&mut self, _view: &View) -> Option<Vec<(Action, f64)>> {
        None
    }

    /// Match `number` starts: the moment to forget the last one. A best response that is
    /// learning asks about many lines of play at once, and calls neither this nor `finish`.
    fn begin(&mut self, _number: u64) {}

    /// Something has happened, as this player sees it. Only a strategy that
    /// [remembers](Strategy::remembers) is told, from the first decision of the match on.
    fn see(&mut self, _sighting: Sighting) {}

    /// Whether it wants to [`see`](Strategy::see) what happens. It may be asked to choose without
    /// that all the same, as by a best response that is learning.
    fn remembers(&self) -> bool {
        false
    }

    /// The match is over.
    fn finish(&mut self, _outcome: Outcome) {}

    /// What went wrong, if [`Strategy::choose`] has just given [`Action::NONE`].
    fn fault(&mut self) -> Option<String> {
        None
    }

    /// The less it needs, the quicker a run can serve it.
    #[doc(hidden)]
    fn needs(&self) -> Needs {
        Needs::Game
    }
}
