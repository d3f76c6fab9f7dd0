//! Every modifier that has a name. Fights take their numbers from here too.

use std::ops::{Add, AddAssign, Mul};

use super::modifiers::Skill;
use super::modifiers::Skill::*;

/// What a circumstance adds to each number of an attack or a check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Shift {
    pub(super) roll: i32,
    pub(super) damage: i32,
    /// The defender's.
    pub(super) parry: i32,
    pub(super) toughness: i32,
}

impl Add for Shift {
    type Output = Shift;

    fn add(self, other: Shift) -> Shift {
        Shift {
            roll: self.roll + other.roll,
            damage: self.damage + other.damage,
            parry: self.parry + other.parry,
            toughness: self.toughness + other.toughness,
        }
    }
}

impl AddAssign for Shift {
    fn add_assign(&mut self, other: Shift) {
        *self = *self + other;
    }
}

/// It counts only if the condition holds.
impl Mul<bool> for Shift {
    type Output = Shift;

    fn mul(self, holds: bool) -> Shift {
        if holds { self } else { Shift::default() }
    }
}

pub(super) const fn roll(roll: i32) -> Shift {
    both(roll, 0)
}

const fn both(roll: i32, damage: i32) -> Shift {
    Shift { roll, damage, parry: 0, toughness: 0 }
}

const fn parry(parry: i32) -> Shift {
    Shift { parry, ..roll(0) }
}

pub(super) const UNSKILLED: Shift = roll(-2);
pub(super) const JOKER: Shift = both(2, 2);
pub(super) const ADRENALINE: Shift = both(2, 2);
pub(super) const FURTHER_ACTION: Shift = roll(-2);
pub(super) const HELD: Shift = roll(-4);
pub(super) const WILL_BROKEN: Shift = roll(2);
pub(super) const LIMB: Shift = roll(-2);
pub(super) const VITALS: Shift = both(-4, 4);
pub(super) const SMALL_TARGET: Shift = roll(-4);
pub(super) const TINY_TARGET: Shift = roll(-6);
pub(super) const THE_DROP: Shift = both(4, 4);
pub(super) const DISARM: Shift = roll(-2);
pub(super) const OFF_HAND: Shift = roll(-2);
pub(super) const BURNING: Shift = both(0, 2);
pub(super) const PRONE: Shift = roll(-2);
pub(super) const TOUCH: Shift = roll(2);
pub(super) const FLAT_OF_BLADE: Shift = roll(-1);
pub(super) const WILD_ATTACK: Shift = both(2, 2);
pub(super) const UNARMED_DEFENDER: Shift = roll(2);
/// The shift for one who is prone, has been tricked, or has made a wild attack.
pub(super) const OFF_GUARD: Shift = parry(-2);
pub(super) const DEFENDING: Shift = parry(2);
pub(super) const AUTOFIRE: Shift = roll(-2);
pub(super) const DOUBLE_TAP: Shift = both(1, 1);
pub(super) const BURST: Shift = both(2, 2);
pub(super) const UNSTABLE: Shift = roll(-2);
pub(super) const AIM: Shift = roll(2);
pub(super) const CROUCHING: Shift = roll(-1);
/// Short, medium and long.
pub(super) const RANGES: [Shift; 3] = [roll(0), roll(-2), roll(-4)];
/// Light, medium and heavy cover; or dim light, darkness and pitch black.
pub(super) const DEGREES: [i32; 3] = [1, 2, 4];

pub(super) fn ganging_up(attackers: i32) -> Shift {
    roll((attackers - 1).min(4))
}

/// The penalty to Agility, Strength and their skills for a load. The weight is in pounds.
pub(super) fn load(weight: i32, strength: i32) -> Shift {
    roll(-(weight - 1).max(0) / (5 * strength))
}

/// What a modifier is, beside its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    Plain,
    /// Only one of those with this word can hold.
    OneOf(&'static str),
    /// Only the best counts.
    Cover,
    /// A touch or a disarming blow does no harm.
    Harmless,
    /// The target number is Parry.
    InMelee,
    /// It is rolled with a d4.
    Unskilled,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Named {
    /// The usual one first.
    pub(super) names: &'static [&'static str],
    /// The list is empty if it applies to any roll.
    pub(super) skills: &'static [Skill],
    pub(super) shift: Shift,
    pub(super) sort: Sort,
}

const fn plain(names: &'static [&'static str], skills: &'static [Skill], shift: Shift) -> Named {
    Named { names, skills, shift, sort: Sort::Plain }
}

impl Named {
    const fn of(self, sort: Sort) -> Named {
        Named { sort, ..self }
    }
}

pub(super) const ATTACKS: &[Skill] = &[Fighting, Shooting, Throwing];
pub(super) const RANGED: &[Skill] = &[Shooting, Throwing];
/// The skills of Agility and Strength.
pub(super) const BODILY: &[Skill] = &[Fighting, Shooting, Throwing, Climbing, Stealth];
/// The skills that can be rolled against Parry.
const CLOSE: &[Skill] = &[Fighting, Shooting];
const SPOT: Sort = Sort::OneOf("called shot");
const LIGHT: Sort = Sort::OneOf("light");
const RANGE: Sort = Sort::OneOf("range");
const FIRE: Sort = Sort::OneOf("way of firing");

const DIM: &[&str] = &["dim_light", "dim"];
const DARK: &[&str] = &["dark", "darkness"];
const BLACK: &[&str] = &["pitch_black", "total_darkness"];

#[rustfmt::skip]
pub(super) const NAMED: &[Named] = &[
    plain(&["unskilled"], &[], UNSKILLED).of(Sort::Unskilled),
    plain(&["joker"], &[], JOKER),
    plain(&["adrenaline_surge"], &[], ADRENALINE),
    plain(&["held", "grappled"], &[], HELD),
    plain(&["won_test_of_will"], &[], WILL_BROKEN),

    plain(&["called_shot_limb", "limb", "arm", "leg"], ATTACKS, LIMB).of(SPOT),
    plain(&["called_shot_head", "head"], ATTACKS, VITALS).of(SPOT),
    plain(&["called_shot_vitals", "vitals"], ATTACKS, VITALS).of(SPOT),
    plain(&["small_target"], ATTACKS, SMALL_TARGET).of(SPOT),
    plain(&["tiny_target"], ATTACKS, TINY_TARGET).of(SPOT),
    plain(DIM, ATTACKS, roll(-DEGREES[0])).of(LIGHT),
    plain(DARK, ATTACKS, roll(-DEGREES[1])).of(LIGHT),
    plain(BLACK, ATTACKS, roll(-DEGREES[2])).of(LIGHT),
    plain(&["the_drop", "drop"], ATTACKS, THE_DROP),
    plain(&["disarm"], ATTACKS, DISARM).of(Sort::Harmless),
    plain(&["two_weapons"], ATTACKS, FURTHER_ACTION),
    plain(&["off_hand"], ATTACKS, OFF_HAND),
    plain(&["running"], ATTACKS, FURTHER_ACTION),
    plain(&["burning_weapon"], ATTACKS, BURNING),

    plain(&["prone", "attacker_prone"], &[Fighting], PRONE),
    plain(&["touch_attack"], &[Fighting], TOUCH).of(Sort::Harmless),
    plain(&["flat_of_blade"], &[Fighting], FLAT_OF_BLADE),
    plain(&["wild_attack"], &[Fighting], WILD_ATTACK),
    plain(&["unarmed_defender"], &[Fighting], UNARMED_DEFENDER),
    plain(&["target_prone"], CLOSE, OFF_GUARD),
    plain(&["target_tricked"], CLOSE, OFF_GUARD),
    plain(&["target_wild_attacked"], CLOSE, OFF_GUARD),
    plain(&["target_defending"], CLOSE, DEFENDING),

    plain(&["short_range"], RANGED, RANGES[0]).of(RANGE),
    plain(&["medium_range"], RANGED, RANGES[1]).of(RANGE),
    plain(&["long_range"], RANGED, RANGES[2]).of(RANGE),
    plain(&["light_cover"], RANGED, roll(-DEGREES[0])).of(Sort::Cover),
    plain(&["medium_cover"], RANGED, roll(-DEGREES[1])).of(Sort::Cover),
    plain(&["heavy_cover"], RANGED, roll(-DEGREES[2])).of(Sort::Cover),
    plain(&["distant_prone_target"], RANGED, roll(-DEGREES[1])).of(Sort::Cover),
    plain(&["target_crouching"], RANGED, CROUCHING),
    plain(&["aim"], RANGED, AIM),
    plain(&["autofire"], &[Shooting], AUTOFIRE).of(FIRE),
    plain(&["double_tap"], &[Shooting], DOUBLE_TAP).of(FIRE),
    plain(&["three_round_burst"], &[Shooting], BURST).of(FIRE),
    plain(&["unstable_platform", "unstable"], &[Shooting], UNSTABLE),
    plain(&["shooting_in_melee"], &[Shooting], roll(0)).of(Sort::InMelee),

    plain(&["climbing_gear", "gear"], &[Climbing], roll(2)).of(Sort::OneOf("gear")),
    plain(&["advanced_climbing_gear", "advanced_gear"], &[Climbing], roll(4)).of(Sort::OneOf("gear")),
    plain(&["scarce_holds", "thin_holds"], &[Climbing], roll(-2)),
    plain(&["wet"], &[Climbing], roll(-2)),
    plain(&["iced", "icy"], &[Climbing], roll(-4)),

    plain(&["fresh_snow", "snow"], &[Tracking], roll(4)),
    plain(&["mud"], &[Tracking], roll(2)),
    plain(&["large_group", "more_than_5_people"], &[Tracking], roll(2)),
    plain(&["dust"], &[Tracking], roll(1)),
    plain(&["poor_light"], &[Tracking], roll(-2)),
    plain(&["old_trail"], &[Tracking], roll(-2)),
    plain(&["hidden_trail"], &[Tracking], roll(-2)),
    plain(&["rain"], &[Tracking], roll(-4)),

    plain(&["crawling"], &[Stealth], roll(2)),
    plain(&["running"], &[Stealth], roll(-2)),
    plain(DIM, &[Stealth], roll(DEGREES[0])).of(LIGHT),
    plain(DARK, &[Stealth], roll(DEGREES[1])).of(LIGHT),
    plain(BLACK, &[Stealth], roll(DEGREES[2])).of(LIGHT),
    plain(&["light_cover"], &[Stealth], roll(DEGREES[0])).of(Sort::Cover),
    plain(&["medium_cover"], &[Stealth], roll(DEGREES[1])).of(Sort::Cover),
    plain(&["heavy_cover"], &[Stealth], roll(DEGREES[2])).of(Sort::Cover),
];

/// The modifiers that take a value, and what they do with it.
pub(super) const WITH_VALUE: [(&str, &str); 6] = [
    ("ganging_up=N", "Fighting +1 for each of N attackers after the first, up to +4"),
    ("actions=N", "-2 for each of N actions after the first"),
    ("wounds=N", "-1 for each of the roller's own N wounds"),
    (
        "load=POUNDS/STRENGTH",
        "-1 for each multiple of 5 times the Strength die after the first, as in load=70/d6",
    ),
    ("size=N", "adds N, or a creature's size, to the target's Toughness, as in size=ogre"),
    (
        "obstacle=N",
        "the cover is an obstacle with N armour, or a named one, as in obstacle=brick_wall",
    ),
];

/// What each adds to Toughness, and its creatures.
pub(super) const SIZES: [(i32, &[&str]); 13] = [
    (-2, &["cat", "fairy", "big_rat", "dog"]),
    (-1, &["big_dog", "halfling", "goblin", "small_human"]),
    (0, &["human"]),
    (1, &["orc"]),
    (2, &["bull", "gorilla", "bear", "horse"]),
    (3, &["ogre", "kodiak_bear"]),
    (4, &["rhino", "great_white_shark"]),
    (5, &["small_elephant"]),
    (6, &["bull_elephant", "swamp_dragon"]),
    (7, &["t_rex", "orca"]),
    (8, &["dragon"]),
    (9, &["blue_whale"]),
    (10, &["kraken", "leviathan"]),
];

/// The armour of each, and its materials.
pub(super) const OBSTACLES: [(i32, &[&str]); 7] = [
    (1, &["glass", "leather"]),
    (2, &["safety_glass", "shield"]),
    (3, &["inner_wall", "sheet_metal", "car_door"]),
    (4, &["oak_door", "thick_sheet_metal"]),
    (6, &["cinder_block_wall"]),
    (8, &["brick_wall"]),
    (10, &["stone_wall", "bulletproof_glass"]),
];

/// Each name of such a list, with its number.
pub(super) fn each_of(list: &[(i32, &'static [&'static str])]) -> Vec<(&'static str, i32)> {
    list.iter().flat_map(|&(number, names)| names.iter().map(move |&name| (name, number))).collect()
}
