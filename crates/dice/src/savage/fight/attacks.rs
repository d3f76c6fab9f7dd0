//! Attacks with weapons: what helps and hinders them, and whom they hit.

use super::Brawl;
use super::combatant::{FISTS, MAX_RATE_OF_FIRE, Trait, Weapon};
use super::harm::Spot;
use super::manoeuvres::Manoeuvre;
use super::spells::Boon;
use super::turn::Act;
use crate::savage::TARGET;
use crate::savage::blow::{Edge, Hit, RAISE_DIE, ace_each};
use crate::savage::named::{self, DEGREES, HELD, JOKER, Shift};
use crate::savage::roll::Rolled;
use crate::tray::tell;

/// Past this, lying prone is cover.
const POINT_BLANK: i32 = 3;

/// What an attack is made with.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arm<'f> {
    /// Its place among the combatant's weapons; `None` for bare hands or a power.
    pub(super) slot: Option<usize>,
    pub(super) weapon: &'f Weapon,
}

impl Arm<'_> {
    pub(super) fn fists() -> Arm<'static> {
        Arm { slot: None, weapon: &FISTS }
    }
}

impl<'f> From<(usize, &'f Weapon)> for Arm<'f> {
    fn from((slot, weapon): (usize, &'f Weapon)) -> Arm<'f> {
        Arm { slot: Some(slot), weapon }
    }
}

/// An attack, with all that has been declared for it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Blow<'f> {
    pub(super) act: Act,
    pub(super) arm: Arm<'f>,
    /// What counts only against the one that it is meant for.
    pub(super) aimed: Shift,
    pub(super) spot: Option<Spot>,
    pub(super) is_nonlethal: bool,
}

impl<'f> Blow<'f> {
    pub(super) fn new(act: Act, arm: Arm<'f>) -> Blow<'f> {
        Blow { act, arm, aimed: Shift::default(), spot: None, is_nonlethal: false }
    }

    pub(super) fn plus(self, shift: Shift) -> Blow<'f> {
        Blow { act: self.act.plus(shift), ..self }
    }
}

impl<'f> Brawl<'f> {
    /// The weapons that can reach `target` from here, in order.
    pub(super) fn usable(&self, who: usize, target: usize) -> impl Iterator<Item = Arm<'f>> {
        let (gap, is_engaged) = (self.gap(who, target), self.is_adjacent(who, target));
        let reaches = move |it: &Weapon| match is_engaged {
            true => it.is_melee() || it.is_pistol_sized,
            false => it.band(gap).is_some(),
        };
        self.bodies[who].arms().filter(move |it| reaches(it.1)).map(Arm::from)
    }

    pub(super) fn shots(&self, who: usize, arm: Arm) -> i32 {
        arm.slot.map_or(0, |slot| self.bodies[who].weapons[slot].shots)
    }

    pub(super) fn fire(&mut self, who: usize, arm: Arm, shots: i32) {
        if let Some(slot) = arm.slot.filter(|_| !arm.weapon.is_melee()) {
            self.bodies[who].weapons[slot].shots -= shots;
        }
    }

    /// An attack with whichever standing manoeuvres suit it.
    pub(super) fn attack(&mut self, act: Act, arm: Arm<'f>) {
        let (who, weapon, mut blow) = (act.who, arm.weapon, Blow::new(act, arm));
        if weapon.radius.is_some() {
            self.fire(who, arm, 1);
            return self.blast(blow);
        }
        let (style, shots) = (&self.bodies[who].is.manoeuvres, self.shots(who, arm));
        if let Some((shift, spot)) = style.iter().find_map(Manoeuvre::called_shot) {
            (blow.aimed, blow.spot) = (shift, spot);
        }
        if style.has(Manoeuvre::Nonlethal) && (weapon.is_melee() || weapon.edge == Edge::Blunt) {
            blow = Blow { is_nonlethal: true, ..blow }
                .plus(named::FLAT_OF_BLADE * (weapon.edge != Edge::Blunt));
        }
        if style.has(Manoeuvre::WildAttack) && weapon.is_melee() {
            blow = blow.plus(named::WILD_ATTACK);
            self.bodies[who].guard.is_wide_open = true;
        }
        let (rate, most) =
            (weapon.rate_of_fire, (shots / weapon.rate_of_fire).min(weapon.rate_of_fire));
        // Each is the dice, the shots that each takes, and what it adds.
        let way = |manoeuvre| match manoeuvre {
            _ if weapon.skill != Trait::Shooting => None,
            Manoeuvre::Autofire if most > 1 => Some((most, rate, named::AUTOFIRE)),
            Manoeuvre::ThreeRoundBurst if shots >= 3 => Some((1, 3, named::BURST)),
            Manoeuvre::DoubleTap if shots >= 2 => Some((1, 2, named::DOUBLE_TAP)),
            _ => None,
        };
        let (dice, each, shift) = style.iter().find_map(way).unwrap_or((1, 1, Shift::default()));
        self.fire(who, arm, dice * each);
        self.volley(blow.plus(shift), dice as usize);
    }

    /// The attack on one who leaves melee, which is no action and takes no manoeuvre.
    pub(super) fn free_attack(&mut self, who: usize, target: usize, arm: Arm<'f>) {
        self.volley(Blow::new(Act { who, target, shift: HELD * self.is_held(who) }, arm), 1);
    }

    /// Rolls so many dice at one target, each as an attack of its own.
    pub(super) fn volley(&mut self, blow: Blow<'f>, dice: usize) {
        let (Act { who, target, .. }, weapon) = (blow.act, blow.arm.weapon);
        let (mut first, mut rolls) =
            (self.first_only(who, weapon), [Rolled::NONE; MAX_RATE_OF_FIRE]);
        let modifier = blow.act.shift.roll + blow.aimed.roll + self.circumstances(blow);
        self.trait_roll(who, weapon.skill).plus(modifier).roll_each(&mut rolls[..dice], self.tray);
        for rolled in &rolls[..dice] {
            let blow = Blow { aimed: blow.aimed + first, ..blow };
            let rolled = rolled.plus(std::mem::take(&mut first).roll);
            if let Some(victim) = self.bystander(blow, rolled) {
                tell!(self, who, "hits {} by mistake", self.roster.members[victim].name);
                let stray = Blow {
                    act: Act { target: victim, ..blow.act },
                    spot: None,
                    aimed: Shift::default(),
                    ..blow
                };
                self.wound_with(stray, Hit::Plain, 0);
            } else if self.bodies[target].fights() {
                let hit = self.judge(blow, rolled);
                let shelter = self.bodies[target].is.obstacle.filter(|_| hit == Hit::Through);
                self.wound_with(blow, hit, shelter.unwrap_or(0));
            }
        }
    }

    /// One roll to hit, for a manoeuvre that does something else with it.
    pub(super) fn try_to_hit(&mut self, blow: &mut Blow<'f>) -> Hit {
        let rolled = self.roll_to_hit(blow);
        self.fire(blow.act.who, blow.arm, 1);
        self.judge(*blow, rolled)
    }

    pub(super) fn roll_to_hit(&mut self, blow: &mut Blow<'f>) -> Rolled {
        blow.aimed += self.first_only(blow.act.who, blow.arm.weapon);
        let modifier = blow.act.shift.roll + blow.aimed.roll + self.circumstances(*blow);
        self.roll(blow.act.who, blow.arm.weapon.skill, modifier)
    }

    /// Parry in melee, whatever the weapon. A power is no weapon.
    fn target_number(&self, Blow { act, arm, .. }: Blow) -> i32 {
        let is_close = arm.weapon.skill != Trait::Arcane && self.is_adjacent(act.who, act.target);
        if is_close { self.parry(act.target) } else { TARGET }
    }

    fn judge(&mut self, blow: Blow, rolled: Rolled) -> Hit {
        let (Act { who, target, .. }, weapon, name) =
            (blow.act, blow.arm.weapon, self.name(blow.act.target));
        let number = self.target_number(blow);
        let is_obstacle = !weapon.is_melee() && self.bodies[target].is.obstacle.is_some();
        let hit = Hit::of(rolled, number, if is_obstacle { self.cover(who, target) } else { 0 });
        tell!(
            self,
            who,
            "attacks {name} with {}: {rolled} against {number}, {}",
            weapon.name,
            hit.in_words()
        );
        hit
    }

    /// An attack with a template.
    pub(super) fn blast(&mut self, mut blow: Blow<'f>) {
        let (Act { who, target, .. }, weapon, name) =
            (blow.act, blow.arm.weapon, self.name(blow.act.target));
        let rolled = self.roll_to_hit(&mut blow);
        let mut hit = Hit::of(rolled, self.target_number(blow), 0);
        tell!(self, who, "aims {} at {name}: {rolled}, {}", weapon.name, hit.in_words());
        if hit == Hit::Miss {
            let die = if weapon.skill == Trait::Throwing { 6 } else { 10 };
            let off =
                self.tray.roll(die) * (1 + weapon.band(self.gap(who, target)).unwrap_or(0) as i32);
            hit = if Some(off) <= weapon.radius { Hit::Plain } else { Hit::Miss };
            self.tray.tell(|| format!("It lands {off}\" off."));
        }
        for target in self.covered(who, target) {
            self.wound_with(
                Blow { act: Act { target, ..blow.act }, ..blow },
                hit,
                self.cover(who, target),
            );
        }
    }

    /// Spends the bonuses that count for a single roll.
    pub(super) fn first_only(&mut self, who: usize, weapon: &Weapon) -> Shift {
        let (body, round) = (&mut self.bodies[who], self.tray.round);
        let can_aim = matches!(weapon.skill, Trait::Shooting | Trait::Throwing);
        let has_aimed = body.aimed.take_if(|&mut it| can_aim && it + 1 == round).is_some();
        named::THE_DROP * std::mem::take(&mut body.has_drop) + named::AIM * has_aimed
    }

    /// What the two combatants and their surroundings add to a roll to hit.
    fn circumstances(&self, Blow { act: Act { who, target, .. }, arm, .. }: Blow) -> i32 {
        let (own, theirs, weapon) = (&self.bodies[who], &self.bodies[target], arm.weapon);
        let shift = match weapon.band(self.gap(who, target)) {
            None => {
                let attackers = self
                    .beside(target)
                    .filter(|&it| self.are_allies(it, who) && self.bodies[it].fights());
                named::ganging_up(attackers.count() as i32)
                    + named::PRONE * own.is_prone
                    + named::UNARMED_DEFENDER * (arm.slot.is_some() && theirs.blade().is_none())
            }
            Some(band) => {
                named::RANGES[band]
                    + named::CROUCHING * theirs.is.is_crouching
                    + named::UNSTABLE * (own.is.is_unstable && weapon.skill == Trait::Shooting)
                    + named::roll(-self.cover(who, target)) * weapon.radius.is_none()
            }
        };
        let unseen = [0, 4, 6][self.boon(target, Boon::Invisibility) as usize];
        shift.roll - self.fight.darkness - 2 * self.boon(target, Boon::Deflection) - unseen
    }

    /// The best that `target` has against a ranged attack, as a positive number.
    pub(super) fn cover(&self, who: usize, target: usize) -> i32 {
        let body = &self.bodies[target];
        let lies_low = body.is_prone && self.gap(who, target) > POINT_BLANK;
        body.is.cover.max(if lies_low { DEGREES[1] } else { 0 })
    }

    /// Who is hit in the target's place, if anyone is.
    fn bystander(&mut self, Blow { act, arm, .. }: Blow, rolled: Rolled) -> Option<usize> {
        if arm.weapon.skill != Trait::Shooting
            || rolled.natural > 1 + i32::from(arm.weapon.is_shotgun)
        {
            return None;
        }
        let near: Vec<_> = self
            .beside(act.target)
            .filter(|&it| it != act.who && self.bodies[it].fights())
            .collect();
        (!near.is_empty()).then(|| near[self.tray.pick(near.len())])
    }

    /// The dice of a blow, and what is added to them.
    pub(super) fn damage_of(
        &self,
        Blow { act, arm, aimed, .. }: Blow<'f>,
    ) -> (impl Iterator<Item = i32> + use<'f>, i32) {
        let (weapon, strength) = (arm.weapon, self.attribute(act.who, Trait::Strength));
        let cap = if weapon.is_melee() { strength.sides } else { i32::MAX };
        let own = weapon.damage.dice.iter().map(move |&sides| sides.min(cap));
        let shift = act.shift
            + aimed
            + JOKER * self.bodies[act.who].has_joker
            + named::BURNING * weapon.is_burning;
        let smite = arm.slot.map_or(0, |_| 2 * self.boon(act.who, Boon::Smite));
        let might = if weapon.adds_strength { strength.excess } else { 0 };
        (
            weapon.adds_strength.then_some(strength.sides).into_iter().chain(own),
            weapon.damage.bonus + might + shift.damage + smite,
        )
    }

    pub(super) fn roll_damage(&mut self, blow: Blow<'f>, hit: Hit) -> i32 {
        let (dice, bonus) = self.damage_of(blow);
        ace_each(dice.chain((hit == Hit::Raise).then_some(RAISE_DIE)), self.tray) + bonus
    }

    /// Rolls the damage of a hit, against a target with `shelter` as more armour.
    pub(super) fn wound_with(&mut self, blow: Blow<'f>, hit: Hit, shelter: i32) {
        if hit != Hit::Miss {
            let (damage, target) = (self.roll_damage(blow, hit), blow.act.target);
            let toughness = self.toughness(target, blow.arm.weapon.piercing, shelter);
            tell!(self, target, "takes {damage} damage against Toughness {toughness}");
            self.harm(target, damage - toughness, blow.spot, blow.is_nonlethal);
        }
    }
}
