//! Fear checks, and the fear table in a fight.

use super::Brawl;
use super::body::State;
use super::combatant::{Dread, Trait};
use crate::expression::Dice;
use crate::savage::TARGET;
use crate::savage::tables::FEAR;
use crate::tray::tell;

impl Brawl<'_> {
    /// Before round 1, everyone checks once against each fearsome entry of the other side.
    pub(super) fn face_the_fearsome(&mut self) {
        let (members, combatants) = (&self.roster.members, &self.fight.combatants);
        let entries = members.chunk_by(|one, other| one.entry == other.entry).map(|it| &it[0]);
        let mut dreads: Vec<_> =
            entries.filter_map(|it| Some((it.side, combatants[it.entry].dread?))).collect();
        // Who panics first is attacked for it, so a coin says which side begins.
        if dreads.iter().any(|it| it.0 != dreads[0].0) {
            let first = self.tray.pick(2);
            dreads.sort_by_key(|it| it.0 != first);
        }
        for (side, dread) in dreads {
            (0..members.len())
                .filter(|&it| members[it].side != side)
                .for_each(|who| self.frighten(who, dread));
        }
    }

    pub(super) fn frighten(&mut self, who: usize, Dread { is_terror, penalty }: Dread) {
        if !self.bodies[who].fights() {
            return;
        }
        let rolled = self.roll(who, Trait::Guts, -penalty);
        tell!(self, who, "rolls {rolled} on Guts");
        let fails = rolled.successes(TARGET) == 0;
        if is_terror {
            return match (fails, self.bodies[who].is.is_wild) {
                (true, true) => self.roll_on_the_fear_table(who, penalty),
                (true, false) => self.panic(who),
                (false, _) => {}
            };
        }
        if fails {
            self.shake(who);
            let is_sickened = self.roll(who, Trait::Vigor, 0).successes(TARGET) == 0;
            self.bodies[who].is_sickened |= is_sickened;
            tell!(
                self,
                who,
                "{}",
                if is_sickened { "is sickened, for -1 on all rolls" } else { "is not sickened" }
            );
        }
        if rolled.natural == 1 {
            self.roll_on_the_fear_table(who, penalty);
        }
    }

    fn roll_on_the_fear_table(&mut self, who: usize, penalty: i32) {
        let total = FEAR.plus(penalty).total(self.tray);
        let outcome = FEAR.row_of(total, self.tray).outcome;
        tell!(self, who, "rolls {total} on the fear table: {outcome}");
        match outcome {
            "adrenaline_surge" => self.bodies[who].has_adrenaline = true,
            "shaken" | "mark_of_fear" => self.shake(who),
            "panicked" => self.panic(who),
            "heart_attack" => self.heart_attack(who),
            _ => {}
        }
    }

    fn panic(&mut self, who: usize) {
        if !self.bodies[who].is.is_wild {
            return self.take_out(who, State::Fled, "flees");
        }
        self.bolt(who);
        if self.bodies[who].fights() {
            self.shake(who);
        }
    }

    fn heart_attack(&mut self, who: usize) {
        self.bodies[who].past.was_incapacitated = true;
        if self.roll(who, Trait::Vigor, -2).successes(TARGET) > 0 {
            self.bodies[who].shaken_until = self.tray.round + self.tray.roll(4) as u32;
            self.shake(who);
        } else {
            let rounds = Dice::of(2, 6).roll(self.tray);
            self.take_out(who, State::Dying(rounds), format_args!("has {rounds} rounds to live"));
        }
    }
}
