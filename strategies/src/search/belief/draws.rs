//! A guess at which card each of one player's draws was.
//!
//! A *time* is a number of entries of the record. A card that has been seen in the hand must have
//! been drawn before that. The other draws are still in the hand, and can be any unseen cards.

use std::ops::RangeInclusive;

use yomi_engine::{Card, CardSet, Event, Player, Seat, Zone};
use yomi_trials::Stream;

use super::record::PublicEvent;

/// The time at which a card that is still hidden is seen.
const NEVER: usize = usize::MAX;

#[derive(Clone, Copy, Debug)]
struct Drawn {
    /// `None` only while the guess is being brought up to date.
    card: Option<Card>,
    /// It cannot have been drawn before this time.
    earliest: usize,
    /// When it was first seen in the hand.
    seen: usize,
}

const UNKNOWN: Drawn = Drawn { card: None, earliest: 0, seen: NEVER };

#[derive(Clone, Debug)]
pub(super) struct Draws {
    seat: Seat,
    /// When each draw was made, in order. The hand that the record starts with has time 0.
    times: Vec<usize>,
    cards: Vec<Drawn>,
    /// Indexed by card, it holds the last time at which it was known to be in the deck.
    in_deck_at: [usize; Card::COUNT],
    /// The cards that were exposed at the last update.
    exposed: CardSet,
    unseen: CardSet,
}

/// A change to a guess, which is undone by making it again.
pub(super) enum Change {
    /// The draw that has this place among the hidden ones was another card.
    Replace(usize, Card),
    /// Two cards were drawn the other way round.
    Swap(usize, usize),
}

fn pick(cards: CardSet, stream: &mut Stream) -> Option<Card> {
    cards.select(|count| stream.below(count))
}

pub(super) fn hidden_in_hand(player: Player) -> usize {
    (player.count(Zone::Hand) - player.exposed().len()) as usize
}

impl Draws {
    /// An even guess at the hand of `player`.
    pub(super) fn new(seat: Seat, player: Player, stream: &mut Stream) -> Draws {
        let mut draws = Draws {
            seat,
            times: vec![0; hidden_in_hand(player)],
            cards: vec![UNKNOWN; hidden_in_hand(player)],
            in_deck_at: [0; Card::COUNT],
            exposed: player.exposed(),
            unseen: CardSet::EMPTY,
        };
        draws.settle(player, 0, stream);
        draws
    }

    /// Makes the guess agree with the `entries` after time `start`, which have led to `player`.
    /// Returns whether it could, as it can unless entries are missing.
    pub(super) fn update(
        &mut self,
        entries: &[PublicEvent],
        start: usize,
        player: Player,
        stream: &mut Stream,
    ) -> bool {
        // An ability's own card is among those that it shows, though it has left the hand.
        let mut announced = CardSet::EMPTY;
        for (time, &entry) in (start + 1..).zip(&entries[start..]) {
            match entry {
                PublicEvent::Drew(seat) if seat == self.seat => {
                    self.times.push(time);
                    self.cards.push(UNKNOWN);
                }
                PublicEvent::Whole(Event::Showed { seat, cards }) if seat == self.seat => {
                    self.expose(cards - announced, start, time, stream);
                }
                PublicEvent::Whole(Event::Moved { seat, cards, from, to }) if seat == self.seat => {
                    if matches!(from, Zone::Hand | Zone::FaceDown) {
                        self.expose(cards, start, time, stream);
                    }
                    announced = (announced - cards) | cards.when(to == Zone::Shown);
                    self.exposed = (self.exposed - cards) | cards.when(to == Zone::Hand);
                    cards
                        .when(to == Zone::Deck)
                        .iter()
                        .for_each(|it| self.in_deck_at[it.index()] = time);
                }
                _ => {}
            }
        }
        // A card that was known to be on top of the deck is known in the hand without being shown.
        self.expose(player.exposed(), start, entries.len(), stream);
        let agrees =
            self.exposed == player.exposed() && self.hidden().count() == hidden_in_hand(player);
        if agrees {
            self.settle(player, entries.len(), stream);
        }
        agrees
    }

    /// Finds a draw for each of `cards` that is newly seen in the hand at `time`.
    fn expose(&mut self, cards: CardSet, start: usize, time: usize, stream: &mut Stream) {
        for card in cards - self.exposed {
            let earliest = self.in_deck_at[card.index()];
            // A draw of an earlier round is sure to be in time, and a like card changes the least.
            let fit = |&draw: &usize| {
                let (drawn, guess) = (self.times[draw], self.cards[draw].card);
                let likeness = guess.map(|it| (it == card, it.rank() == card.rank()));
                (drawn >= earliest, drawn <= start, likeness, stream.next_u64())
            };
            let Some(draw) = self.hidden().max_by_key(fit) else { return };
            let earliest = earliest.min(self.times[draw]);
            self.cards[draw] = Drawn { card: Some(card), earliest, seen: time };
        }
        self.exposed |= cards;
    }

    /// Gives each hidden draw an unseen card of its own, keeping the guess where it can.
    fn settle(&mut self, player: Player, time: usize, stream: &mut Stream) {
        self.unseen = player.unseen();
        for card in (player.cards(Zone::Deck) - self.unseen).iter() {
            self.in_deck_at[card.index()] = time + 1;
        }
        let (hidden, mut free) = (Vec::from_iter(self.hidden()), self.unseen);
        for &draw in &hidden {
            let card = self.cards[draw].card.filter(|&it| self.candidates(draw, free).contains(it));
            (self.cards[draw].card, free) = (card, free - CardSet::from(card));
        }
        for draw in hidden {
            let card = (self.cards[draw].card)
                .or_else(|| pick(self.candidates(draw, free), stream))
                .or_else(|| pick(free, stream));
            (self.cards[draw], free) = (self.hidden_card(draw, card), free - CardSet::from(card));
        }
    }

    fn hidden_card(&self, draw: usize, card: Option<Card>) -> Drawn {
        let earliest = card.map_or(0, |it| self.in_deck_at[it.index()]).min(self.times[draw]);
        Drawn { card, earliest, seen: NEVER }
    }

    /// Keeps the `cards` that this draw can have been.
    fn candidates(&self, draw: usize, cards: CardSet) -> CardSet {
        cards.iter().filter(|it| self.in_deck_at[it.index()] <= self.times[draw]).collect()
    }

    fn hidden(&self) -> impl Iterator<Item = usize> {
        (0..self.cards.len()).filter(|&draw| self.cards[draw].seen == NEVER)
    }

    /// The cards that were in the hand at `time`, and had not been seen there.
    pub(super) fn held_at(&self, time: usize) -> CardSet {
        let drawn = &self.cards[..self.times.partition_point(|&it| it <= time)];
        drawn
            .iter()
            .fold(CardSet::EMPTY, |held, it| held | CardSet::from(it.card).when(it.seen > time))
    }

    /// The cards of the draws after `time`, in order.
    pub(super) fn after(&self, time: usize) -> impl Iterator<Item = Card> {
        let first = self.times.partition_point(|&it| it <= time);
        self.cards[first..].iter().filter_map(|it| it.card)
    }

    /// Offers each card of the deck in turn, in a random order, to the hidden draws in turn. That
    /// covers the hands more evenly than separate picks would.
    pub(super) fn sweep(&self, stream: &mut Stream) -> Vec<Change> {
        let mut deck = Vec::from_iter(self.unseen - self.held_at(NEVER - 1));
        deck.sort_by_cached_key(|_| stream.next_u64());
        let hidden = self.hidden().count();
        let first = stream.below(hidden.max(1) as u32) as usize;
        let offer = |(turn, card)| Change::Replace((first + turn) % hidden, card);
        deck.into_iter().take_while(|_| hidden > 0).enumerate().map(offer).collect()
    }

    pub(super) fn propose_swapping(&self, stream: &mut Stream) -> Option<Change> {
        let count = self.cards.len() as u32;
        let hidden = self.any_hidden(stream)?;
        let one = if stream.below(2) == 0 { hidden } else { stream.below(count) as usize };
        let other = stream.below(count) as usize;
        let suits = |card: usize, draw: usize| {
            (self.cards[card].earliest..=self.cards[card].seen).contains(&self.times[draw])
        };
        let is_new = self.times[one] != self.times[other];
        (is_new && suits(one, other) && suits(other, one)).then_some(Change::Swap(one, other))
    }

    fn any_hidden(&self, stream: &mut Stream) -> Option<usize> {
        let count = std::num::NonZero::new(self.hidden().count() as u32)?;
        self.hidden().nth(stream.below(count.get()) as usize)
    }

    /// Makes `change` and turns it into its undoing, unless the record rules it out. Returns the
    /// times at which the hand differs.
    pub(super) fn apply(&mut self, change: &mut Change) -> Option<RangeInclusive<usize>> {
        match change {
            Change::Replace(place, card) => {
                let draw = self.hidden().nth(*place)?;
                self.candidates(draw, (*card).into()).first()?;
                let drawn = self.hidden_card(draw, Some(*card));
                *card = std::mem::replace(&mut self.cards[draw], drawn).card?;
                Some(self.times[draw]..=NEVER)
            }
            &mut Change::Swap(one, other) => {
                self.cards.swap(one, other);
                Some(self.times[one.min(other)]..=self.times[one.max(other)])
            }
        }
    }
}
