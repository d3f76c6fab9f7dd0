//! What damage does: Shaken, wounds, soaking, incapacitation, injuries and bleeding; and healing.

use super::Brawl;
use super::body::{Injuries, State};
use super::combatant::Trait;
use crate::expression::Dice;
use crate::savage::TARGET;
use crate::savage::blow::{MAX_WOUNDS, wounds};
use crate::savage::tables::INJURY;
use crate::tray::tell;
use crate::trial::counted;

/// What Healing takes against a heart attack.
const HEART_ATTACK: i32 = -4;

/// Where a called shot lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Arm,
    Leg,
    /// Either of those.
    Limb,
    Vitals,
    Head,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Lasting {
    ForTheFight,
    UntilHealed,
    ForGood,
}

impl Brawl<'_> {
    /// Shakes it by anything but damage, which never wounds.
    pub(super) fn shake(&mut self, who: usize) {
        let body = &mut self.bodies[who];
        (body.is_shaken, body.past.was_shaken) = (true, true);
        tell!(self, who, "is Shaken");
    }

    /// Damage that is `excess` above Toughness.
    pub(super) fn harm(&mut self, who: usize, excess: i32, spot: Option<Spot>, is_nonlethal: bool) {
        let Some(mut wounds) = wounds(excess, self.bodies[who].is_shaken) else { return };
        if wounds > 0 && self.bodies[who].bennies > 0 {
            self.bodies[who].bennies -= 1;
            let rolled = self.roll(who, Trait::Vigor, 0);
            let soaked = rolled.successes(TARGET).min(wounds);
            tell!(
                self,
                who,
                "spends a benny, rolls {rolled} on Vigor and soaks {soaked} of {}",
                counted(wounds, "wound")
            );
            wounds -= soaked;
            if wounds == 0 {
                self.bodies[who].is_shaken = false;
                return;
            }
        }
        self.shake(who);
        let body = &mut self.bodies[who];
        let most = if body.is.is_wild { MAX_WOUNDS } else { 0 };
        let total = (body.wounds + wounds).min(most + 1);
        (body.past.wounds, body.wounds) = (body.past.wounds + total - body.wounds, total.min(most));
        if total > most {
            self.incapacitate(who, spot, is_nonlethal);
        } else if wounds > 0 {
            tell!(self, who, "now has {}", counted(total, "wound"));
        }
    }

    fn incapacitate(&mut self, who: usize, spot: Option<Spot>, is_nonlethal: bool) {
        self.bodies[who].past.was_incapacitated = true;
        if !self.bodies[who].is.is_wild {
            return match is_nonlethal {
                true => self.knock_out(who, State::Removed, 1),
                false => self.take_out(who, State::Removed, "is wounded and out of the fight"),
            };
        }
        let rolled = self.roll(who, Trait::Vigor, 0);
        tell!(self, who, "is Incapacitated, and rolls {rolled} on Vigor");
        let lasting = match rolled.successes(TARGET) {
            2.. => {
                tell!(self, who, "fights on");
                Lasting::ForTheFight
            }
            1 => {
                self.take_out(who, State::Unconscious, "is unconscious");
                Lasting::UntilHealed
            }
            _ if is_nonlethal => {
                self.knock_out(who, State::Unconscious, 1 + usize::from(rolled.is_critical));
                Lasting::UntilHealed
            }
            _ if rolled.is_critical => return self.take_out(who, State::Dead, "dies"),
            _ => {
                self.take_out(who, State::Bleeding, "is bleeding out");
                Lasting::ForGood
            }
        };
        self.injure(who, spot, lasting);
    }

    fn knock_out(&mut self, who: usize, state: State, dice: usize) {
        let hours = Dice::of(dice, 6).roll(self.tray);
        self.take_out(who, state, format_args!("is out for {}", counted(hours, "hour")));
    }

    pub(super) fn take_out(&mut self, who: usize, state: State, told: impl std::fmt::Display) {
        (self.bodies[who].state, self.bodies[who].held_by) = (state, None);
        self.bodies.iter_mut().for_each(|it| _ = it.held_by.take_if(|&mut by| by == who));
        tell!(self, who, "{told}");
    }

    fn injure(&mut self, who: usize, spot: Option<Spot>, lasting: Lasting) {
        // A called shot stands for a total of its rows.
        let total = match spot {
            None => INJURY.total(self.tray),
            Some(Spot::Arm) => 3,
            Some(Spot::Vitals) => 5,
            Some(Spot::Leg) => 10,
            Some(Spot::Head) => 11,
            Some(Spot::Limb) => [3, 10][self.tray.pick(2)],
        };
        let (outcome, body) = (INJURY.row_of(total, self.tray).outcome, &mut self.bodies[who]);
        let injuries = &mut body.injuries[usize::from(lasting == Lasting::UntilHealed)];
        match outcome {
            "guts_broken" => injuries.steps[Trait::Agility as usize] += 1,
            "guts_battered" => injuries.steps[Trait::Vigor as usize] += 1,
            "guts_busted" => injuries.steps[Trait::Strength as usize] += 1,
            "head_brain_damage" => injuries.steps[Trait::Smarts as usize] += 1,
            "leg" => injuries.pace += 1,
            _ => {}
        }
        body.past.was_injured = true;
        body.past.was_injured_for_good |= lasting == Lasting::ForGood;
        let long = ["for the fight", "until the wounds heal", "for good"][lasting as usize];
        tell!(self, who, "is injured {long}: {outcome}");
    }

    /// What a new round does to one who is bleeding or dying.
    pub(super) fn linger(&mut self, who: usize) {
        match self.bodies[who].state {
            State::Dying(..=1) => self.take_out(who, State::Dead, "dies of the heart attack"),
            State::Dying(rounds) => self.bodies[who].state = State::Dying(rounds - 1),
            State::Bleeding => match self.roll(who, Trait::Vigor, 0) {
                it if it.total <= 1 || it.is_critical => {
                    self.take_out(who, State::Dead, "bleeds to death")
                }
                it if it.total >= TARGET => {
                    self.take_out(who, State::Unconscious, "stops bleeding")
                }
                _ => tell!(self, who, "bleeds on"),
            },
            _ => {}
        }
    }

    /// Rolls all bleeding to its end, and lets any heart attack run its course.
    pub(super) fn aftermath(&mut self) {
        for who in 0..self.bodies.len() {
            self.bodies[who].has_joker = false;
            while matches!(self.bodies[who].state, State::Bleeding | State::Dying(_)) {
                self.linger(who);
            }
        }
    }

    /// The penalty for treating one who is down, if Healing can help them.
    pub(super) fn treatment(&self, who: usize) -> Option<i32> {
        match self.bodies[who].state {
            State::Unconscious => Some(0),
            State::Dying(_) => Some(HEART_ATTACK),
            _ => None,
        }
    }

    /// What a Healing success does, apart from any wounds.
    pub(super) fn revive(&mut self, who: usize) {
        match self.bodies[who].state {
            State::Unconscious => {
                self.bodies[who].state = State::Fighting;
                tell!(self, who, "comes round");
            }
            State::Dying(_) => self.take_out(who, State::Removed, "will live"),
            _ => {}
        }
    }

    pub(super) fn mend(&mut self, who: usize, wounds: i32) {
        let body = &mut self.bodies[who];
        body.wounds = (body.wounds - wounds).max(0);
        if body.wounds == 0 {
            body.injuries[1] = Injuries::default();
        }
        tell!(self, who, "now has {}", counted(body.wounds, "wound"));
    }
}
