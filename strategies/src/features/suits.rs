//! Which cards of a rank are as good as each other in a matchup.

use yomi_engine::{Card, CardSet, Matchup, Seat};

/// One player's cards in *classes*: those of one rank whose suits nothing tells apart.
#[derive(Clone, Debug)]
pub(crate) struct Suits {
    /// Indexed by card, it holds its class.
    class_of: [u8; 64],
    /// Indexed by card, it holds the cards of its class.
    mates: [CardSet; 64],
    /// Indexed by class, it holds its lowest card.
    lowest: Vec<Card>,
    /// The ranks that have more than one class.
    split: CardSet,
}

impl Suits {
    pub(crate) fn new(matchup: &Matchup, seat: Seat) -> Suits {
        let mut suits = Suits {
            class_of: [0; 64],
            mates: [CardSet::EMPTY; 64],
            lowest: vec![],
            split: CardSet::EMPTY,
        };
        let mut left = CardSet::ALL;
        while let Some(first) = left.first() {
            let rank = CardSet::of_rank(first.rank()).iter();
            let class: CardSet =
                rank.filter(|&card| matchup.are_alike(seat, [card, first])).collect();
            for card in class {
                suits.class_of[card.index()] = suits.lowest.len() as u8;
                suits.mates[card.index()] = class;
            }
            suits.lowest.push(first);
            suits.split |= class.when(class != class.whole_ranks());
            left -= class;
        }
        suits
    }

    /// The lowest card of each class.
    pub(crate) fn classes(&self) -> &[Card] {
        &self.lowest
    }

    /// Whether the class of `card` is only part of its rank.
    pub(crate) fn splits(&self, card: Card) -> bool {
        self.split.contains(card)
    }

    #[inline(always)]
    pub(crate) fn class(&self, card: Card) -> usize {
        self.class_of[card.index() % 64].into()
    }

    /// Every card of the classes that `cards` belong to.
    #[inline(always)]
    pub(crate) fn mates(&self, cards: CardSet) -> CardSet {
        let mut mates = (cards - self.split).whole_ranks();
        for card in cards & self.split {
            mates |= self.mates[card.index() % 64];
        }
        mates
    }

    /// The lowest of `cards` in each class.
    #[inline(always)]
    pub(crate) fn lowest(&self, cards: CardSet) -> CardSet {
        let mut lowest = (cards - self.split).lowest_of_each_rank();
        for card in cards & self.split {
            lowest |= (cards & self.mates[card.index() % 64]).first();
        }
        lowest
    }
}
