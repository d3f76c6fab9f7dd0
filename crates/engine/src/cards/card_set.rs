//! A set of cards from one deck, as bits in a word.

use std::fmt;
use std::str::FromStr;

use super::{AnyProcessor, Card, CardError, Processor, Rank, Suit, bits};

/// Cards from one 54-card deck: a hand, a discard pile, or what is left to draw.
///
/// `|`, `&` and `-` are union, intersection and difference.
///
/// ```
/// use yomi_engine::{CardSet, Rank};
///
/// let hand: CardSet = "2c 10h Ks Kd".parse()?;
/// assert_eq!((hand & CardSet::of_rank(Rank::King)).to_string(), "Kd Ks");
/// # Ok::<(), yomi_engine::CardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CardSet(u64);

/// The lowest bit of every rank.
const CLUBS: u64 = 0x0011_1111_1111_1111;

impl CardSet {
    /// No cards.
    pub const EMPTY: CardSet = CardSet(0);
    /// A full deck, with Jokers.
    pub const ALL: CardSet = CardSet((1 << Card::COUNT) - 1);
    /// Ranks 2 to 10.
    pub const NORMALS: CardSet = CardSet((1 << 36) - 1);
    /// Jacks, Queens and Kings.
    pub const FACE_CARDS: CardSet = CardSet(0xfff << 36);
    /// The four Aces.
    pub const ACES: CardSet = CardSet::of_rank(Rank::Ace);
    /// The two Jokers.
    pub const JOKERS: CardSet = CardSet::of_rank(Rank::Joker);
    /// Hearts and diamonds.
    pub const RED: CardSet = CardSet((CLUBS >> 4) * 0b0110);
    /// Clubs and spades.
    pub const BLACK: CardSet = CardSet((CLUBS >> 4) * 0b1001);

    /// Every card of a rank.
    pub const fn of_rank(rank: Rank) -> CardSet {
        CardSet((0xf << (4 * rank.index())) & CardSet::ALL.0)
    }

    /// Every card of a suit.
    pub const fn of_suit(suit: Suit) -> CardSet {
        CardSet((CLUBS >> 4) << suit as u32)
    }

    pub(crate) const fn from_bits(bits: u64) -> CardSet {
        CardSet(bits)
    }

    /// A bit for each card, at its [`Card::index`].
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// How many cards there are.
    #[inline]
    pub fn len(self) -> u32 {
        AnyProcessor.count(self.0)
    }

    /// Whether there are none.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `card` is one of these.
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 == 1
    }

    /// Whether the two sets share a card.
    pub const fn meets(self, other: CardSet) -> bool {
        self.0 & other.0 != 0
    }

    /// The lowest card.
    pub const fn first(self) -> Option<Card> {
        if self.is_empty() { None } else { Some(Card::at(self.0.trailing_zeros())) }
    }

    /// The highest card.
    pub const fn last(self) -> Option<Card> {
        if self.is_empty() { None } else { Some(Card::at(self.0.ilog2())) }
    }

    /// The card at the place, from 0 for the lowest, that `place` picks given how many there are.
    /// `None` if that is past the end.
    #[inline(always)]
    pub fn select(self, place: impl FnOnce(u32) -> u32) -> Option<Card> {
        bits::try_select([self.0], place).map(Card::at)
    }

    /// Gives the card at the place that `place` picks, which must not be past the end.
    #[inline(always)]
    pub(crate) fn select_on(
        self,
        processor: impl Processor,
        place: impl FnOnce(u32) -> u32,
    ) -> Card {
        Card::at(processor.select([self.0], place))
    }

    /// Keeps the cards if `condition` holds, and otherwise none.
    pub const fn when(self, condition: bool) -> CardSet {
        if condition { self } else { CardSet::EMPTY }
    }

    /// The cards that share their rank with another in the set.
    pub const fn paired(self) -> CardSet {
        let (c, d, h, s) = (self.0, self.0 >> 1, self.0 >> 2, self.0 >> 3);
        let two_or_more = ((c & d) | (h & s) | ((c | d) & (h | s))) & CLUBS;
        CardSet(self.0 & (two_or_more * 0xf))
    }

    /// Whether [`CardSet::paired`] has any, more quickly.
    #[inline(always)]
    pub(crate) const fn has_pair(self) -> bool {
        // Clears the lowest card of each rank; the added bit stops the borrow from spreading.
        self.0 & ((self.0 | (CLUBS << 3)) - CLUBS) != 0
    }

    /// Whether there are at least two.
    #[inline(always)]
    pub(crate) const fn has_several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    /// Every card of the deck whose rank appears in the set.
    pub const fn whole_ranks(self) -> CardSet {
        CardSet((self.rank_bits() * 0xf) & CardSet::ALL.0)
    }

    /// The lowest suit of each rank in the set.
    pub const fn lowest_of_each_rank(self) -> CardSet {
        let above = ((self.0 << 1) & (CLUBS * 0b1110))
            | ((self.0 << 2) & (CLUBS * 0b1100))
            | ((self.0 << 3) & (CLUBS * 0b1000));
        CardSet(self.0 & !above)
    }

    /// How many different ranks there are.
    #[inline]
    pub fn ranks(self) -> u32 {
        AnyProcessor.count(self.rank_bits())
    }

    /// How many cards there are of each rank: a hexadecimal digit each, the 2s in the lowest.
    #[inline(always)]
    pub(crate) const fn counts_by_rank(self) -> u64 {
        let pairs = self.0 - ((self.0 >> 1) & (CLUBS * 0b0101));
        (pairs & (CLUBS * 0b11)) + ((pairs >> 2) & (CLUBS * 0b11))
    }

    const fn rank_bits(self) -> u64 {
        (self.0 | self.0 >> 1 | self.0 >> 2 | self.0 >> 3) & CLUBS
    }

    /// Lowest card first: by rank, then by suit (R2.7). Replays depend on this order.
    pub fn iter(self) -> Cards {
        Cards(self)
    }
}

/// The cards of a [`CardSet`], lowest first.
#[derive(Clone, Debug)]
pub struct Cards(CardSet);

impl Iterator for Cards {
    type Item = Card;

    #[inline]
    fn next(&mut self) -> Option<Card> {
        let card = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(card)
    }
}

impl IntoIterator for CardSet {
    type Item = Card;
    type IntoIter = Cards;

    fn into_iter(self) -> Cards {
        self.iter()
    }
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> CardSet {
        CardSet(1 << card.index())
    }
}

impl From<Option<Card>> for CardSet {
    #[inline]
    fn from(card: Option<Card>) -> CardSet {
        card.map_or(CardSet::EMPTY, CardSet::from)
    }
}

impl FromIterator<Card> for CardSet {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> CardSet {
        cards.into_iter().fold(CardSet::EMPTY, |set, card| set | card)
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl<T: Into<CardSet>> std::ops::$Op<T> for CardSet {
            type Output = CardSet;

            #[inline]
            fn $op(self, other: T) -> CardSet {
                let ($a, $b) = (self.0, other.into().0);
                CardSet($bits)
            }
        }

        impl<T: Into<CardSet>> std::ops::$Assign<T> for CardSet {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = std::ops::$Op::$op(*self, other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl FromStr for CardSet {
    type Err = CardError;

    /// Cards apart by spaces or commas. `Joker Joker` is both Jokers.
    fn from_str(text: &str) -> Result<CardSet, CardError> {
        let words = text.split(|c: char| c.is_whitespace() || c == ',');
        words.filter(|word| !word.is_empty()).try_fold(CardSet::EMPTY, |set, word| {
            let card: Card = word.parse()?;
            let spare = (CardSet::JOKERS.when(card.is_joker()) - set).first();
            let card = if set.contains(card) { spare } else { Some(card) };
            card.map(|card| set | card).ok_or_else(|| CardError::Repeated(word.to_owned()))
        })
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, card) in self.iter().enumerate() {
            write!(f, "{}{card}", if index == 0 { "" } else { " " })?;
        }
        Ok(())
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

impl serde::Serialize for CardSet {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cards(text: &str) -> CardSet {
        text.parse().unwrap()
    }

    #[test]
    fn cards_read_as_people_write_them() {
        assert_eq!(cards(" 10H, q♠  joker JOKER").to_string(), "Th Qs Joker Joker2");
        assert_eq!("7h 7h".parse::<CardSet>(), Err(CardError::Repeated("7h".into())));
        assert_eq!("11h".parse::<CardSet>(), Err(CardError::Card("11h".into())));
    }

    #[test]
    fn a_joker_has_no_suit_or_colour() {
        assert_eq!(CardSet::ALL - CardSet::RED - CardSet::BLACK, CardSet::JOKERS);
        assert!(Suit::ALL.iter().all(|&suit| CardSet::of_suit(suit).len() == 13));
        assert_eq!(CardSet::RED & CardSet::ACES, cards("Ad Ah"));
    }

    #[test]
    fn pairs_and_ranks_are_found() {
        let hand = cards("2c 3c 3s 9d 9h 9s Ah Joker Joker2");
        assert_eq!(hand.paired(), cards("3c 3s 9d 9h 9s Joker Joker2"));
        assert_eq!(hand.ranks(), 5);
        for set in (0..=0xff).map(|bits| CardSet(bits << 44)) {
            assert_eq!(set.has_pair(), !set.paired().is_empty(), "{set}");
        }
        assert_eq!(hand.counts_by_rank(), 0x21_0000_3000_0021);
        assert_eq!(cards("2d Joker").whole_ranks(), cards("2c 2d 2h 2s Joker Joker2"));
    }
}
