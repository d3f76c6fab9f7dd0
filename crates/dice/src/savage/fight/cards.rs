//! Action cards, which set the order of each round.

use std::cmp::Reverse;
use std::fmt;

use super::Brawl;
use super::spells::Boon;

/// The higher acts first: by rank, then spades, hearts, diamonds and clubs, and the jokers on top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Card(u32);

const JOKERS: u32 = 52;
/// The first card above an 8.
const NINE: Card = Card(4 * 7);

#[derive(Clone, Copy, Debug)]
pub(super) struct Dealt {
    card: Card,
    pub(super) group: usize,
}

/// A bit for each card that is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Deck(pub(super) u64);

impl Deck {
    pub(super) const FULL: Deck = Deck((1 << 54) - 1);

    fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

impl Brawl<'_> {
    /// Gives a card to each group that is still in the fight, and puts them in order.
    pub(super) fn deal(&mut self, cards: &mut Vec<Dealt>) {
        let groups = &self.fight.groups;
        let is_in =
            |&group: &usize| self.bodies[groups[group].clone()].iter().any(|it| it.fights());
        cards.clear();
        cards.extend((0..groups.len()).filter(is_in).map(|group| Dealt { card: Card(0), group }));
        if self.deck.0 >> JOKERS != 0b11 || self.deck.len() < cards.len() {
            self.deck = Deck::FULL;
        }
        cards.iter_mut().for_each(|dealt| dealt.card = self.draw());
        for Dealt { card, group } in &mut *cards {
            let is_quick = groups[*group].clone().any(|who| self.boon(who, Boon::Quickness) > 1);
            while is_quick && *card < NINE && self.deck.len() > 0 {
                *card = self.draw();
            }
            self.bodies[groups[*group].clone()]
                .iter_mut()
                .for_each(|it| it.has_joker = card.0 >= JOKERS);
        }
        cards.sort_unstable_by_key(|dealt| Reverse(dealt.card));
        self.tray.tell(|| {
            let told = cards.iter().map(|Dealt { card, group }| {
                let others = if groups[*group].len() > 1 { "'s group" } else { "" };
                format!("{}{others} {card}", self.roster.members[groups[*group].start].name)
            });
            format!("Cards: {}.", Vec::from_iter(told).join(", "))
        });
    }

    fn draw(&mut self) -> Card {
        let place = self.tray.pick(self.deck.len());
        let card = (0..place).fold(self.deck.0, |left, _| left & (left - 1)).trailing_zeros();
        self.deck.0 &= !(1 << card);
        Card(card)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rank, suit) = (self.0 as usize / 4, self.0 as usize % 4);
        let ranks = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
        match ranks.get(rank) {
            Some(rank) => write!(f, "{rank}{}", ["c", "d", "h", "s"][suit]),
            None => write!(f, "{} joker", ["black", "red"][suit]),
        }
    }
}
