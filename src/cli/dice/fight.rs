//! `yomi dice savage fight` and `yomi dice stunt fight`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use yomi_dice::{Battle, Figure, Line, Results};
use yomi_trials::internal::parse_count;

use super::trial::{percent, seed_or_fresh};
use crate::base::{Cell, Column, Error, Table, grouped, printable};
use crate::cli::INTERRUPTED;
use crate::cli::args::parse_seed;
use crate::cli::print::{Format, FormatArg, note};
use crate::cli::work::{ThreadsArg, progress_bar_of};

const USUAL_FIGHTS: u64 = 100_000;

#[rustfmt::skip]
const OF_SIDE: [&str; 10] = [
    "side", "combatant", "fights", "wins", "losses", "draws", "win_rate", "ci_low", "ci_high",
    "mean_rounds",
];

const STORY: &[Column<Line>] = &[
    ("round", |it| it.round.into()),
    ("text", |it| it.text.clone().into()),
    ("dice", |it| it.dice.clone().into()),
];

#[derive(clap::Args)]
pub(super) struct FightArgs {
    /// The two sides, in TOML
    file: PathBuf,
    /// How many fights, such as 50000 or 1M [default: the file's, or 100k]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    fights: Option<u64>,
    /// Fixes every die and card [default: the file's, or a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// In place of the results, tell fight N, from 0
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    replay: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    output: FormatArg,
}

impl FightArgs {
    /// `conventions` is a sentence on what in the fight is not from the system's rules.
    pub(super) fn execute(
        self,
        load: fn(&Path) -> Result<Battle, yomi_dice::Error>,
        conventions: &str,
    ) -> Result<ExitCode, Error> {
        let battle = load(&self.file)?;
        let seed = seed_or_fresh(self.seed.or(battle.seed()));
        if let Some(number) = self.replay {
            let lines = battle.replay(seed, number);
            return self
                .output
                .print(&Table::of(STORY, &lines), &story(&lines))
                .map(|()| ExitCode::SUCCESS);
        }
        let fights = self.fights.or(battle.fights()).unwrap_or(USUAL_FIGHTS);
        let (pool, bar) = (self.threads.pool()?, progress_bar_of(fights, "fights"));
        let results = battle.run(fights, seed, &pool, |fights| bar.inc(fights))?;
        drop(bar);
        if results.fights() == 0 {
            return Err(Error::Interrupted);
        }
        let summary = format!("{}\n{conventions}\n", summary(&battle, &results, seed));
        let printed = self.output.print(&table(&battle, &results), &summary);
        if self.output.format != Format::Table {
            note(conventions);
        }
        if results.fights() < fights {
            note(format_args!(
                "Interrupted: partial results, from {} fights.",
                grouped(results.fights())
            ));
            return Ok(INTERRUPTED.into());
        }
        printed.map(|()| ExitCode::SUCCESS)
    }
}

/// A row for each combatant, with the results of its side.
fn table(battle: &Battle, results: &Results) -> Table {
    let rows = battle.combatants().zip(results.figures()).map(|((name, side), figures)| {
        let (wins, rate) = (results.wins(), results.win_rates()[side]);
        let names = [battle.sides()[side].clone(), name.to_owned()].map(Cell::from);
        let counts =
            [results.fights(), wins[side], wins[1 - side], results.draws()].map(Cell::from);
        let rates = [rate.rate(), rate.low(), rate.high(), results.mean_rounds()]
            .into_iter()
            .chain(figures);
        names.into_iter().chain(counts).chain(rates.map(Cell::from)).collect()
    });
    Table::new(OF_SIDE.into_iter().chain(battle.figures().iter().map(|it| it.name())), rows)
}

fn summary(battle: &Battle, results: &Results, seed: u64) -> String {
    let sides = (0..2).map(|side| {
        let rate = results.win_rates()[side];
        let interval = format!("{} to {}", percent(rate.low()), percent(rate.high()));
        [
            battle.sides()[side].clone(),
            grouped(results.wins()[side]),
            percent(rate.rate()),
            interval,
        ]
        .map(Cell::from)
        .into()
    });
    let combatants = battle.combatants().zip(results.figures()).map(|((name, _), values)| {
        let shown = battle.figures().iter().zip(values).map(|(figure, value)| match figure {
            Figure::Chance(_) => format!("{:.1}%", 100.0 * value),
            _ => format!("{value:.2}"),
        });
        [name.to_owned()].into_iter().chain(shown).map(Cell::from).collect()
    });
    let headings = ["combatant"].into_iter().chain(battle.figures().iter().map(|it| it.name()));
    format!(
        "Fights: {}, with seed {seed}; {:.1} rounds on average; {} drawn\n\n{}\n{}",
        grouped(results.fights()),
        results.mean_rounds(),
        grouped(results.draws()),
        Table::new(["side", "wins", "win rate", "95% interval"], sides),
        Table::new(headings.map(|it| it.replace('_', " ")), combatants),
    )
}

fn story(lines: &[Line]) -> String {
    let mut text = Vec::new();
    for round in lines.chunk_by(|one, other| one.round == other.round) {
        text.push(match round[0].round {
            0 => "Before the fight".into(),
            number => format!("Round {number}"),
        });
        text.extend(round.iter().map(|Line { text, dice, .. }| match dice.is_empty() {
            true => format!("  {}", printable(text)),
            false => format!("  {}  [{dice}]", printable(text)),
        }));
    }
    text.join("\n") + "\n"
}
