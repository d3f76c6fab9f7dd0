//! Damage, healing and knockdown. Every change of life passes through here.

use super::{Context, Flow, World};
use crate::cards::Seat;
use crate::model::{Ability, Cause, Ending, Event};
use crate::state::Reason;

impl<W: World> Context<'_, '_, W> {
    /// Takes life without ending the match, so that one event can hurt both players (R15.2).
    #[inline(always)]
    pub(crate) fn wound(&mut self, seat: Seat, amount: u16, cause: Cause) {
        let life = self.life(seat).saturating_sub(amount);
        self.state.sides[seat].life = life;
        self.emit(Event::Damaged { seat, amount, life, cause });
    }

    /// Ends the match if a player has no life left (R15.1).
    #[inline(always)]
    pub(crate) fn check_knockout(&mut self) -> Flow {
        if self.life(Seat::A) == 0 || self.life(Seat::B) == 0 { self.knock_out() } else { Ok(()) }
    }

    #[cold]
    fn knock_out(&mut self) -> Flow {
        let winner = Seat::BOTH.into_iter().find(|&seat| self.life(seat) > 0);
        self.end(winner, if winner.is_some() { Ending::Knockout } else { Ending::DoubleKnockout })
    }

    #[inline(always)]
    pub(crate) fn damage(&mut self, seat: Seat, amount: u16, cause: Cause) -> Flow {
        self.wound(seat, amount, cause);
        if self.life(seat) == 0 { self.knock_out() } else { Ok(()) }
    }

    /// Ability damage, or a cost in life.
    pub(crate) fn lose_life(&mut self, seat: Seat, amount: impl Into<u16>, by: Ability) -> Flow {
        self.damage(seat, amount.into(), Cause::Ability(by))
    }

    /// Healing stops at starting life (R15.3), but counts as healing even there.
    pub(crate) fn heal(&mut self, seat: Seat, amount: u16) {
        let amount = amount.min(self.compiled(seat).character.life - self.life(seat));
        self.state.sides[seat].life += amount;
        self.now_mut(seat).healed = true;
        self.emit(Event::Healed { seat, amount, life: self.life(seat) });
    }

    /// Makes a player's attacks and throws slower for the next round.
    pub(crate) fn slow(&mut self, seat: Seat, by: u8, ability: Ability) {
        let slowed = &mut self.state.sides[seat].next.slowed;
        *slowed = slowed.saturating_add(by);
        self.wake(seat, Reason::Carries);
        self.emit(Event::Slowed { seat, by, ability });
    }

    /// Knocks a player down for the next combat (R11.2). `by` is who did it.
    #[inline]
    pub(crate) fn knock_down(&mut self, seat: Seat, by: Seat, ability: Option<Ability>) {
        let turn = self.now_mut(seat);
        (turn.felled, turn.went_down) = (true, true);
        self.state.sides[by].next.floored_foe |= by != seat;
        self.emit(Event::KnockedDown { seat, ability });
    }
}
