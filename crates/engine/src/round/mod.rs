//! The round (R4), in the rulebook's order, as it acts on a `Game`. Nothing here names an ability:
//! `abilities` fires their rules at each timing point, and `native` has those that are written in
//! Rust. `context` has the operations that all of them are written in.

mod abilities;
mod begin;
mod cleanup;
mod combo;
mod contest;
mod context;
mod game;
mod hits;
mod moves;
mod native;
mod outcome;
mod position;
mod power_up;
mod results;
mod reveal;
mod secrets;
mod settle;

pub use context::World;
pub(crate) use context::{Context, Stepping};
pub use game::Game;
pub use moves::Moves;
pub(crate) use native::{DECLARATIONS, cards_to_show};

use yomi_resumable::resumable;

use crate::cards::Seat;
use crate::model::Window;
use context::Flow;
use secrets::{COMBAT_CARD, POWER_UP};

impl<W: World> Context<'_, '_, W> {
    /// Deals so many cards, and plays from the start of the round.
    #[inline(always)]
    pub(crate) fn start(&mut self, to_deal: [u8; 2]) {
        self.apart(
            to_deal,
            #[inline(always)]
            |this, to_deal| {
                Seat::both(
                    #[inline(always)]
                    |seat| this.deal_hand(seat, to_deal[seat]),
                )
            },
        );
        self.play_rounds(Some(()));
    }

    /// Plays on until the match stops for a question, or is over. With `None` it resumes a round.
    #[inline(always)]
    pub(crate) fn play_rounds(&mut self, start: Option<()>) {
        self.apart(
            start,
            #[inline(always)]
            |this, mut start| loop {
                if this.play_round(if W::CAN_STOP { start } else { Some(()) }).is_err() {
                    if this.state.outcome.is_none() && !this.state.combat.is_cancelled {
                        return;
                    }
                    this.state.path.clear();
                }
                if this.state.outcome.is_some() || this.next_round().is_err() {
                    return;
                }
                start = Some(());
            },
        );
    }

    #[resumable]
    #[inline(always)]
    async fn play_round(&mut self) -> Flow {
        self.begin_round();
        if self.has_draw_phase() {
            if !self.state.combat.is_drawn {
                self.draw_for_round().await?;
            }
            self.open_window(Window::DrawPhase).await?;
        }
        self.choose_unseen::<COMBAT_CARD>(self.first_to_commit()).await?;
        self.reveal().await?;
        self.open_window(Window::CombatReveal).await?;
        self.close_reveal().await?;
        self.decide_combat().await?;
        self.take_results().await?;
        self.play_combo().await?;
        self.apply_knockdowns();
        self.open_window(Window::AfterCombo).await?;
        self.open_window(Window::EndOfCombat).await?;
        self.clear_combat();
        self.order_discards().await?;
        self.choose_unseen::<POWER_UP>(Seat::A).await?;
        self.trade_sets().await?;
        self.open_window(Window::AfterPowerUp).await?;
        self.open_window(Window::EndOfTurn).await?;
        self.apply_hand_limit().await
    }
}
