//! The chance that acing dice reach a number, with no cut-off.

use num_bigint::BigInt;
use num_traits::{One, Pow};

use crate::savage::TraitRoll;
use crate::savage::roll::WILD_DIE;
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

    /// The chance of a total that is at least `margin` above that of `other`.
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
