//! An event as one player sees it (R3).

use super::Event;
use crate::cards::Seat;

/// What one player sees of an [`Event`]; see [`Event::seen_by`].
#[doc(alias("ObservedEvent", "observation"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sighting {
    /// All of it.
    Whole(Event),
    /// The opponent drew some card.
    OpponentDrew,
    /// The opponent looked at some card of their deck.
    OpponentLooked,
    /// The opponent laid some card face down.
    OpponentLaidFaceDown,
}

impl Event {
    /// What `observer` sees of this event, or `None` if they cannot tell that it happened.
    ///
    /// Cards that the opponent stacks from the discard pile move one at a time, in an order that
    /// is secret: take a run of such moves as one. The order of a discard pile, and what
    /// Mistress's Command uncovers, are in the [`View`](crate::View) alone.
    #[inline]
    pub fn seen_by(self, observer: Seat) -> Option<Sighting> {
        use Event::*;
        // No wildcard, so that a new event has to say whether it is secret.
        Some(match self {
            Drew { seat, .. } if seat != observer => Sighting::OpponentDrew,
            Looked { seat, .. } if seat != observer => Sighting::OpponentLooked,
            FaceDown { seat, card: Some(_) } if seat != observer => Sighting::OpponentLaidFaceDown,
            // A stack's order is secret, and ordering discards gives a card away (R2.7, R3.5).
            Placed { seat, .. } if seat != observer => return None,
            RoundBegan { .. }
            | Drew { .. }
            | Moved { .. }
            | Showed { .. }
            | Looked { .. }
            | Placed { .. }
            | Revealed { .. }
            | Rotated { .. }
            | Fizzled { .. }
            | Decided { .. }
            | Played { .. }
            | Pumped { .. }
            | Chained { .. }
            | FaceDown { .. }
            | TurnedUp { .. }
            | Damaged { .. }
            | Healed { .. }
            | KnockedDown { .. }
            | PoweredUp { .. }
            | Announced { .. }
            | Used { .. }
            | Countered { .. }
            | Named { .. }
            | Retimed { .. }
            | Slowed { .. }
            | Ended { .. } => Sighting::Whole(self),
        })
    }
}
