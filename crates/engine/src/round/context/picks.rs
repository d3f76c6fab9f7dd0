//! Choosing several cards, one at a time. A pick in progress is all in the state: its question,
//! the cards that are still on offer, and those that have been picked.

use yomi_resumable::resumable;

use super::{CardOrPass, Context, Flow, World};
use crate::cards::CardSet;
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

    #[resumable(apart)]
    async fn finish_pick(&mut self) -> Flow<CardSet> {
        while self.pick_one().await? {
            if self.state.question.is_distinct {
                let ranks = self.state.picked.whole_ranks();
                self.state.on_offer -= ranks;
            }
        }
        Ok(self.end_pick())
    }

    #[inline(always)]
    pub(crate) fn begin_pick(&mut self, question: Question, cards: CardSet) {
        (self.state.question, self.state.on_offer) = (question, cards);
    }

    /// Adds to `state.picked`. Returns whether the pick goes on.
    #[resumable]
    #[inline(always)]
    pub(crate) async fn pick_one(&mut self) -> Flow<bool> {
        let (question, cards) = (self.state.question, self.state.on_offer);
        if cards.is_empty() {
            return Ok(false);
        }
        let needs_all = self.count(cards) <= question.least.into();
        if needs_all && !(question.is_distinct && cards.has_pair()) {
            self.state.picked |= cards;
            return Ok(false);
        }
        let offer = CardOrPass::new(cards, question.least == 0);
        let Some(card) = self.ask(question, offer).await? else { return Ok(false) };
        self.state.picked |= card;
        self.state.on_offer -= card;
        self.state.question.count_pick();
        Ok(self.state.question.most > 0)
    }

    /// The cards that have been picked.
    #[inline(always)]
    pub(crate) fn end_pick(&mut self) -> CardSet {
        self.state.on_offer = CardSet::EMPTY;
        std::mem::take(&mut self.state.picked)
    }
}
