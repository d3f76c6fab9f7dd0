//! A fight: initiative and turns by the short rules, and hits and hit points by our conventions.

use std::cmp::Reverse;

use yomi_source::internal::{Node, Result};

use super::DEFENDING;
use super::check::Throw;
use crate::battle::{Figure, MAX_ROUNDS, System};
use crate::expression::Dice;
use crate::number::MAX_NUMBER;
use crate::sheet::{Roster, Sheet, parsed, whole};
use crate::tray::{Tray, tell};

const MAX_HP: i32 = 100_000;

#[rustfmt::skip]
const KEYS: [&str; 12] = [
    "hp", "defence", "speed", "attack_bonus", "damage", "armour", "stunt_damage", "range", "move",
    "potions", "potion_heal", "defend_below",
];

const FIGURES: [Figure; 6] = [
    Figure::Chance("wounded"),
    Figure::Chance("knocked_out"),
    Figure::Chance("stunted"),
    Figure::Mean("mean_stunts"),
    Figure::Mean("mean_knockouts"),
    Figure::Mean("mean_hp_left"),
];

pub(super) struct Fight {
    roster: Roster,
    /// It is indexed by entry of the file.
    combatants: Vec<Combatant>,
    distance: i32,
}

struct Combatant {
    hp: i32,
    defence: i32,
    speed: i32,
    attack_bonus: i32,
    damage: Dice,
    armour: i32,
    stunt_damage: i32,
    range: i32,
    stride: i32,
    potions: i32,
    potion_heal: Dice,
    defend_below: i32,
}

pub(super) struct Body<'f> {
    is: &'f Combatant,
    pub(super) hp: i32,
    pub(super) place: i32,
    potions: i32,
    is_defending: bool,
    was_wounded: bool,
    stunts: u64,
    knockouts: u64,
}

/// One fight in progress.
pub(super) struct Bout<'f> {
    roster: &'f Roster,
    pub(super) bodies: Vec<Body<'f>>,
    pub(super) tray: &'f mut Tray,
}

impl Fight {
    pub(super) fn read(top: &Node) -> Result<Fight> {
        let top = Sheet::new(top, &[&Roster::KEYS[..], &["distance"]].concat(), &[])?;
        let (roster, sheets) = Roster::read(&top, &KEYS, &[])?;
        let combatants = sheets.iter().map(Combatant::read).collect::<Result<_>>()?;
        Ok(Fight { roster, combatants, distance: top.whole("distance", 0..=MAX_NUMBER, 0)? })
    }

    pub(super) fn start<'f>(&'f self, tray: &'f mut Tray) -> Bout<'f> {
        let bodies = self.roster.members.iter().map(|member| {
            let is = &self.combatants[member.entry];
            let (hp, potions, place) = (is.hp, is.potions, member.side as i32 * self.distance);
            let (is_defending, was_wounded, stunts, knockouts) = Default::default();
            Body { is, hp, place, potions, is_defending, was_wounded, stunts, knockouts }
        });
        Bout { roster: &self.roster, bodies: bodies.collect(), tray }
    }
}

impl Combatant {
    fn read(sheet: &Sheet) -> Result<Combatant> {
        let any = |key| whole(sheet.required(key, "2")?, -MAX_NUMBER..=MAX_NUMBER);
        let optional = |key, usual| sheet.whole(key, 0..=MAX_NUMBER, usual);
        let dice = |key| parsed(sheet.required(key, "\"d6+2\"")?, str::parse);
        let potions = optional("potions", 0)?;
        let heals = potions > 0 || sheet.get("potion_heal").is_some();
        Ok(Combatant {
            hp: whole(sheet.required("hp", "20")?, 1..=MAX_HP)?,
            defence: any("defence")?,
            speed: any("speed")?,
            attack_bonus: any("attack_bonus")?,
            damage: dice("damage")?,
            armour: optional("armour", 0)?,
            stunt_damage: optional("stunt_damage", 0)?,
            range: optional("range", 1)?,
            stride: optional("move", 6)?,
            potions,
            potion_heal: if heals { dice("potion_heal")? } else { Dice::default() },
            defend_below: sheet.whole("defend_below", 0..=MAX_HP, 0)?,
        })
    }
}

impl System for Fight {
    fn roster(&self) -> &Roster {
        &self.roster
    }

    fn figures(&self) -> &'static [Figure] {
        &FIGURES
    }

    fn play(&self, tray: &mut Tray, counts: &mut [u64]) -> [bool; 2] {
        let mut bout = self.start(tray);
        let order = bout.initiative();
        while bout.standing() == [true; 2] && bout.tray.round < MAX_ROUNDS {
            bout.tray.round += 1;
            order.iter().for_each(|&who| bout.turn(who));
        }
        for (it, counts) in bout.bodies.iter().zip(counts.chunks_mut(FIGURES.len())) {
            let chances = [it.was_wounded, it.hp <= 0, it.stunts > 0].map(u64::from);
            let own = chances.into_iter().chain([it.stunts, it.knockouts, it.hp.max(0) as u64]);
            counts.iter_mut().zip(own).for_each(|(count, more)| *count += more);
        }
        bout.standing()
    }
}

impl Bout<'_> {
    fn standing(&self) -> [bool; 2] {
        self.roster.standing(|who| self.bodies[who].hp > 0)
    }

    /// The order of every round.
    pub(super) fn initiative(&mut self) -> Vec<usize> {
        let rolled = (0..self.bodies.len()).map(|who| {
            let speed = self.bodies[who].is.speed;
            let total = self.tray.roll(6) + speed;
            tell!(self, who, "has initiative {total}");
            ((total, speed), who)
        });
        let mut rolled: Vec<_> = rolled.collect();
        self.rank(&mut rolled);
        rolled.into_iter().map(|(_, who)| who).collect()
    }

    /// Puts the highest first, with a roll-off among each lot that is level.
    fn rank(&mut self, rolled: &mut [((i32, i32), usize)]) {
        rolled.sort_by_key(|it| Reverse(it.0));
        for level in rolled.chunk_by_mut(|one, other| one.0 == other.0).filter(|it| it.len() > 1) {
            for (score, who) in &mut *level {
                *score = (self.tray.roll(6), 0);
                tell!(self, *who, "rolls off");
            }
            self.rank(level);
        }
    }

    pub(super) fn turn(&mut self, who: usize) {
        let (is, place) = (self.bodies[who].is, self.bodies[who].place);
        let enemies = self.roster.enemies(who).filter(|&it| self.bodies[it].hp > 0);
        let target = enemies.min_by_key(|&it| self.bodies[it].place.abs_diff(place));
        let Some(target) = target.filter(|_| self.bodies[who].hp > 0) else { return };
        let gap = self.bodies[target].place - place;
        let (body, mut shortfall) = (&mut self.bodies[who], gap.abs() - is.range);
        body.is_defending = false;
        if body.potions > 0 && 2 * body.hp <= is.hp {
            body.potions -= 1;
            body.hp = is.hp.min(body.hp + is.potion_heal.roll(self.tray).max(0));
            tell!(self, who, "drinks a potion, and has {} hp", body.hp);
        } else if shortfall > 0 && is.stride > 0 {
            let stride = shortfall.min(is.stride);
            (body.place, shortfall) = (body.place + gap.signum() * stride, shortfall - stride);
            tell!(self, who, "moves {stride} towards {}", self.roster.members[target].name);
        }
        if body.hp < is.defend_below || shortfall > 0 {
            body.is_defending = true;
            tell!(self, who, "defends");
        } else {
            self.attack(who, target);
        }
    }

    fn attack(&mut self, who: usize, target: usize) {
        let (is, name) = (self.bodies[who].is, &self.roster.members[target].name);
        let throw = Throw::new(is.attack_bonus, self.tray);
        self.bodies[who].stunts += u64::from(throw.stunt_points() > 0);
        let (victim, total) = (&mut self.bodies[target], throw.total());
        let defence = victim.is.defence + DEFENDING * i32::from(victim.is_defending);
        if !throw.passes(defence) {
            return tell!(
                self,
                who,
                "misses {name} ({total} against {defence}){}",
                throw.stunt_in_words()
            );
        }
        tell!(self, who, "hits {name} ({total} against {defence}){}", throw.stunt_in_words());
        let rolled = is.damage.roll(self.tray) + throw.stunt_points() * is.stunt_damage;
        let damage = (rolled - victim.is.armour).max(0);
        (victim.hp, victim.was_wounded) = (victim.hp - damage, victim.was_wounded || damage > 0);
        match victim.hp {
            ..=0 => tell!(self, target, "takes {damage} and is out"),
            hp => tell!(self, target, "takes {damage}, and has {hp} hp"),
        }
        self.bodies[who].knockouts += u64::from(self.bodies[target].hp <= 0);
    }
}
