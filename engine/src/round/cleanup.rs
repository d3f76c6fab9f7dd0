//! Clearing the combat areas, and the hand limit (R4.11, R14).

use super::Phase;
use crate::abilities;
use crate::card_set::CardSet;
use crate::event::Zone;
use crate::moves::Kind;
use crate::prompt::Prompt;
use crate::rules::HAND_LIMIT;
use crate::seat::Seat;
use crate::state::{Question, Task};
use crate::table::{Flow, Table, World};

impl<W: World> Table<'_, '_, W> {
    #[inline(always)]
    pub(super) fn clear_combat(&mut self) -> Flow {
        abilities::on_combat_end(self);
        self.discard_together(Self::clear_combat_area);
        // R11.2, an uncertain ruling: an old knockdown ends here. Two new ones cancel (R11.5).
        let (a, b) = (self.now(Seat::A).felled, self.now(Seat::B).felled);
        self.state.sides[Seat::A].down = a & !b;
        self.state.sides[Seat::B].down = b & !a;
        Ok(())
    }

    #[inline(always)]
    fn clear_combat_area(&mut self, seat: Seat) {
        let area = self.cards(seat)[Zone::Combat];
        let returning = area & (self.now(seat).returning | self.returning_block(seat));
        self.shift(seat, returning, Zone::Combat, Zone::Hand);
        self.discard(seat, area - returning, Zone::Combat);
    }

    /// R8.5.
    #[inline(always)]
    fn returning_block(&self, seat: Seat) -> CardSet {
        let turn = self.now(seat);
        let Some(play) = turn.play else { return CardSet::EMPTY };
        let is_block = self.kit(seat).printed(play).kind == Kind::Block;
        CardSet::from(play.card()).when(is_block & !turn.block_spent & !self.has_won(!seat))
    }

    /// Ends the combat with no result, and the round with it.
    pub(crate) fn cancel_combat(&mut self) -> Flow {
        self.state.agenda.clear();
        self.state.phase = Phase::NextRound;
        self.discard_together(|table, seat| {
            table.discard(seat, table.cards(seat)[Zone::Shown], Zone::Shown);
            table.discard(seat, table.cards(seat)[Zone::Combat], Zone::Combat);
            table.state.sides[seat].down = false;
        });
        Ok(())
    }

    #[inline(always)]
    pub(super) fn apply_hand_limit(&mut self) -> Flow {
        if Seat::BOTH.iter().all(|&seat| self.hand(seat).len() <= HAND_LIMIT) {
            return Ok(());
        }
        self.later(Task::DiscardChosen);
        self.choose_unseen(Prompt::HandLimit)
    }

    pub(super) fn offer_hand_limit(&mut self, seat: Seat) -> Flow {
        let excess = self.hand(seat).len().saturating_sub(HAND_LIMIT) as u8;
        self.pick(Question::new(seat, Prompt::HandLimit).exactly(excess), self.hand(seat))
    }

    #[inline(never)]
    pub(super) fn discard_chosen(&mut self) -> Flow {
        self.discard_together(|table, seat| {
            let cards = std::mem::take(&mut table.now_mut(seat).secret.discarding);
            table.discard(seat, cards, Zone::Hand);
        });
        Ok(())
    }
}
