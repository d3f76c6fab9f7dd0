//! Character files: finding one, drafting a character from it, patching that, and writing it out.

mod dials;
mod draft;
mod export;
mod face;
mod face_pair;
mod library;
mod load;
mod nudges;
mod patch;
mod slots;
mod written;

pub use dials::{Dial, Printing};
pub use load::id_called;
pub use nudges::Nudge;

use crate::cards::{Card, Face, Play, Rank, Suit};
use crate::character::{Character, Held};
use crate::model::Move;
use face::Printed;
use face_pair::FacePair;

/// The newest version of the file format.
const FORMAT: u32 = 2;

const MAX_LIFE: u16 = 999;

/// The most characters in the name of a character or a move.
const MAX_NAME: usize = 60;

impl Character {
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
