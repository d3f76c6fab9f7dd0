//! Counting the cards that a combo takes, without choosing their suits.

use super::PumpCost;
use crate::cards::{CardSet, Rank};

/// The cards that some moves and their pumps take. It has a byte for each rank, then one for J, Q
/// and K together, and then one for all the cards. A card counts in every byte that it fits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct CardCost(pub(crate) [u8; 16]);

impl CardCost {
    pub(crate) const FACE_CARDS: usize = Rank::PRINTED.len();
    pub(crate) const ANY_CARDS: usize = CardCost::FACE_CARDS + 1;

    /// Adds so many `cards` of one sort. The Aces of a move are counted as a pump of Aces would be.
    pub(crate) fn add(&mut self, sort: PumpCost, cards: u8) {
        if let PumpCost::Rank(rank) = sort {
            self.0[rank.index()] += cards;
        }
        let are_face_cards = (sort.cards() - CardSet::FACE_CARDS).is_empty();
        self.0[CardCost::FACE_CARDS] += cards * u8::from(are_face_cards);
        self.0[CardCost::ANY_CARDS] += cards;
    }

    /// Whether it takes no more of any sort than `other`. One subtraction compares all the bytes.
    pub(crate) fn is_within(&self, other: &CardCost) -> bool {
        const HIGH_BITS: u128 = u128::from_ne_bytes([0x80; 16]);
        ((u128::from_ne_bytes(other.0) | HIGH_BITS) - u128::from_ne_bytes(self.0)) & HIGH_BITS
            == HIGH_BITS
    }

    /// Whether `hand` has enough cards of every sort.
    pub(crate) fn can_be_paid(&self, hand: CardSet) -> bool {
        let covers = |cards: CardSet, place: usize| {
            self.0[place] == 0 || (hand & cards).len() >= self.0[place].into()
        };
        covers(CardSet::ALL, CardCost::ANY_CARDS)
            && covers(CardSet::FACE_CARDS, CardCost::FACE_CARDS)
            && Rank::PRINTED.iter().all(|&rank| covers(CardSet::of_rank(rank), rank.index()))
    }
}
