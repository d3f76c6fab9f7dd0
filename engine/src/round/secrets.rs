//! Choices that both players make unseen (R4.3, R8.7, R13.6, R14.1). They are asked in turn, and
//! kept in `Secret` until both have answered.

use super::Phase;
use crate::game::Game;
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::{Question, Secret, Task};
use crate::table::{Flow, Table, World};

impl<W: World> Table<'_, '_, W> {
    pub(super) fn choose_unseen(&mut self, prompt: Prompt) -> Flow {
        self.later(Task::Secret(Seat::B, prompt));
        self.start_secret(Seat::A, prompt)
    }

    /// Whoever commands the opponent commits for them first, in either seat.
    #[inline(always)]
    pub(super) fn first_to_commit(&self) -> Seat {
        self.state.combat.commanded.unwrap_or(Seat::A)
    }

    #[inline(never)]
    pub(super) fn start_secret(&mut self, seat: Seat, prompt: Prompt) -> Flow {
        match prompt {
            Prompt::CombatCard => self.offer_combat_card(seat),
            Prompt::OptionalDraw => self.offer_draw(Question::new(seat, prompt)),
            Prompt::PowerUp => self.offer_power_up(seat),
            _ => self.offer_hand_limit(seat),
        }
    }
}

impl Game<'_> {
    /// If the open question is part of an unseen choice, undoes the other player's part of it,
    /// which then comes next.
    pub(crate) fn undo_opposing_secret(&mut self) {
        let question = self.state.question;
        let prompt = match question.prompt {
            _ if self.state.combat.commanded.is_some() => return,
            Prompt::CombatCard | Prompt::SecondCard => Prompt::CombatCard,
            Prompt::PowerUp | Prompt::TakeAces => Prompt::PowerUp,
            Prompt::OptionalDraw | Prompt::HandLimit if question.ability.is_none() => {
                question.prompt
            }
            _ => return,
        };
        let choose = Task::Secret(!question.seat, prompt);
        let is_to_come = matches!(self.state.phase, Phase::ChooseSecond | Phase::PowerUpSecond)
            || self.state.agenda.last() == Some(&choose);
        if !is_to_come {
            self.now_mut(!question.seat).secret = Secret::default();
            self.state.agenda.push(choose);
        }
    }
}
