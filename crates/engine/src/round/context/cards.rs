//! Moving cards in full view: discarding, taking, showing, and the discard pile's order.

use yomi_resumable::resumable;

use super::{Context, Flow, World};
use crate::cards::{CardSet, Seat};
use crate::model::{Event, Prompt, Zone};
use crate::state::Question;

impl<W: World> Context<'_, '_, W> {
    /// Moves cards where both players see them. For the discard pile, use `discard`.
    #[inline(always)]
    pub(crate) fn shift(&mut self, seat: Seat, cards: impl Into<CardSet>, from: Zone, to: Zone) {
        let cards = cards.into();
        let own = self.cards_mut(seat);
        own.shift(cards, from, to);
        if matches!(to, Zone::Hand | Zone::Deck) {
            own.known |= cards;
        }
        if !cards.is_empty() {
            self.emit(Event::Moved { seat, cards, from, to });
        }
    }

    /// Moves a move or its costs into the combat area, which remembers their order.
    #[inline(always)]
    pub(crate) fn lay(&mut self, seat: Seat, cards: impl Into<CardSet>, from: Zone) {
        let cards = cards.into();
        self.shift(seat, cards, from, Zone::Combat);
        if self.keeps_pile_order(seat) {
            std::hint::cold_path();
            let group = self.now(seat).groups_laid;
            self.now_mut(seat).groups_laid += 1;
            self.cards_mut(seat).set_place(cards, group);
        }
    }

    /// Spends pump cards or extra Aces, which are combo cards only in `standard` (R9.8).
    #[inline]
    pub(crate) fn pay_into_combo(&mut self, seat: Seat, cards: CardSet) {
        if self.rules().is_standard() {
            self.lay(seat, cards, Zone::Hand);
        } else {
            self.discard(seat, cards, Zone::Hand);
        }
    }

    #[inline(always)]
    fn keeps_pile_order(&self, seat: Seat) -> bool {
        W::ORDERED || self.reads_pile_order(seat)
    }

    #[inline(always)]
    fn reads_pile_order(&self, seat: Seat) -> bool {
        self.pile_is_read[seat]
    }

    /// Discards cards together. Every discard passes through here, and is followed in good time by
    /// `order_discards`.
    #[inline(always)]
    pub(crate) fn discard(&mut self, seat: Seat, cards: impl Into<CardSet>, from: Zone) {
        let cards = cards.into();
        self.shift(seat, cards, from, Zone::Discard);
        if self.keeps_pile_order(seat) {
            self.stack_discards(seat, cards, from);
        }
    }

    /// R2.7: as they were played from the combat area, and otherwise lowest first.
    #[cold]
    fn stack_discards(&mut self, seat: Seat, cards: CardSet, from: Zone) {
        let own = self.cards_mut(seat);
        let older = own.make_room_in_pile(cards);
        if from == Zone::Combat {
            let before = *own;
            before.layers(cards).flatten().for_each(|card| own.raise_in_pile(card));
        } else {
            cards.iter().for_each(|card| own.raise_in_pile(card));
        }
        if cards.len() > 1 && self.reads_pile_order(seat) {
            self.cards_mut(seat).unordered_above.get_or_insert(older);
            self.state.to_order = Some(seat);
        }
    }

    /// Has both players discard at the same time. The first to order their pile goes last.
    #[inline(always)]
    pub(crate) fn discard_together(&mut self, mut discard: impl FnMut(&mut Self, Seat)) {
        if self.reads_pile_order(Seat::A)
            && self.reads_pile_order(Seat::B)
            && self.first_to_act() == Seat::A
        {
            std::hint::cold_path();
            discard(self, Seat::B);
            return discard(self, Seat::A);
        }
        discard(self, Seat::A);
        discard(self, Seat::B);
    }

    /// Lets each player who may order the cards that they have just discarded do so (R2.7).
    #[resumable]
    #[inline(always)]
    pub(crate) async fn order_discards(&mut self) -> Flow {
        if self.state.to_order.is_none() {
            return Ok(());
        }
        self.order_each_pile().await
    }

    #[resumable]
    #[cold]
    #[inline(never)]
    async fn order_each_pile(&mut self) -> Flow {
        while let Some(next) = self.state.to_order {
            #[kept]
            let seat: Seat = next;
            self.state.to_order = self.cards(!seat).unordered_above.map(|_| !seat);
            let older = self.cards_mut(seat).unordered_above.take().unwrap_or(u8::MAX);
            let fresh = self.cards(seat).discards_above(older);
            if fresh.len() < 2
                || self.is_frozen(seat)
                || !self.hand(seat).meets(self.compiled(seat).pile_readers)
            {
                continue;
            }
            self.begin_pick(Question::new(seat, Prompt::DiscardOrder), fresh);
            let top = self.inquire(self.state.question, fresh.into()).await?.into_play().card();
            self.state.picked = top.into();
            let rest = std::mem::take(&mut self.state.on_offer) - top;
            let second = self.inquire(self.state.question, rest.into()).await?.into_play().card();
            let top = std::mem::take(&mut self.state.picked);
            self.cards_mut(seat).make_room_in_pile(top | second);
            for card in [second].into_iter().chain(top) {
                self.cards_mut(seat).raise_in_pile(card);
                self.emit(Event::Placed { seat, card, zone: Zone::Discard });
            }
        }
        Ok(())
    }

    /// Takes cards from the deck or the discard pile. A searched deck is shuffled (R3.3).
    /// The caller checks whether that emptied it.
    #[inline(always)]
    pub(crate) fn take(&mut self, seat: Seat, cards: CardSet) {
        let from_deck = cards & self.cards(seat)[Zone::Deck];
        self.shift(seat, cards - from_deck, Zone::Discard, Zone::Hand);
        self.shift(seat, from_deck, Zone::Deck, Zone::Hand);
        if self.cards(seat).has_order_to_lose() && !from_deck.is_empty() {
            self.shuffle(seat);
        }
    }

    /// Shuffles a deck, and any face-up row into it.
    #[inline(never)]
    pub(crate) fn shuffle(&mut self, seat: Seat) {
        self.shift(seat, self.cards(seat)[Zone::Row], Zone::Row, Zone::Deck);
        self.cards_mut(seat).shuffle();
    }

    /// Lets the opponent see cards that stay in the hand.
    pub(crate) fn show(&mut self, seat: Seat, cards: impl Into<CardSet>) {
        let cards = cards.into();
        self.cards_mut(seat).known |= cards;
        self.emit(Event::Showed { seat, cards });
    }
}
