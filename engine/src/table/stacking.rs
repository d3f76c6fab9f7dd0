//! Looking at the ends of a deck, and putting cards there.

use super::{Flow, Table, World};
use crate::action::{Actions, Choice};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::event::{Event, Zone};
use crate::seat::Seat;
use crate::state::Question;

impl<W: World> Table<'_, '_, W> {
    /// Puts cards under the deck in full view, in an order that nobody knows.
    pub(crate) fn put_under_deck(&mut self, seat: Seat, cards: CardSet, from: Zone) {
        self.shift(seat, cards, from, Zone::Deck);
        self.cards_mut(seat).put_under(cards);
    }

    /// Privately sees the bottom card, which stays there.
    pub(crate) fn look_at_bottom(&mut self, seat: Seat) {
        let layer = self.cards(seat).bottom_layer();
        self.cards_mut(seat).blur(layer);
        if let Some(card) = self.pick_at_random(seat, layer) {
            self.cards_mut(seat).put_under(card.into());
            self.emit(Event::Looked { seat, card });
        }
    }

    /// Privately sees up to `count` cards, which stay on top of the deck, to be restacked.
    pub(crate) fn look_at_top(&mut self, seat: Seat, count: u32) -> CardSet {
        let mut seen = CardSet::EMPTY;
        for _ in 0..count {
            let layer = self.cards(seat).top_layer();
            let Some(card) = self.pick_at_random(seat, layer) else { break };
            self.cards_mut(seat).forget(layer);
            self.cards_mut(seat).shift(card.into(), Zone::Deck, Zone::Shown);
            self.emit(Event::Looked { seat, card });
            seen |= card;
        }
        let is_commanded = self.state.combat.commanded == Some(seat);
        let own = self.cards_mut(seat);
        own.shift(seen, Zone::Shown, Zone::Deck);
        own.put_on_top(seen, own.height(own.top) + 1);
        own.known |= seen.when(is_commanded);
        seen
    }

    /// Asks for cards to stack on the deck, the topmost first. They come from the discard pile,
    /// or are on top already and in `state.turned`. The opponent never sees the order.
    pub(crate) fn offer_stack(&mut self, question: Question, cards: CardSet) -> Flow {
        if question.most == 0 || cards.is_empty() {
            return self.stack_card(question, None);
        }
        self.ask(question, Actions::from(Choice::Pass).when(question.least == 0) | cards)
    }

    pub(crate) fn stack_card(&mut self, question: Question, card: Option<Card>) -> Flow {
        let seat = question.seat;
        let Some(card) = card else {
            let stacked = std::mem::take(&mut self.state.turned);
            if self.state.combat.commanded != Some(seat) {
                self.cards_mut(seat).blur(stacked);
            }
            return Ok(());
        };
        self.shift(seat, self.cards(seat)[Zone::Discard] & card, Zone::Discard, Zone::Deck);
        self.state.turned |= card;
        let stacked = self.state.turned;
        let own = self.cards_mut(seat);
        own.put_on_top(card.into(), own.height(own.top - stacked) + question.most);
        self.emit(Event::Placed { seat, card, zone: Zone::Deck });
        let rest = question.up_to(question.most - 1).at_least(question.least.saturating_sub(1));
        self.offer_stack(rest, self.state.legal.cards() - card)
    }
}
