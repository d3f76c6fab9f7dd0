//! Choosing several cards, one at a time. A pick in progress is all in the state: its question,
//! the cards that are still on offer, and those that have been picked.

use yomi_resumable::resumable;

use super::{Context, Flow, World};
use crate::action::{Actions, Choice};
use crate::card_set::CardSet;
use crate::state::Question;

impl<W: World> Context<'_, '_, W> {
    /// Between `question.least` and `question.most` of `cards`. Where there are too few, it takes
    /// what there is (R5.8).
    #[resumable]
    #[inline(always)]
    pub(crate) async fn pick(&mut self, question: Question, cards: CardSet) -> Flow<CardSet> {
        if question.most == 0 || cards.is_empty() {
            return Ok(CardSet::EMPTY);
        }
        self.begin_pick(question, cards);
        self.finish_pick().await
    }

    #[resumable]
    #[inline(never)]
    async fn finish_pick(&mut self) -> Flow<CardSet> {
        while self.pick_one().await? {
            if self.state.question.is_distinct {
                self.narrow_pick(CardSet::ALL - self.state.picked.whole_ranks());
            }
        }
        Ok(std::mem::take(&mut self.state.picked))
    }

    #[inline(always)]
    pub(crate) fn begin_pick(&mut self, question: Question, cards: CardSet) {
        (self.state.question, self.state.legal) = (question, cards.into());
    }

    /// Leaves only `cards` of those on offer.
    #[inline(always)]
    pub(crate) fn narrow_pick(&mut self, cards: CardSet) {
        self.state.legal = (self.state.legal.cards() & cards).into();
    }

    /// Adds to `state.picked`. Returns whether the pick goes on.
    #[resumable]
    #[inline(always)]
    pub(crate) async fn pick_one(&mut self) -> Flow<bool> {
        let (question, cards) = (self.state.question, self.state.legal.cards());
        if question.most == 0 || cards.is_empty() {
            return Ok(false);
        }
        let needs_all = question.least > 0 && cards.len() <= question.least.into();
        if needs_all && (!question.is_distinct || cards.paired().is_empty()) {
            self.state.picked |= cards;
            return Ok(false);
        }
        let legal = Actions::from(Choice::Pass).when(question.least == 0) | cards;
        let Some(card) = self.ask_among(question, legal).await?.as_card() else { return Ok(false) };
        self.state.picked |= card;
        self.begin_pick(self.state.question.one_fewer(), self.state.legal.cards() - card);
        Ok(true)
    }
}
