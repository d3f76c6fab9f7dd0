//! `yomi advise`.

use std::path::Path;
use std::process::ExitCode;

use yomi_engine::{PositionFile, Seat};
use yomi_trials::internal::parse_count;

use super::coach_args::CoachArgs;
use super::match_args::MatchArgs;
use super::position_args::PositionArgs;
use super::print::{Format, FormatArg, note, warn};
use super::work::stop_on_ctrl_c;
use crate::base::Error;
use crate::report::Advice;

/// Say what to play in a position, or in one round of a match
#[derive(clap::Args)]
#[command(
    override_usage = "yomi advise POSITION [OPTIONS]\n       yomi advise LOG --round N\n       yomi advise DIR [A B] --match N --round N",
    after_help = "\
Examples:
  yomi advise experiments/positions/mid-game.toml
  yomi advise here.toml --side b --table payoffs --format csv
  yomi advise game.json --round 7"
)]
pub(super) struct AdviseCommand {
    /// A position file; or a log from `yomi play`; or a result folder, and two of its characters
    /// if it has several matchups
    #[arg(value_name = "POSITION | LOG | DIR [A B]", required = true, num_args = 1..=3)]
    names: Vec<String>,
    /// The side to advise
    #[arg(long, value_enum, ignore_case = true, default_value = "a")]
    side: SideName,
    /// The round of a log or a match
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    round: Option<u64>,
    #[command(flatten)]
    which: MatchArgs,
    /// Print just one table [default: all three, or the options as CSV or JSON]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Output")]
    table: Option<TableName>,
    #[command(flatten)]
    output: FormatArg,
    #[command(flatten)]
    coach: CoachArgs,
    #[command(flatten)]
    position: PositionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum SideName {
    A,
    B,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum TableName {
    /// Your options, with the advised mix
    Options,
    /// What the opponent probably holds and will play
    Range,
    /// Each of your options against each of theirs
    Payoffs,
}

impl AdviseCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        stop_on_ctrl_c();
        let advice = self.advice()?;
        advice.warning().into_iter().for_each(warn);
        if self.table.is_some() || self.output.format != Format::Table {
            advice.notes().iter().for_each(note);
        }
        let (table, words) = match self.table {
            None => (advice.table(), advice.to_string()),
            Some(TableName::Options) => (advice.table(), advice.options_in_words()),
            Some(TableName::Range) => (advice.range(), advice.range_in_words()),
            Some(TableName::Payoffs) => (advice.payoffs(), advice.payoffs_in_words()),
        };
        self.output.print(&table, &words).map(|()| ExitCode::SUCCESS)
    }

    fn advice(&self) -> Result<Advice, Error> {
        let (coach, seat) = (self.coach.coach()?, Seat::BOTH[self.side as usize]);
        let path = Path::new(&self.names[0]);
        let has = |wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted));
        let is_match =
            path.is_dir() || has("json") || self.which.is_given() || self.names.len() > 1;
        match self.round {
            Some(_) if has("toml") => {
                Err(Error::input("a position is one round; leave out --round"))
            }
            Some(_) if self.position.is_given() => Err(Error::input(
                "a log or a result folder has its own characters, rules and patches; leave those flags out",
            )),
            Some(round) => coach.advise_round(&self.which.stored(&self.names)?, round, seat),
            None if is_match => Err(Error::input("say which round of the match, as in --round 5")),
            None => {
                let file = PositionFile::load(path)?;
                coach.advise(&file, &self.position.pairing(&file)?, self.position.rules(), seat)
            }
        }
    }
}
