//! The round (R4), step by step; `schedule` gives their order. Nothing here names a character:
//! abilities come in through the timing points of `abilities`.

mod answers;
mod begin;
mod cleanup;
mod combo;
mod outcome;
mod power_up;
mod reactions;
mod reveal;
mod rewards;
mod schedule;
mod secrets;
mod settle;
mod windows;

pub(crate) use outcome::Unannounced;
pub(crate) use schedule::{Phase, Schedule};

use crate::abilities;
use crate::prompt::Prompt;
use crate::state::{Question, Task};
use crate::table::{Flow, Table, World};

impl<W: World> Table<'_, '_, W> {
    /// Does one task of the agenda.
    #[inline(never)]
    fn perform(&mut self, task: Task) -> Flow {
        match task {
            Task::CheckDecks => self.check_decks(),
            Task::Draw(seat, cards) => self.draw(seat, cards),
            Task::DrawPastRow { seat, cards, from_bottom } => {
                self.draw_past_row(seat, cards, from_bottom)
            }
            Task::Discard(seat, cards, by) => self
                .pick(Question::new(seat, Prompt::Discard).by(by).exactly(cards), self.hand(seat)),
            Task::OrderDiscards(seat, cards) => self.offer_discard_order(seat, cards),
            Task::Secret(seat, prompt) => self.start_secret(seat, prompt),
            Task::DiscardChosen => self.discard_chosen(),
            Task::KeepCard(seat) => self.offer_kept_card(seat),
            Task::PayForCombatCard(seat) => self.pay_for_combat_card(seat),
            Task::GoldBurst(seat) => self.gold_burst(seat),
            Task::Go(seat, window, opponent_due) => self.go(seat, window, opponent_due),
            Task::React(seat, card, origin) => self.offer_reaction(seat, card, origin),
            Task::Resolve(seat, card, origin) => self.resolve(seat, card, origin),
            Task::Spend(seat, card) => self.spend(seat, card),
            Task::FaceDown => self.offer_face_down(),
            Task::Combo => self.start_combo(),
            Task::Strike => self.strike(),
            Task::AddMove => self.offer_move(),
            Task::Settle => self.settle(),
            Task::ComboTriggers(link) => self.trigger_added_hits(link),
            Task::Knockdown => self.apply_knockdowns(),
            Task::Effect(seat, effect) => abilities::perform(self, seat, effect),
        }
    }
}
