//! Everything about a match that changes: flat, `Copy`, and with the open question inside.

mod cards;
mod combo;
mod gates;
mod path;
mod question;
mod side;
mod verdict;

pub(crate) use cards::Zones;
pub(crate) use combo::{Link, Stage};
pub(crate) use gates::{Awake, Changing, Gates, Live, Reason, RuleSet};
pub(crate) use path::Cursor;
pub(crate) use question::Question;
pub(crate) use side::{Carried, RoundState, Secret, Side};
pub(crate) use verdict::{Clash, Verdict};

use crate::cards::{CardSet, PlayOrNone, Seat};
use crate::model::{Actions, Outcome};
use combo::ComboState;
use path::Path;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct State {
    pub(crate) sides: [Side; 2],
    pub(crate) round: u16,
    /// Whether combat is ranged.
    pub(crate) ranged: bool,
    pub(crate) combat: Combat,
    pub(crate) combo: ComboState,
    pub(crate) gates: Gates,
    /// Where the round stopped for its question.
    pub(crate) path: Path,
    pub(crate) question: Question,
    pub(crate) legal: Actions,
    /// Who answers the question; `None` once the match is over.
    pub(crate) decider: Option<Seat>,
    /// The player whose part of a choice that both make unseen is still to come.
    pub(crate) to_choose: Option<Seat>,
    /// The last to discard, among the players with discards to put in order.
    pub(crate) to_order: Option<Seat>,
    /// The cards that can still be picked, while several are being chosen.
    pub(crate) on_offer: CardSet,
    /// The cards chosen so far in answer to the question.
    pub(crate) picked: CardSet,
    /// The cards that the resolving ability has turned up or is looking at.
    pub(crate) turned: CardSet,
    /// The cards of the resolving ability's last step, which both players saw, and their owner.
    pub(crate) them: (CardSet, Seat),
    pub(crate) answered: Answered,
    pub(crate) outcome: Option<Outcome>,
}

const _: () = assert!(size_of::<State>() <= 1280, "search copies State: measure before growing it");

/// What both players share for one round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Combat {
    /// Decisions taken this round, for the cap on endless rounds.
    pub(crate) steps: u32,
    /// The coin of R5.6, once tossed.
    pub(crate) coin: Option<Seat>,
    /// How the two combat cards met.
    pub(crate) verdict: Verdict,
    /// It starts as the verdict's, but an ability can overturn that.
    pub(crate) winner: Option<Seat>,
    /// The player whose decisions the opponent is making.
    pub(crate) commanded: Option<Seat>,
    pub(crate) range_gained: bool,
    pub(crate) range_lost: bool,
    /// An ability has ended the round, and what is left of it is skipped.
    pub(crate) is_cancelled: bool,
    /// An ability has given the card that was about to be drawn.
    pub(crate) draw_is_replaced: bool,
    /// The match was set up after this round's draw.
    pub(crate) is_drawn: bool,
}

/// The ability that the resolving Reaction answers (R6).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answered {
    pub(crate) card: PlayOrNone,
    /// Whether it takes effect, once that is beyond any further Reaction.
    pub(crate) stands: Option<bool>,
    /// The life that its owner is being asked to pay for that.
    pub(crate) price: u16,
}
