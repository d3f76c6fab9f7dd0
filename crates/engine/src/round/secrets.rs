//! Choices that both players make unseen (R4.3, R8.7, R13.6, R14.1). They are asked in turn, and
//! kept in `Secret` until both have answered.

use yomi_resumable::resumable;

use super::context::Flow;
use super::{Context, Game, World};
use crate::cards::Seat;
use crate::model::Prompt;
use crate::state::Secret;

// Constants, and no enum, so that each can have its own copy of the code.
pub(super) const COMBAT_CARD: u8 = 0;
pub(super) const OPTIONAL_DRAW: u8 = 1;
pub(super) const POWER_UP: u8 = 2;
pub(super) const HAND_LIMIT: u8 = 3;

impl<W: World> Context<'_, '_, W> {
    #[resumable]
    #[inline(always)]
    pub(super) async fn choose_unseen<const CHOICE: u8>(&mut self, first: Seat) -> Flow {
        if !W::CAN_STOP && first == Seat::A {
            self.choose_part::<CHOICE>(Seat::A).await?;
            return self.choose_part::<CHOICE>(Seat::B).await;
        }
        // A sampled match may have the first player choose again, after the second.
        #[kept]
        let mut seat: Seat = first;
        self.state.to_choose = Some(!first);
        loop {
            self.choose_part::<CHOICE>(seat).await?;
            let Some(next) = self.state.to_choose.take() else { return Ok(()) };
            seat = next;
        }
    }

    /// It only passes a call on, and so has nothing to save.
    #[inline(always)]
    fn choose_part<const CHOICE: u8>(&mut self, seat: Option<(Seat,)>) -> Flow {
        match CHOICE {
            COMBAT_CARD => self.commit(seat),
            OPTIONAL_DRAW => self.offer_draw(seat.map(|(seat,)| (seat, None))),
            POWER_UP => self.offer_power_up(seat),
            _ => self.offer_hand_limit(seat),
        }
    }

    /// Whoever commands the opponent commits for them first, in either seat.
    #[inline(always)]
    pub(super) fn first_to_commit(&self) -> Seat {
        self.state.combat.commanded.unwrap_or(Seat::A)
    }
}

impl Game<'_> {
    /// If the open question is part of an unseen choice, undoes the other player's part of it,
    /// which then comes next.
    pub(crate) fn undo_opposing_secret(&mut self) {
        let question = self.state.question;
        let is_unseen = match question.prompt {
            Prompt::CombatCard | Prompt::SecondCard | Prompt::PowerUp | Prompt::TakeAces => true,
            Prompt::OptionalDraw | Prompt::HandLimit => question.ability.is_none(),
            _ => false,
        };
        if is_unseen && self.state.combat.commanded.is_none() && self.state.to_choose.is_none() {
            self.now_mut(!question.seat).secret = Secret::default();
            self.state.to_choose = Some(!question.seat);
        }
    }
}
