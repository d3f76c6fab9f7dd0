//! What each ability does, in the file of the character that it was printed for. Any character
//! may have any of them, so each function checks that it applies.

pub(super) mod argagarg;
pub(super) mod bbb;
pub(super) mod degrey;
pub(super) mod geiger;
pub(super) mod gloria;
pub(super) mod grave;
pub(super) mod gwen;
pub(super) mod jaina;
pub(super) mod lum;
pub(super) mod menelker;
pub(super) mod midori;
pub(super) mod onimaru;
pub(super) mod persephone;
pub(super) mod quince;
pub(super) mod rook;
pub(super) mod setsuki;
pub(super) mod troq;
pub(super) mod valerie;
pub(super) mod vendetta;
pub(super) mod zane;

/// The words that abilities are written in.
mod prelude {
    pub(super) use crate::abilities::timing::times;
    pub(super) use crate::abilities::{Ability, Effect};
    pub(super) use crate::action::{Actions, Choice};
    pub(super) use crate::card::{Card, Rank, Suit};
    pub(super) use crate::card_set::CardSet;
    pub(super) use crate::event::{Cause, Event, Zone};
    pub(super) use crate::game::Game;
    pub(super) use crate::moves::{ComboType, Kind, Tag};
    pub(super) use crate::play::{Play, PlaySet};
    pub(super) use crate::prompt::Prompt;
    pub(super) use crate::seat::Seat;
    pub(super) use crate::state::{Origin, Question, Stage, Task};
    pub(super) use crate::table::{Flow, Table, World};
}
