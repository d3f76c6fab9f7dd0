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

mod cards;
mod model;
mod script;
mod character;
mod state;
mod matchup;
mod round;
mod files;
mod game;
#[doc(hidden)]
pub mod internal;

pub use cards::{
    Card, CardError, CardSet, Cards, Chance, Face, HAND_LIMIT, MAX_ROUNDS, OPENING_HAND, Play,
    PlaySet, Rank, Rules, Ruleset, Seat, Suit, Timeout,
};
pub use character::{Character, Unconfirmed};
pub use files::PositionFile;
pub use game::{Combo, Continuation, IllegalAction, Line, Player, Practice, View};
pub use matchup::{Matchup, PositionError};
pub use model::{
    Ability, Action, Actions, Cause, Choice, ComboType, Ending, Event, Home, Kind, Move, Outcome,
    Parameter, Position, Prompt, Pump, PumpCost, Role, SidePosition, Sighting, Silent, Sink, Step,
    Tag, Window, Zone,
};
pub use round::{Game, Moves};
pub use script::{Definition, Effect, Term};
pub use yomi_source::SourceError;
