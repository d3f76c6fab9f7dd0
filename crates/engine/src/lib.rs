//! The rules and characters of Yomi, second edition, a card game by David Sirlin. Unofficial.
//!
//! A [`Matchup`] is two [`Character`]s and the [`Rules`]. A [`Game`] is one match of it: it
//! offers a [`View`] to the player who must decide, takes an [`Action`], draws its luck from a
//! [`Chance`] and reports [`Event`]s to a [`Sink`]. Nothing is allocated from deal to result.
//! Numbers such as R9.3 refer to the rules in `docs/rules.md`.
//!
//! ```
//! use yomi_engine::{Card, CardSet, Chance, Character, Game, Matchup, Rules, Seat, Silent};
//!
//! /// Decks that are stacked lowest card first.
//! struct Stacked;
//!
//! impl Chance for Stacked {
//!     fn pick(&mut self, _: Seat, cards: CardSet) -> Card {
//!         cards.first().unwrap()
//!     }
//!     fn coin(&mut self) -> Seat {
//!         Seat::A
//!     }
//! }
//!
//! let (grave, jaina) = (Character::builtin("grave")?, Character::builtin("jaina")?);
//! let matchup = Matchup::new(grave, jaina, Rules::STANDARD);
//! let mut game = Game::new(&matchup, &mut Stacked, &mut Silent);
//! while let Some(view) = game.view() {
//!     let action = view.legal().iter().next().unwrap();
//!     game.play(action, &mut Stacked, &mut Silent)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod abilities;
mod action;
mod bits;
mod card;
mod card_set;
mod chance;
mod character;
mod combo;
mod context;
mod event;
mod game;
mod invariants;
mod matchup;
mod moves;
mod play;
mod position;
mod prompt;
mod round;
mod rules;
mod script;
mod seat;
mod sighting;
mod source;
mod state;
mod view;

pub use abilities::{Ability, Definition, Home, Parameter, Window};
pub use action::{Action, Actions, Choice};
pub use card::{Card, CardError, Rank, Suit};
pub use card_set::{CardSet, Cards};
pub use chance::Chance;
pub use character::{Character, Unconfirmed};
pub use combo::{Combo, Line, Moves, Practice, Step};
pub use event::{Cause, Ending, Event, Outcome, Role, Silent, Sink, Zone};
pub use game::{Game, IllegalAction};
pub use matchup::Matchup;
pub use moves::{ComboType, Kind, Move, Pump, PumpCost, Tag};
pub use play::{Face, Play, PlaySet};
pub use position::{Position, PositionError, PositionFile, SidePosition};
pub use prompt::Prompt;
pub use rules::{HAND_LIMIT, MAX_ROUNDS, OPENING_HAND, Rules, Ruleset, Timeout};
pub use script::{Effect, Term};
pub use seat::Seat;
pub use sighting::Sighting;
pub use view::{Continuation, Player, View};
pub use yomi_source::SourceError;

// For yomi's other crates. Any release may change these.
#[doc(hidden)]
pub use {
    bits::{AnyProcessor, Processor, tuned_processor},
    character::Nudge,
    context::World,
    game::Snapshot,
};
