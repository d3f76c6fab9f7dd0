//! The powers that have a place in a fight: reading them, casting them and keeping them up.

use yomi_source::SourceError as Error;
use yomi_source::internal::{Node, Result, Value, quoted, same_word};

use super::Brawl;
use super::attacks::{Arm, Blow};
use super::combatant::{Dread, FISTS, Trait, Weapon};
use super::turn::Act;
use crate::expression::Dice;
use crate::savage::TARGET;
use crate::savage::blow::{Hit, find};
use crate::savage::named::{self, RANGES};
use crate::savage::powers::Power;
use crate::sheet::{Roster, Sheet, parsed};
use crate::tray::tell;

/// The rounds that a power lasts before it has to be paid for again.
const DURATION: u32 = 3;
const CONE: i32 = 9;
const NEAR: [i32; 3] = [12, 24, 48];
const FAR: [i32; 3] = [24, 48, 96];

/// What a lasting power does to its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Boon {
    Armour,
    Boost(Trait),
    Lower(Trait),
    Deflection,
    Invisibility,
    Quickness,
    Smite,
    Speed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Lasting(Boon),
    Blast,
    /// It casts so many bolts.
    Bolt(i32),
    Burst,
    Fear,
    Healing,
    Stun,
}

/// The name, the effect, the least cost, and the keys that it takes beside its name.
const CASTABLE: [(&str, Effect, i32, &[&str]); 14] = [
    ("Armour", Effect::Lasting(Boon::Armour), 2, &["on"]),
    ("Blast", Effect::Blast, 2, &["strong", "large"]),
    ("Bolt", Effect::Bolt(1), 1, &["strong", "bolts"]),
    ("Boost Trait", Effect::Lasting(Boon::Boost(Trait::Fighting)), 2, &["trait", "on"]),
    ("Lower Trait", Effect::Lasting(Boon::Lower(Trait::Fighting)), 2, &["trait"]),
    ("Burst", Effect::Burst, 2, &[]),
    ("Deflection", Effect::Lasting(Boon::Deflection), 2, &["on"]),
    ("Fear", Effect::Fear, 2, &[]),
    ("Healing", Effect::Healing, 3, &[]),
    ("Invisibility", Effect::Lasting(Boon::Invisibility), 5, &[]),
    ("Quickness", Effect::Lasting(Boon::Quickness), 4, &["on"]),
    ("Smite", Effect::Lasting(Boon::Smite), 2, &["on"]),
    ("Speed", Effect::Lasting(Boon::Speed), 1, &["on"]),
    ("Stun", Effect::Stun, 2, &[]),
];

/// Whether the power with this name on the list is one of them.
pub(in crate::savage) fn can_cast(name: &str) -> bool {
    CASTABLE.iter().any(|it| Power::find(it.0).is_ok_and(|power| power.name == name))
}

/// A power as one combatant casts it.
#[derive(Debug)]
pub(super) struct Spell {
    effect: Effect,
    cost: i32,
    /// The ally whom it is cast on, in place of the caster.
    ally: Option<usize>,
    /// Its name, and its range and damage if it has any.
    weapon: Weapon,
}

/// A lasting power that is in effect.
#[derive(Clone, Copy, Debug)]
pub(super) struct Charm {
    pub(super) boon: Boon,
    caster: usize,
    subject: usize,
    /// 1 for a success, and 2 for a raise.
    strength: i32,
    /// The first round that has to be paid for.
    due: u32,
}

impl Spell {
    /// From a name, or a table with one. The caster is that `entry` of the roster.
    pub(super) fn read(node: &Node, entry: usize, roster: &Roster) -> Result<Spell> {
        let node = &match node.value {
            Value::Table(_) => node.clone(),
            _ => Node { key: "name".into(), ..node.clone() }.inside(&node.key),
        };
        let all = Sheet::new(node, &["name", "on", "trait", "strong", "large", "bolts"], &[])?;
        let (name, effect, cost, keys) = parsed(all.required("name", "\"bolt\"")?, castable)?;
        let sheet = Sheet::new(node, &[&["name"], keys].concat(), &[])?;
        let (is_strong, is_large) = (sheet.flag("strong")?, sheet.flag("large")?);
        let chosen = || sheet.required("trait", "\"fighting\"")?.choice(&Trait::ALL, Trait::key);
        let (bolts, damage) =
            (sheet.whole("bolts", 1..=3, 1)?, Dice::of(2 + usize::from(is_strong), 6));
        let plain = Weapon {
            name: name.into(),
            skill: Trait::Arcane,
            adds_strength: false,
            ..FISTS.clone()
        };
        let (effect, cost, weapon) = match effect {
            Effect::Lasting(Boon::Boost(_)) => {
                (Effect::Lasting(Boon::Boost(chosen()?)), cost, plain)
            }
            Effect::Lasting(Boon::Lower(_)) => {
                (Effect::Lasting(Boon::Lower(chosen()?)), cost, plain)
            }
            Effect::Bolt(_) => (
                Effect::Bolt(bolts),
                cost * bolts * (1 + i32::from(is_strong)),
                Weapon { damage, ranges: Some(NEAR), ..plain },
            ),
            Effect::Blast => {
                let weapon = Weapon {
                    damage,
                    ranges: Some(FAR),
                    radius: Some(2 + i32::from(is_large)),
                    ..plain
                };
                (effect, cost * (1 + i32::from(is_strong) + i32::from(is_large)), weapon)
            }
            Effect::Burst => {
                (effect, cost, Weapon { damage: Dice::of(2, 10), ranges: Some([CONE; 3]), ..plain })
            }
            Effect::Stun => (effect, cost, Weapon { ranges: Some(NEAR), ..plain }),
            _ => (effect, cost, plain),
        };
        Ok(Spell {
            effect,
            cost,
            weapon,
            ally: sheet.read("on", |node| ally(node, entry, roster))?,
        })
    }
}

fn castable(name: &str) -> Result<(&'static str, Effect, i32, &'static [&'static str])> {
    let plain = name.to_lowercase().replace("armor", "armour");
    find(&plain, "power", &CASTABLE, |it| it.0).map_err(|error| match Power::find(name) {
        Ok(power) if !power.is_for_fights() => {
            Error::new(format!("{} has no rules for a fight", quoted(power.name)), "leave it out")
        }
        _ => error,
    })
}

fn ally(node: &Node, entry: usize, roster: &Roster) -> Result<usize> {
    let side = roster.members.iter().find(|it| it.entry == entry).map_or(0, |it| it.side);
    let marked = |name: &str| format!("{name} {}", roster.sides[side]);
    let is_named = |own: &str| {
        node.word().is_some_and(|name| same_word(own, name) || same_word(own, &marked(name)))
    };
    let found = roster.members.iter().position(|it| it.side == side && is_named(&it.name));
    found.ok_or_else(|| node.unfit("name one combatant of the same side, such as \"Guard 2\""))
}

impl<'f> Brawl<'f> {
    /// How strongly `who` is under a lasting power: 0, 1 for a success, or 2 for a raise.
    pub(super) fn boon(&self, who: usize, boon: Boon) -> i32 {
        self.charms
            .iter()
            .find(|it| it.subject == who && it.boon == boon)
            .map_or(0, |it| it.strength)
    }

    /// Ends each power that has run out, unless its caster pays for another round.
    pub(super) fn keep_up_charms(&mut self) {
        self.charms.retain(|charm| {
            let cost = if charm.boon == Boon::Quickness { 2 } else { 1 };
            let (is_wanted, caster) =
                (self.bodies[charm.subject].fights(), &mut self.bodies[charm.caster]);
            if self.tray.round < charm.due {
                return true;
            }
            let pays = is_wanted && caster.fights() && caster.power_points >= cost;
            caster.power_points -= if pays { cost } else { 0 };
            tell!(
                self,
                charm.caster,
                "{} {:?}",
                if pays { "keeps up" } else { "loses" },
                charm.boon
            );
            pays
        });
    }

    /// Whom the spell would be cast at, if it is legal and not already in effect.
    pub(super) fn subject(&self, who: usize, spell: &Spell, enemy: usize) -> Option<usize> {
        let smarts = self.attribute(who, Trait::Smarts).rating();
        let within = |it: usize, range| {
            (self.bodies[it].fights() && self.gap(who, it) <= range).then_some(it)
        };
        let in_range = || spell.weapon.band(self.gap(who, enemy)).map(|_| enemy);
        let ally = spell.ally.unwrap_or(who);
        match spell.effect {
            _ if self.bodies[who].power_points < spell.cost => None,
            Effect::Lasting(boon) => match boon {
                Boon::Lower(_) => within(enemy, smarts),
                Boon::Boost(_) => within(ally, smarts),
                Boon::Smite if self.bodies[ally].arms().next().is_none() => None,
                _ => within(ally, 1),
            }
            .filter(|&it| self.boon(it, boon) == 0),
            Effect::Blast | Effect::Bolt(_) | Effect::Burst => in_range(),
            Effect::Stun => in_range().filter(|&it| !self.bodies[it].is_shaken),
            Effect::Fear => within(enemy, 2 * smarts),
            Effect::Healing => {
                let need = |it: usize| {
                    (
                        self.treatment(it).is_some(),
                        self.bodies[it].wounds * i32::from(self.bodies[it].fights()),
                    )
                };
                let near = self.beside(who).filter(|&it| self.are_allies(it, who)).chain([who]);
                near.filter(|&it| need(it) > (false, 0))
                    .min_by_key(|&it| std::cmp::Reverse(need(it)))
            }
        }
    }

    pub(super) fn cast(&mut self, act: Act, spell: &'f Spell) {
        let (Act { who, target, .. }, weapon) = (act, &spell.weapon);
        self.bodies[who].power_points -= spell.cost;
        let kept_up = self.charms.iter().filter(|it| it.caster == who).count() as i32;
        let blow = Blow::new(act.plus(named::roll(-kept_up)), Arm { slot: None, weapon });
        let modifier = match spell.effect {
            Effect::Bolt(bolts) => return self.volley(blow, bolts as usize),
            Effect::Blast => return self.blast(blow),
            Effect::Stun => RANGES[weapon.band(self.gap(who, target)).unwrap_or(0)].roll,
            Effect::Healing => self.treatment(target).unwrap_or(0) - self.bodies[target].wounds,
            _ => 0,
        };
        let rolled = self.roll(who, Trait::Arcane, blow.act.shift.roll + modifier);
        tell!(self, who, "casts {} on {}: {rolled}", weapon.name, self.roster.members[target].name);
        let mut strength = rolled.successes(TARGET).min(2);
        if let (Effect::Lasting(Boon::Lower(_)), 1..) = (spell.effect, strength) {
            let resistance = self.roll(target, Trait::Spirit, 0);
            tell!(self, target, "resists with {resistance} on Spirit");
            strength = rolled.successes_over(resistance).min(2);
        }
        match spell.effect {
            _ if strength == 0 => {}
            Effect::Lasting(boon) => {
                let due = self.tray.round + DURATION;
                self.charms.push(Charm { boon, caster: who, subject: target, strength, due });
            }
            Effect::Healing => {
                self.mend(target, strength);
                self.revive(target);
            }
            effect => {
                for target in self.covered(who, target) {
                    let blow = Blow { act: Act { target, ..blow.act }, ..blow };
                    self.engulf(blow, effect, rolled.total, 2 * (strength - 1));
                }
            }
        }
    }

    /// What a power with a template does to one who is under it. `penalty` is that for a raise.
    fn engulf(&mut self, blow: Blow<'f>, effect: Effect, casting: i32, penalty: i32) {
        let Act { who, target, .. } = blow.act;
        let (resistance, modifier, number) = match effect {
            Effect::Burst => (Trait::Agility, 0, casting),
            Effect::Stun => (Trait::Vigor, -penalty, TARGET),
            _ => return self.frighten(target, Dread { is_terror: true, penalty }),
        };
        let rolled = self.roll(target, resistance, modifier);
        tell!(self, target, "resists with {rolled} on {resistance:?}");
        match (rolled.successes(number), effect) {
            (1.., _) => {}
            (_, Effect::Burst) => self.wound_with(blow, Hit::Plain, self.cover(who, target)),
            _ => self.shake(target),
        }
    }
}
