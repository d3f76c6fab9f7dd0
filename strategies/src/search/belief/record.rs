//! What has happened in a match, as someone who sees neither hand would tell it.

use yomi_engine::{CardSet, Event, PlaySet, Seat, Sighting, Zone};

/// One event, without what it would give away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PublicEvent {
    Whole(Event),
    Drew(Seat),
    /// A look into the deck, or a card laid face down.
    Secret(Seat),
}

impl PublicEvent {
    /// `None` if the event leaves no trace.
    #[inline(always)]
    pub(super) fn of(event: Event) -> Option<PublicEvent> {
        // It follows from the others, and takes the engine time to find.
        if matches!(event, Event::Retimed { .. }) {
            return None;
        }
        Some(match [event.seen_by(Seat::A)?, event.seen_by(Seat::B)?] {
            [Sighting::Whole(_), Sighting::Whole(_)] => PublicEvent::Whole(event),
            [Sighting::Whole(_), part] => PublicEvent::hidden(part, Seat::A),
            [part, _] => PublicEvent::hidden(part, Seat::B),
        })
    }

    #[inline(always)]
    fn hidden(sighting: Sighting, seat: Seat) -> PublicEvent {
        if sighting == Sighting::OpponentDrew {
            PublicEvent::Drew(seat)
        } else {
            PublicEvent::Secret(seat)
        }
    }

    /// The player whose cards it names, and those cards, with their faces if it tells them.
    pub(super) fn mention(self) -> Option<(Seat, PlaySet)> {
        use Event::*;
        let PublicEvent::Whole(event) = self else { return None };
        Some(match event {
            Moved { seat, cards, .. } | Showed { seat, cards } | Pumped { seat, cards, .. } => {
                (seat, cards.into())
            }
            TurnedUp { seat, card } | Announced { seat, card, .. } => {
                (seat, CardSet::from(card).into())
            }
            Revealed { seat, play: Some(play), .. } | Played { seat, play, .. } => {
                (seat, play.into())
            }
            PoweredUp { seat, sets, taken } => (seat, (sets | taken).into()),
            FaceDown { seat, card: None } => (seat, PlaySet::EMPTY),
            _ => return None,
        })
    }

    /// The cards that it puts back from the discard pile on to the deck, as bits.
    fn stacked(self) -> Option<(Seat, u64)> {
        match self {
            PublicEvent::Whole(Event::Moved {
                seat,
                cards,
                from: Zone::Discard,
                to: Zone::Deck,
            }) => Some((seat, cards.bits())),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub(super) entries: Vec<PublicEvent>,
}

impl Record {
    /// Adds what the player in `seat` has seen.
    pub(super) fn add(&mut self, sighting: Sighting, seat: Seat) {
        self.entries.extend(match sighting {
            Sighting::Whole(event) => PublicEvent::of(event),
            part => Some(PublicEvent::hidden(part, !seat)),
        });
        // Cards are stacked one at a time, in an order that is secret.
        let Some((stacker, _)) = self.entries.last().and_then(|it| it.stacked()) else { return };
        let is_other = |entry: &PublicEvent| entry.stacked().is_none_or(|it| it.0 != stacker);
        let run = self.entries.iter().rposition(is_other).map_or(0, |before| before + 1);
        self.entries[run..].sort_by_key(|it| it.stacked().map(|it| it.1));
    }
}
