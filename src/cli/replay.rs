//! `yomi replay`.

use std::path::Path;
use std::process::ExitCode;

use yomi_sim::{Error, Fighter, Lineup, Plan, ResultFolder, find_characters};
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
            names => (ResultFolder::stored_plan(Path::new(&names[0]))?, &names[1..]),
        };
        let pairing = find_pairing(&plan, wanted)?;
        if let [a, b] = self.names.as_slice() {
            self.game.announce(&plan, &[a, b]);
        }
        if let Some(round) = self.export_round {
            let text = yomi_sim::Replay::export_round(&plan, pairing, self.number, round)?;
            return to_stdout(|out| out.write_all(text.as_bytes())).map(|()| ExitCode::SUCCESS);
        }
        let replay = yomi_sim::Replay::new(&plan, pairing, self.number)?;
        match self.output.format {
            Format::Json => to_stdout(|out| replay.write_json(out))?,
            _ => self.output.print(&replay.table(), &replay)?,
        }
        Ok(ExitCode::SUCCESS)
    }
}

/// The one pairing that `names` pick out: by label or else by id, in their order or else reversed.
fn find_pairing<'p>(plan: &'p Plan, names: &[String]) -> Result<&'p [Fighter; 2], Error> {
    let spellings: [fn(&Fighter) -> &str; 2] = [Fighter::label, |it| it.character().id()];
    for (spelling, sides) in spellings.into_iter().flat_map(|it| [(it, [0, 1]), (it, [1, 0])]) {
        let mut found = plan.pairings().iter().filter(|pairing| {
            let mut named = names.iter().zip(sides);
            named.all(|(name, side)| spelling(&pairing[side]).eq_ignore_ascii_case(name.trim()))
        });
        if let (Some(pairing), None) = (found.next(), found.next()) {
            return Ok(pairing);
        }
    }
    let cause = match names {
        [a, b] => format!("the run has no single matchup of `{a}` and `{b}`"),
        _ => format!("the run has {} matchups", plan.pairings().len()),
    };
    let example = plan.pairings().first().map(|[a, b]| [a.label(), b.label()]);
    let [a, b] = example.unwrap_or(["grave", "jaina"]);
    Err(Error::input(format!("{cause}; name the two characters of one, such as `{a}` `{b}`")))
}
