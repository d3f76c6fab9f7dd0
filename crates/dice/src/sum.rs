//! The exact chance of each total of some dice.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{Pow, Zero};

use crate::trial::{Fraction, fraction};

/// The sum of some dice, known as far as a limit.
#[derive(Clone)]
pub(crate) struct Sum {
    /// The chance of each total from 0, times `scale`.
    weights: Vec<BigInt>,
    scale: BigInt,
}

impl Sum {
    /// From the sides of each die and whether it aces. It is good for asking about any number up
    /// to `limit`.
    pub(crate) fn of(dice: impl Iterator<Item = (i32, bool)> + Clone, limit: i32) -> Sum {
        let limit = limit.max(1);
        // No total below the limit takes more rolls of a kind than this, so each division is exact.
        let mut rolls = BTreeMap::new();
        for (sides, aces) in dice.clone() {
            *rolls.entry((sides, aces)).or_insert(if aces { limit / sides } else { 0 }) += 1;
        }
        let scale: BigInt = rolls
            .iter()
            .map(|(&(sides, _), &rolls)| BigInt::from(sides).pow(rolls as u32))
            .product();
        let mut weights = vec![BigInt::zero(); limit as usize];
        weights[0].clone_from(&scale);
        for (sides, aces) in dice {
            let (sides, before) = (sides as usize, weights.clone());
            for total in 0..before.len() {
                let plain: BigInt = before[total.saturating_sub(sides - 1)..total].iter().sum();
                // After its top face, a die that aces is still to be rolled.
                let top = total
                    .checked_sub(sides)
                    .map(|it| if aces { &weights[it] } else { &before[it] });
                weights[total] = (plain + top.unwrap_or(&BigInt::ZERO)) / sides;
            }
        }
        Sum { weights, scale }
    }

    /// Dice that each ace alone.
    pub(crate) fn acing(dice: &[i32], limit: i32) -> Sum {
        Sum::of(dice.iter().map(|&sides| (sides, true)), limit)
    }

    /// The chance of just this total, which is below the limit.
    pub(crate) fn shows(&self, total: i32) -> Fraction {
        fraction(self.weights[total as usize].clone(), self.scale.clone())
    }

    pub(crate) fn reaches(&self, least: i32) -> Fraction {
        let below: BigInt = self.weights[..least.max(0) as usize].iter().sum();
        fraction(&self.scale - below, self.scale.clone())
    }
}
