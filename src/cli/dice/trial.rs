//! What every check and table prints: its odds, or some rolls.

use std::process::ExitCode;

use yomi_dice::{Chance, Roll, Trial};

use crate::base::{Column, Error, Table};
use crate::cli::args::{announce_seed, count_within, parse_seed};
use crate::cli::print::FormatArg;
use crate::plan::Plan;

const MAX_ROLLS: u64 = 100_000;
/// A longer fraction would only hide the table.
const MAX_SHOWN: usize = 50;

const ODDS: &[Column<Chance>] = &[
    ("outcome", |it| it.outcome().into()),
    ("probability", |it| it.probability().into()),
    ("fraction", |it| it.fraction().into()),
];

const READABLE_ODDS: &[Column<Chance>] = &[
    ("outcome", |it| it.outcome().into()),
    ("chance", |it| readable_chance(it).into()),
    ("exactly", |it| readable_fraction(it).into()),
];

pub(super) const ROLLS: &[Column<(u64, Roll)>] = &[
    ("roll", |it| it.0.into()),
    ("dice", |it| it.1.dice.clone().into()),
    ("total", |it| it.1.total.into()),
    ("outcomes", |it| it.1.outcomes.join(" ").into()),
    ("result", |it| it.1.result.clone().into()),
];

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub(super) struct TrialArgs {
    /// In place of the odds, roll the dice once, or N times
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    #[arg(value_parser = count_within(1..=MAX_ROLLS), allow_negative_numbers = true)]
    roll: Option<u64>,
    /// Fixes the dice, and implies --roll [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    output: FormatArg,
}

impl TrialArgs {
    pub(super) fn print(&self, trial: &dyn Trial) -> Result<ExitCode, Error> {
        let odds = || {
            let odds = trial.odds();
            Ok([ODDS, READABLE_ODDS].map(|columns| Table::of(columns, &odds)))
        };
        self.print_either(odds, ROLLS, |seed, number| trial.roll(seed, number))
    }

    /// Prints the `odds`, which are a table for programs and one for people, or else some rolls.
    pub(super) fn print_either(
        &self,
        odds: impl FnOnce() -> Result<[Table; 2], Error>,
        columns: &[Column<(u64, Roll)>],
        roll: impl Fn(u64, u64) -> Roll,
    ) -> Result<ExitCode, Error> {
        if self.roll.is_none() && self.seed.is_none() {
            let [whole, readable] = odds()?;
            self.output.print(&whole, &readable)?;
        } else {
            let seed = seed_or_fresh(self.seed);
            let table =
                Table::of(columns, (0..self.roll.unwrap_or(1)).map(|it| (it, roll(seed, it))));
            self.output.print(&table, &table)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

pub(super) fn readable_chance(chance: &Chance) -> String {
    match &*chance.fraction() {
        "0/1" | "1/1" => percent(chance.probability()),
        // A float may not be able to tell it from those.
        _ => percent(chance.probability().clamp(1e-9, 1.0 - 1e-9)),
    }
}

pub(super) fn readable_fraction(chance: &Chance) -> String {
    Some(chance.fraction()).filter(|it| it.len() <= MAX_SHOWN).unwrap_or("see --format csv".into())
}

/// A fresh one is shown, so that it can be used again.
pub(super) fn seed_or_fresh(given: Option<u64>) -> u64 {
    let seed = given.unwrap_or_else(Plan::fresh_seed);
    announce_seed(seed, given);
    seed
}

/// Writes a chance with two decimals, but never rounded to all or nothing.
pub(super) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        it if it > 0.0 && it < 0.005 => "<0.01%".into(),
        it if (99.995..100.0).contains(&it) => ">99.99%".into(),
        it => format!("{it:.2}%"),
    }
}
