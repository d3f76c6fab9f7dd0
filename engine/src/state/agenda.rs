//! Interrupted work, and the question that interrupts it.

use tinyvec::ArrayVec;

use crate::abilities::{Ability, Effect, Window};
use crate::card::Card;
use crate::prompt::Prompt;
use crate::seat::Seat;

/// Work to do before the round moves on, the most urgent last.
///
/// The deepest case has a window (1), a second combo (5), both players' triggers (9), an ability
/// under eight Reactions (9) and the last one's effect (5).
pub(crate) type Agenda = ArrayVec<[Task; 32]>;

/// Where an ability that is being resolved acts from, which decides what a counter does (R6).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Hand,
    /// A card in combat, whose ability now does something.
    Combat,
    /// A card in combat, whose ability changes the outcome if it stands.
    Outcome,
    Discard,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Task {
    /// Ends the match if a draw that has just finished ran a deck out.
    #[default]
    CheckDecks,
    Draw(Seat, u8),
    /// The rest of a draw that the face-up row is interrupting.
    DrawPastRow {
        seat: Seat,
        cards: u8,
        from_bottom: bool,
    },
    Discard(Seat, u8, Ability),
    /// Lets a player order what is left of their discards above this place in the pile.
    OrderDiscards(Seat, u8),
    /// Starts one player's part of a choice that both make unseen.
    Secret(Seat, Prompt),
    DiscardChosen,
    KeepCard(Seat),
    PayForCombatCard(Seat),
    GoldBurst(Seat),
    /// A player's go in a window, and whether the opponent has one coming.
    Go(Seat, Window, bool),
    /// Offers the opponent a Reaction to the ability on a card, and then resolves it.
    React(Seat, Card, Origin),
    Resolve(Seat, Card, Origin),
    /// Discards a card whose ability has resolved, unless that moved it.
    Spend(Seat, Card),
    FaceDown,
    Combo,
    /// Lands the newest move of the combo, now that it is paid for.
    Strike,
    AddMove,
    Settle,
    /// The triggers of the combo's hits, from this move on.
    ComboTriggers(u8),
    Knockdown,
    /// One player's part of an ability, or of a timing point.
    Effect(Seat, Effect),
}

/// The decision that the match is waiting for. It fits in one register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Question {
    /// Whose decision it is by right; Mistress's Command may hand it to the opponent.
    pub(crate) seat: Seat,
    pub(crate) prompt: Prompt,
    /// The ability that asks, or that a Reaction would answer.
    pub(crate) ability: Option<Ability>,
    /// The card whose cost is being paid.
    pub(crate) card: Option<Card>,
    /// How many more cards must be picked.
    pub(crate) least: u8,
    /// How many more cards may be picked.
    pub(crate) most: u8,
    /// In a window: the opponent has a go coming.
    pub(crate) opponent_due: bool,
}

impl Question {
    #[inline]
    pub(crate) fn new(seat: Seat, prompt: Prompt) -> Question {
        Question { seat, prompt, ..Question::default() }
    }

    #[inline]
    pub(crate) fn by(self, ability: Ability) -> Question {
        Question { ability: Some(ability), ..self }
    }

    /// Asks for this many cards, or for all there are.
    #[inline]
    pub(crate) fn exactly(self, cards: u8) -> Question {
        Question { least: cards, most: cards, ..self }
    }

    #[inline]
    pub(crate) fn up_to(self, cards: u8) -> Question {
        Question { most: cards, ..self }
    }

    #[inline]
    pub(crate) fn at_least(self, cards: u8) -> Question {
        Question { least: cards, ..self }
    }
}
