//! Turning up the face-down card, the triggers of added moves, and knockdown (R4.10, R11, R12).

use crate::abilities;
use crate::card::Card;
use crate::event::{Event, Zone};
use crate::seat::Seat;
use crate::state::Task;
use crate::table::{Flow, Table, World};

const REWIND_DRAW: u8 = 2;

impl<W: World> Table<'_, '_, W> {
    #[inline(always)]
    pub(super) fn settle(&mut self) -> Flow {
        let winner = self.state.combo.by;
        let first_added = u8::from(self.state.combo.has_first_hit);
        if self.kit(winner).acts_on_hit & (self.state.combo.links.len() > first_added.into()) {
            self.later(Task::ComboTriggers(first_added));
        }
        if let Some(card) = self.cards(!winner)[Zone::FaceDown].first() {
            self.turn_up_face_down(!winner, card)?;
        }
        abilities::on_combo_settled(self)
    }

    /// Deals what was held back, unless a Joker cancels it. R12.8, an uncertain ruling: a
    /// cancelled move is no hit and gives up the knockdown, but stays in its chain.
    #[inline(never)]
    fn turn_up_face_down(&mut self, seat: Seat, card: Card) -> Flow {
        self.emit(Event::TurnedUp { seat, card });
        self.discard(seat, card, Zone::FaceDown);
        let rewound = card.is_joker();
        if rewound {
            self.later(Task::Draw(seat, REWIND_DRAW));
        }
        for index in 0..self.state.combo.links.len() {
            let link = self.state.combo.links[index];
            if index > 0 || !self.state.combo.has_first_hit {
                if rewound && !abilities::survives_rewind(self, !seat, link.play) {
                    self.now_mut(!seat).knocks_down = false;
                } else {
                    self.land_link(index)?;
                }
            }
            if !rewound {
                self.land_pumps(!seat, link)?;
            }
        }
        Ok(())
    }

    /// R9.9, an uncertain ruling: these wait until the combo is settled.
    #[inline(never)]
    pub(super) fn trigger_added_hits(&mut self, index: u8) -> Flow {
        let seat = self.state.combo.by;
        let Some(&link) = self.state.combo.links.get(usize::from(index)) else { return Ok(()) };
        self.later(Task::ComboTriggers(index + 1));
        if self.now(seat).hits.contains(link.play) {
            abilities::trigger_hit(self, seat, link);
        }
        Ok(())
    }

    /// R11.1.
    #[inline(always)]
    pub(super) fn apply_knockdowns(&mut self) -> Flow {
        Seat::both(|seat| {
            if std::mem::take(&mut self.now_mut(seat).knocks_down) {
                self.knock_down(!seat, seat, None);
            }
        });
        Ok(())
    }
}
