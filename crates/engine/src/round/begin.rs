//! Starting a round, and its draw (R4.1).

use yomi_resumable::resumable;

use super::context::Flow;
use super::{Context, Game, World};
use crate::cards::{MAX_ROUNDS, PlayOrNone, Seat};
use crate::model::{Ending, Event, MAX_ABILITIES, Zone};
use crate::script::{Aspect, Point};
use crate::state::{Awake, Combat, Reason, RoundState, Stage};

impl<W: World> Context<'_, '_, W> {
    #[inline(always)]
    pub(super) fn begin_round(&mut self) {
        self.offer_position();
        self.emit(Event::RoundBegan { round: self.round() });
        if let Some(seat) = self.state.combat.commanded {
            self.show(seat, self.hand(seat));
        }
    }

    #[inline(always)]
    pub(super) fn has_draw_phase(&self) -> bool {
        (self.round() > 1) & !self.now(Seat::A).carried.leapt & !self.now(Seat::B).carried.leapt
    }

    #[resumable]
    #[inline(always)]
    pub(super) async fn draw_for_round(&mut self) -> Flow {
        let is_changed = self.may_change(Seat::A, Aspect::RoundDraw)
            | self.may_change(Seat::B, Aspect::RoundDraw);
        if is_changed || self.stops_at([Point::Start, Point::Draw]) {
            return self.draw_as_abilities_say().await;
        }
        self.draw_one_each([true; 2]).await
    }

    #[resumable(apart)]
    async fn draw_as_abilities_say(&mut self) -> Flow {
        self.fire_in_order(Point::Start).await?;
        self.fire_quietly(Seat::A, Point::Draw, PlayOrNone::NONE);
        self.fire_quietly(Seat::B, Point::Draw, PlayOrNone::NONE);
        let cards = Seat::both(|seat| self.amount(seat, Aspect::RoundDraw).unwrap_or(1));
        self.draw_together(cards).await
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
            let side = &mut self.state.sides[seat];
            side.last_reveal = side.now.revealed;
            side.now =
                RoundState { carried: std::mem::take(&mut side.next), ..RoundState::default() };
        });
        let was_woken = self.state.gates.awake != Awake::ALWAYS;
        self.state.gates = self.matchup.gating.standing;
        if was_woken {
            self.take_up_what_lasts();
        }
        Ok(())
    }
}

impl Game<'_> {
    /// Puts in force all that a round starts with, and wakes the rules that wait for it.
    #[inline(never)]
    pub(crate) fn take_up_what_lasts(&mut self) {
        for seat in Seat::BOTH {
            let (carried, cards) = (self.now(seat).carried, self.cards(seat));
            let (ongoing, has_attached) = (cards[Zone::Ongoing], !cards[Zone::Attached].is_empty());
            let compiled = self.compiled(seat);
            for slot in (0..MAX_ABILITIES as u8).take_while(|slot| carried.in_force >> slot != 0) {
                if carried.in_force >> slot & 1 == 1 {
                    self.now_mut(seat).abilities.copies[usize::from(slot)] = 1;
                    self.wake(seat, Reason::Slot(slot));
                }
            }
            for slot in ongoing.iter().filter_map(|card| compiled.slot_on(card)) {
                self.wake(seat, Reason::Slot(slot));
            }
            let others = [
                (has_attached, Reason::Attached),
                (self.state.ranged, Reason::Ranged),
                (carried.slowed > 0, Reason::Slowed),
            ];
            others.into_iter().filter(|it| it.0).for_each(|(_, reason)| self.wake(seat, reason));
            if carried.commanded {
                self.state.combat.commanded.get_or_insert(seat);
            }
        }
    }
}
