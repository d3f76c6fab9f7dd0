//! Clearing the combat areas, and the hand limit (R4.11, R14).

use yomi_resumable::resumable;

use super::context::{Flow, Halt};
use super::{Context, World, secrets};
use crate::cards::{HAND_LIMIT, Play, PlayOrNone, Seat};
use crate::model::{Kind, Prompt, Zone};
use crate::script::Point;
use crate::state::{Question, Reason};

impl<W: World> Context<'_, '_, W> {
    #[inline(always)]
    pub(super) fn clear_combat(&mut self) {
        if self.stops_at([Point::Cleanup]) {
            self.fire_on_cleanup();
        }
        self.discard_together(
            #[inline(always)]
            |context, seat| context.clear_combat_area(seat),
        );
        // R11.2, an uncertain ruling: an old knockdown ends here. Two new ones cancel (R11.5).
        let (a, b) = (self.now(Seat::A).felled, self.now(Seat::B).felled);
        self.state.sides[Seat::A].down = a & !b;
        self.state.sides[Seat::B].down = b & !a;
    }

    /// Range that is gained and lost in one round is lost.
    #[inline(never)]
    fn fire_on_cleanup(&mut self) {
        Seat::both(|seat| self.fire_quietly(seat, Point::Cleanup, PlayOrNone::NONE));
        let combat = self.state.combat;
        self.state.ranged = (self.state.ranged | combat.range_gained) & !combat.range_lost;
        if self.state.ranged {
            Seat::both(|seat| self.wake(seat, Reason::Ranged));
        }
    }

    #[inline(always)]
    fn clear_combat_area(&mut self, seat: Seat) {
        let (now, area) = (self.now(seat), self.cards(seat)[Zone::Combat]);
        // R8.5.
        let is_block = self.compiled(seat).printed(Play::at(now.play.0)).kind == Kind::Block;
        let is_spent = now.block_spent | self.has_won(!seat);
        let block_returns = !self.is_single_use(seat) & is_block & !is_spent;
        let returning = area & (now.returning | now.play.cards().when(block_returns));
        self.shift(seat, returning, Zone::Combat, Zone::Hand);
        self.discard(seat, area - returning, Zone::Combat);
    }

    /// Ends the combat with no result, and the round with it.
    #[resumable]
    pub(super) async fn cancel_combat(&mut self) -> Flow {
        self.discard_together(|context, seat| {
            context.discard(seat, context.cards(seat)[Zone::Shown], Zone::Shown);
            context.discard(seat, context.cards(seat)[Zone::Combat], Zone::Combat);
            context.state.sides[seat].down = false;
        });
        self.order_discards().await?;
        self.state.combat.is_cancelled = true;
        Err(Halt)
    }

    #[resumable]
    #[inline(always)]
    pub(super) async fn apply_hand_limit(&mut self) -> Flow {
        if self.count(self.hand(Seat::A)) <= HAND_LIMIT
            && self.count(self.hand(Seat::B)) <= HAND_LIMIT
        {
            return Ok(());
        }
        self.discard_to_hand_limit().await
    }

    #[resumable]
    #[inline(never)]
    async fn discard_to_hand_limit(&mut self) -> Flow {
        self.choose_unseen::<{ secrets::HAND_LIMIT }>(Seat::A).await?;
        self.discard_chosen();
        self.order_discards().await
    }

    #[resumable]
    pub(super) async fn offer_hand_limit(&mut self, seat: Seat) -> Flow {
        let excess = self.hand(seat).len().saturating_sub(HAND_LIMIT) as u8;
        let cards = self
            .pick(Question::new(seat, Prompt::HandLimit).exactly(excess), self.hand(seat))
            .await?;
        self.now_mut(seat).secret.discarding = cards;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn discard_chosen(&mut self) {
        self.discard_together(
            #[inline(always)]
            |context, seat| {
                let cards = std::mem::take(&mut context.now_mut(seat).secret.discarding);
                context.discard(seat, cards, Zone::Hand);
            },
        );
    }
}
