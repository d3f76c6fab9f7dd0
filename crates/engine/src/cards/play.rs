//! A card played as one of its two faces (R2.3), and sets of such plays.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::{Card, CardSet, Rank};

/// One of a card's two faces, in the order of the character's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Face {
    First,
    Second,
}

impl Face {
    /// Both faces.
    pub const BOTH: [Face; 2] = [Face::First, Face::Second];
}

/// A card with one face up, written `7h/1` or `7h/2`.
///
/// A Joker, or a card whose faces are alike, is always played as its first face.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Play(u8);

impl Play {
    /// One more than the greatest [`Play::index`].
    pub const COUNT: usize = 128;

    /// `card` with `face` up.
    pub const fn new(card: Card, face: Face) -> Play {
        Play(card.index() as u8 + 64 * face as u8)
    }

    pub(crate) const fn at(index: u8) -> Play {
        Play(index)
    }

    /// A number for tables: the card's index, plus 64 for the second face.
    pub const fn index(self) -> usize {
        self.0 as usize % Play::COUNT
    }

    /// The physical card.
    pub const fn card(self) -> Card {
        Card::at(self.0 as u32 % 64)
    }

    /// The card's rank.
    #[inline]
    pub const fn rank(self) -> Rank {
        self.card().rank()
    }

    /// The face that is up.
    pub const fn face(self) -> Face {
        if self.0 < 64 { Face::First } else { Face::Second }
    }

    /// Turns the card's other face up.
    pub const fn rotated(self) -> Play {
        Play(self.0 ^ 64)
    }
}

impl fmt::Display for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.card(), self.face() as u8 + 1)
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Play {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// An `Option<Play>` in one byte, which can index a table or make a set without a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PlayOrNone(pub(crate) u8);

impl PlayOrNone {
    /// The index of no card.
    pub(crate) const NONE: PlayOrNone = PlayOrNone(63);

    #[inline(always)]
    pub(crate) fn get(self) -> Option<Play> {
        (self != PlayOrNone::NONE).then_some(Play(self.0))
    }

    #[inline(always)]
    pub(crate) fn card(self) -> Option<Card> {
        self.get().map(Play::card)
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        Play(self.0).index()
    }

    #[inline(always)]
    pub(crate) fn cards(self) -> CardSet {
        CardSet::from(Play(self.0).card()) & CardSet::ALL
    }

    #[inline(always)]
    pub(crate) fn plays(self) -> PlaySet {
        PlaySet::from(Play(self.0)) & CardSet::ALL
    }

    #[inline(always)]
    pub(crate) fn is_in(self, plays: &PlaySet) -> bool {
        plays.contains(Play(self.0))
    }
}

impl Default for PlayOrNone {
    fn default() -> PlayOrNone {
        PlayOrNone::NONE
    }
}

impl From<Play> for PlayOrNone {
    #[inline(always)]
    fn from(play: Play) -> PlayOrNone {
        PlayOrNone(play.0)
    }
}

impl From<Card> for PlayOrNone {
    #[inline(always)]
    fn from(card: Card) -> PlayOrNone {
        Play::new(card, Face::First).into()
    }
}

impl From<Option<Play>> for PlayOrNone {
    #[inline(always)]
    fn from(play: Option<Play>) -> PlayOrNone {
        play.map_or(PlayOrNone::NONE, PlayOrNone::from)
    }
}

/// A set of [`Play`]s. `|`, `&` and `-` also take a [`CardSet`], meaning both of its faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlaySet([CardSet; 2]);

impl PlaySet {
    /// No plays.
    pub const EMPTY: PlaySet = PlaySet([CardSet::EMPTY; 2]);

    pub(crate) const ALL: PlaySet = PlaySet([CardSet::ALL; 2]);
    /// It has [`PlayOrNone::NONE`] too.
    pub(crate) const ANYTHING: PlaySet = PlaySet([CardSet::from_bits(u64::MAX); 2]);

    #[inline(always)]
    pub(crate) fn insert(&mut self, play: Play) {
        self.0[play.index() / 64] |= play.card();
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: impl Into<PlaySet>) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) const fn new(first: CardSet, second: CardSet) -> PlaySet {
        PlaySet([first, second])
    }

    /// The cards that are in the set with `face` up.
    pub const fn with_face(self, face: Face) -> CardSet {
        self.0[face as usize]
    }

    /// The cards that are in the set with either face up.
    #[inline]
    pub fn cards(self) -> CardSet {
        self.0[0] | self.0[1]
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.cards().is_empty()
    }

    /// Whether `play` is one of these.
    #[inline]
    pub const fn contains(&self, play: Play) -> bool {
        self.0[play.index() / 64].contains(play.card())
    }

    /// Keeps the plays if `condition` holds, and otherwise none.
    pub const fn when(self, condition: bool) -> PlaySet {
        if condition { self } else { PlaySet::EMPTY }
    }

    /// First faces, lowest card first, and then second faces.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Play> {
        let [mut cards, mut second] = self.0.map(CardSet::bits);
        let mut face = 0;
        std::iter::from_fn(move || {
            if cards == 0 {
                (cards, second, face) = (second, 0, 64);
            }
            let play = (cards != 0).then(|| Play(cards.trailing_zeros() as u8 + face))?;
            cards &= cards - 1;
            Some(play)
        })
    }
}

impl From<CardSet> for PlaySet {
    #[inline]
    fn from(cards: CardSet) -> PlaySet {
        PlaySet([cards; 2])
    }
}

impl From<Play> for PlaySet {
    #[inline]
    fn from(play: Play) -> PlaySet {
        PlaySet(Face::BOTH.map(|face| CardSet::from(play.card()).when(face == play.face())))
    }
}

impl FromIterator<Play> for PlaySet {
    fn from_iter<I: IntoIterator<Item = Play>>(plays: I) -> PlaySet {
        plays.into_iter().fold(PlaySet::EMPTY, |set, play| set | play)
    }
}

macro_rules! facewise {
    ($($Op:ident $op:ident),*) => {$(
        impl<T: Into<PlaySet>> $Op<T> for PlaySet {
            type Output = PlaySet;

            #[inline]
            fn $op(self, other: T) -> PlaySet {
                let other = other.into();
                PlaySet([self.0[0].$op(other.0[0]), self.0[1].$op(other.0[1])])
            }
        }
    )*};
}

facewise!(BitOr bitor, BitAnd bitand, Sub sub);

impl<T: Into<PlaySet>> BitOrAssign<T> for PlaySet {
    #[inline]
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}
