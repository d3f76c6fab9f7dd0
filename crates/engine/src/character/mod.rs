//! A character: life, combo limit, the faces of its deck, and its abilities.

mod combo_tables;
mod held;
mod notation;

pub(crate) use combo_tables::{Candidate, ComboTables, LineTable, POINTS, PUMPS};
pub(crate) use held::{Held, number, speed};
pub(crate) use notation::{in_every_suit, read_hand};

use crate::cards::{Play, Seat};
use crate::model::Move;
use combo_tables::TableCache;

/// A character that has passed every check, so that any match with it can be played to the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Character {
    pub(crate) id: String,
    pub(crate) name: String,
    /// From 1 to 999.
    pub(crate) life: u16,
    pub(crate) combo_limit: u8,
    pub(crate) moves: Faces,
    /// It is indexed by rank, then face.
    pub(crate) move_names: [[Option<String>; 2]; 13],
    /// Each ability at most once, and at most one on a rank. Innates have no rank, and come
    /// first; the rest are in order of rank.
    pub(crate) abilities: Vec<Held>,
    pub(crate) combo_tables: TableCache,
    pub(crate) full_name: Option<String>,
    pub(crate) unconfirmed: Vec<Unconfirmed>,
}

/// It is indexed by [`Play::index`]. Jokers, and indices that are no card, hold
/// `Move::plain(Kind::Joker)`.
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
}
