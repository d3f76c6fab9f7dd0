//! The steps that move or show cards. Both players see every card that one of them touches.

use crate::cards::CardSet;
use crate::matchup::Transfer;
use crate::model::Zone;
use crate::round::context::{Call, Context, Flow, World};
use crate::round::game::Game;
use crate::script::{Share, Verb};
use crate::state::{Question, Reason};

/// Every zone that a step can take a card from, in the order in which it does.
const SOURCES: [Zone; 6] =
    [Zone::Discard, Zone::Deck, Zone::Hand, Zone::Attached, Zone::Combat, Zone::Shown];

impl Game<'_> {
    /// The cards of a step's set that are where its verb can reach them.
    #[inline(always)]
    pub(super) fn within_reach(&self, call: Call, transfer: &Transfer) -> CardSet {
        let cards = self.cards(transfer.seat);
        let mut reach = transfer.zones.iter().fold(CardSet::EMPTY, |all, &zone| all | cards[zone]);
        // Any other card that is shown is waiting for its own ability to resolve.
        let (named, own) = match &transfer.cards {
            Some(pile) => (self.pile(call.seat(), pile), cards[Zone::Shown] & self.state.them.0),
            None => (call.card.cards(), cards[Zone::Shown] | cards[Zone::Combat]),
        };
        reach |= own.when(!matches!(
            transfer.handling.verb,
            Verb::Show | Verb::Mark | Verb::Return | Verb::Stack
        ));
        if transfer.is_opposed {
            reach -= (cards[Zone::Hand] | cards[Zone::Deck]) - cards.known;
        }
        reach & named
    }

    #[inline(always)]
    pub(super) fn question_for(&self, call: Call, transfer: &Transfer) -> Question {
        let Some([least, most]) = &transfer.counts else { return transfer.question };
        let seat = call.seat();
        transfer.question.between(self.card_count(seat, least), self.card_count(seat, most))
    }
}

impl<W: World> Context<'_, '_, W> {
    /// Does a step's verb to `cards`, which are within its reach.
    #[inline(never)]
    pub(super) fn handle(&mut self, transfer: &Transfer, cards: CardSet) -> Flow {
        let seat = transfer.seat;
        self.state.them = (cards, seat);
        let to = match transfer.handling.verb {
            Verb::Return => {
                self.now_mut(seat).returning |= cards;
                return Ok(());
            }
            Verb::Show | Verb::Mark => {
                if !cards.is_empty() || matches!(transfer.handling.share, Share::All) {
                    self.show(seat, cards);
                }
                if transfer.handling.verb == Verb::Mark && !cards.is_empty() {
                    self.cards_mut(seat).marked = cards;
                }
                return Ok(());
            }
            Verb::Take => Zone::Hand,
            Verb::Discard => Zone::Discard,
            Verb::Attach => Zone::Attached,
            Verb::Bury | Verb::Stack => Zone::Deck,
            Verb::Banish => Zone::Banished,
        };
        let searched = cards.meets(self.cards(seat)[Zone::Deck]) | transfer.searches;
        let mut left = cards;
        for from in SOURCES {
            let part = left & self.cards(seat)[from];
            left -= part;
            match to {
                _ if part.is_empty() => {}
                Zone::Discard => self.discard(seat, part, from),
                _ => self.shift(seat, part, from, to),
            }
        }
        match to {
            Zone::Deck => self.cards_mut(seat).put_under(cards),
            Zone::Attached => self.wake(seat, Reason::Attached),
            _ => {}
        }
        if !searched {
            return Ok(());
        }
        if self.cards(seat).has_order_to_lose() {
            self.shuffle(seat);
        }
        self.check_decks()
    }
}
