//! From a roll to hit to its harm: the rules that the odds and the fights share.

use yomi_source::SourceError as Error;
use yomi_source::internal::{Result, quoted, same_word, suggestion};

use super::roll::{RAISE, Rolled, SIDES};
use crate::expression::Dice;
use crate::tray::Tray;

/// The die that a raise adds to damage.
pub(super) const RAISE_DIE: i32 = 6;
/// A wound past these leaves a Wild Card Incapacitated.
pub(super) const MAX_WOUNDS: i32 = 3;
pub(super) const OBJECT_PARRY: i32 = 2;

/// Fire, by name: so many d10.
pub(super) const FIRES: [(&str, usize); 4] =
    [("spot_fire", 1), ("campfire", 2), ("flamethrower", 2), ("lava", 3)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hit {
    Miss,
    /// Stopped only by the cover, so it goes through the obstacle.
    Through,
    Plain,
    Raise,
}

impl Hit {
    pub(super) fn in_words(self) -> &'static str {
        ["a miss", "a hit through the obstacle", "a hit", "a hit with a raise"][self as usize]
    }

    /// `cover` is the penalty for it that the total holds, if the cover is an obstacle.
    pub(super) fn of(rolled: Rolled, target: i32, cover: i32) -> Hit {
        match rolled.successes(target) {
            0 if rolled.plus(cover).successes(target) > 0 => Hit::Through,
            0 => Hit::Miss,
            1 => Hit::Plain,
            _ => Hit::Raise,
        }
    }
}

/// The wounds from damage that is `excess` above Toughness, or `None` if it does not even shake.
pub(super) fn wounds(excess: i32, was_shaken: bool) -> Option<i32> {
    (excess >= 0).then(|| (excess / RAISE).max(was_shaken.into()))
}

/// Armour piercing cancels armour, and nothing else.
pub(super) fn pierced(armour: i32, piercing: i32) -> i32 {
    (armour - piercing).max(0)
}

/// The total of dice that each ace alone.
pub(super) fn ace_each(dice: impl IntoIterator<Item = i32>, tray: &mut Tray) -> i32 {
    dice.into_iter().map(|sides| tray.ace(sides)).sum()
}

/// An expression of trait dice, or the name of a fire.
pub(super) fn damage_dice(text: &str) -> Result<Dice> {
    if let Some(&(_, count)) = FIRES.iter().find(|fire| same_word(fire.0, text)) {
        return Ok(Dice::of(count, 10));
    }
    let dice: Dice = text.parse()?;
    match dice.dice.iter().find(|sides| !SIDES.contains(sides)) {
        Some(sides) => Err(Error::new(
            format!("{} has a d{sides}", quoted(text)),
            "damage dice are d4, d6, d8, d10 and d12",
        )),
        None => Ok(dice),
    }
}

/// How a weapon does its damage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Cutting,
    Piercing,
    Blunt,
}

impl Edge {
    pub(super) const ALL: [Edge; 3] = [Edge::Cutting, Edge::Piercing, Edge::Blunt];

    pub(super) fn name(self) -> &'static str {
        ["cutting", "piercing", "blunt"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Object {
    pub(super) name: &'static str,
    pub(super) toughness: i32,
    pub(super) yields_to: &'static [Edge],
}

const fn solid(name: &'static str, toughness: i32) -> Object {
    Object { name, toughness, yields_to: &[Edge::Cutting, Edge::Blunt] }
}

impl Object {
    pub(super) const SWORD: Object = solid("sword", 10);
    pub(super) const SHIELDS: [Object; 3] =
        [solid("small_shield", 8), solid("medium_shield", 10), solid("large_shield", 12)];
    pub(super) const ALL: [Object; 10] = [
        solid("light_door", 8),
        solid("heavy_door", 10),
        solid("knife", 10),
        Object::SWORD,
        Object::SHIELDS[0],
        Object::SHIELDS[1],
        Object::SHIELDS[2],
        Object { name: "lock", toughness: 8, yields_to: &[Edge::Piercing, Edge::Blunt] },
        Object { name: "rope", toughness: 4, yields_to: &[Edge::Cutting, Edge::Piercing] },
        Object { name: "handcuffs", toughness: 12, yields_to: &Edge::ALL },
    ];
}

/// The one of `all` that `text` names, however it is spelt. `what` they are is for the error.
pub(super) fn find<T: Copy>(
    text: &str,
    what: &str,
    all: &[T],
    name: fn(&T) -> &'static str,
) -> Result<T> {
    all.iter().find(|it| same_word(name(it), text)).copied().ok_or_else(|| {
        let names: Vec<_> = all.iter().map(name).collect();
        Error::new(format!("there is no {what} {}", quoted(text)), suggestion(text, &names))
    })
}
