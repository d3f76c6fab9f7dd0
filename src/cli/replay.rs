//! `yomi replay`.

use std::path::Path;
use std::process::ExitCode;

use yomi_sim::{Error, Fighter, Lineup, Plan, StoredResults, find_characters};
use yomi_trials::parse_count;

use super::args::GameArgs;
use super::print::{Format, FormatArg, to_stdout};

/// Tell one match of a run, round by round
#[derive(clap::Args)]
#[command(
    override_usage = "yomi replay A B --match N [OPTIONS]\n       yomi replay DIR [A B] --match N",
    after_help = "\
Examples:
  yomi replay grave jaina --seed 1 --match 42
  yomi replay starters --match 42 --format json
  yomi replay starters --match 42 --export-round 9 > late.toml
  yomi replay chart rook lum --match 0"
)]
pub(super) struct Replay {
    /// Two characters, as for `run`; or a result folder, and two of its characters if it has
    /// several matchups
    #[arg(value_name = "A B | DIR [A B]", required = true, num_args = 1..=3)]
    names: Vec<String>,
    /// The match's number, from 0
    #[arg(long = "match", value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    number: u64,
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

impl Replay {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let (plan, wanted) = match self.names.as_slice() {
            [a, b] => {
                let (a, b) = (find_characters(&[a])?, find_characters(&[b])?);
                let lineup = Lineup::versus(&a, &b, &self.game.patches.set)?;
                (self.game.plan(lineup, yomi_sim::MAX_MATCHES, self.game.seed)?, &[][..])
            }
            _ if self.game.is_given() => {
                return Err(Error::input(
                    "a result folder has its own strategies, rules, patches, position and seed; leave \
                     those flags out, or name two characters in place of the folder",
                ));
            }
            names => (StoredResults::open(Path::new(&names[0]))?.plan()?, &names[1..]),
        };
        let bout = match self.row {
            Some(row) if wanted.is_empty() => plan.first_bout() + usize::from(row) - 1,
            Some(_) => return Err(Error::input("name two characters or a --row, not both")),
            None => find_bout(&plan, wanted)?,
        };
        if let [a, b] = self.names.as_slice() {
            self.game.announce(&plan, &[a, b]);
        }
        if let Some(round) = self.export_round {
            let text = yomi_sim::Replay::export_round(&plan, bout, self.number, round)?;
            return to_stdout(|out| out.write_all(text.as_bytes())).map(|()| ExitCode::SUCCESS);
        }
        let replay = yomi_sim::Replay::new(&plan, bout, self.number)?;
        match self.output.format {
            Format::Json => to_stdout(|out| replay.write_json(out))?,
            _ => self.output.print(&replay.table(), &replay)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The one bout that `names` pick out: by label or else by id, in their order or else reversed.
fn find_bout(plan: &Plan, names: &[String]) -> Result<usize, Error> {
    let spellings: [fn(&Fighter) -> &str; 2] = [Fighter::label, |it| it.character().id()];
    for (spelling, sides) in spellings.into_iter().flat_map(|it| [(it, [0, 1]), (it, [1, 0])]) {
        let mut found = plan.bouts().iter().enumerate().filter(|(_, bout)| {
            let mut named = names.iter().zip(sides);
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
        _ => format!("the run has {} matchups", plan.bouts().len()),
    };
    let [a, b] = plan.bouts()[0].pairing().each_ref().map(Fighter::label);
    Err(Error::input(format!(
        "{cause}; name the two characters of one, such as `{a}` `{b}`, or its --row in matchups.csv"
    )))
}
