//! Looking at the ends of a deck, and putting cards there.

use yomi_resumable::resumable;

use super::{Context, Flow, World};
use crate::cards::{CardSet, Seat};
use crate::model::{Actions, Choice, Event, Zone};
use crate::state::Question;

impl<W: World> Context<'_, '_, W> {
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
        let height = own.top_height_without(CardSet::EMPTY);
        own.put_on_top(seen, height + 1);
        own.known |= seen.when(is_commanded);
        seen
    }

    /// Asks for cards to stack on the deck, the topmost first. They come from the discard pile,
    /// or are on top already and in `state.turned`. The opponent never sees the order.
    #[resumable]
    #[inline(never)]
    pub(crate) async fn stack(&mut self, question: Question, cards: CardSet) -> Flow {
        self.begin_pick(question, cards);
        while self.state.question.most > 0 && !self.state.on_offer.is_empty() {
            let legal = Actions::from(Choice::Pass).when(self.state.question.least == 0)
                | self.state.on_offer;
            let Some(card) = self.inquire(self.state.question, legal).await?.as_card() else {
                break;
            };
            let (asked, earlier) = (self.state.question, self.state.turned);
            let seat = asked.seat;
            self.shift(seat, self.cards(seat)[Zone::Discard] & card, Zone::Discard, Zone::Deck);
            self.state.turned |= card;
            let own = self.cards_mut(seat);
            let height = own.top_height_without(earlier);
            own.put_on_top(card.into(), height + asked.most);
            self.emit(Event::Placed { seat, card, zone: Zone::Deck });
            self.state.on_offer -= card;
            self.state.question.count_pick();
        }
        self.state.on_offer = CardSet::EMPTY;
        let (seat, stacked) = (self.state.question.seat, std::mem::take(&mut self.state.turned));
        if self.state.combat.commanded != Some(seat) {
            self.cards_mut(seat).blur(stacked);
        }
        Ok(())
    }
}
