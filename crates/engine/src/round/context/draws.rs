//! Drawing and turning cards, and running out of them (R15.5-6).

use std::cmp::Ordering;

use yomi_resumable::resumable;

use super::{Context, Flow, World};
use crate::cards::{Card, CardSet, PlayOrNone, Seat, Timeout};
use crate::model::{Ending, Event, Zone};
use crate::script::{Head, Point};

impl<W: World> Context<'_, '_, W> {
    /// One player draws.
    #[resumable(apart)]
    pub(crate) async fn draw(&mut self, seat: Seat, cards: u8) -> Flow {
        if !self.cards(seat)[Zone::Row].is_empty() {
            self.draw_past_row(seat, cards, false).await?;
        } else {
            self.deal_many(seat, cards, false);
        }
        self.check_decks()
    }

    /// Both players draw, as one event.
    #[resumable]
    #[inline(always)]
    pub(crate) async fn draw_together(&mut self, cards: [u8; 2]) -> Flow {
        if !self.has_row() {
            self.deal_many(Seat::A, cards[Seat::A], false);
            self.deal_many(Seat::B, cards[Seat::B], false);
            return self.check_decks();
        }
        self.draw_in_turn(cards).await
    }

    /// Draws a card for each player who `draws`, as at least one of them does.
    #[resumable]
    #[inline(always)]
    pub(crate) async fn draw_one_each(&mut self, draws: [bool; 2]) -> Flow {
        if self.has_row() {
            return self.draw_in_turn(draws.map(u8::from)).await;
        }
        // Who draws is hard to predict, and so is made a value and not a branch.
        self.deal(Seat::BOTH[usize::from(!draws[Seat::A])], false);
        if draws[Seat::A] & draws[Seat::B] {
            self.deal(Seat::B, false);
        }
        self.check_decks()
    }

    #[resumable]
    #[cold]
    #[inline(never)]
    async fn draw_in_turn(&mut self, cards: [u8; 2]) -> Flow {
        #[kept]
        let first: Seat = self.first_of(cards.map(|count| count > 0));
        #[kept]
        let second_count: u8 = cards[!first];
        self.draw_past_row(first, cards[first], false).await?;
        self.draw_past_row(!first, second_count, false).await?;
        self.check_decks()
    }

    #[inline(always)]
    fn has_row(&self) -> bool {
        !(self.cards(Seat::A)[Zone::Row] | self.cards(Seat::B)[Zone::Row]).is_empty()
    }

    #[inline(always)]
    fn deal_many(&mut self, seat: Seat, cards: u8, from_bottom: bool) {
        for _ in 0..cards {
            self.deal(seat, from_bottom);
        }
    }

    /// Fills a hand before the first round, leaving the deck's two ends as they are.
    #[inline(always)]
    pub(crate) fn deal_hand(&mut self, seat: Seat, cards: u8) {
        let middle = self.cards(seat).middle();
        let mut left = middle;
        for _ in 0..cards {
            let card = self.world.pick(seat, left);
            left -= card;
            self.emit(Event::Drew { seat, card });
        }
        self.cards_mut(seat).relocate(middle - left, Zone::Deck, Zone::Hand);
    }

    /// Draws card by card for as long as a face-up row lets the opponent step in. The caller
    /// checks the decks.
    #[resumable]
    #[inline(never)]
    pub(crate) async fn draw_past_row(
        &mut self,
        seat: Seat,
        mut cards: u8,
        from_bottom: bool,
    ) -> Flow {
        while cards > 0 && !self.cards(seat)[Zone::Row].is_empty() {
            self.fire_rules(!seat, Point::FoeDraws, Head::On, PlayOrNone::NONE).await?;
            cards -= u8::from(std::mem::take(&mut self.state.combat.draw_is_replaced));
        }
        self.deal_many(seat, cards, from_bottom);
        Ok(())
    }

    /// Moves one card from the deck to the hand, unseen. The caller checks the decks.
    #[inline(always)]
    pub(crate) fn deal(&mut self, seat: Seat, from_bottom: bool) {
        let deck = self.cards(seat)[Zone::Deck];
        if self.cards(seat).is_stacked() || deck.is_empty() {
            return self.deal_from_an_end(seat, from_bottom);
        }
        let card = self.world.pick(seat, deck);
        self.cards_mut(seat).relocate(card.into(), Zone::Deck, Zone::Hand);
        self.emit(Event::Drew { seat, card });
    }

    #[cold]
    fn deal_from_an_end(&mut self, seat: Seat, from_bottom: bool) {
        let own = self.cards_mut(seat);
        let layer = if from_bottom { own.bottom_layer() } else { own.top_layer() };
        own.blur(layer);
        match self.pick_at_random(seat, layer) {
            Some(card) => self.take_unseen(seat, card),
            None => self.now_mut(seat).starved = true,
        }
    }

    #[inline(always)]
    pub(crate) fn take_unseen(&mut self, seat: Seat, card: Card) {
        self.cards_mut(seat).shift(card.into(), Zone::Deck, Zone::Hand);
        self.emit(Event::Drew { seat, card });
    }

    #[inline(always)]
    pub(crate) fn pick_at_random(&mut self, seat: Seat, cards: CardSet) -> Option<Card> {
        (!cards.is_empty()).then(|| self.world.pick(seat, cards))
    }

    /// Turns up to `count` cards off the top of the deck, face up, one at a time.
    pub(crate) fn turn_up(&mut self, seat: Seat, count: u8, to: Zone) -> Flow<CardSet> {
        let mut turned = CardSet::EMPTY;
        for _ in 0..count {
            let card = self.pick_at_random(seat, self.cards(seat).top_layer());
            match to {
                Zone::Discard => self.discard(seat, card, Zone::Deck),
                _ => self.shift(seat, card, Zone::Deck, to),
            }
            turned |= card;
            self.check_decks()?;
        }
        Ok(turned)
    }

    /// Ends the match if a deck has run out.
    #[inline(always)]
    pub(crate) fn check_decks(&mut self) -> Flow {
        if self.cards(Seat::A)[Zone::Deck].is_empty() || self.cards(Seat::B)[Zone::Deck].is_empty()
        {
            return self.time_out();
        }
        Ok(())
    }

    #[cold]
    fn time_out(&mut self) -> Flow {
        let standing = match self.rules().timeout() {
            Timeout::LastCard => self.life(Seat::A).cmp(&self.life(Seat::B)),
            Timeout::CannotDraw => match Seat::both(|seat| self.now(seat).starved) {
                [false, false] => return Ok(()),
                [a, b] => b.cmp(&a),
            },
        };
        let winner = match standing {
            Ordering::Greater => Some(Seat::A),
            Ordering::Less => Some(Seat::B),
            Ordering::Equal => None,
        };
        self.end(winner, Ending::Timeout)
    }
}
