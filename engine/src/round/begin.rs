//! Starting a round, and its draw (R4.1).

use crate::abilities;
use crate::event::{Ending, Event, Sink};
use crate::position::Position;
use crate::rules::MAX_ROUNDS;
use crate::seat::Seat;
use crate::state::{Combat, Stage};
use crate::table::{Flow, Table, World};

impl<W: World> Table<'_, '_, W> {
    #[inline(always)]
    pub(super) fn begin_round(&mut self) -> Flow {
        let game = &self.game;
        self.sink.position(|| Position::of(game));
        self.emit(Event::RoundBegan { round: self.round() });
        let (a, b) = (self.now(Seat::A).carried, self.now(Seat::B).carried);
        if a.commanded | b.commanded {
            let seat = if a.commanded { Seat::A } else { Seat::B };
            self.state.combat.commanded = Some(seat);
            self.show(seat, self.hand(seat));
        }
        self.state.combat.has_draw_phase = (self.round() > 1) & !a.leapt & !b.leapt;
        if self.has_draw_phase() { abilities::before_draw(self) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn has_draw_phase(&self) -> bool {
        self.state.combat.has_draw_phase
    }

    #[inline(always)]
    pub(super) fn draw_for_round(&mut self) -> Flow {
        match abilities::cards_for_round(self) {
            None => self.draw_together([1; 2]),
            Some(cards) => self.draw_any(cards),
        }
    }

    #[inline(always)]
    pub(super) fn next_round(&mut self) -> Flow {
        if self.round() >= MAX_ROUNDS {
            return self.end(None, Ending::Endless);
        }
        self.state.round += 1;
        self.state.combat = Combat::default();
        self.state.combo.open(Seat::A, Stage::Nothing, 0);
        Seat::both(|seat| {
            let side = &mut self.game.state.sides[seat];
            side.last_reveal = side.now.revealed;
            side.now = self.game.matchup.fresh_turn;
            side.now.carried = std::mem::take(&mut side.next);
        });
        Ok(())
    }
}
