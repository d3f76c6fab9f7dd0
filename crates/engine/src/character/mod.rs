//! A character: life, combo limit, the faces of its deck, and its abilities.

mod draft;
mod export;
mod face;
mod face_pair;
mod held;
mod library;
mod load;
mod nudges;
mod patch;
mod slots;
mod written;

pub(crate) use self::held::Held;
pub use self::nudges::Nudge;

use self::face::Printed;
use self::face_pair::FacePair;
use crate::card::{Card, Rank, Suit};
use crate::combo::TableCache;
use crate::moves::Move;
use crate::play::{Face, Play};
use crate::seat::Seat;

/// The newest version of the file format.
const FORMAT: u32 = 2;
const MAX_LIFE: u16 = 999;
/// The most characters in the name of a character or a move.
const MAX_NAME: usize = 60;
/// The greatest combo limit. With [`MAX_FREE_RANKS`] it bounds a combo's length.
pub(crate) const MAX_COMBO_LIMIT: u8 = 10;
/// How many ranks may have a move that can cost no combo points, such as a Time Spiral.
pub(crate) const MAX_FREE_RANKS: usize = 3;
/// How many abilities one character may have.
pub(crate) const MAX_ABILITIES: usize = 16;
/// The most timed rules that all its abilities can have.
pub(crate) const MAX_RULES: usize = 64;

/// A character that has passed every check, so that any match with it can be played to the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub(crate) id: String,
    pub(crate) name: String,
    /// From 1 to 999.
    pub(crate) life: u16,
    pub(crate) combo_limit: u8,
    pub(crate) moves: Faces,
    /// By rank, then face.
    pub(crate) move_names: [[Option<String>; 2]; 13],
    /// Each ability at most once, and at most one on a rank. Innates have no rank, and come
    /// first; the rest are in order of rank.
    pub(crate) abilities: Vec<Held>,
    pub(crate) combo_tables: TableCache,
    full_name: Option<String>,
    unconfirmed: Vec<Unconfirmed>,
}

/// By [`Play::index`]. Jokers, and indices that are no card, hold `Move::plain(Kind::Joker)`.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Faces(pub(crate) [Move; Play::COUNT]);

/// A written ability is the same in either seat.
impl PartialEq for Faces {
    fn eq(&self, other: &Faces) -> bool {
        let unseated =
            |face: &Move| Move { ability: face.ability.map(|it| it.in_seat(Seat::A)), ..*face };
        self.0.iter().map(unseated).eq(other.0.iter().map(unseated))
    }
}

/// A value on which the sources for a character disagree or are silent.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Unconfirmed {
    /// What is in doubt, such as `Three Colors, chip`.
    pub item: String,
    /// What the character's file settles on.
    pub value: String,
    /// Why it is in doubt.
    pub reason: String,
}

impl Character {
    /// The name used in commands and results, such as `grave`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name shown to people, such as `Grave`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name on the character card, such as `Grave Stormborne`.
    pub fn full_name(&self) -> &str {
        self.full_name.as_deref().unwrap_or(&self.name)
    }

    /// Starting life.
    pub fn life(&self) -> u16 {
        self.life
    }

    /// The combo points that one combo may spend.
    pub fn combo_limit(&self) -> u8 {
        self.combo_limit
    }

    /// What is printed on a face.
    #[inline]
    pub fn printed(&self, play: Play) -> &Move {
        &self.moves.0[play.index()]
    }

    /// The name of a face, if it has one.
    pub fn move_name(&self, play: Play) -> Option<&str> {
        self.move_names.get(play.rank().index())?[play.face() as usize].as_deref()
    }

    /// The values that its file marks as in doubt.
    pub fn unconfirmed(&self) -> &[Unconfirmed] {
        &self.unconfirmed
    }

    /// The faces of a rank as a file gives them, with no ability.
    fn faces(&self, rank: Rank) -> FacePair {
        FacePair(Face::BOTH.map(|face| Printed {
            rank,
            name: self.move_names[rank.index()][face as usize].clone(),
            moves: Suit::ALL.map(|suit| Move {
                ability: None,
                ..*self.printed(Play::new(Card::new(rank, suit), face))
            }),
        }))
    }

    /// The face on which an ability works, if there is exactly one.
    fn only_face_with(&self, held: &Held) -> Option<Face> {
        let card = Card::new(held.rank?, Suit::Clubs);
        match Face::BOTH.map(|face| self.printed(Play::new(card, face)).ability.is_some()) {
            [true, false] => Some(Face::First),
            [false, true] => Some(Face::Second),
            _ => None,
        }
    }
}
