//! Turning up the face-down card, the triggers of added moves, and knockdown (R4.10, R11, R12).

use yomi_resumable::resumable;

use super::context::Flow;
use super::{Context, World};
use crate::cards::{Card, Seat};
use crate::model::{Event, Zone};
use crate::script::{Aspect, Point};

const REWIND_DRAW: u8 = 2;

impl<W: World> Context<'_, '_, W> {
    /// `seat` is whoever had a combo to play, if anybody had.
    #[resumable]
    #[inline(always)]
    pub(super) async fn settle(&mut self, seat: Seat) -> Flow {
        let face_down = self.cards(!seat)[Zone::FaceDown].first();
        if let Some(card) = face_down {
            self.turn_up_face_down(!seat, card)?;
        }
        #[kept]
        let is_rewound: bool = face_down.is_some_and(Card::is_joker);
        self.order_discards().await?;
        self.fire_in_order(Point::ComboEnd).await?;
        if is_rewound {
            self.draw(!seat, REWIND_DRAW).await?;
        }
        if self.is_live(seat, Point::Hit)
            && self.now(seat).hits.meets(self.compiled(seat).program.moves_at[Point::Hit as usize])
        {
            self.fire_on_added_hits(seat).await?;
        }
        Ok(())
    }

    /// Deals what was held back, unless a Joker cancels it. R12.8, an uncertain ruling: a
    /// cancelled move is no hit and gives up the knockdown, but stays in its chain.
    #[inline(always)]
    fn turn_up_face_down(&mut self, seat: Seat, card: Card) -> Flow {
        self.emit(Event::TurnedUp { seat, card });
        self.discard(seat, card, Zone::FaceDown);
        let rewound = card.is_joker();
        for index in 0..self.state.combo.links.len() {
            let link = self.state.combo.links[index];
            if index > 0 || !self.state.combo.has_first_hit {
                if rewound && !self.is_changed(!seat, Aspect::NoRewind, link.play) {
                    self.now_mut(!seat).knocks_down = false;
                } else {
                    self.land_move(!seat, link.play)?;
                }
            }
            if !rewound && link.pumps > 0 {
                self.land_pumps(!seat, link)?;
            }
        }
        Ok(())
    }

    /// R9.9, an uncertain ruling: these wait until the combo is settled.
    #[resumable]
    #[inline(never)]
    async fn fire_on_added_hits(&mut self, seat: Seat) -> Flow {
        #[kept]
        let mut index: u8 = self.state.combo.has_first_hit.into();
        while let Some(link) = self.state.combo.links.get(usize::from(index)).copied() {
            index += 1;
            if self.now(seat).hits.contains(link.play) {
                self.fire_on_move(seat, Point::Hit, link.play.into()).await?;
            }
        }
        Ok(())
    }

    /// R11.1.
    #[inline(always)]
    pub(super) fn apply_knockdowns(&mut self) {
        let [a, b] = Seat::both(|seat| std::mem::take(&mut self.now_mut(seat).knocks_down));
        if a | b {
            let by = Seat::BOTH[usize::from(!a)];
            self.knock_down(!by, by, None);
        }
        if a & b {
            self.knock_down(Seat::A, Seat::B, None);
        }
    }
}
