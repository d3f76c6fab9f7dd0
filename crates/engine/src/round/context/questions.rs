//! Putting a question to a player.

use std::borrow::Borrow;

use yomi_resumable::resumable;

use super::offers::Offer;
use super::{Context, Flow, Halt, World};
use crate::cards::{MAX_STEPS, Seat};
use crate::model::{Action, Actions, Choice, Ending, Zone};
use crate::state::Question;

impl<W: World> Context<'_, '_, W> {
    /// One of the answers on offer, of which there are at least two.
    ///
    /// This is where a match stops and where it is resumed. It is called as a `#[resumable]`
    /// function is, but has nothing to save.
    #[inline(always)]
    pub(crate) fn ask<O: Offer>(&mut self, asked: Option<(Question, O)>) -> Flow<O::Answer> {
        let answer = match asked {
            None => O::read(self.world.choose(self.game.borrow())),
            Some((question, offer)) if W::CAN_STOP => {
                self.open(question, offer.actions());
                return Err(Halt);
            }
            Some((Question { seat, .. }, offer))
                if self.world.is_random(seat) && self.state.combat.commanded.is_none() =>
            {
                offer.select(
                    self.world.processor(),
                    #[inline(always)]
                    |count| self.world.choose_place(seat, count),
                )
            }
            Some((question, offer)) => O::read(self.consult(question, offer.actions())?),
        };
        self.state.combat.steps += 1;
        if self.state.combat.steps > MAX_STEPS.into() {
            return self.end(None, Ending::Endless);
        }
        Ok(answer)
    }

    #[inline(always)]
    fn consult(&mut self, question: Question, legal: Actions) -> Flow<Action> {
        (self.state.question, self.state.legal) = (question, legal);
        self.apart((), |this, ()| {
            this.open(this.state.question, this.state.legal);
            let action = this.world.choose(this.game.borrow());
            if this.state.legal.contains(action) { Ok(action) } else { Err(Halt) }
        })
    }

    #[inline(always)]
    fn open(&mut self, question: Question, legal: Actions) {
        debug_assert!(legal.len() > 1, "{question:?} offers no choice");
        (self.state.question, self.state.legal) = (question, legal);
        let mut decider = question.seat;
        if let Some(commanded) = self.state.combat.commanded {
            decider = !commanded;
            self.show_commanded_hand(commanded);
        }
        self.state.decider = Some(decider);
    }

    /// Keeps a commanded player's hand in the opponent's sight.
    #[inline(always)]
    pub(crate) fn show_commanded_hand(&mut self, seat: Seat) {
        std::hint::cold_path();
        let cards = self.cards_mut(seat);
        cards.known |= cards[Zone::Hand];
    }

    /// One of `legal`, which is not empty, away from the hot paths. A lone action is taken without
    /// asking.
    #[resumable(apart)]
    pub(crate) async fn inquire(&mut self, question: Question, legal: Actions) -> Flow<Action> {
        if let Some(action) = legal.only() {
            return Ok(action);
        }
        self.ask(question, legal).await
    }

    /// Whether the player accepts. Without `can_accept` they are not asked.
    #[resumable]
    pub(crate) async fn accepts(&mut self, question: Question, can_accept: bool) -> Flow<bool> {
        let legal = Actions::from(Choice::Accept).when(can_accept) | Choice::Pass;
        Ok(self.inquire(question, legal).await? == Action::ACCEPT)
    }
}
