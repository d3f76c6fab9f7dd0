//! What every check and table prints: its odds, or some rolls.

use std::process::ExitCode;

use yomi_dice::{Chance, Roll, Trial};
use yomi_sim::{Column, Error, Plan, Table};

use crate::cli::args::{announce_seed, count_within, parse_seed};
use crate::cli::print::FormatArg;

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
    ("chance", |it| match &*it.fraction() {
        "0/1" | "1/1" => percent(it.probability()).into(),
        // A float may not be able to tell it from those.
        _ => percent(it.probability().clamp(1e-9, 1.0 - 1e-9)).into(),
    }),
    ("exactly", |it| {
        Some(it.fraction())
            .filter(|it| it.len() <= MAX_SHOWN)
            .unwrap_or("see --format csv".into())
            .into()
    }),
];

const ROLLS: &[Column<(u64, Roll)>] = &[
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
        if self.roll.is_none() && self.seed.is_none() {
            let odds = trial.odds();
            self.output.print(&Table::of(ODDS, &odds), &Table::of(READABLE_ODDS, &odds))?;
        } else {
            let seed = seed_or_fresh(self.seed);
            let table =
                Table::of(ROLLS, (0..self.roll.unwrap_or(1)).map(|it| (it, trial.roll(seed, it))));
            self.output.print(&table, &table)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// A fresh one is shown, so that it can be used again.
pub(super) fn seed_or_fresh(given: Option<u64>) -> u64 {
    let seed = given.unwrap_or_else(Plan::fresh_seed);
    announce_seed(seed, given);
    seed
}

/// With two decimals, but never rounded to all or nothing.
pub(super) fn percent(chance: f64) -> String {
    match 100.0 * chance {
        it if it > 0.0 && it < 0.005 => "<0.01%".into(),
        it if (99.995..100.0).contains(&it) => ">99.99%".into(),
        it => format!("{it:.2}%"),
    }
}
