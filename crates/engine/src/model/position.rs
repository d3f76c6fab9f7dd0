//! The start of any round, as plain data.

use crate::cards::{Card, CardSet, OPENING_HAND, Play};

/// The start of a round, before its draw or just after. The default is the start of a match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The round that is starting. Round 1 has no Draw Phase (R4.1).
    pub round: u16,
    /// Whether combat is ranged (Long Range).
    pub ranged: bool,
    /// Whether the hands already have this round's draw. Draw Phase abilities are still to come.
    pub drawn: bool,
    /// It is indexed by [`Seat`](crate::Seat).
    pub sides: [SidePosition; 2],
}

/// One player's part of a [`Position`]. Every card that it does not place is in the deck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SidePosition {
    /// `None` for starting life.
    pub life: Option<u16>,
    /// Knocked down for this round's combat.
    pub knocked_down: bool,
    /// Cards that are in the hand.
    pub hand: CardSet,
    /// If given, random cards fill the hand up to this size.
    pub hand_size: Option<u8>,
    /// The cards of the hand, and of the deck's two ends, whose place the opponent knows.
    pub known: CardSet,
    /// Cards that the opponent saw go to one end of the deck together, and knows no more of.
    pub glimpsed: CardSet,
    /// The card in hand that an innate has marked.
    pub marked: Option<Card>,
    /// From the bottom up.
    pub discard: Vec<Card>,
    /// On top of the deck, the topmost first.
    pub top: Vec<Card>,
    /// Under the deck, the lowest last. The cards of one set are in random order.
    pub bottom: Vec<CardSet>,
    /// The cards that are in play by their own text.
    pub ongoing: CardSet,
    /// The cards that lie with the character card.
    pub attached: CardSet,
    /// Out of the game.
    pub banished: CardSet,
    /// The face-up row of Bare Your Soul.
    pub row: CardSet,
    /// The card revealed in the last round.
    pub last_reveal: Option<Play>,
    /// Added to the speed of attacks and throws this round, in tenths.
    pub slowed: u8,
    /// Entangling Vines speeds this player up this round.
    pub entangled_opponent: bool,
    /// Patriot Mirror allows two combat cards this round.
    pub two_cards: bool,
    /// The opponent decides for this player until the reveal (Mistress's Command).
    pub commanded: bool,
    /// This player's Acrobatics skipped to this round, which so has no Draw Phase.
    pub leapt: bool,
    /// This player knocked the opponent down in the last combat (Dominance).
    pub floored_opponent: bool,
    /// The ids of the written abilities that the last round put in force for this one.
    pub in_force: Vec<String>,
}

impl Default for Position {
    fn default() -> Position {
        let side = SidePosition { hand_size: Some(OPENING_HAND), ..SidePosition::default() };
        Position { round: 1, ranged: false, drawn: false, sides: [side.clone(), side] }
    }
}
