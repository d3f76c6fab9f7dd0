//! A trait roll against a target number, or against another.

use std::cmp;

use num_traits::{One, Pow};
use yomi_source::SourceError as Error;
use yomi_source::internal::Result;

use crate::number::limited;
use crate::savage::named::Sort;
use crate::savage::roll::{MAX_BENNIES, RAISE};
use crate::savage::{Modifiers, TraitRoll};
use crate::tray::Tray;
use crate::trial::{Chance, Fraction, Roll, Trial, counted};

/// A trait roll against a target number. A `success` may be a `raise` too.
#[derive(Clone, Debug)]
pub struct Check {
    pub(super) roll: TraitRoll,
    pub(super) target: i32,
    bennies: i32,
}

/// Two trait rolls against each other. A `win` may be a `raise` too, and a `loss` a `loss_by_raise`.
#[derive(Clone, Debug)]
pub struct Opposed([TraitRoll; 2]);

fn modified(roll: TraitRoll, modifiers: &Modifiers) -> Result<TraitRoll> {
    match modifiers.has(Sort::Unskilled) && (roll.sides, roll.modifier) != (4, 0) {
        true => Err(Error::new(
            "an unskilled roll is made with a d4, and adds its own -2",
            "write a plain d4",
        )),
        false => Ok(roll.plus(modifiers.shift.roll)),
    }
}

impl Check {
    /// # Errors
    /// If the target is past ±1000, an unskilled roll has no d4, or a
    /// modifier has no bearing on the roll.
    pub fn new(roll: TraitRoll, target: i32, modifiers: &Modifiers) -> Result<Check> {
        modifiers.all_count_in("a check", |it| it.roll != 0 || it.parry != 0)?;
        Check::to_hit(roll, target, modifiers)
    }

    /// Makes the check that is part of an attack, where the other modifiers count too.
    pub(super) fn to_hit(roll: TraitRoll, target: i32, modifiers: &Modifiers) -> Result<Check> {
        if modifiers.shift.parry != 0 && !modifiers.can_be_in_melee() {
            let fix =
                "add shooting_in_melee, or write distant_prone_target for one who lies far off";
            return Err(Error::new("the target's Parry counts only in melee", fix));
        }
        Ok(Check {
            roll: modified(roll, modifiers)?,
            target: limited(target)? + modifiers.shift.parry,
            bennies: 0,
        })
    }

    /// Lets the check be rolled again for each of so many bennies, until it has a raise. The best
    /// attempt counts.
    ///
    /// # Errors
    /// Unless they are from 0 to 100.
    pub fn with_bennies(self, bennies: i32) -> Result<Check> {
        if !(0..=MAX_BENNIES).contains(&bennies) {
            let cause = format!("cannot spend {bennies} bennies");
            return Err(Error::new(cause, format!("write 0 to {MAX_BENNIES}")));
        }
        Ok(Check { bennies, ..self })
    }
}

impl Trial for Check {
    fn odds(&self) -> Vec<Chance> {
        let Check { roll, target, bennies } = *self;
        let every_time = |chance: Fraction| Pow::pow(chance, 1 + bennies);
        let ever = |chance| Fraction::one() - every_time(Fraction::one() - chance);
        Chance::list([
            ("success", ever(roll.reaches(target))),
            ("raise", ever(roll.reaches(target + RAISE))),
            ("critical_failure", every_time(roll.critical_failure())),
        ])
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        let mut tray = Tray::new(seed, number).telling();
        let (mut rolled, mut spent) = (self.roll.roll(&mut tray), 0);
        while spent < self.bennies && rolled.successes(self.target) < 2 {
            rolled = cmp::max_by_key(rolled, self.roll.roll(&mut tray), |it| it.total);
            spent += 1;
        }
        let successes = rolled.successes(self.target);
        let outcomes = [
            ("success", successes > 0),
            ("raise", successes > 1),
            ("critical_failure", rolled.is_critical),
        ];
        let cost = match spent {
            0 => String::new(),
            1 => ", for 1 benny".into(),
            _ => format!(", for {spent} bennies"),
        };
        Roll::new(&tray, rolled.total, outcomes, rolled.verdict(self.target) + &cost)
    }
}

impl Opposed {
    /// The actor's roll, and then the opponent's.
    ///
    /// # Errors
    /// If an unskilled roll has no d4, or a modifier has no bearing on its roll.
    pub fn new([actor, opponent]: [(TraitRoll, &Modifiers); 2]) -> Result<Opposed> {
        for modifiers in [actor.1, opponent.1] {
            modifiers.all_count_in("an opposed roll", |it| it.roll != 0)?;
        }
        Ok(Opposed([modified(actor.0, actor.1)?, modified(opponent.0, opponent.1)?]))
    }
}

impl Trial for Opposed {
    fn odds(&self) -> Vec<Chance> {
        let [actor, opponent] = self.0;
        let (win, loss) = (actor.exceeds(opponent, 1), opponent.exceeds(actor, 1));
        let tie = Fraction::one() - &win - &loss;
        Chance::list([
            ("win", win),
            ("raise", actor.exceeds(opponent, RAISE)),
            ("tie", tie),
            ("loss", loss),
            ("loss_by_raise", opponent.exceeds(actor, RAISE)),
        ])
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        let mut tray = Tray::new(seed, number).telling();
        let [actor, opponent] = self.0.map(|it| it.roll(&mut tray));
        let (won, lost) = (actor.successes_over(opponent), opponent.successes_over(actor));
        let outcomes = [
            ("win", won > 0),
            ("raise", won > 1),
            ("tie", won + lost == 0),
            ("loss", lost > 0),
            ("loss_by_raise", lost > 1),
        ];
        let verdict = outcomes.iter().find(|it| it.1).map_or("", |it| it.0);
        let raises = if won + lost > 1 {
            format!(" by {}", counted(won + lost - 1, "raise"))
        } else {
            String::new()
        };
        Roll::new(
            &tray,
            actor.total,
            outcomes,
            format!("{verdict}{raises}: {actor} against {opponent}"),
        )
    }
}
