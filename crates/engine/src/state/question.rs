//! The decision that the match is waiting for.

use std::num::NonZeroU8;

use crate::cards::Seat;
use crate::model::{Ability, Prompt};

/// It fits in one register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(8))]
pub(crate) struct Question {
    /// Whose decision it is by right, though the opponent may be making it for them.
    pub(crate) seat: Seat,
    pub(crate) prompt: Prompt,
    /// The ability that asks, or that a Reaction would answer.
    pub(crate) ability: Option<Ability>,
    /// How many more cards must be picked.
    pub(crate) least: u8,
    /// How many more cards may be picked.
    pub(crate) most: u8,
    /// Whether they must all be of different ranks.
    pub(crate) is_distinct: bool,
    /// The rule that is offered or that offers a choice: its place and its owner, counted from 1.
    rule: Option<NonZeroU8>,
    /// The op of the rule that it is about, where that is a choice.
    pub(crate) op: u8,
}

impl Question {
    #[inline(always)]
    pub(crate) fn new(seat: Seat, prompt: Prompt) -> Question {
        Question { seat, prompt, ..Question::default() }
    }

    #[inline]
    pub(crate) fn by(self, ability: Ability) -> Question {
        Question { ability: Some(ability), ..self }
    }

    /// Ties it to an op of the rule that has this owner and place.
    pub(crate) fn about(self, (owner, place): (Seat, u8), op: u8) -> Question {
        Question { rule: NonZeroU8::new(2 * place + owner as u8 + 1), op, ..self }
    }

    /// The owner and the place of the rule that it is about.
    pub(crate) fn rule(self) -> Option<(Seat, u8)> {
        self.rule.map(|it| it.get() - 1).map(|it| (Seat::BOTH[usize::from(it % 2)], it / 2))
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

    /// The most prevails over the least.
    #[inline]
    pub(crate) fn between(self, least: u8, most: u8) -> Question {
        self.up_to(most).at_least(least.min(most))
    }

    #[inline]
    pub(crate) fn at_least(self, cards: u8) -> Question {
        Question { least: cards, ..self }
    }

    #[inline]
    pub(crate) fn distinct_if(self, is_distinct: bool) -> Question {
        Question { is_distinct, ..self }
    }

    /// Notes that a card has been picked.
    #[inline(always)]
    pub(crate) fn count_pick(&mut self) {
        (self.least, self.most) = (self.least.saturating_sub(1), self.most - 1);
    }
}
