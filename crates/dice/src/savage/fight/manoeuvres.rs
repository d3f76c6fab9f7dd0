//! Standing manoeuvres: when each can be made, and those that are actions of their own.

use yomi_source::internal::{Node, Result, same_word};

use super::Brawl;
use super::attacks::{Arm, Blow};
use super::body::{Gear, State};
use super::combatant::Trait;
use super::harm::Spot;
use super::turn::Act;
use crate::savage::TARGET;
use crate::savage::blow::{Hit, OBJECT_PARRY, Object, find};
use crate::savage::named::{self, Named, Shift};
use crate::sheet::parsed;
use crate::tray::tell;

/// Suppressive fire takes this many shots for each point of the rate of fire.
const SUPPRESSION: i32 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Manoeuvre {
    CalledShot(Spot),
    SmallTarget,
    TinyTarget,
    WildAttack,
    Nonlethal,
    Autofire,
    DoubleTap,
    ThreeRoundBurst,
    Withdraw,
    Crawl,
    Escape,
    TwoWeapons,
    TouchAttack,
    SuppressiveFire,
    Disarm,
    BreakWeapon,
    BreakShield,
    Grapple,
    FinishingMove,
    /// A trick is played with Agility or with Smarts.
    Trick(Trait),
    /// The actor's skill, and the attribute that opposes it.
    TestOfWill(Trait, Trait),
    Defend,
    FullDefence,
    Aim,
    FirstAid,
}

const NAMES: [(&str, Manoeuvre); 31] = {
    use Manoeuvre::*;
    [
        ("called_shot_head", CalledShot(Spot::Head)),
        ("called_shot_vitals", CalledShot(Spot::Vitals)),
        ("called_shot_limb", CalledShot(Spot::Limb)),
        ("called_shot_arm", CalledShot(Spot::Arm)),
        ("called_shot_leg", CalledShot(Spot::Leg)),
        ("small_target", SmallTarget),
        ("tiny_target", TinyTarget),
        ("wild_attack", WildAttack),
        ("nonlethal", Nonlethal),
        ("autofire", Autofire),
        ("double_tap", DoubleTap),
        ("three_round_burst", ThreeRoundBurst),
        ("withdraw", Withdraw),
        ("crawl", Crawl),
        ("escape", Escape),
        ("two_weapons", TwoWeapons),
        ("touch_attack", TouchAttack),
        ("suppressive_fire", SuppressiveFire),
        ("disarm", Disarm),
        ("break_weapon", BreakWeapon),
        ("break_shield", BreakShield),
        ("grapple", Grapple),
        ("finishing_move", FinishingMove),
        ("agility_trick", Trick(Trait::Agility)),
        ("smarts_trick", Trick(Trait::Smarts)),
        ("intimidation", TestOfWill(Trait::Intimidation, Trait::Spirit)),
        ("taunt", TestOfWill(Trait::Taunt, Trait::Smarts)),
        ("defend", Defend),
        ("full_defence", FullDefence),
        ("aim", Aim),
        ("first_aid", FirstAid),
    ]
};

impl Manoeuvre {
    fn find(text: &str) -> Result<Manoeuvre> {
        let plain = text.to_lowercase().replace("defense", "defence");
        let spot =
            plain.split([' ', '-', '_', ':']).next_back().filter(|_| !Named::find(text).is_empty());
        let called = spot.and_then(|spot| {
            NAMES.iter().find(|it| same_word(it.0, &format!("called shot {spot}")))
        });
        Ok(called.copied().map_or_else(|| find(&plain, "manoeuvre", &NAMES, |it| it.0), Ok)?.1)
    }

    /// What it adds to an attack, and where it lands.
    pub(super) fn called_shot(self) -> Option<(Shift, Option<Spot>)> {
        match self {
            Manoeuvre::CalledShot(spot @ (Spot::Head | Spot::Vitals)) => {
                Some((named::VITALS, Some(spot)))
            }
            Manoeuvre::CalledShot(spot) => Some((named::LIMB, Some(spot))),
            Manoeuvre::SmallTarget => Some((named::SMALL_TARGET, None)),
            Manoeuvre::TinyTarget => Some((named::TINY_TARGET, None)),
            _ => None,
        }
    }
}

/// The manoeuvres of one combatant, the most wanted first.
#[derive(Debug)]
pub(super) struct Manoeuvres(Vec<Manoeuvre>);

impl Manoeuvres {
    pub(super) fn read(nodes: &[Node]) -> Result<Manoeuvres> {
        let mut all = Vec::new();
        for node in nodes {
            let it = parsed(node, Manoeuvre::find)?;
            all.extend(Some(it).filter(|it| !all.contains(it)));
        }
        Ok(Manoeuvres(all))
    }

    pub(super) fn has(&self, manoeuvre: Manoeuvre) -> bool {
        self.0.contains(&manoeuvre)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Manoeuvre> {
        self.0.iter().copied()
    }
}

impl<'f> Brawl<'f> {
    /// Whether it is an action that is legal, and not already in effect.
    pub(super) fn can_make(
        &self,
        manoeuvre: Manoeuvre,
        who: usize,
        enemy: usize,
        has_moved: bool,
    ) -> bool {
        use Manoeuvre::*;
        let (own, theirs, is_engaged) =
            (&self.bodies[who], &self.bodies[enemy], self.is_adjacent(who, enemy));
        match manoeuvre {
            TwoWeapons => self.usable(who, enemy).nth(1).is_some(),
            TouchAttack => is_engaged,
            SuppressiveFire => !theirs.is_shaken && self.suppressor(who, enemy).is_some(),
            Disarm => {
                let is_disarmed = theirs.weapons.iter().any(|it| it.lies_at.is_some());
                !is_disarmed
                    && theirs.arms().next().is_some()
                    && self.disarmer(who, enemy).is_some()
            }
            BreakWeapon | BreakShield => {
                is_engaged && self.breakable(manoeuvre, who, enemy).is_some()
            }
            Grapple => is_engaged && !self.is_held(enemy) && !self.is_grappling(who),
            Trick(_) => is_engaged && !theirs.guard.is_tricked,
            TestOfWill(..) => own.cowed != Some(enemy),
            Defend => true,
            FullDefence => !has_moved,
            Aim => {
                let is_aiming = own.aimed.is_some_and(|round| round + 1 >= self.tray.round);
                !has_moved
                    && !is_aiming
                    && self.usable(who, enemy).next().is_some_and(|it| !it.weapon.is_melee())
            }
            FinishingMove | FirstAid => self.target_of(manoeuvre, who, enemy).is_some(),
            _ => false,
        }
    }

    pub(super) fn target_of(
        &self,
        manoeuvre: Manoeuvre,
        who: usize,
        enemy: usize,
    ) -> Option<usize> {
        let is_helpless = |it: usize| {
            !matches!(self.bodies[it].state, State::Fighting | State::Dead | State::Fled)
        };
        match manoeuvre {
            Manoeuvre::FinishingMove => {
                self.beside(who).find(|&it| !self.are_allies(it, who) && is_helpless(it))
            }
            Manoeuvre::FirstAid => self
                .beside(who)
                .find(|&it| self.are_allies(it, who) && self.treatment(it).is_some()),
            Manoeuvre::Defend | Manoeuvre::FullDefence | Manoeuvre::Aim => None,
            _ => Some(enemy),
        }
    }

    pub(super) fn make(&mut self, manoeuvre: Manoeuvre, act: Act) {
        let Act { who, target, shift } = act;
        match manoeuvre {
            Manoeuvre::TwoWeapons => self.attack_with_both(act.plus(named::FURTHER_ACTION)),
            Manoeuvre::TouchAttack => {
                _ = self.try_to_hit(&mut Blow::new(act.plus(named::TOUCH), Arm::fists()))
            }
            Manoeuvre::SuppressiveFire => self.suppress(act),
            Manoeuvre::Disarm => self.disarm(act),
            Manoeuvre::BreakWeapon | Manoeuvre::BreakShield => self.smash(manoeuvre, act),
            Manoeuvre::Grapple => self.grapple(act),
            Manoeuvre::FinishingMove => self.take_out(
                target,
                State::Dead,
                format_args!("is finished off by {}", self.name(who)),
            ),
            Manoeuvre::Trick(it) => {
                self.bodies[target].guard.is_tricked = self.unsettle(act, it, it)
            }
            Manoeuvre::TestOfWill(own, theirs) => {
                self.bodies[who].cowed = self.unsettle(act, own, theirs).then_some(target)
            }
            Manoeuvre::Defend => {
                self.bodies[who].guard.is_defending = true;
                tell!(self, who, "defends");
            }
            Manoeuvre::FullDefence => {
                let rolled = self.roll(
                    who,
                    Trait::Fighting,
                    shift.roll + (named::PRONE * self.bodies[who].is_prone).roll,
                );
                self.bodies[who].guard.full_defence = (!rolled.is_critical).then_some(rolled.total);
                tell!(self, who, "makes a full defence: {rolled}");
            }
            Manoeuvre::Aim => {
                self.bodies[who].aimed = Some(self.tray.round);
                tell!(self, who, "aims");
            }
            Manoeuvre::FirstAid => {
                let rolled = self.roll(
                    who,
                    Trait::Healing,
                    shift.roll + self.treatment(target).unwrap_or(0),
                );
                tell!(self, who, "tends {}: {rolled}", self.roster.members[target].name);
                if rolled.successes(TARGET) > 0 {
                    self.revive(target);
                }
            }
            _ => {}
        }
    }

    fn attack_with_both(&mut self, act: Act) {
        let arms: Vec<_> = self.usable(act.who, act.target).take(2).collect();
        let off_hand = named::OFF_HAND * !self.bodies[act.who].is.is_ambidextrous;
        for (arm, act) in arms.into_iter().zip([act, act.plus(off_hand)]) {
            if self.bodies[act.target].fights() {
                self.attack(act, arm);
            }
        }
    }

    fn suppressor(&self, who: usize, enemy: usize) -> Option<Arm<'f>> {
        self.usable(who, enemy).find(|&it| {
            let rate = it.weapon.rate_of_fire;
            it.weapon.skill == Trait::Shooting
                && rate > 1
                && self.shots(who, it) >= SUPPRESSION * rate
        })
    }

    fn suppress(&mut self, act: Act) {
        let Act { who, target, shift } = act;
        let Some(arm) = self.suppressor(who, target) else { return };
        self.fire(who, arm, SUPPRESSION * arm.weapon.rate_of_fire);
        let range = named::RANGES[arm.weapon.band(self.gap(who, target)).unwrap_or(0)];
        let shift =
            shift + named::AUTOFIRE + range + named::UNSTABLE * self.bodies[who].is.is_unstable;
        let modifier = (shift + self.first_only(who, arm.weapon)).roll - self.fight.darkness;
        let rolled = self.roll(who, Trait::Shooting, modifier);
        tell!(self, who, "lays down suppressive fire: {rolled}");
        for target in self.covered(who, target).into_iter().filter(|_| rolled.successes(TARGET) > 0)
        {
            let nerve = self.roll(target, Trait::Spirit, 0);
            tell!(self, target, "rolls {nerve} on Spirit");
            if nerve.natural == 1 {
                self.wound_with(Blow::new(Act { target, ..act }, arm), Hit::Plain, 0);
            }
            if nerve.successes(TARGET) == 0 && self.bodies[target].fights() {
                self.shake(target);
            }
        }
    }

    fn disarmer(&self, who: usize, enemy: usize) -> Option<Arm<'f>> {
        let armed = self.usable(who, enemy).find(|it| it.weapon.radius.is_none());
        armed.or_else(|| self.is_adjacent(who, enemy).then(Arm::fists))
    }

    /// The weapon that falls is the one that its owner would use next.
    fn disarm(&mut self, act: Act) {
        let Act { who, target, .. } = act;
        let held =
            self.usable(target, who).next().or(self.bodies[target].arms().next().map(Arm::from));
        let (Some(arm), Some(Arm { slot: Some(slot), weapon })) =
            (self.disarmer(who, target), held)
        else {
            return;
        };
        let mut blow = Blow::new(act.plus(named::DISARM), arm);
        if let hit @ (Hit::Plain | Hit::Raise) = self.try_to_hit(&mut blow) {
            let damage = self.roll_damage(blow, hit);
            let grip = self.roll(target, Trait::Strength, 0);
            let drops = grip.successes(damage) == 0;
            self.bodies[target].weapons[slot].lies_at = drops.then_some(self.bodies[target].place);
            let verb = if drops { "drops" } else { "keeps" };
            tell!(
                self,
                target,
                "rolls {grip} on Strength against {damage}, and {verb} {}",
                weapon.name
            );
        }
    }

    /// What would strike, the object, and its place among the enemy's weapons unless it is a shield.
    fn breakable(
        &self,
        manoeuvre: Manoeuvre,
        who: usize,
        enemy: usize,
    ) -> Option<(Arm<'f>, Object, Option<usize>)> {
        let theirs = &self.bodies[enemy];
        let (object, slot, gear) = match manoeuvre {
            Manoeuvre::BreakShield => (theirs.is.shield?, None, theirs.shield),
            _ => {
                theirs.blade().map(|(slot, _)| (Object::SWORD, Some(slot), theirs.weapons[slot]))?
            }
        };
        let mut arms =
            self.usable(who, enemy).filter(|it| it.weapon.is_melee()).chain([Arm::fists()]);
        let arm = arms.find(|it| object.yields_to.contains(&it.weapon.edge))?;
        (!gear.is_broken && !gear.has_held).then_some((arm, object, slot))
    }

    fn smash(&mut self, manoeuvre: Manoeuvre, act: Act) {
        let Some((arm, object, slot)) = self.breakable(manoeuvre, act.who, act.target) else {
            return;
        };
        let (mut blow, owner) = (Blow::new(act, arm), self.name(act.target));
        let rolled = self.roll_to_hit(&mut blow);
        if rolled.successes(OBJECT_PARRY) == 0 {
            return tell!(self, act.who, "misses the {} of {owner}: {rolled}", object.name);
        }
        let (dice, bonus) = self.damage_of(blow);
        let damage = dice.map(|sides| self.tray.roll(sides)).sum::<i32>() + bonus;
        let (body, breaks) = (&mut self.bodies[act.target], damage >= object.toughness);
        let gear = slot.map_or(&mut body.shield, |slot| &mut body.weapons[slot]);
        *gear = Gear { is_broken: breaks, has_held: !breaks, ..*gear };
        let verb = if breaks { "breaks" } else { "holds" };
        tell!(self, act.who, "strikes the {} of {owner} for {damage}, and it {verb}", object.name);
    }

    fn grapple(&mut self, act: Act) {
        let hit = self.try_to_hit(&mut Blow::new(act, Arm::fists()));
        if hit != Hit::Miss {
            self.bodies[act.target].held_by = Some(act.who);
            tell!(self, act.target, "is held");
        }
        if hit == Hit::Raise {
            self.shake(act.target);
        }
    }

    /// Tries to break a hold, and says whether the action is still to come.
    pub(super) fn escape(&mut self, who: usize) -> bool {
        let Some(holder) = self.bodies[who].held_by else { return true };
        let better =
            |it| [Trait::Agility, Trait::Strength].into_iter().max_by_key(|&own| self.die(it, own));
        let [own, theirs] = [who, holder].map(|it| better(it).unwrap_or(Trait::Strength));
        let act = self.declare(who, holder);
        let successes = self.contest(act, own, theirs);
        if successes > 0 {
            self.bodies[who].held_by = None;
            tell!(self, who, "breaks free");
        }
        successes > 1
    }

    /// A trick or a test of will: says whether it is won. A raise shakes the target.
    fn unsettle(&mut self, act: Act, own: Trait, theirs: Trait) -> bool {
        let successes = self.contest(act, own, theirs);
        if successes > 1 {
            self.shake(act.target);
        }
        successes > 0
    }

    fn contest(&mut self, Act { who, target, shift }: Act, own: Trait, theirs: Trait) -> i32 {
        let (attempt, resistance) = (self.roll(who, own, shift.roll), self.roll(target, theirs, 0));
        let name = self.name(target);
        tell!(
            self,
            who,
            "sets {} {attempt} against {} {resistance} of {name}",
            own.key(),
            theirs.key()
        );
        attempt.successes_over(resistance)
    }
}
