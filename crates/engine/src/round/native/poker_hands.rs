//! Poker hands, for Poker Flourish: two cards from the discard pile and up to three shown.

use crate::cards::{CardSet, Suit};

const HAND: u32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PokerHand {
    Straight,
    Flush,
    FullHouse,
    FourOfAKind,
    StraightFlush,
}

/// Every card of the five ranks of each straight. An Ace is high or low.
fn straights() -> impl Iterator<Item = CardSet> {
    let ace_low = CardSet::from_bits(0xffff) | CardSet::ACES;
    (0..9).map(|lowest| CardSet::from_bits(0xf_ffff << (4 * lowest))).chain([ace_low])
}

/// `cards` split by rank, leaving out Jokers, which fit nothing.
fn by_rank(cards: CardSet) -> impl Iterator<Item = CardSet> + Clone {
    let ranks = cards.whole_ranks() & CardSet::of_suit(Suit::Clubs);
    ranks.iter().map(move |club| cards & CardSet::from(club).whole_ranks())
}

fn within(cards: CardSet, all: CardSet) -> bool {
    (cards - all).is_empty()
}

impl PokerHand {
    pub(super) fn of(cards: CardSet) -> Option<PokerHand> {
        if by_rank(cards).any(|rank| rank.len() == 4) {
            return Some(PokerHand::FourOfAKind);
        }
        if cards.len() < HAND || cards.meets(CardSet::JOKERS) {
            return None;
        }
        let flush = Suit::ALL.into_iter().any(|suit| within(cards, CardSet::of_suit(suit)));
        match (straights().any(|ranks| cards.whole_ranks() == ranks), flush) {
            (true, true) => Some(PokerHand::StraightFlush),
            (true, false) => Some(PokerHand::Straight),
            (false, true) => Some(PokerHand::Flush),
            (false, false) => (cards.ranks() == 2).then_some(PokerHand::FullHouse),
        }
    }
}

/// The cards of `hand` that can be shown next, after `shown`, on the way to a poker hand.
pub(crate) fn cards_to_show(discards: CardSet, shown: CardSet, hand: CardSet) -> CardSet {
    let (base, rest) = (discards | shown, hand - shown);
    let missing = HAND - base.len();
    let mut cards = CardSet::EMPTY;
    for rank in by_rank(base | rest).filter(|rank| rank.len() == 4) {
        cards |= (rank & rest).when(rank.meets(discards) && within(shown, rank));
    }
    for suit in Suit::ALL.map(CardSet::of_suit) {
        cards |= (rest & suit).when(within(base, suit) && (rest & suit).len() >= missing);
    }
    if base.paired().is_empty() {
        for ranks in straights().filter(|&ranks| within(base, ranks)) {
            let gaps = (ranks - base.whole_ranks()) & rest;
            cards |= gaps.when(gaps.ranks() == missing);
        }
    }
    let pairs = by_rank((base | rest).paired());
    for three in pairs.clone().filter(|rank| rank.len() >= 3) {
        for two in pairs.clone().filter(|&two| two != three && within(base, three | two)) {
            let (of_three, of_two) = ((base & three).len(), (base & two).len());
            if of_three <= 3 && of_two <= 2 {
                cards |= (three.when(of_three < 3) | two.when(of_two < 2)) & rest;
            }
        }
    }
    cards
}
