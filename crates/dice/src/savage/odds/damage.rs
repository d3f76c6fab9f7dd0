//! A damage roll against a creature, or against an object.

use yomi_source::SourceError as Error;
use yomi_source::internal::{Result, quoted};

use super::Defender;
use crate::expression::Dice;
use crate::number::limited;
use crate::savage::Modifiers;
use crate::savage::blow::{Edge, Object, ace_each, damage_dice, find, wounds};
use crate::savage::named::Sort;
use crate::savage::roll::RAISE;
use crate::sum::Sum;
use crate::tray::Tray;
use crate::trial::{Chance, Roll, Trial, counted};

/// Damage against the Toughness of a target.
#[derive(Clone, Debug)]
pub struct Damage {
    dice: Dice,
    toughness: i32,
    is_shaken: bool,
}

/// Damage against an object, where no die aces.
#[derive(Clone, Debug)]
pub struct Breakage {
    dice: Dice,
    toughness: i32,
}

/// The dice of `text`, with what the named modifiers add to damage.
pub(super) fn dice_of(text: &str, modifiers: &Modifiers) -> Result<Dice> {
    let dice = damage_dice(text)?;
    if dice.dice.is_empty() {
        return Err(Error::new(format!("{} has no dice", quoted(text)), "write some, like 2d6"));
    }
    Ok(Dice { bonus: dice.bonus + modifiers.shift.damage, ..dice })
}

/// With no roll to hit, a plain number goes to the damage.
fn dice_alone(text: &str, modifiers: &Modifiers) -> Result<Dice> {
    if modifiers.has(Sort::Harmless) {
        return Err(Error::new("a touch or a disarming blow does no harm", "leave it out"));
    }
    let dice = dice_of(text, modifiers)?;
    Ok(Dice { bonus: limited(dice.bonus + modifiers.numbers)?, ..dice })
}

pub(super) fn harm_in_words(wounds: Option<i32>) -> String {
    match wounds {
        None => "no effect".into(),
        Some(0) => "Shaken".into(),
        Some(wounds) => format!("Shaken and {}", counted(wounds, "wound")),
    }
}

impl Damage {
    /// Against a target that is not yet Shaken. `dice` is an expression such as `d8+d6+1`, or a
    /// fire such as `lava`. An obstacle among the modifiers counts as armour.
    ///
    /// # Errors
    /// If the dice cannot be read, or a number is past ±1000.
    pub fn new(dice: &str, toughness: i32, modifiers: &Modifiers) -> Result<Damage> {
        Damage::against(dice, 0, Defender { toughness, ..Defender::default() }, modifiers)
    }

    /// Rolls damage with armour piercing, against a target that may be Shaken. Its Parry plays no
    /// part.
    ///
    /// # Errors
    /// As for [`Damage::new`], or if the armour is over the Toughness.
    pub fn against(
        dice: &str,
        piercing: i32,
        defender: Defender,
        modifiers: &Modifiers,
    ) -> Result<Damage> {
        modifiers.all_count_in("a damage roll", |it| it.damage != 0 || it.toughness != 0)?;
        let dice = dice_alone(dice, modifiers)?;
        let [_, toughness] = defender.toughness_against(piercing, modifiers)?;
        Ok(Damage { dice, toughness, is_shaken: defender.is_shaken })
    }
}

impl Trial for Damage {
    fn odds(&self) -> Vec<Chance> {
        let least = self.toughness - self.dice.bonus;
        let sum = Sum::acing(&self.dice.dice, least + RAISE);
        Chance::list([
            ("shaken_or_worse", sum.reaches(least)),
            ("wound_or_worse", sum.reaches(if self.is_shaken { least } else { least + RAISE })),
        ])
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        let mut tray = Tray::new(seed, number).telling();
        let total = ace_each(self.dice.dice.iter().copied(), &mut tray) + self.dice.bonus;
        let wounds = wounds(total - self.toughness, self.is_shaken);
        let outcomes =
            [("shaken_or_worse", wounds.is_some()), ("wound_or_worse", wounds > Some(0))];
        Roll::new(&tray, total, outcomes, harm_in_words(wounds))
    }
}

impl Breakage {
    /// `object` is such as `heavy door`, and `edge`, if it is known, `cutting`, `piercing` or `blunt`.
    ///
    /// # Errors
    /// If any of them cannot be read, or such damage does nothing to the object.
    pub fn new(
        dice: &str,
        object: &str,
        edge: Option<&str>,
        modifiers: &Modifiers,
    ) -> Result<Breakage> {
        modifiers.all_count_in("damage to an object", |it| it.damage != 0)?;
        let object = find(object, "object", &Object::ALL, |it| it.name)?;
        let edge =
            edge.map(|it| find(it, "damage type", &Edge::ALL, |it| it.name())).transpose()?;
        if let Some(edge) = edge.filter(|edge| !object.yields_to.contains(edge)) {
            let others = Vec::from_iter(object.yields_to.iter().map(|it| it.name())).join(" or ");
            let cause = format!("{} damage cannot break a {}", edge.name(), object.name);
            return Err(Error::new(cause, format!("use {others}")));
        }
        let dice = dice_alone(dice, modifiers)?;
        if !dice.acing.is_empty() {
            return Err(Error::new("no die aces against an object", "leave out the `!`"));
        }
        Ok(Breakage { dice, toughness: object.toughness })
    }
}

impl Trial for Breakage {
    fn odds(&self) -> Vec<Chance> {
        let least = self.toughness - self.dice.bonus;
        Chance::list([("broken", Sum::of(self.dice.each(), least).reaches(least))])
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        let mut tray = Tray::new(seed, number).telling();
        let total = self.dice.roll(&mut tray);
        let breaks = total >= self.toughness;
        Roll::new(&tray, total, [("broken", breaks)], if breaks { "it breaks" } else { "it holds" })
    }
}
