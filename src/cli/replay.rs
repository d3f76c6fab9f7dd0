//! `yomi replay`.

use std::path::Path;
use std::process::ExitCode;

use yomi_engine::Character;
use yomi_trials::internal::parse_count;

use super::args::GameArgs;
use super::print::{Format, FormatArg, to_stdout};
use super::work::stop_on_ctrl_c;
use crate::base::{Error, MAX_MATCHES};
use crate::plan::{Bout, Cast, Fighter};
use crate::report::Replay;
use crate::store::StoredResults;

/// Tell one match of a run, round by round
#[derive(clap::Args)]
#[command(
    override_usage = "yomi replay A B --match N [OPTIONS]\n       yomi replay DIR [A B] --match N\n       yomi replay LOG",
    after_help = "\
Examples:
  yomi replay grave jaina --seed 1 --match 42
  yomi replay starters --match 42 --format json
  yomi replay starters --match 42 --export-round 9 > late.toml
  yomi replay chart rook lum --match 0
  yomi replay game.json"
)]
pub(super) struct ReplayCommand {
    /// Two characters, as for `run`; or a result folder, and two of its characters if it has
    /// several matchups; or a log from `yomi play`
    #[arg(value_name = "A B | DIR [A B] | LOG", required = true, num_args = 1..=3)]
    names: Vec<String>,
    /// The match's number, from 0
    #[arg(long = "match", value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    number: Option<u64>,
    /// In place of A and B: the matchup in this row of the folder's matchups.csv, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    row: Option<u16>,
    /// In place of the story, print the start of this round as a position file
    #[arg(long, value_name = "N", conflicts_with = "format")]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    export_round: Option<u64>,
    #[command(flatten)]
    game: GameArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl ReplayCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let stop = stop_on_ctrl_c();
        let replay = self.replay()?;
        match (self.export_round, self.output.format) {
            _ if stop.is_requested() => return Err(Error::Interrupted),
            (Some(round), _) => {
                let text = replay.export_round(round)?;
                to_stdout(|out| out.write_all(text.as_bytes()))?;
            }
            (None, Format::Json) => to_stdout(|out| replay.write_json(out))?,
            (None, _) => self.output.print(&replay.table(), &replay)?,
        }
        Ok(ExitCode::SUCCESS)
    }

    fn replay(&self) -> Result<Replay, Error> {
        let number = || self.number.ok_or_else(|| Error::input("say which match, as in --match 0"));
        match self.names.as_slice() {
            [a, b] => {
                let cast = Cast::versus(&[a], &[b])?;
                let plan = self.game.plan(cast, MAX_MATCHES, self.game.seed)?;
                let (bout, number) = (self.place(plan.bouts(), &[])?, number()?);
                self.game.announce(&plan, &[a, b]);
                Replay::new(&plan, bout, number)
            }
            _ if self.game.is_given() => Err(Error::input(
                "a result folder or a log has its own strategies, rules, patches, position and \
                 seed; leave those flags out, or name two characters in its place",
            )),
            [log] if Path::new(log).is_file() => match (self.number, self.row) {
                (None, None) => Replay::of_log(Path::new(log)),
                _ => Err(Error::input("a log has just one match; leave out --match and --row")),
            },
            names => {
                let results = StoredResults::open(Path::new(&names[0]))?;
                let place = match (self.row, &names[1..]) {
                    (Some(row), []) => results.place_of_row(row.into())?,
                    (_, wanted) => self.place(&results.bouts()?, wanted)?,
                };
                results.replay(place, number()?)
            }
        }
    }

    fn place(&self, bouts: &[Bout], wanted: &[String]) -> Result<usize, Error> {
        match self.row {
            Some(row) if wanted.is_empty() => Ok(usize::from(row) - 1),
            Some(_) => Err(Error::input("name two characters or a --row, not both")),
            None => find_bout(bouts, wanted),
        }
    }
}

/// The one bout that `names` pick out: by label or else by id, in their order or else reversed.
fn find_bout(bouts: &[Bout], names: &[String]) -> Result<usize, Error> {
    let everyone = || bouts.iter().flat_map(Bout::pairing).map(Fighter::character);
    let called = names
        .iter()
        .map(|name| Ok(Character::called(name, everyone())?.map_or(name.as_str(), Character::id)));
    let called = called.collect::<Result<Vec<_>, Error>>()?;
    let spellings: [fn(&Fighter) -> &str; 2] = [Fighter::label, |it| it.character().id()];
    for (spelling, sides) in spellings.into_iter().flat_map(|it| [(it, [0, 1]), (it, [1, 0])]) {
        let mut found = bouts.iter().enumerate().filter(|(_, bout)| {
            let mut named = called.iter().zip(sides);
            named.all(|(name, side)| {
                spelling(&bout.pairing()[side]).eq_ignore_ascii_case(name.trim())
            })
        });
        if let (Some((place, _)), None) = (found.next(), found.next()) {
            return Ok(place);
        }
    }
    let cause = match names {
        [a, b] => format!("the run has no single matchup of `{a}` and `{b}`"),
        _ => format!("the run has {} matchups", bouts.len()),
    };
    let [a, b] = bouts.first().map_or(["A", "B"], |it| it.pairing().each_ref().map(Fighter::label));
    Err(Error::input(format!(
        "{cause}; name the two characters of one, such as `{a}` `{b}`, or its --row in matchups.csv"
    )))
}
