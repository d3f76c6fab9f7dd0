//! Single, opposed and group checks.

use num_bigint::BigInt;
use num_traits::{One, Zero};
use yomi_source::SourceError as Error;
use yomi_source::internal::Result;

use super::check::{Class, Throw, contest};
use crate::number::limited;
use crate::tray::Tray;
use crate::trial::{Chance, Fraction, Roll, Trial, fraction};

/// Ties among more would take long to work out.
const MAX_OPPONENTS: usize = 7;
/// More would roll past the greatest difficulty.
const MAX_MEMBERS: usize = 50;

/// 3d6 and a bonus against a difficulty.
#[derive(Clone, Debug)]
pub struct Check {
    bonus: i32,
    difficulty: i32,
}

/// One check against one or more others, with ties rolled again.
#[derive(Clone, Debug)]
pub struct Opposed {
    /// One's own is the first.
    bonuses: Vec<i32>,
}

/// The sum of everyone's checks against one difficulty.
#[derive(Clone, Debug)]
pub struct Group {
    bonuses: Vec<i32>,
    difficulty: i32,
}

fn checked(bonuses: &[i32], most: usize, what: &str) -> Result<Vec<i32>> {
    if !(1..=most).contains(&bonuses.len()) {
        let cause = format!("there are {} {what}", bonuses.len());
        return Err(Error::new(cause, format!("give the bonuses of 1 to {most}")));
    }
    bonuses.iter().copied().map(limited).collect()
}

impl Check {
    /// # Errors
    /// If a number is past ±1000.
    pub fn new(bonus: i32, difficulty: i32) -> Result<Check> {
        Ok(Check { bonus: limited(bonus)?, difficulty: limited(difficulty)? })
    }

    fn outcomes(&self, throw: Throw) -> [(&'static str, bool); 5] {
        let (passes, is_stunt) = (throw.passes(self.difficulty), throw.stunt_points() > 0);
        [
            ("success", passes),
            ("stunt", is_stunt),
            ("success_with_stunt", passes && is_stunt),
            ("critical_failure", throw.class() == Class::CriticalFailure),
            ("legendary", throw.class() == Class::Legendary),
        ]
    }

    pub(super) fn roll_in(&self, tray: &mut Tray) -> Roll {
        let throw = Throw::new(self.bonus, tray);
        let passes = throw.passes(self.difficulty);
        let verdict = match throw.class() {
            Class::CriticalFailure => "critical failure",
            Class::Legendary => "legendary success",
            Class::Ordinary if passes => "success",
            Class::Ordinary => "failure",
        };
        let waste = if !passes && throw.stunt_points() > 0 { " to no avail" } else { "" };
        let result = format!("{verdict}{}{waste}", throw.stunt_in_words());
        Roll::new(tray, throw.total(), self.outcomes(throw), result)
    }
}

impl Trial for Check {
    fn odds(&self) -> Vec<Chance> {
        let all: Vec<_> = Throw::all(self.bonus).map(|throw| self.outcomes(throw)).collect();
        let share = |place: usize| fraction(all.iter().filter(|it| it[place].1).count(), all.len());
        Chance::list(all[0].iter().enumerate().map(|(place, it)| (it.0, share(place))))
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        self.roll_in(&mut Tray::new(seed, number).telling())
    }
}

impl Opposed {
    /// # Errors
    /// Unless there are 1 to 7 bonuses `against`, and all are within ±1000.
    pub fn new(bonus: i32, against: &[i32]) -> Result<Opposed> {
        let against = checked(against, MAX_OPPONENTS, "opponents")?;
        Ok(Opposed { bonuses: [vec![limited(bonus)?], against].concat() })
    }

    pub(super) fn roll_in(&self, tray: &mut Tray) -> Roll {
        let (winner, throw) = contest(&self.bonuses, tray);
        let who = if winner == 0 { "win".into() } else { format!("loss to opponent {winner}") };
        Roll::new(tray, throw.total(), [("win", winner == 0)], who + &throw.stunt_in_words())
    }
}

impl Trial for Opposed {
    fn odds(&self) -> Vec<Chance> {
        // For each own throw and each opponent: the throws that lose to it, and those that tie.
        let standing = |own: Throw| {
            let count = |bonus, order| {
                Throw::all(bonus).filter(|it| it.score().cmp(&own.score()) == order).count()
            };
            let orders = [std::cmp::Ordering::Less, std::cmp::Ordering::Equal];
            Vec::from_iter(
                self.bonuses[1..].iter().map(|&it| orders.map(|order| count(it, order) as u128)),
            )
        };
        let standings: Vec<_> = Throw::all(self.bonuses[0]).map(standing).collect();
        // A set of opponents is a bit for each, so every part of a set comes before it.
        let mut wins = vec![Fraction::one()];
        for left in 1usize..1 << (self.bonuses.len() - 1) {
            let cases = |tied: usize| -> u128 {
                let members = (0..MAX_OPPONENTS).filter(|it| left >> it & 1 == 1);
                standings
                    .iter()
                    .map(|own| members.clone().map(|it| own[it][tied >> it & 1]).product::<u128>())
                    .sum()
            };
            let parts = (0..left).filter(|tied| tied & !left == 0);
            let won: Fraction = parts.map(|tied| &wins[tied] * BigInt::from(cases(tied))).sum();
            wins.push(won / BigInt::from(216u128.pow(left.count_ones() + 1) - cases(left)));
        }
        Chance::list(wins.pop().map(|win| ("win", win)))
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        self.roll_in(&mut Tray::new(seed, number).telling())
    }
}

impl Group {
    /// # Errors
    /// Unless there are 1 to 50 bonuses, and all numbers are within ±1000.
    pub fn new(bonuses: &[i32], difficulty: i32) -> Result<Group> {
        Ok(Group {
            bonuses: checked(bonuses, MAX_MEMBERS, "members")?,
            difficulty: limited(difficulty)?,
        })
    }

    pub(super) fn roll_in(&self, tray: &mut Tray) -> Roll {
        let sum: i32 = self.bonuses.iter().map(|&bonus| Throw::new(bonus, tray).total()).sum();
        let passes = sum >= self.difficulty;
        Roll::new(tray, sum, [("success", passes)], if passes { "all pass" } else { "all fail" })
    }
}

impl Trial for Group {
    fn odds(&self) -> Vec<Chance> {
        // By the sum of the dice so far.
        let mut cases = vec![BigInt::one()];
        for _ in 0..3 * self.bonuses.len() {
            let ways = |sum: usize| cases[sum.saturating_sub(6)..sum.min(cases.len())].iter().sum();
            cases = (0..cases.len() + 6).map(ways).collect();
        }
        let needed = (self.difficulty - self.bonuses.iter().sum::<i32>()).max(0) as usize;
        let total = |from| cases.iter().skip(from).fold(BigInt::zero(), |total, it| total + it);
        Chance::list([("success", fraction(total(needed), total(0)))])
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        self.roll_in(&mut Tray::new(seed, number).telling())
    }
}
