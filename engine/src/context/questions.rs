//! Putting a question to a player.

use std::borrow::Borrow;

use yomi_resumable::resumable;

use super::{Context, Flow, Halt, World};
use crate::action::{Action, Actions, Choice};
use crate::event::{Ending, Zone};
use crate::rules::MAX_STEPS;
use crate::seat::Seat;
use crate::state::Question;
use crate::view::View;

impl<W: World> Context<'_, '_, W> {
    /// One of `legal`, which is not empty. A lone action is taken without asking.
    #[inline(always)]
    pub(crate) fn ask(&mut self, asked: Option<(Question, Actions)>) -> Flow<Action> {
        match asked.and_then(|(_, legal)| legal.only()) {
            Some(action) => Ok(action),
            None => self.ask_among(asked),
        }
    }

    /// One of `legal`, of which there are at least two.
    ///
    /// This is where a match stops and where it is resumed. It is called as a `#[resumable]`
    /// function is, but has nothing to save.
    #[inline(always)]
    pub(crate) fn ask_among(&mut self, asked: Option<(Question, Actions)>) -> Flow<Action> {
        let action = match asked {
            None => self.world.choose(&View::new(self.game.borrow(), Seat::A)),
            Some((question, legal)) if W::CAN_STOP => {
                self.open(question, legal);
                return Err(Halt);
            }
            Some((question, legal)) => {
                let is_own = self.state.combat.commanded.is_none();
                match is_own
                    .then(|| self.world.choose_blindly(question.seat, question.prompt, legal))
                    .flatten()
                {
                    Some(action) => action,
                    None => {
                        (self.state.question, self.state.legal) = (question, legal);
                        self.consult()?
                    }
                }
            }
        };
        self.state.combat.steps += 1;
        if self.state.combat.steps > MAX_STEPS {
            return self.end(None, Ending::Endless);
        }
        Ok(action)
    }

    #[inline(never)]
    fn consult(&mut self) -> Flow<Action> {
        let seat = self.open(self.state.question, self.state.legal);
        let action = self.world.choose(&View::new(self.game.borrow(), seat));
        if self.state.legal.contains(action) { Ok(action) } else { Err(Halt) }
    }

    /// Returns who decides.
    #[inline(always)]
    fn open(&mut self, question: Question, legal: Actions) -> Seat {
        debug_assert!(legal.len() > 1, "{question:?} offers no choice");
        (self.state.question, self.state.legal) = (question, legal);
        let mut decider = question.seat;
        if let Some(commanded) = self.state.combat.commanded {
            decider = !commanded;
            self.show_commanded_hand(commanded);
        }
        self.state.decider = Some(decider);
        decider
    }

    /// Keeps a commanded player's hand in the opponent's sight.
    #[inline(always)]
    pub(crate) fn show_commanded_hand(&mut self, seat: Seat) {
        std::hint::cold_path();
        let cards = self.cards_mut(seat);
        cards.known |= cards[Zone::Hand];
    }

    /// [`Context::ask`], away from the hot paths.
    #[resumable]
    #[inline(never)]
    pub(crate) async fn inquire(&mut self, question: Question, legal: Actions) -> Flow<Action> {
        self.ask(question, legal).await
    }

    /// Whether the player accepts. Without `can_accept` they are not asked.
    #[resumable]
    pub(crate) async fn accepts(&mut self, question: Question, can_accept: bool) -> Flow<bool> {
        let legal = Actions::from(Choice::Accept).when(can_accept) | Choice::Pass;
        Ok(self.inquire(question, legal).await? == Action::ACCEPT)
    }
}
