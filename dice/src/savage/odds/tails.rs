//! The chance that acing dice reach a number, with no cut-off.

use num_bigint::BigInt;
use num_traits::{One, Pow, Zero};

use crate::savage::TraitRoll;
use crate::savage::roll::{SIDES, WILD_DIE};
use crate::trial::{Fraction, fraction};

/// Every trait die divides it, so each tail repeats its shape after so many steps.
const PERIOD: i32 = 120;

/// The chance that all of `dice` reach `least`.
fn all_reach(dice: &[i32], least: i32) -> Fraction {
    let steps = (least - 1).max(0);
    let one = |&sides: &i32| {
        fraction(sides - steps % sides, BigInt::from(sides).pow((steps / sides + 1) as u32))
    };
    dice.iter().map(one).product()
}

impl TraitRoll {
    /// The higher of two dice reaches a number if either does, less the chance that both do.
    fn terms(self) -> Vec<(BigInt, Vec<i32>)> {
        let terms = [(1, vec![self.sides]), (1, vec![WILD_DIE]), (-1, vec![self.sides, WILD_DIE])];
        let terms = terms.into_iter().take(if self.is_wild { 3 } else { 1 });
        terms.map(|(sign, dice)| (sign.into(), dice)).collect()
    }

    /// The least that the dice can show without a critical failure.
    fn floor(self) -> i32 {
        1 + i32::from(self.is_wild)
    }

    pub(super) fn critical_failure(self) -> Fraction {
        fraction(i32::from(self.is_wild), self.sides * WILD_DIE)
    }

    /// The chance of a total of `target` or more that is no critical failure.
    pub(super) fn reaches(self, target: i32) -> Fraction {
        let least = (target - self.modifier).max(self.floor());
        self.terms().iter().map(|(sign, dice)| all_reach(dice, least) * sign).sum()
    }

    /// The same for a total that is at least `margin` above that of `other`.
    pub(super) fn exceeds(self, other: TraitRoll, margin: i32) -> Fraction {
        let lead = margin + other.modifier - self.modifier;
        // Below this, the other's dice are beaten by anything but a critical failure.
        let first = (self.floor() - lead).max(1);
        let pair = |own: &[i32], theirs: &[i32]| {
            let shows = |face| all_reach(theirs, face) - all_reach(theirs, face + 1);
            let low = (Fraction::one() - all_reach(theirs, first)) * all_reach(own, self.floor());
            let period: Fraction =
                (first..first + PERIOD).map(|it| shows(it) * all_reach(own, it + lead)).sum();
            // Each later period is the same sum, times this.
            let ratio = all_reach(own, 1 + PERIOD) * all_reach(theirs, 1 + PERIOD);
            low + period / (Fraction::one() - ratio)
        };
        let against = |(sign, own): &(BigInt, Vec<i32>)| -> Fraction {
            other
                .terms()
                .iter()
                .map(|(their_sign, theirs)| pair(own, theirs) * (sign * their_sign))
                .sum()
        };
        self.terms().iter().map(against).sum()
    }
}

/// The sum of some dice, known as far as a limit.
#[derive(Clone)]
pub(super) struct Sum {
    /// The chance of each total from 0, times `scale`.
    weights: Vec<BigInt>,
    scale: BigInt,
}

impl Sum {
    /// Dice that each ace alone, good for asking about any number up to `limit`.
    pub(super) fn acing(dice: &[i32], limit: i32) -> Sum {
        let limit = limit.max(1);
        // No total below the limit takes more rolls of a kind than this, so each division is exact.
        let rolls =
            |sides: i32| dice.iter().filter(|&&it| it == sides).count() as i32 + limit / sides;
        let scale: BigInt =
            SIDES.iter().map(|&it| BigInt::from(it).pow(rolls(it) as u32)).product();
        let mut sum = Sum::nothing(scale, limit);
        for &sides in dice {
            let (sides, before) = (sides as usize, sum.weights.clone());
            for total in 0..before.len() {
                let plain: BigInt = before[total.saturating_sub(sides - 1)..total].iter().sum();
                let aced =
                    total.checked_sub(sides).map_or(BigInt::zero(), |it| sum.weights[it].clone());
                sum.weights[total] = (plain + aced) / sides;
            }
        }
        sum
    }

    /// The same for dice that do not ace.
    pub(super) fn plain(dice: &[i32], limit: i32) -> Sum {
        let mut sum = Sum::nothing(dice.iter().copied().map(BigInt::from).product(), limit.max(1));
        for &sides in dice {
            let weight = |total: usize| {
                sum.weights[total.saturating_sub(sides as usize)..total].iter().sum::<BigInt>()
                    / sides
            };
            sum.weights = (0..sum.weights.len()).map(weight).collect();
        }
        sum
    }

    fn nothing(scale: BigInt, limit: i32) -> Sum {
        let mut weights = vec![BigInt::zero(); limit as usize];
        weights[0].clone_from(&scale);
        Sum { weights, scale }
    }

    pub(super) fn reaches(&self, least: i32) -> Fraction {
        let below: BigInt = self.weights[..least.max(0) as usize].iter().sum();
        fraction(&self.scale - below, self.scale.clone())
    }
}
