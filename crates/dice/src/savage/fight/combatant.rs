//! What a fight file says of one combatant, which never changes.

use std::sync::LazyLock;

use super::manoeuvres::Manoeuvres;
use super::spells::Spell;
use crate::expression::Dice;
use crate::savage::Die;
use crate::savage::blow::{Edge, Object};

/// The most that one combatant can carry.
pub(super) const MAX_WEAPONS: usize = 8;
pub(super) const MAX_RATE_OF_FIRE: usize = 10;

/// An attribute or a skill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trait {
    Agility,
    Smarts,
    Spirit,
    Strength,
    Vigor,
    Fighting,
    Shooting,
    Throwing,
    Guts,
    Healing,
    Notice,
    Intimidation,
    Taunt,
    Arcane,
}

impl Trait {
    pub(super) const ALL: [Trait; 14] = {
        use Trait::*;
        [
            Agility,
            Smarts,
            Spirit,
            Strength,
            Vigor,
            Fighting,
            Shooting,
            Throwing,
            Guts,
            Healing,
            Notice,
            Intimidation,
            Taunt,
            Arcane,
        ]
    };

    #[rustfmt::skip]
    pub(super) const KEYS: [&str; 14] = [
        "agility", "smarts", "spirit", "strength", "vigor", "fighting", "shooting", "throwing",
        "guts", "healing", "notice", "intimidation", "taunt", "arcane",
    ];

    pub(super) fn key(self) -> &'static str {
        Trait::KEYS[self as usize]
    }

    pub(super) fn is_attribute(self) -> bool {
        self as u8 <= Trait::Vigor as u8
    }

    /// Whether a heavy load hinders it.
    pub(super) fn is_bodily(self) -> bool {
        use Trait::*;
        matches!(self, Agility | Strength | Fighting | Shooting | Throwing)
    }
}

#[derive(Debug)]
pub(super) struct Combatant {
    pub(super) is_wild: bool,
    /// It is indexed by [`Trait`]; `None` if it is unskilled.
    pub(super) traits: [Option<Die>; Trait::ALL.len()],
    pub(super) armour: i32,
    pub(super) size: i32,
    pub(super) pace: i32,
    pub(super) parry_bonus: i32,
    /// What a given Parry has beyond that of its Fighting and its gear, such as from Edges.
    pub(super) more_parry: i32,
    /// What a given Toughness has beyond its Vigor, size and armour.
    pub(super) more_toughness: i32,
    pub(super) shield: Option<Object>,
    pub(super) bennies: i32,
    /// The weight that it carries, in pounds.
    pub(super) load: i32,
    /// The penalty for it, as a positive number.
    pub(super) cover: i32,
    /// The armour of the cover, if it can be shot through.
    pub(super) obstacle: Option<i32>,
    pub(super) is_prone: bool,
    pub(super) is_crouching: bool,
    pub(super) is_unstable: bool,
    pub(super) has_drop: bool,
    pub(super) is_ambidextrous: bool,
    pub(super) weapons: Vec<Weapon>,
    pub(super) manoeuvres: Manoeuvres,
    pub(super) spells: Vec<Spell>,
    pub(super) power_points: i32,
    pub(super) dread: Option<Dread>,
}

/// What a combatant's enemies must face before the fight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dread {
    /// Otherwise it is fear or nausea.
    pub(super) is_terror: bool,
    /// The penalty is held as a positive number.
    pub(super) penalty: i32,
}

/// A weapon, or a power that attacks as one does.
#[derive(Clone, Debug)]
pub(super) struct Weapon {
    pub(super) name: String,
    pub(super) skill: Trait,
    pub(super) damage: Dice,
    pub(super) adds_strength: bool,
    pub(super) piercing: i32,
    pub(super) edge: Edge,
    pub(super) parry_bonus: i32,
    /// The far end of short, medium and long range; `None` in melee.
    pub(super) ranges: Option<[i32; 3]>,
    pub(super) rate_of_fire: i32,
    pub(super) shots: i32,
    pub(super) is_pistol_sized: bool,
    pub(super) is_shotgun: bool,
    pub(super) is_burning: bool,
    /// The radius of its template, if it has one.
    pub(super) radius: Option<i32>,
}

pub(super) static FISTS: LazyLock<Weapon> = LazyLock::new(|| Weapon {
    name: "bare hands".into(),
    skill: Trait::Fighting,
    damage: Dice::default(),
    adds_strength: true,
    piercing: 0,
    edge: Edge::Blunt,
    parry_bonus: 0,
    ranges: None,
    rate_of_fire: 1,
    shots: i32::MAX,
    is_pistol_sized: false,
    is_shotgun: false,
    is_burning: false,
    radius: None,
});

impl Weapon {
    pub(super) fn is_melee(&self) -> bool {
        self.ranges.is_none()
    }

    /// 0 for short range, 1 for medium and 2 for long. A band includes its far end.
    pub(super) fn band(&self, gap: i32) -> Option<usize> {
        self.ranges?.iter().position(|&end| gap <= end)
    }
}
