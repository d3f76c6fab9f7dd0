//! `yomi dice stunt`.

use std::process::ExitCode;

use yomi_dice::internal::parse_number;
use yomi_dice::stunt;

use super::fight::FightArgs;
use super::trial::TrialArgs;
use crate::base::Error;

const CONVENTIONS: &str =
    "The rules say nothing of hitting, damage, health or distance: those are yomi's conventions.";

#[derive(clap::Subcommand)]
pub(super) enum Stunt {
    /// 3d6 and a bonus against a difficulty
    #[command(after_help = "\
Examples:
  yomi dice stunt check --bonus 2 --difficulty 15
  yomi dice stunt check --bonus 3 --difficulty 11 --defending --roll")]
    Check {
        /// The attribute, and a special skill if one fits
        #[arg(long, value_name = "N", default_value = "0", value_parser = parse_number, allow_hyphen_values = true)]
        bonus: i32,
        #[command(flatten)]
        difficulty: DifficultyArgs,
        /// The difficulty is the Defence of a target that defends, which adds 2
        #[arg(long, alias = "defend")]
        defending: bool,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// One check against one or more others; ties are rolled again
    #[command(after_help = "\
Examples:
  yomi dice stunt opposed --bonus 3 --against 1
  yomi dice stunt opposed --bonus 3 --against 1,2,-1")]
    Opposed {
        /// One's own bonus
        #[arg(long, value_name = "N", default_value = "0", value_parser = parse_number, allow_hyphen_values = true)]
        bonus: i32,
        /// The bonus of each opponent, of up to seven
        #[arg(long, value_name = "N,..", required = true, value_delimiter = ',')]
        #[arg(value_parser = parse_number, allow_hyphen_values = true)]
        against: Vec<i32>,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// The sum of everyone's checks against one difficulty
    #[command(after_help = "\
Examples:
  yomi dice stunt group --bonuses 2,1,0 --difficulty 40")]
    Group {
        /// The bonus of each member, of up to 50
        #[arg(long, value_name = "N,..", required = true, value_delimiter = ',')]
        #[arg(value_parser = parse_number, allow_hyphen_values = true)]
        bonuses: Vec<i32>,
        #[command(flatten)]
        difficulty: DifficultyArgs,
        #[command(flatten)]
        trial: TrialArgs,
    },
    /// Play the fight in a file many times, or tell one of them
    #[command(after_help = "\
Examples:
  yomi dice stunt fight experiments/dice/stunt.toml -n 1M
  yomi dice stunt fight experiments/dice/stunt.toml --replay 0")]
    Fight(FightArgs),
}

#[derive(clap::Args)]
pub(super) struct DifficultyArgs {
    /// The total to reach
    #[arg(long, value_name = "N", value_parser = parse_number, allow_hyphen_values = true)]
    difficulty: i32,
    /// A handicap or a poor condition raises that by N
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_amount, allow_hyphen_values = true)]
    handicap: i32,
    /// An edge or a good condition lowers it by N
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse_amount, allow_hyphen_values = true)]
    edge: i32,
}

impl DifficultyArgs {
    fn total(&self) -> i32 {
        self.difficulty + self.handicap - self.edge
    }
}

fn parse_amount(text: &str) -> Result<i32, Error> {
    let amount = Some(parse_number(text)?).filter(|&amount| amount >= 0);
    amount.ok_or_else(|| Error::input("the flag says which way it goes; leave out the sign"))
}

impl Stunt {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        match self {
            Stunt::Check { bonus, difficulty, defending, trial } => {
                let difficulty = difficulty.total() + stunt::DEFENDING * i32::from(defending);
                trial.print(&stunt::Check::new(bonus, difficulty)?)
            }
            Stunt::Opposed { bonus, against, trial } => {
                trial.print(&stunt::Opposed::new(bonus, &against)?)
            }
            Stunt::Group { bonuses, difficulty, trial } => {
                trial.print(&stunt::Group::new(&bonuses, difficulty.total())?)
            }
            Stunt::Fight(fight) => fight.execute(stunt::load, CONVENTIONS),
        }
    }
}
