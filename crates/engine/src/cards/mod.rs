//! The cards of a deck, sets of them, the two seats, the choice of rules, and the source of luck.

pub(crate) mod bits;
mod card;
mod card_set;
mod chance;
mod play;
mod rules;
mod seat;

pub(crate) use bits::detect;
pub use bits::{AnyProcessor, Processor, tuned_processor};
pub use card::{Card, CardError, Rank, Suit};
pub use card_set::{CardSet, Cards};
pub use chance::Chance;
pub(crate) use play::PlayOrNone;
pub use play::{Face, Play, PlaySet};
pub(crate) use rules::MAX_STEPS;
pub use rules::{HAND_LIMIT, MAX_ROUNDS, OPENING_HAND, Rules, Ruleset, Timeout};
pub use seat::Seat;
