//! Everything about a match that changes: flat, `Copy`, and with the open question inside.

mod agenda;
mod cards;
mod combo;
mod side;

pub(crate) use agenda::{Agenda, Origin, Question, Task};
pub(crate) use cards::Cards;
pub(crate) use combo::{Combo, Link, MAX_LINKS, Stage};
pub(crate) use side::{Carried, Secret, Side, Turn};

use crate::action::Actions;
use crate::card_set::CardSet;
use crate::event::Outcome;
use crate::round::Phase;
use crate::seat::Seat;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) sides: [Side; 2],
    pub(crate) round: u16,
    /// Whether combat is ranged (Long Range).
    pub(crate) ranged: bool,
    pub(crate) combat: Combat,
    pub(crate) combo: Combo,
    /// The step of the round that comes once the agenda is empty.
    pub(crate) phase: Phase,
    pub(crate) agenda: Agenda,
    pub(crate) question: Question,
    pub(crate) legal: Actions,
    /// Who answers the question; `None` once the match is over.
    pub(crate) decider: Option<Seat>,
    /// The cards chosen so far in answer to the question.
    pub(crate) picked: CardSet,
    /// The cards that the resolving ability has turned up or is looking at.
    pub(crate) turned: CardSet,
    pub(crate) outcome: Option<Outcome>,
}

const _: () = assert!(size_of::<State>() <= 1024, "search copies State: measure before growing it");

/// What both players share for one round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Combat {
    /// Decisions taken this round, for the cap on endless rounds.
    pub(crate) steps: u16,
    pub(crate) has_draw_phase: bool,
    /// The coin of R5.6, once tossed.
    pub(crate) coin: Option<Seat>,
    pub(crate) winner: Option<Seat>,
    /// The player whose decisions the opponent is making (Mistress's Command).
    pub(crate) commanded: Option<Seat>,
    pub(crate) range_gained: bool,
    pub(crate) range_lost: bool,
}
