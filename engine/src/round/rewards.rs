//! The block draw, the normal-attack draw and the Gold Burst search (R4.7, R8.5-7, R12.2).

use crate::action::{Actions, Choice};
use crate::card_set::CardSet;
use crate::event::Zone;
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::{Question, Task};
use crate::table::{Flow, Table, World};

const GOLD_BURST_ACES: u8 = 2;

impl<W: World> Table<'_, '_, W> {
    /// In `beginner` a draw may be declined, and on an empty deck it is (R8.7).
    pub(crate) fn offer_draw(&mut self, question: Question) -> Flow {
        let seat = question.seat;
        if !self.now(seat).draws {
            return Ok(());
        }
        let possible = !self.cards(seat)[Zone::Deck].is_empty();
        let legal = Actions::from(Choice::Accept).when(possible) | Choice::Pass;
        self.ask(question, legal)
    }

    /// Whether the player draws, now that any chance to decline has passed. It is due only once.
    #[inline(always)]
    pub(crate) fn claim_draw(&mut self, seat: Seat) -> u8 {
        let turn = self.now_mut(seat);
        let declined = std::mem::take(&mut turn.secret.declines_draw);
        u8::from(std::mem::take(&mut turn.draws) && !declined)
    }

    #[inline(always)]
    pub(super) fn take_rewards(&mut self) -> Flow {
        if self.now(Seat::A).draws | self.now(Seat::B).draws {
            let cards = [self.claim_draw(Seat::A), self.claim_draw(Seat::B)];
            return self.draw_together(cards);
        }
        // A Gold Burst searches unless it lost: against another, both do.
        let bursts = Seat::both(|seat| {
            self.now(seat).play.is_some_and(|play| play.card().is_joker()) && !self.has_won(!seat)
        });
        self.each(bursts, Task::GoldBurst)
    }

    /// R12.2, an uncertain ruling: the Aces come from the deck only.
    #[inline(never)]
    pub(super) fn gold_burst(&mut self, seat: Seat) -> Flow {
        let aces = self.cards(seat)[Zone::Deck] & CardSet::ACES;
        self.pick(Question::new(seat, Prompt::Take).up_to(GOLD_BURST_ACES), aces)
    }
}
