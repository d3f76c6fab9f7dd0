//! What the commands that play many matches share: their arguments, the bar and Ctrl-C.

use std::path::Path;
use std::process::ExitCode;

use yomi_strategies::Spec;
use yomi_trials::internal::parse_count;

use super::INTERRUPTED;
use super::args::{AdaptArgs, GameArgs};
use super::print::{note, warn};
use super::work::{WorkArgs, progress_bar};
use crate::base::{Error, grouped, matches_for_precision, precision_warning};
use crate::jobs::run;
use crate::plan::{Cast, FolderOptions, Plan, Request, Shard};
use crate::sim::estimate;
use crate::stats::Results;
use crate::store::ResultFolder;

/// The size of a plan that is given by flags, and the rest of a job.
#[derive(clap::Args)]
#[command(next_help_heading = "Size")]
pub(super) struct BatchArgs {
    /// Matches in each matchup, such as 1000000, 1_000_000, 1e6 or 1M
    #[arg(short = 'n', long, value_name = "N", default_value = "100k")]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    matches: u64,
    /// In place of -n: enough matches for a 95% interval within ±P, such as 0.005 or 0.5%
    #[arg(long, value_name = "P", conflicts_with = "matches")]
    #[arg(value_parser = parse_precision, allow_negative_numbers = true)]
    precision: Option<(u64, Option<String>)>,
    #[command(flatten)]
    adapt: AdaptArgs,
    #[command(flatten)]
    job: JobArgs,
}

impl BatchArgs {
    /// What these flags and those of the `game` ask for `cast`.
    pub(super) fn request(&self, cast: Cast, game: &GameArgs) -> Result<Request, Error> {
        let seed = self.job.seed(game.seed, None)?;
        let (matches, warning) = self.precision.clone().unwrap_or((self.matches, None));
        warning.iter().for_each(warn);
        Ok(Request { matches, adapting: self.adapt.matches(), ..game.request(cast, seed)? })
    }

    /// `announce` is called when all has been checked.
    pub(super) fn play(
        &self,
        request: &Request,
        game: &GameArgs,
        announce: impl Fn(&Plan),
    ) -> Result<ExitCode, Error> {
        let announce = |plan: &Plan| {
            announce(plan);
            if request.names_no_strategy() {
                recommend_cfr("--strategy cfr");
            }
        };
        let plan = game.bots.apply(request.plan()?);
        self.job.play(plan, None, FolderOptions::default(), announce, |_| Ok(()))
    }
}

/// The default strategy is quick, and scripts rely on it, but its win rates can be far from those
/// of good play.
pub(super) fn recommend_cfr(how: &str) {
    note(format_args!(
        "Playing {}, which follows rules of thumb. Balance questions want `{how}`.",
        Spec::default()
    ));
}

/// The matches for a precision, and any warning about it.
fn parse_precision(text: &str) -> Result<(u64, Option<String>), Error> {
    Ok((matches_for_precision(text)?, precision_warning(text)))
}

/// `--round-robin`.
#[derive(clap::Args)]
pub(super) struct RoundRobinArg {
    /// In place of --strategy: rate these strategies by playing each against each other
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with_all = ["strategy", "vs"])]
    #[arg(help_heading = "Game")]
    round_robin: Vec<Spec>,
}

impl RoundRobinArg {
    pub(super) fn apply(self, request: Request) -> Request {
        Request { round_robin: Some(self.round_robin).filter(|it| !it.is_empty()), ..request }
    }
}

/// How a plan is carried out, and where its results go.
#[derive(clap::Args)]
#[command(next_help_heading = "Size")]
pub(super) struct JobArgs {
    /// Play only part I of N, from 1, for `yomi merge` to join; needs a seed and --out
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    work: WorkArgs,
    /// Write matches.csv too, with a row for every match
    #[arg(long, help_heading = "Output")]
    per_match: bool,
}

impl JobArgs {
    /// Those of its flags that a study takes, if no other is given.
    pub(super) fn for_study(&self) -> Result<&WorkArgs, Error> {
        match self.shard.is_some() || self.per_match {
            true => Err(Error::input(
                "a rating or a balance patch has no shards or rows of matches; leave that flag out",
            )),
            false => Ok(&self.work),
        }
    }

    /// The seed that is `given`, or else that of the result folder, whose `usual` place `--out`
    /// outranks.
    pub(super) fn seed(
        &self,
        given: Option<u64>,
        usual: Option<&Path>,
    ) -> Result<Option<u64>, Error> {
        if self.shard.is_some() && given.is_none() {
            return Err(Error::input("shards must all play one plan; give them the same --seed"));
        }
        Ok(given.or_else(|| ResultFolder::stored_seed(self.work.out.as_deref().or(usual)?)))
    }

    /// Checks everything, plays `plan`, and saves and prints the results. `finish` is given the
    /// folder once that has them all.
    pub(super) fn play(
        &self,
        mut plan: Plan,
        usual: Option<&Path>,
        mut options: FolderOptions,
        announce: impl Fn(&Plan),
        finish: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<ExitCode, Error> {
        // Shards cannot share the folder of the whole.
        let out = self.work.out.as_deref().or(usual.filter(|_| self.shard.is_none()));
        let flags = [
            ("--shard", self.shard.is_some()),
            ("--force", self.work.force),
            ("--per-match", self.per_match),
        ];
        if let Some((flag, _)) = flags.iter().find(|&&(_, is_given)| is_given && out.is_none()) {
            return Err(Error::input(format!("{flag} needs a result folder; name one with --out")));
        }
        if let Some(shard) = self.shard {
            plan = plan.with_shard(shard);
        }
        (options.force, options.per_match) = (self.work.force, options.per_match || self.per_match);
        let pool = self.work.threads.pool()?;
        if self.work.dry_run {
            out.map_or(Ok(()), |out| ResultFolder::check(out, &plan, &options))?;
            announce(&plan);
            let estimate = estimate(&plan, &pool)?;
            return self
                .work
                .output
                .print(&estimate.table(), &estimate)
                .map(|()| ExitCode::SUCCESS);
        }
        let folder = out.map(|out| ResultFolder::open(out, &plan, options)).transpose()?;
        announce(&plan);
        let resumed = folder.as_ref().map_or(0, ResultFolder::matches_played);
        if resumed > 0 {
            note(format_args!("Resuming after {} matches.", grouped(resumed)));
        }

        let bar = progress_bar(plan.total_matches()).with_position(resumed);
        bar.reset_eta();
        let results = run(&plan, &pool, folder, |matches| bar.inc(matches))?;
        drop(bar);

        let printed = self.work.output.print(&results.table(), &results);
        tell_of(&results, &plan, out);
        out.filter(|_| results.is_whole()).map_or(Ok(()), finish)?;
        // Ctrl-C also ends the other side of a pipe, and must not be hidden by that.
        if results.is_partial() {
            Ok(INTERRUPTED.into())
        } else {
            printed.map(|()| ExitCode::SUCCESS)
        }
    }
}

fn tell_of(results: &Results, plan: &Plan, out: Option<&Path>) {
    if results.is_partial() {
        let [played, planned] = [results.matches_played(), plan.total_matches()].map(grouped);
        let next = if out.is_some() { " The same command resumes." } else { "" };
        note(format_args!(
            "Interrupted: partial results, from {played} of {planned} matches.{next}"
        ));
    }
    match out {
        Some(out) if results.was_saved() => note(format_args!("Saved in {}", out.display())),
        Some(out) => note(format_args!("Left the results in {} as they were.", out.display())),
        None => {}
    }
}
