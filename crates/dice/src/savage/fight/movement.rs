//! Moving along the line.

use super::Brawl;
use super::attacks::Arm;
use super::manoeuvres::Manoeuvre;
use super::spells::Boon;
use crate::tray::tell;

const RUNNING_DIE: i32 = 6;
const RISING: i32 = 2;
const CRAWLING: i32 = 2;

/// What a combatant has for moving this turn, before posture and ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stride {
    pace: i32,
    /// Whether its Pace is halved by being Shaken.
    pub(super) is_halved: bool,
    running: i32,
    /// What it has spent on getting up.
    spent: i32,
}

impl Brawl<'_> {
    pub(super) fn stride(&self, who: usize) -> Stride {
        let body = &self.bodies[who];
        let lost = body.wounds + body.injuries.iter().map(|it| it.pace).sum::<i32>();
        let pace = (body.is.pace - lost).max(1) * (1 + self.boon(who, Boon::Speed).min(1));
        Stride { pace, is_halved: false, running: 0, spent: 0 }
    }

    /// How far that goes. Every half is rounded down.
    pub(super) fn inches(
        &self,
        who: usize,
        Stride { pace, is_halved, running, spent }: Stride,
    ) -> i32 {
        let body = &self.bodies[who];
        let upright = running + if is_halved { (pace / 2).max(1) } else { pace };
        let allowed = match (body.is_prone, body.is.is_crouching) {
            (true, _) => upright.min(CRAWLING),
            (false, true) => upright / 2,
            (false, false) => upright,
        };
        (allowed - spent).max(0) / (1 + i32::from(self.fight.is_difficult_ground))
    }

    /// Gets up if need be, and says whether it did.
    pub(super) fn rise(&mut self, who: usize, stride: &mut Stride) -> bool {
        let body = &self.bodies[who];
        let rises =
            body.is_prone && !body.is.manoeuvres.has(Manoeuvre::Crawl) && !self.is_grappling(who);
        if rises {
            (self.bodies[who].is_prone, stride.spent) = (false, RISING);
            tell!(self, who, "gets up");
        }
        rises
    }

    pub(super) fn approach(&mut self, who: usize, enemy: usize, inches: i32) {
        let (way, name) = (self.bodies[enemy].place - self.bodies[who].place, self.name(enemy));
        let inches = inches.min(way.abs() - 1);
        self.bodies[who].place += way.signum() * inches;
        tell!(self, who, "moves {inches}\" towards {name}, and is {}\" away", way.abs() - inches);
    }

    /// Goes on from a move of `stride`, by what the running die adds.
    pub(super) fn run(&mut self, who: usize, enemy: usize, stride: Stride) {
        let running = Stride { running: self.tray.roll(RUNNING_DIE), ..stride };
        tell!(self, who, "runs");
        self.approach(who, enemy, self.inches(who, running) - self.inches(who, stride));
    }

    /// Runs away in a panic.
    pub(super) fn bolt(&mut self, who: usize) {
        if !self.is_grappling(who) {
            let mut stride = Stride { running: self.tray.roll(RUNNING_DIE), ..self.stride(who) };
            self.rise(who, &mut stride);
            self.leave(who, stride);
        }
    }

    /// Moves away from the nearest enemy. Each adjacent one that is not Shaken first attacks.
    pub(super) fn leave(&mut self, who: usize, mut stride: Stride) {
        let (can_move, was_shaken) = (self.inches(who, stride) > 0, self.bodies[who].is_shaken);
        let Some(nearest) = self.nearest_enemy(who).filter(|_| can_move) else { return };
        let way = match (self.bodies[who].place - self.bodies[nearest].place).signum() {
            0 => [-1, 1][self.roster.members[who].side],
            way => way,
        };
        tell!(self, who, "backs away from {}", self.roster.members[nearest].name);
        for enemy in self.roster.enemies(who) {
            let it = &self.bodies[enemy];
            if it.fights()
                && !it.is_shaken
                && self.is_adjacent(who, enemy)
                && self.bodies[who].fights()
            {
                let arm = it.blade().map_or(Arm::fists(), Arm::from);
                self.free_attack(enemy, who, arm);
            }
        }
        if self.bodies[who].fights() {
            // Those attacks may have slowed it.
            stride.pace = self.stride(who).pace;
            stride.is_halved |= self.bodies[who].is_shaken && !was_shaken;
            let inches = self.inches(who, stride);
            self.bodies[who].place += way * inches;
            tell!(self, who, "moves {inches}\"");
        }
    }
}
