//! What every check and table has: exact odds, and a seeded roll.

use std::fmt;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::ToPrimitive;

use crate::tray::Tray;

pub(crate) type Fraction = BigRational;

pub(crate) fn fraction(cases: impl Into<BigInt>, all: impl Into<BigInt>) -> Fraction {
    Fraction::new(cases.into(), all.into())
}

/// A check or a table. It is not meant to be implemented outside this crate.
pub trait Trial {
    /// The exact chance of each outcome. Some trials have outcomes that overlap.
    fn odds(&self) -> Vec<Chance>;

    /// Roll `number`, from 0, of this seed.
    fn roll(&self, seed: u64, number: u64) -> Roll;
}

/// One outcome, and how likely it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance {
    outcome: &'static str,
    exact: Fraction,
}

impl Chance {
    pub(crate) fn new(outcome: &'static str, exact: Fraction) -> Chance {
        Chance { outcome, exact }
    }

    pub(crate) fn list(all: impl IntoIterator<Item = (&'static str, Fraction)>) -> Vec<Chance> {
        all.into_iter().map(|(outcome, exact)| Chance::new(outcome, exact)).collect()
    }

    /// Its name, such as `success`.
    pub fn outcome(&self) -> &'static str {
        self.outcome
    }

    /// The nearest floating-point number.
    pub fn probability(&self) -> f64 {
        self.exact.to_f64().unwrap_or(0.0)
    }

    /// Writes the chance in lowest terms, such as `13/16` or `0/1`.
    pub fn fraction(&self) -> String {
        format!("{}/{}", self.exact.numer(), self.exact.denom())
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.outcome, self.fraction())
    }
}

/// One roll of a [`Trial`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Roll {
    /// Each die that fell, such as `d8:8 d8:3 d6:2`.
    pub dice: String,
    /// The total includes all modifiers. In an attack it is the roll to hit, and in an opposed roll
    /// the first side's (Savage) or the winner's (stunt).
    pub total: i32,
    /// The outcomes that came about, named as in the trial's odds.
    pub outcomes: Vec<&'static str>,
    /// What it means, in words.
    pub result: String,
}

impl Roll {
    /// `outcomes` says of each whether it came about.
    pub(crate) fn new<const N: usize>(
        tray: &Tray,
        total: i32,
        outcomes: [(&'static str, bool); N],
        result: impl Into<String>,
    ) -> Roll {
        let outcomes = outcomes.into_iter().filter(|it| it.1).map(|it| it.0).collect();
        Roll { dice: tray.untold_dice(), total, outcomes, result: result.into() }
    }
}

/// Gives text such as `1 raise` or `2 raises`.
pub(crate) fn counted(count: i32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Whether `events` in so many `trials` lie within four standard errors of `chance`.
#[cfg(test)]
pub(crate) fn agrees(events: usize, trials: usize, chance: f64) -> bool {
    let error = (chance * (1.0 - chance) / trials as f64).sqrt();
    (events as f64 / trials as f64 - chance).abs() <= 4.0 * error
}

#[cfg(test)]
#[track_caller]
pub(crate) fn assert_rolls_agree(trial: &dyn Trial) {
    let rolls: Vec<_> = (0..30_000).map(|number| trial.roll(1, number)).collect();
    for chance in trial.odds() {
        let events = rolls.iter().filter(|it| it.outcomes.contains(&chance.outcome)).count();
        assert!(agrees(events, rolls.len(), chance.probability()), "{chance}: {events} times");
    }
}
