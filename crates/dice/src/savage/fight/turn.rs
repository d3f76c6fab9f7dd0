//! One turn, and the default tactics that fill it.

use super::Brawl;
use super::attacks::Arm;
use super::body::{Gear, Guard};
use super::combatant::Trait;
use super::manoeuvres::Manoeuvre;
use super::spells::{Boon, Spell};
use crate::savage::TARGET;
use crate::savage::named::{ADRENALINE, FURTHER_ACTION, HELD, Shift, WILL_BROKEN};
use crate::tray::tell;

/// An action that is about to be taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Act {
    pub(super) who: usize,
    pub(super) target: usize,
    /// What is added to its rolls and its damage, beside what touches every roll.
    pub(super) shift: Shift,
}

impl Act {
    pub(super) fn plus(self, shift: Shift) -> Act {
        Act { shift: self.shift + shift, ..self }
    }
}

enum Deed<'f> {
    Cast(&'f Spell),
    Manoeuvre(Manoeuvre),
    Attack(Arm<'f>),
    PickUp(usize),
}

impl<'f> Brawl<'f> {
    pub(super) fn turns(&self, who: usize) -> i32 {
        1 + self.boon(who, Boon::Quickness).min(1)
    }

    pub(super) fn turn(&mut self, who: usize) {
        let Some(enemy) = self.nearest_enemy(who).filter(|_| self.bodies[who].fights()) else {
            return;
        };
        self.bodies[who].guard = Guard::default();
        let mut stride = self.stride(who);
        let can_act = !self.bodies[who].is_shaken || self.recover(who);
        stride.is_halved = !can_act;
        if can_act
            && self.is_held(who)
            && self.bodies[who].is.manoeuvres.has(Manoeuvre::Escape)
            && !self.escape(who)
        {
            return;
        }

        let is_engaged = self.is_adjacent(who, enemy);
        let mut has_moved = is_engaged && self.rise(who, &mut stride);
        let mut shift = Shift::default();
        if is_engaged
            && self.bodies[who].is.manoeuvres.has(Manoeuvre::Withdraw)
            && !self.is_grappling(who)
        {
            self.leave(who, stride);
            has_moved = true;
        } else if !is_engaged && self.must_close_in(who, enemy) {
            self.rise(who, &mut stride);
            self.approach(who, enemy, self.inches(who, stride));
            has_moved = true;
            if can_act && self.falls_short(who, enemy) {
                self.run(who, enemy, stride);
                shift = FURTHER_ACTION * (self.boon(who, Boon::Speed) < 2);
            }
        }
        // A free attack may have changed all that.
        if can_act && self.bodies[who].fights() && !self.bodies[who].is_shaken {
            self.act(who, shift, has_moved);
        }
    }

    /// Whether the Spirit roll leaves a whole turn.
    fn recover(&mut self, who: usize) -> bool {
        if self.tray.round <= self.bodies[who].shaken_until {
            tell!(self, who, "cannot recover yet");
            return false;
        }
        let rolled = self.roll(who, Trait::Spirit, 0);
        let successes = rolled.successes(TARGET);
        self.bodies[who].is_shaken = successes == 0;
        let told =
            ["stays Shaken", "recovers, but has no action", "recovers"][successes.min(2) as usize];
        tell!(self, who, "rolls {rolled} on Spirit and {told}");
        successes > 1
    }

    /// One who defends may still move, and does.
    fn must_close_in(&self, who: usize, enemy: usize) -> bool {
        let deed = self.deed(who, enemy, false);
        matches!(deed, None | Some(Deed::Manoeuvre(Manoeuvre::Defend))) && !self.is_grappling(who)
    }

    fn falls_short(&self, who: usize, enemy: usize) -> bool {
        self.deed(who, enemy, true).is_none() && !self.bodies[who].is_prone
    }

    fn deed(&self, who: usize, enemy: usize, has_moved: bool) -> Option<Deed<'f>> {
        let (body, is) = (&self.bodies[who], self.bodies[who].is);
        let spell = is.spells.iter().find(|spell| self.subject(who, spell, enemy).is_some());
        let is_open = |&it: &Manoeuvre| self.can_make(it, who, enemy, has_moved);
        let is_in_reach = |it: &Gear| it.lies_at.is_some_and(|at| at.abs_diff(body.place) <= 1);
        (spell.map(Deed::Cast))
            .or_else(|| is.manoeuvres.iter().find(is_open).map(Deed::Manoeuvre))
            .or_else(|| self.usable(who, enemy).next().map(Deed::Attack))
            .or_else(|| body.weapons.iter().position(is_in_reach).map(Deed::PickUp))
            .or_else(|| self.is_adjacent(who, enemy).then(|| Deed::Attack(Arm::fists())))
    }

    fn act(&mut self, who: usize, shift: Shift, has_moved: bool) {
        let Some(enemy) = self.nearest_enemy(who) else { return };
        let Some(deed) = self.deed(who, enemy, has_moved) else { return };
        let target = match deed {
            Deed::Cast(spell) => self.subject(who, spell, enemy),
            Deed::Manoeuvre(manoeuvre) => self.target_of(manoeuvre, who, enemy),
            Deed::Attack(_) => Some(enemy),
            Deed::PickUp(_) => None,
        };
        let act = self.declare(who, target.unwrap_or(who)).plus(shift + HELD * self.is_held(who));
        match deed {
            Deed::Cast(spell) => self.cast(act, spell),
            Deed::Manoeuvre(manoeuvre) => self.make(manoeuvre, act),
            Deed::Attack(arm) => self.attack(act, arm),
            Deed::PickUp(slot) => {
                self.bodies[who].weapons[slot].lies_at = None;
                tell!(self, who, "picks up {}", self.bodies[who].is.weapons[slot].name);
            }
        }
    }

    /// Spends what was waiting for the next action.
    pub(super) fn declare(&mut self, who: usize, target: usize) -> Act {
        let body = &mut self.bodies[who];
        let is_cowed = body.cowed.take_if(|&mut it| it == target).is_some();
        Act {
            who,
            target,
            shift: ADRENALINE * std::mem::take(&mut body.has_adrenaline) + WILL_BROKEN * is_cowed,
        }
    }
}
