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
    #[inline]
    pub(super) fn clear_combat(&mut self) -> Flow {
        abilities::on_combat_end(self);
        for seat in self.discarding_seats() {
            let area = self.cards(seat)[Zone::Combat];
            let returning = area & (self.now(seat).returning | self.returning_block(seat));
            self.shift(seat, returning, Zone::Combat, Zone::Hand);
            self.discard(seat, area - returning, Zone::Combat);
        }
        // R11.2, an uncertain ruling: an old knockdown ends here. Two new ones cancel (R11.5).
        let felled = Seat::BOTH.map(|seat| self.now(seat).felled);
        for seat in Seat::BOTH {
            self.state.sides[seat].down = felled[seat] && !felled[!seat];
        }
        Ok(())
    }

    /// R8.5.
    #[inline]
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
        for seat in self.discarding_seats() {
            self.discard(seat, self.cards(seat)[Zone::Shown], Zone::Shown);
            self.discard(seat, self.cards(seat)[Zone::Combat], Zone::Combat);
            self.state.sides[seat].down = false;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn apply_hand_limit(&mut self) -> Flow {
        if Seat::BOTH.iter().all(|&seat| self.hand(seat).len() <= HAND_LIMIT) {
            return Ok(());
        }
        self.later(Task::DiscardOverLimit);
        self.choose_unseen(Prompt::HandLimit)
    }

    pub(super) fn offer_hand_limit(&mut self, seat: Seat) -> Flow {
        let excess = self.hand(seat).len().saturating_sub(HAND_LIMIT) as u8;
        self.pick(Question::new(seat, Prompt::HandLimit).exactly(excess), self.hand(seat))
    }

    pub(super) fn discard_over_limit(&mut self) -> Flow {
        for seat in self.discarding_seats() {
            let cards = std::mem::take(&mut self.now_mut(seat).secret.discarding);
            self.discard(seat, cards, Zone::Hand);
        }
        Ok(())
    }
}
