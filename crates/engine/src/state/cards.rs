//! Where one player's cards are, in what order, and what the opponent knows of that.

use std::ops::Index;

use crate::cards::{Card, CardSet};
use crate::model::Zone;

/// A deck is a shuffled middle between two runs. Each run is made of *layers*: cards that share
/// a place, in an order that nobody knows. The owner always knows the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Zones {
    zones: [CardSet; Zone::COUNT],
    /// The run on top of the deck; a greater place is nearer the top.
    pub(crate) top: CardSet,
    /// The run under the deck; a greater place is nearer the bottom.
    pub(crate) bottom: CardSet,
    /// The cards in the hand and the deck whose place the opponent knows.
    pub(crate) known: CardSet,
    /// Cards that the opponent saw go into a run together, and cannot tell apart since.
    pub(crate) packet: CardSet,
    /// The card in hand that an innate has marked, if any.
    pub(crate) marked: CardSet,
    /// A card's place in a run, the discard pile or the combat area; for a card that is shown as
    /// a cost, the card that it pays for.
    pub(crate) place: [u8; Card::COUNT],
    /// The place of the newest discard, where the pile's order is kept.
    pile_height: u8,
    /// The discards above this place came together, and their owner has yet to order them (R2.7).
    pub(crate) unordered_above: Option<u8>,
}

impl Default for Zones {
    fn default() -> Zones {
        Zones::shuffled(CardSet::EMPTY)
    }
}

impl Index<Zone> for Zones {
    type Output = CardSet;

    #[inline]
    fn index(&self, zone: Zone) -> &CardSet {
        &self.zones[zone as usize]
    }
}

impl Zones {
    pub(crate) const fn shuffled(deck: CardSet) -> Zones {
        let none = CardSet::EMPTY;
        let mut zones = [none; Zone::COUNT];
        zones[Zone::Deck as usize] = deck;
        let place = [0; Card::COUNT];
        Zones {
            zones,
            top: none,
            bottom: none,
            known: none,
            packet: none,
            marked: none,
            place,
            pile_height: 0,
            unordered_above: None,
        }
    }

    pub(crate) fn zones(&self) -> &[CardSet] {
        &self.zones
    }

    /// The cards of the hand and the deck whose place the opponent does not know.
    #[inline]
    pub(crate) fn unknown(&self) -> CardSet {
        (self[Zone::Hand] | self[Zone::Deck]) - self.known
    }

    /// Changes the zone of `cards` and nothing else.
    #[inline(always)]
    pub(crate) fn relocate(&mut self, cards: CardSet, from: Zone, to: Zone) {
        debug_assert!((cards - self[from]).is_empty(), "{cards:?} are not all in {from:?}");
        self.zones[from as usize] -= cards;
        self.zones[to as usize] |= cards;
    }

    /// Returns `cards` of the hand and the deck to the deck's middle, with no trace of their place.
    pub(crate) fn gather(&mut self, cards: CardSet) {
        self.relocate(cards & self[Zone::Hand], Zone::Hand, Zone::Deck);
        self.top -= cards;
        self.bottom -= cards;
        self.set_place(cards, 0);
    }

    #[inline(always)]
    pub(crate) fn shift(&mut self, cards: CardSet, from: Zone, to: Zone) {
        self.relocate(cards, from, to);
        match from {
            Zone::Hand | Zone::FaceDown => self.marked -= cards,
            Zone::Deck if self.is_stacked() => self.unstack(cards),
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn is_stacked(&self) -> bool {
        !(self.top | self.bottom).is_empty()
    }

    #[cold]
    fn unstack(&mut self, cards: CardSet) {
        // A place that stayed would order the discard pile, and so tell how they were stacked.
        self.set_place(cards, 0);
        self.top -= cards;
        self.bottom -= cards;
        if !self.packet.meets(self[Zone::Deck]) {
            // The whole packet has been drawn, so what has not been seen since is in the hand.
            self.known |= std::mem::take(&mut self.packet);
        }
    }

    #[inline]
    pub(crate) fn set_place(&mut self, cards: CardSet, place: u8) {
        for card in cards {
            self.place[card.index()] = place;
        }
    }

    pub(crate) fn at_place(&self, cards: CardSet, place: u8) -> CardSet {
        cards.iter().filter(|card| self.place[card.index()] == place).collect()
    }

    fn places(&self, cards: CardSet) -> impl Iterator<Item = u8> {
        cards.iter().map(|card| self.place[card.index()])
    }

    /// The greatest place among `cards`, or 0.
    pub(crate) fn height(&self, cards: CardSet) -> u8 {
        self.places(cards).max().unwrap_or(0)
    }

    pub(crate) fn highest(&self, cards: CardSet) -> CardSet {
        self.at_place(cards, self.height(cards))
    }

    pub(crate) fn lowest(&self, cards: CardSet) -> CardSet {
        self.at_place(cards, self.places(cards).min().unwrap_or(0))
    }

    /// `cards` in groups that share a place, the lowest place first.
    pub(crate) fn layers(&self, mut cards: CardSet) -> impl Iterator<Item = CardSet> {
        std::iter::from_fn(move || {
            let layer = self.lowest(cards);
            cards -= layer;
            (!layer.is_empty()).then_some(layer)
        })
    }

    /// The part of the deck that is in neither run.
    pub(crate) fn middle(&self) -> CardSet {
        self[Zone::Deck] - self.top - self.bottom
    }

    /// The cards that could be on top of the deck.
    pub(crate) fn top_layer(&self) -> CardSet {
        self.end_layer(self.top, self.bottom)
    }

    /// The cards that could be at the bottom of the deck.
    pub(crate) fn bottom_layer(&self) -> CardSet {
        self.end_layer(self.bottom, self.top)
    }

    fn end_layer(&self, near: CardSet, far: CardSet) -> CardSet {
        match (near.is_empty(), self.middle().is_empty()) {
            (false, _) => self.highest(near),
            (true, false) => self.middle(),
            (true, true) => self.lowest(far),
        }
    }

    /// Makes a new lowest layer of `cards`, which are in the deck.
    pub(crate) fn put_under(&mut self, cards: CardSet) {
        self.top -= cards;
        self.bottom -= cards;
        // Layers leave from the low places, so renumber to keep them all small.
        let lowest = self.places(self.bottom).min().unwrap_or(0);
        for card in self.bottom {
            self.place[card.index()] -= lowest;
        }
        self.put_at_bottom(cards, self.height(self.bottom) + 1);
    }

    pub(crate) fn put_at_bottom(&mut self, cards: CardSet, place: u8) {
        self.bottom |= cards;
        self.set_place(cards, place);
    }

    /// Puts `cards`, which are in the deck, into the top run at `place`.
    pub(crate) fn put_on_top(&mut self, cards: CardSet, place: u8) {
        self.bottom -= cards;
        self.top |= cards;
        self.set_place(cards, place);
    }

    /// The greatest place on top of the deck, apart from `cards`. Places are numbered afresh before
    /// they can outgrow a byte.
    pub(crate) fn top_height_without(&mut self, cards: CardSet) -> u8 {
        if cards.is_empty() && self.height(self.top) > u8::MAX / 2 {
            let before = *self;
            (1..)
                .zip(before.layers(before.top))
                .for_each(|(place, layer)| self.set_place(layer, place));
        }
        self.height(self.top - cards)
    }

    /// One card of `layer` is about to be singled out where the opponent cannot see which.
    pub(crate) fn blur(&mut self, layer: CardSet) {
        if layer.len() > 1 && self.known.meets(layer) {
            self.known -= layer;
            self.packet = layer;
        }
    }

    /// `cards` are about to be mixed with others where the opponent cannot see.
    pub(crate) fn forget(&mut self, cards: CardSet) {
        self.known -= cards;
        self.packet = self.packet.when(!self.packet.meets(cards));
    }

    /// Whether shuffling would change anything.
    #[inline(always)]
    pub(crate) fn has_order_to_lose(&self) -> bool {
        let known = self.known & self[Zone::Deck];
        !(self.top | self.bottom | self.packet | self[Zone::Row] | known).is_empty()
    }

    pub(crate) fn shuffle(&mut self) {
        self.set_place(self.top | self.bottom, 0);
        (self.top, self.bottom, self.packet) = Default::default();
        self.known -= self[Zone::Deck];
    }

    /// Makes sure that there are places for `cards` on the discard pile, which already holds them.
    /// Returns the greatest place in use.
    pub(crate) fn make_room_in_pile(&mut self, cards: CardSet) -> u8 {
        if u32::from(self.pile_height) + cards.len() > u8::MAX.into() {
            let before = *self;
            self.pile_height = 0;
            for card in before.layers(before[Zone::Discard] - cards).flatten() {
                self.raise_in_pile(card);
            }
        }
        self.pile_height
    }

    /// Puts a card of the discard pile on top of it.
    pub(crate) fn raise_in_pile(&mut self, card: Card) {
        self.pile_height += 1;
        self.place[card.index()] = self.pile_height;
    }

    pub(crate) fn discards_above(&self, place: u8) -> CardSet {
        self[Zone::Discard].iter().filter(|card| self.place[card.index()] > place).collect()
    }

    /// The top `count` cards of the discard pile, where its order is kept.
    pub(crate) fn top_discards(&self, count: u8) -> CardSet {
        (0..count).fold(CardSet::EMPTY, |top, _| {
            top | (self[Zone::Discard] - top).iter().max_by_key(|card| self.place[card.index()])
        })
    }
}
