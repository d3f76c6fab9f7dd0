//! `yomi dice roll`.

use std::process::ExitCode;

use yomi_dice::{Dice, Total};

use super::trial::{ROLLS, TrialArgs, readable_chance, readable_fraction};
use crate::base::{Column, Error, Table};

const TOTALS: &[Column<Total>] = &[
    ("total", |it| it.total.into()),
    ("probability", |it| it.exactly.probability().into()),
    ("fraction", |it| it.exactly.fraction().into()),
    ("at_least", |it| it.at_least.probability().into()),
    ("at_least_fraction", |it| it.at_least.fraction().into()),
];

const READABLE_TOTALS: &[Column<Total>] = &[
    ("total", |it| it.total.into()),
    ("chance", |it| readable_chance(&it.exactly).into()),
    ("exactly", |it| readable_fraction(&it.exactly).into()),
    ("this or more", |it| readable_chance(&it.at_least).into()),
];

/// The odds of each total of any dice, or a roll of them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi dice roll 2d6+1
  yomi dice roll 'd8!+d6!' --roll")]
pub(super) struct RollDice {
    /// Such as 2d6+1. Dice with a ! ace: each top face is rolled again and added
    #[arg(value_name = "DICE", required = true, allow_negative_numbers = true)]
    words: Vec<String>,
    #[command(flatten)]
    trial: TrialArgs,
}

impl RollDice {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let dice: Dice = self.words.join(" ").parse()?;
        let odds = || {
            let totals = dice.totals()?;
            Ok([TOTALS, READABLE_TOTALS].map(|columns| Table::of(columns, &totals)))
        };
        // Plain dice have no outcomes, and no result but their total.
        self.trial.print_either(odds, &ROLLS[..3], |seed, number| dice.seeded_roll(seed, number))
    }
}
