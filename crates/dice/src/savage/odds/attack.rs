//! A whole attack: the roll to hit, and then the damage.

use num_traits::{One, Zero};
use yomi_source::SourceError as Error;
use yomi_source::internal::Result;

use super::Check;
use super::damage::{dice_of, harm_in_words};
use crate::expression::Dice;
use crate::number::limited;
use crate::savage::blow::{Hit, MAX_WOUNDS, RAISE_DIE, ace_each, pierced, wounds};
use crate::savage::named::{ATTACKS, RANGED, Sort};
use crate::savage::roll::RAISE;
use crate::savage::toughness::check_armour;
use crate::savage::{Modifiers, Skill, TARGET, TraitRoll};
use crate::sum::Sum;
use crate::tray::Tray;
use crate::trial::{Chance, Fraction, Roll, Trial};

/// Exactly one of these outcomes comes about.
const OUTCOMES: [&str; 7] =
    ["miss", "no_effect", "shaken", "wounds_1", "wounds_2", "wounds_3", "wounds_4_or_more"];

/// The target of an [`Attack`], or of [`Damage`](super::Damage).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Defender {
    /// Needed in melee. A ranged attack is rolled against 4.
    pub parry: Option<i32>,
    /// Armour included.
    pub toughness: i32,
    /// The part of that which armour piercing can cancel.
    pub armour: i32,
    /// Whether it is Shaken already.
    pub is_shaken: bool,
}

impl Defender {
    /// Against a clean hit, and against one through the obstacle that the modifiers may have.
    pub(super) fn toughness_against(
        self,
        piercing: i32,
        modifiers: &Modifiers,
    ) -> Result<[i32; 2]> {
        if limited(piercing)? < 0 {
            return Err(Error::new("armour piercing is negative", "write 0 or more"));
        }
        check_armour(limited(self.armour)?, limited(self.toughness)?)?;
        let bare = self.toughness + modifiers.shift.toughness - self.armour;
        Ok([0, modifiers.obstacle.unwrap_or(0)]
            .map(|it| bare + pierced(self.armour + it, piercing)))
    }
}

/// A roll to hit and its damage, before any soak.
#[derive(Clone, Debug)]
pub struct Attack {
    check: Check,
    /// `None` if it does no harm.
    dice: Option<Dice>,
    /// The penalty for cover that can be shot through.
    cover: i32,
    /// Against a clean hit, and against one through the obstacle.
    toughness: [i32; 2],
    is_shaken: bool,
}

impl Attack {
    /// `dice` are as for [`Damage::new`](super::Damage::new), with the Strength die in melee.
    ///
    /// # Errors
    /// As for that and [`Check::new`], or if there is a Parry and the modifiers are those of a
    /// ranged attack, or the reverse.
    pub fn new(
        roll: TraitRoll,
        dice: &str,
        piercing: i32,
        defender: Defender,
        modifiers: &Modifiers,
    ) -> Result<Attack> {
        let Defender { parry, is_shaken, .. } = defender;
        let suits = |skills: &[Skill]| modifiers.skills.iter().any(|it| skills.contains(it));
        let is_point_blank = modifiers.has(Sort::InMelee);
        if !suits(ATTACKS) {
            return Err(Error::new("the modifiers are not those of an attack", "leave them out"));
        }
        if parry.is_some() && !modifiers.can_be_in_melee() {
            let fix = "leave out the Parry, or add the modifier shooting_in_melee";
            return Err(Error::new("a ranged attack is rolled against 4, not Parry", fix));
        }
        if parry.is_none() && (modifiers.shift.parry != 0 || is_point_blank || !suits(RANGED)) {
            let fix = "give the Parry; at range, a prone target is a distant_prone_target";
            return Err(Error::new("an attack in melee is rolled against Parry", fix));
        }
        if modifiers.obstacle.is_some() && modifiers.cover == 0 {
            return Err(Error::new(
                "an obstacle counts only as cover",
                "add light, medium or heavy cover",
            ));
        }
        Ok(Attack {
            check: Check::to_hit(roll, parry.unwrap_or(TARGET), modifiers)?,
            dice: Some(dice_of(dice, modifiers)?).filter(|_| !modifiers.has(Sort::Harmless)),
            cover: modifiers.obstacle.map_or(0, |_| -modifiers.cover),
            toughness: defender.toughness_against(piercing, modifiers)?,
            is_shaken,
        })
    }

    /// The dice of such a hit, and the total of them that equals Toughness.
    fn blow(&self, hit: Hit) -> Option<(Vec<i32>, i32)> {
        let Dice { dice, bonus, .. } = self.dice.as_ref()?;
        let dice = dice.iter().copied().chain((hit == Hit::Raise).then_some(RAISE_DIE));
        Some((dice.collect(), self.toughness[usize::from(hit == Hit::Through)] - bonus))
    }

    /// The place in [`OUTCOMES`] of a hit that does so much more than Toughness.
    fn place(&self, excess: i32) -> usize {
        wounds(excess, self.is_shaken).map_or(1, |wounds| 2 + wounds.min(MAX_WOUNDS + 1) as usize)
    }
}

impl Trial for Attack {
    fn odds(&self) -> Vec<Chance> {
        let Check { roll, target, .. } = self.check;
        let [through, plain, raise] = [-self.cover, 0, RAISE].map(|it| roll.reaches(target + it));
        let mut odds = OUTCOMES.map(|_| Fraction::zero());
        odds[0] = Fraction::one() - &through;
        for (hit, chance) in
            [(Hit::Through, through - &plain), (Hit::Plain, plain - &raise), (Hit::Raise, raise)]
        {
            // From the worst harm down, each step of damage takes its share of the chance.
            let mut worse = Fraction::zero();
            if let Some((dice, least)) = self.blow(hit).filter(|_| !chance.is_zero()) {
                let sum = Sum::acing(&dice, least + (MAX_WOUNDS + 1) * RAISE);
                for excess in (0..=MAX_WOUNDS + 1).rev().map(|wounds| wounds * RAISE) {
                    let reached = sum.reaches(least + excess) * &chance;
                    odds[self.place(excess)] += &reached - worse;
                    worse = reached;
                }
            }
            odds[self.place(-1)] += chance - worse;
        }
        Chance::list(OUTCOMES.into_iter().zip(odds))
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        let mut tray = Tray::new(seed, number).telling();
        let rolled = self.check.roll.roll(&mut tray);
        let hit = Hit::of(rolled, self.check.target, self.cover);
        let (place, result) = match (hit, self.blow(hit)) {
            (Hit::Miss, _) => (0, hit.in_words().into()),
            (_, None) => (self.place(-1), "a hit that does no harm".into()),
            (_, Some((dice, least))) => {
                let excess = ace_each(dice, &mut tray) - least;
                let harm = harm_in_words(wounds(excess, self.is_shaken));
                (self.place(excess), format!("{}, {excess:+} on Toughness: {harm}", hit.in_words()))
            }
        };
        Roll::new(&tray, rolled.total, [(OUTCOMES[place], true)], result)
    }
}
