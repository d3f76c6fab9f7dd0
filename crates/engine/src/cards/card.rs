//! Ranks, suits and the 54 cards of a deck (R2.1-2).

use std::fmt;
use std::str::FromStr;

/// A card's rank. The two Jokers form a rank of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
    Joker,
}

impl Rank {
    /// The thirteen ranks on a character's sheet, lowest first.
    pub const PRINTED: [Rank; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// From 0 for the 2 up to 13 for the Joker.
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Ranks 2 to 10.
    pub const fn is_normal(self) -> bool {
        self.index() <= Rank::Ten.index()
    }

    /// Jack, Queen or King.
    pub const fn is_face_card(self) -> bool {
        matches!(self, Rank::Jack | Rank::Queen | Rank::King)
    }

    /// Whether it is odd for mix-up normals (R11.4), as an Ace is.
    pub(crate) const fn is_odd(self) -> bool {
        self.index() % 2 == 1 || matches!(self, Rank::Ace)
    }

    /// `2` to `9`, `T`, `J`, `Q`, `K`, `A` or `Joker`.
    pub const fn symbol(self) -> &'static str {
        ["2", "3", "4", "5", "6", "7", "8", "9", "T", "J", "Q", "K", "A", "Joker"][self.index()]
    }
}

/// A card's suit, in the order of R2.7.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// All four, lowest first.
    pub const ALL: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];

    /// Hearts and diamonds.
    pub(crate) const fn is_red(self) -> bool {
        matches!(self, Suit::Diamonds | Suit::Hearts)
    }

    const fn letter(self) -> char {
        ['c', 'd', 'h', 's'][self as usize]
    }
}

/// One physical card of one player's deck, written `7h`, `Tc`, `Joker` or `Joker2`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The size of a full deck.
    pub const COUNT: usize = 54;
    /// The two Jokers.
    pub const JOKERS: [Card; 2] = [Card(52), Card(53)];

    /// The card of this rank and suit. Jokers have no suit: a red one gives the second.
    pub const fn new(rank: Rank, suit: Suit) -> Card {
        match rank {
            Rank::Joker => Card::JOKERS[suit.is_red() as usize],
            _ => Card(rank as u8 * 4 + suit as u8),
        }
    }

    pub(crate) const fn at(index: u32) -> Card {
        Card(index as u8)
    }

    /// From 0 to 53, by rank and then by suit.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The card's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        use Rank::*;
        // A match, unlike a table, compiles to a shift.
        match self.0 / 4 {
            0 => Two,
            1 => Three,
            2 => Four,
            3 => Five,
            4 => Six,
            5 => Seven,
            6 => Eight,
            7 => Nine,
            8 => Ten,
            9 => Jack,
            10 => Queen,
            11 => King,
            12 => Ace,
            _ => Joker,
        }
    }

    /// The card's suit, unless it is a Joker.
    pub const fn suit(self) -> Option<Suit> {
        if self.is_joker() { None } else { Some(Suit::ALL[self.index() % 4]) }
    }

    /// Whether this is one of the two Jokers.
    pub const fn is_joker(self) -> bool {
        self.0 >= Card::JOKERS[0].0
    }
}

/// Text that does not name a rank or a card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CardError {
    /// Not a rank.
    #[error("`{0}` is not a card rank; write 2 to 10, J, Q, K or A")]
    Rank(String),
    /// Not a card.
    #[error("`{0}` is not a card; write a rank and a suit (c, d, h or s), such as 7h, or Joker")]
    Card(String),
    /// A card named twice in one list.
    #[error("`{0}` is listed more often than a deck holds it; remove one")]
    Repeated(String),
}

impl FromStr for Rank {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Rank, CardError> {
        let text = text.trim();
        let symbol = match text.to_ascii_lowercase().as_str() {
            "10" => "T",
            "jack" => "J",
            "queen" => "Q",
            "king" => "K",
            "ace" => "A",
            _ => text,
        };
        let mut ranks = Rank::PRINTED.into_iter().chain([Rank::Joker]);
        let found = ranks.find(|rank| rank.symbol().eq_ignore_ascii_case(symbol));
        found.ok_or_else(|| CardError::Rank(text.to_owned()))
    }
}

impl FromStr for Card {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Card, CardError> {
        let lower = text.trim().to_ascii_lowercase();
        let suited = |(suit, sign): (Suit, char)| {
            let rank = lower.strip_suffix([suit.letter(), sign])?.parse().ok()?;
            (rank != Rank::Joker).then(|| Card::new(rank, suit))
        };
        match lower.as_str() {
            "joker" | "joker1" => Some(Card::JOKERS[0]),
            "joker2" => Some(Card::JOKERS[1]),
            _ => Suit::ALL.into_iter().zip(['♣', '♦', '♥', '♠']).find_map(suited),
        }
        .ok_or_else(|| CardError::Card(text.trim().to_owned()))
    }
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.symbol())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.suit() {
            Some(suit) => write!(f, "{}{}", self.rank(), suit.letter()),
            None if *self == Card::JOKERS[0] => f.write_str("Joker"),
            None => f.write_str("Joker2"),
        }
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Card {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
