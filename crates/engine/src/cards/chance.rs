//! Where luck comes from.

use super::{Card, CardSet, Seat};

/// The source of every random event. A run samples it, a test scripts it, and an exact solver
/// enumerates it.
///
/// Decks are never put in order: a shuffled deck is a set, and its top card is picked when it
/// is needed. Any further kind of luck will have a default that is built on these two.
pub trait Chance {
    /// One of `seat`'s `cards`, each equally likely. There is at least one.
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card;

    /// The winner of a fair coin toss (R5.6).
    fn coin(&mut self) -> Seat;
}
