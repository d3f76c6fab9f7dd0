//! The rules and characters of Yomi.

mod abilities;
mod bits;
mod card;
mod card_set;
mod character;
mod moves;
mod play;
mod source;

pub use abilities::{Ability, Home, Parameter, Window};
pub use card::{Card, CardError, Rank, Suit};
pub use card_set::{CardSet, Cards};
pub use character::{Character, Unconfirmed};
pub use moves::{ComboType, Kind, Move, Pump, PumpCost, Tag};
pub use play::{Face, Play, PlaySet};
pub use source::{SourceError, nearest};
