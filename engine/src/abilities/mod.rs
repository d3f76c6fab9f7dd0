//! The abilities: what they are (`catalogue`), what each does (`roster`, a file a character), and
//! when the round calls on them (`timing`).

mod catalogue;
mod poker;
mod roster;
mod spec;
mod timing;

pub use catalogue::Ability;
pub(crate) use catalogue::Numbers;
pub(crate) use poker::{PokerHand, cards_to_show};
pub use spec::{Home, Parameter, Window};
pub(crate) use timing::*;
