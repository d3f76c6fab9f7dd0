//! A character: life, combo limit, the faces of its deck, and its abilities.

use crate::abilities::{Ability, Numbers};
use crate::card::Rank;
use crate::moves::Move;
use crate::play::Play;

/// The greatest combo limit. With [`MAX_TIME_SPIRAL_RANKS`] it bounds a combo's length.
pub(crate) const MAX_COMBO_LIMIT: u8 = 10;
/// How many ranks may have a Time Spiral, a move that can cost no combo points.
pub(crate) const MAX_TIME_SPIRAL_RANKS: usize = 3;
/// How many abilities one character may have.
pub(crate) const MAX_ABILITIES: usize = 16;

/// A character that has passed every check, so that any match with it can be played to the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub(crate) id: String,
    pub(crate) name: String,
    /// From 1 to 999.
    pub(crate) life: u16,
    pub(crate) combo_limit: u8,
    /// By [`Play::index`]. Jokers, and indices that are no card, hold `Move::plain(Kind::Joker)`.
    pub(crate) moves: [Move; Play::COUNT],
    /// By rank, then face.
    pub(crate) move_names: [[Option<String>; 2]; 13],
    /// Each ability at most once, and at most one on a rank. Innates have no rank.
    pub(crate) abilities: Vec<(Ability, Option<Rank>)>,
    pub(crate) numbers: Numbers,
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
        &self.moves[play.index()]
    }

    /// The name of a face, if it has one.
    pub fn move_name(&self, play: Play) -> Option<&str> {
        self.move_names.get(play.rank().index())?[play.face() as usize].as_deref()
    }

    /// Its abilities, each with the rank that it is printed on unless it is innate.
    pub fn abilities(&self) -> impl ExactSizeIterator<Item = (Ability, Option<Rank>)> {
        self.abilities.iter().copied()
    }

    /// This character's value for one of [`Ability::parameters`]. Speeds are in tenths.
    pub fn parameter(&self, ability: Ability, name: &str) -> Option<u8> {
        self.numbers.get(ability, name)
    }
}
