//! `yomi train`.

use std::path::PathBuf;
use std::process::ExitCode;

use yomi_engine::PositionFile;
use yomi_strategies::{Course, Model, Spec};
use yomi_trials::internal::parse_count;

use super::INTERRUPTED;
use super::args::{BotArg, PatchArgs, RulesArgs, announce_seed, parse_seed};
use super::print::{FormatArg, note};
use super::work::{ThreadsArg, progress_bar};
use crate::base::{Error, grouped};
use crate::jobs::{CourseRequest, Training};
use crate::plan::{Cast, Request, find_characters};
use crate::sim::Estimate;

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
    /// Add this strategy's column to the learning curve; repeatable
    #[arg(long, value_name = "S")]
    test_against: Vec<Spec>,
    #[command(flatten)]
    bots: BotArg,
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
        let testers =
            self.test_against.iter().map(|it| it.clone().with_bot_timeout(self.bots.timeout()));
        let mut training = Training::open(course.clone(), &self.out, self.force)?
            .testing_against(testers.collect())?;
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
        let cast = match (&self.a, &self.b) {
            (Some(a), Some(b)) => Cast::versus(&[a], &[b])?,
            _ => Cast::Matrix(find_characters(&self.characters)?),
        };
        let position = self.from.as_ref().map(PositionFile::load).transpose()?;
        let request = CourseRequest {
            game: Request { position, ..self.rules.request(cast, &self.patches)? },
            matches: self.matches,
            seed: self.seed,
            start: self.start.clone(),
            model: match self.model {
                ModelName::Cfr => Model::Cfr,
                ModelName::Mccfr => Model::Mccfr,
            },
            focus: self.focus.clone(),
            variants: self.variants,
            sharpen: self.sharpen,
        };
        request.course(&self.out, self.force)
    }
}
