//! `yomi train`.

use std::path::PathBuf;
use std::process::ExitCode;

use yomi_engine::{Character, PositionFile};
use yomi_strategies::{Course, Model, Spec};
use yomi_trials::internal::parse_count;

use super::INTERRUPTED;
use super::args::{PatchArgs, RulesArgs, announce_seed, parse_seed};
use super::print::{FormatArg, note};
use super::work::{ThreadsArg, progress_bar};
use crate::base::{Error, grouped};
use crate::jobs::Training;
use crate::plan::{Cast, Fighter, Lineup, Plan, find_characters};
use crate::sim::Estimate;

/// So many matches take a few CPU minutes.
const MATCHES_PER_MATCHUP: u64 = 500_000;
/// Matchups learn from each other, so many need far fewer each.
const MOST_BY_DEFAULT: u64 = 10_000_000;

/// Learn a policy, for one matchup or the roster
#[derive(clap::Args)]
#[command(after_help = "\
Run the same command again to resume after Ctrl-C or a crash.

Examples:
  yomi train grave jaina --out starters.policy
  yomi train grave jaina --set jaina.life=90 --start cfr --out tuned.policy
  yomi train mine.toml all --start cfr -n 1M --out mine.policy --dry-run
  yomi train grave jaina --model mccfr --out table.policy
  yomi run grave jaina --strategy cfr:starters.policy")]
pub(super) struct TrainCommand {
    /// Side A: a character's id or a character file [default: every pair of --characters]
    #[arg(requires = "b")]
    a: Option<String>,
    /// Side B: the same, or `all` for the whole roster
    b: Option<String>,
    /// The policy file to write. FILE.curve.csv and FILE.checkpoint go beside it
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace the file or the checkpoint of other training
    #[arg(long)]
    force: bool,
    /// Fine-tune this policy: cfr, cfr:FILE or mccfr:FILE [default: start from nothing]
    #[arg(long, value_name = "S")]
    start: Option<Spec>,
    /// What to learn, if not fine-tuning
    #[arg(long, value_enum, ignore_case = true, default_value = "cfr", conflicts_with = "start")]
    model: ModelName,
    /// Matches in all [default: 500k for each matchup, up to 10M]
    #[arg(short = 'n', long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    matches: Option<u64>,
    /// Ids or character files, separated by commas; `all` is the whole roster
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "all",
        conflicts_with = "a"
    )]
    characters: Vec<String>,
    /// Give the matchups of these characters twice as many matches as the others
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    focus: Vec<String>,
    /// Also play patched, mixed and invented variants of the characters, to learn any new one
    #[arg(long, conflicts_with_all = ["from", "model"])]
    variants: bool,
    /// Raise a network's logits by this much at the end, so that it mixes less and wins more
    #[arg(
        long,
        value_name = "PERCENT",
        default_value_t = 0,
        allow_negative_numbers = true,
        conflicts_with = "model"
    )]
    sharpen: u8,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    patches: PatchArgs,
    /// Start each match from this position file
    #[arg(long, value_name = "FILE", requires = "a")]
    from: Option<PathBuf>,
    /// Fixes the result [default: the checkpoint's, or else a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Check everything and estimate the time, but write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ModelName {
    /// A network
    Cfr,
    /// A table over an abstraction
    Mccfr,
}

impl TrainCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let course = self.course()?;
        let (matches, seed) = (course.matches(), course.seed());
        let pool = self.threads.pool()?;
        let mut training = Training::open(course.clone(), &self.out, self.force)?;
        if self.dry_run {
            let estimate = Estimate::of_course(&course, matches - training.played(), &pool)?;
            return self.output.print(&estimate.table(), &estimate).map(|()| ExitCode::SUCCESS);
        }
        let out = self.out.display();
        if training.is_finished() {
            note(format_args!("{out} already holds this training."));
            return self.output.print(&training.curve(), &"").map(|()| ExitCode::SUCCESS);
        }
        announce_seed(seed, self.seed);
        if training.played() > 0 {
            note(format_args!("Resuming after {} matches.", grouped(training.played())));
        }

        let bar = progress_bar(matches).with_position(training.played());
        bar.reset_eta();
        training.run(&pool, |matches| bar.inc(matches))?;
        drop(bar);

        let curve = training.curve();
        let printed = self.output.print(&curve, &curve);
        if !training.is_finished() {
            let [played, matches] = [training.played(), matches].map(grouped);
            note(format_args!(
                "Interrupted after {played} of {matches} matches. The same command resumes."
            ));
            return Ok(INTERRUPTED.into());
        }
        note(format_args!("Saved {out} and {}", Training::curve_path(&self.out).display()));
        printed.map(|()| ExitCode::SUCCESS)
    }

    fn course(&self) -> Result<Course, Error> {
        let lineup = self.patches.lineup(match (&self.a, &self.b) {
            (Some(a), Some(b)) => Cast::versus(&[a], &[b])?,
            _ => Cast::Matrix(find_characters(&self.characters)?),
        })?;
        let matchups = lineup.matchups(self.rules.rules());
        let usual = MOST_BY_DEFAULT.min(MATCHES_PER_MATCHUP * matchups.len() as u64);
        let seed = self.seed.or_else(|| Training::stored_seed(&self.out, self.force));
        let mut course = Course::new(
            matchups,
            self.matches.unwrap_or(usual),
            seed.unwrap_or_else(Plan::fresh_seed),
        )
        .map_err(Error::input)?;
        let everyone = || lineup.pairings().iter().flatten().map(Fighter::character);
        let focus = self.focus.iter().map(|name| {
            Ok(Character::called(name, everyone())?.map_or(name.as_str(), Character::id))
        });
        let focus = focus.collect::<Result<Vec<_>, Error>>()?;
        course = course.focusing_on(&focus).map_err(Error::input)?.sharpened(self.sharpen);
        if self.variants {
            course = course.with_variants();
        }
        if let Some(path) = &self.from {
            let position = Lineup::position(course.matchups(), &PositionFile::load(path)?)?;
            course = course.starting_from(position).map_err(Error::input)?;
        }
        Ok(match (&self.start, self.model) {
            (Some(spec), _) => course.fine_tuning(spec.policy().cloned().ok_or_else(|| {
                Error::input(format!(
                    "`{spec}` does not learn; start from cfr, cfr:FILE or mccfr:FILE"
                ))
            })?),
            (None, ModelName::Cfr) => course.for_model(Model::Cfr),
            (None, ModelName::Mccfr) => course.for_model(Model::Mccfr),
        })
    }
}
