//! Choosing several cards, one at a time.

use super::{Flow, Table, World};
use crate::abilities;
use crate::action::{Actions, Choice};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::state::Question;

impl<W: World> Table<'_, '_, W> {
    /// Asks for between `question.least` and `question.most` of `cards`, and hands the result to
    /// `finish_pick`. Where there are too few, it takes what there is (R5.8).
    #[inline]
    pub(crate) fn pick(&mut self, question: Question, cards: CardSet) -> Flow {
        if question.most == 0 || cards.is_empty() {
            return self.close_pick(question);
        }
        if cards.len() <= u32::from(question.least) {
            self.state.picked |= cards;
            return self.close_pick(question);
        }
        self.wait_for(question, Actions::from(Choice::Pass).when(question.least == 0) | cards)
    }

    /// Takes one answer to a pick: a card, or `None` to stop.
    #[inline(never)]
    pub(crate) fn continue_pick(&mut self, mut question: Question, card: Option<Card>) -> Flow {
        let Some(card) = card else { return self.close_pick(question) };
        self.state.picked |= card;
        question.least = question.least.saturating_sub(1);
        question.most -= 1;
        let left = self.state.legal.cards() - card;
        self.pick(question, abilities::narrow_pick(self, question, left))
    }

    fn close_pick(&mut self, question: Question) -> Flow {
        let picked = std::mem::take(&mut self.state.picked);
        self.finish_pick(question, picked)
    }
}
