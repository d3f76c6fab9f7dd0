//! How one combatant stands in a fight, and the numbers that follow from it.

use super::Brawl;
use super::combatant::{Combatant, MAX_WEAPONS, Trait, Weapon};
use super::manoeuvres::Manoeuvre;
use super::spells::Boon;
use crate::savage::blow::pierced;
use crate::savage::named::{self, DEFENDING, JOKER, OFF_GUARD, UNSKILLED};
use crate::savage::roll::Rolled;
use crate::savage::{Die, TraitRoll};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    #[default]
    Fighting,
    /// A Healing success would wake this Wild Card.
    Unconscious,
    Bleeding,
    /// It is dying of a heart attack, and has so many rounds left.
    Dying(i32),
    /// Alive or not, but out for the rest of the fight.
    Removed,
    Dead,
    Fled,
}

/// How a weapon or a shield has fared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gear {
    pub(super) shots: i32,
    /// Where it was dropped.
    pub(super) lies_at: Option<i32>,
    pub(super) is_broken: bool,
    /// It has withstood a blow, so it lasts the fight.
    pub(super) has_held: bool,
}

/// What lasts until its owner's next turn starts.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Guard {
    pub(super) is_wide_open: bool,
    pub(super) is_tricked: bool,
    pub(super) is_defending: bool,
    pub(super) full_defence: Option<i32>,
}

/// What injuries have taken off.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Injuries {
    /// Die steps, by attribute.
    pub(super) steps: [i32; 5],
    pub(super) pace: i32,
}

/// What has happened at any time in the fight.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Past {
    pub(super) was_shaken: bool,
    /// All that were taken, the one that incapacitates included.
    pub(super) wounds: i32,
    pub(super) was_incapacitated: bool,
    pub(super) was_injured: bool,
    pub(super) was_injured_for_good: bool,
}

pub(super) struct Body<'f> {
    pub(super) is: &'f Combatant,
    pub(super) state: State,
    pub(super) place: i32,
    pub(super) wounds: i32,
    pub(super) is_shaken: bool,
    /// The last round in which it cannot recover from that.
    pub(super) shaken_until: u32,
    pub(super) bennies: i32,
    pub(super) power_points: i32,
    pub(super) weapons: [Gear; MAX_WEAPONS],
    pub(super) shield: Gear,
    pub(super) guard: Guard,
    /// The injuries that outlast the wounds, and those that heal with them.
    pub(super) injuries: [Injuries; 2],
    pub(super) is_prone: bool,
    pub(super) is_sickened: bool,
    pub(super) has_joker: bool,
    pub(super) has_drop: bool,
    pub(super) has_adrenaline: bool,
    /// The round in which it took aim.
    pub(super) aimed: Option<u32>,
    /// The loser of its test of will.
    pub(super) cowed: Option<usize>,
    pub(super) held_by: Option<usize>,
    pub(super) past: Past,
}

impl<'f> Body<'f> {
    pub(super) fn new(is: &'f Combatant, place: i32) -> Body<'f> {
        let mut weapons = [Gear::default(); MAX_WEAPONS];
        weapons.iter_mut().zip(&is.weapons).for_each(|(gear, weapon)| gear.shots = weapon.shots);
        Body {
            is,
            state: State::Fighting,
            place,
            wounds: 0,
            is_shaken: false,
            shaken_until: 0,
            bennies: is.bennies,
            power_points: is.power_points,
            weapons,
            shield: Gear::default(),
            guard: Guard::default(),
            injuries: Default::default(),
            is_prone: is.is_prone,
            is_sickened: false,
            has_joker: false,
            has_drop: is.has_drop,
            has_adrenaline: false,
            aimed: None,
            cowed: None,
            held_by: None,
            past: Past::default(),
        }
    }

    pub(super) fn fights(&self) -> bool {
        self.state == State::Fighting
    }

    /// The weapons that are neither dropped, broken nor spent, with their places in its list.
    pub(super) fn arms(&self) -> impl Iterator<Item = (usize, &'f Weapon)> {
        let is_ready = |it: Gear| it.lies_at.is_none() && !it.is_broken && it.shots > 0;
        self.is.weapons.iter().enumerate().filter(move |it| is_ready(self.weapons[it.0]))
    }

    /// The first melee weapon of those.
    pub(super) fn blade(&self) -> Option<(usize, &'f Weapon)> {
        self.arms().find(|it| it.1.is_melee())
    }

    /// Its Parry with this Fighting and the gear that it still has, before any stance.
    pub(super) fn parry(&self, fighting: Option<Die>) -> i32 {
        let shield = if self.shield.is_broken { 0 } else { self.is.parry_bonus };
        let hands = 1 + usize::from(self.is.manoeuvres.has(Manoeuvre::TwoWeapons));
        let blades = self.arms().filter(|it| it.1.is_melee()).take(hands);
        let gear = shield + blades.map(|it| it.1.parry_bonus).sum::<i32>();
        2 + fighting.map_or(0, Die::rating) / 2 + gear + self.is.more_parry
    }

    /// Its Toughness with this Vigor, before any armour.
    pub(super) fn bare_toughness(&self, vigor: Die) -> i32 {
        2 + vigor.rating() / 2 + self.is.size + self.is.more_toughness
    }
}

impl Brawl<'_> {
    /// A trait's die as things stand; `None` if it is unskilled.
    pub(super) fn trait_die(&self, who: usize, it: Trait) -> Option<Die> {
        let body = &self.bodies[who];
        let lost: i32 = body.injuries.iter().filter_map(|own| own.steps.get(it as usize)).sum();
        let steps = self.boon(who, Boon::Boost(it)) - self.boon(who, Boon::Lower(it)) - lost;
        // The first step up from unskilled is to a d4.
        let die = body.is.traits[it as usize].or((steps > 0).then_some(Die::plain(2)))?;
        Some(die.stepped(steps))
    }

    /// Its [rating](Die::rating), which up to a d12 is its sides.
    pub(super) fn die(&self, who: usize, it: Trait) -> Option<i32> {
        self.trait_die(who, it).map(Die::rating)
    }

    pub(super) fn attribute(&self, who: usize, it: Trait) -> Die {
        self.trait_die(who, it).unwrap_or(Die::plain(4))
    }

    /// The roll of a trait, with all that touches every roll of it.
    pub(super) fn trait_roll(&self, who: usize, it: Trait) -> TraitRoll {
        let (body, die) = (&self.bodies[who], self.trait_die(who, it));
        let mut shift = UNSKILLED * die.is_none() + JOKER * body.has_joker;
        if body.is.load > 0 && it.is_bodily() {
            shift += named::load(body.is.load, self.attribute(who, Trait::Strength).rating());
        }
        let modifier = shift.roll - body.wounds - i32::from(body.is_sickened);
        TraitRoll::new(die.unwrap_or(Die::plain(4)), body.is.is_wild).plus(modifier)
    }

    pub(super) fn roll(&mut self, who: usize, it: Trait, modifier: i32) -> Rolled {
        self.trait_roll(who, it).plus(modifier).roll(self.tray)
    }

    pub(super) fn parry(&self, who: usize) -> i32 {
        let (body, guard) = (&self.bodies[who], self.bodies[who].guard);
        let lapses = [body.is_prone, guard.is_tricked, guard.is_wide_open];
        let stance =
            lapses.into_iter().fold(DEFENDING * guard.is_defending, |sum, it| sum + OFF_GUARD * it);
        let parry = body.parry(self.trait_die(who, Trait::Fighting)) + stance.parry;
        guard.full_defence.map_or(parry, |roll| parry.max(roll))
    }

    /// Against a weapon with so much armour piercing, behind so much more armour.
    pub(super) fn toughness(&self, who: usize, piercing: i32, shelter: i32) -> i32 {
        let body = &self.bodies[who];
        let armour = body.is.armour + 2 * self.boon(who, Boon::Armour) + shelter;
        body.bare_toughness(self.attribute(who, Trait::Vigor)) + pierced(armour, piercing)
    }

    pub(super) fn is_held(&self, who: usize) -> bool {
        self.bodies[who].held_by.is_some()
    }

    pub(super) fn is_grappling(&self, who: usize) -> bool {
        self.is_held(who) || self.bodies.iter().any(|it| it.held_by == Some(who))
    }
}
