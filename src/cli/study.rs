//! What `rate`, `balance` and their experiments share: their arguments, the bar and the folder.

use std::path::Path;
use std::process::ExitCode;

use yomi_strategies::Spec;
use yomi_trials::internal::parse_count;

use super::args::{PatchArgs, RulesArgs, announce_seed, parse_seed};
use super::print::note;
use super::work::{ShareBar, WorkArgs};
use crate::base::Error;
use crate::plan::{Cast, Plan, Request, Study};
use crate::store::StudyFolder;

#[derive(clap::Args)]
pub(super) struct StudyArgs {
    /// The network that the players start from: cfr or cfr:FILE
    #[arg(long, value_name = "S", default_value = "cfr", help_heading = "Game")]
    strategy: Spec,
    #[command(flatten, next_help_heading = "Game")]
    rules: RulesArgs,
    #[command(flatten)]
    patches: PatchArgs,
    /// Fixes every deal and all training [default: the folder's, or else a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Matches in each matchup of the final figures [default: 15k]
    #[arg(short = 'n', long, value_name = "N", help_heading = "Size")]
    #[arg(value_parser = parse_count, allow_negative_numbers = true)]
    matches: Option<u64>,
    #[command(flatten, next_help_heading = "Size")]
    work: WorkArgs,
}

impl StudyArgs {
    /// Carries out the study that `of_plan` makes of the plan for `cast`.
    pub(super) fn execute(
        &self,
        cast: Cast,
        of_plan: impl FnOnce(&Plan) -> Result<Study, Error>,
    ) -> Result<ExitCode, Error> {
        let study = |seed| {
            let request = Request {
                strategies: Some(vec![self.strategy.clone()]),
                matches: self.matches.unwrap_or(Study::MATCHES),
                seed,
                ..self.rules.request(cast, &self.patches)?
            };
            of_plan(&request.plan()?)
        };
        self.work.carry_out(study, self.seed, None)
    }
}

impl WorkArgs {
    /// Checks everything, runs the `study` with the `given` seed or its folder's, and prints what it
    /// finds. `--out` outranks the `usual` folder.
    pub(super) fn carry_out(
        &self,
        study: impl FnOnce(u64) -> Result<Study, Error>,
        given: Option<u64>,
        usual: Option<&Path>,
    ) -> Result<ExitCode, Error> {
        let out = self.out.as_deref().or(usual);
        if self.force && out.is_none() {
            return Err(Error::input("--force needs a folder; name one with --out"));
        }
        let seed = given.or_else(|| StudyFolder::stored_seed(out?));
        let (study, pool) = (study(seed.unwrap_or_else(Plan::fresh_seed))?, self.threads.pool()?);
        if self.dry_run {
            out.map_or(Ok(()), |out| StudyFolder::check(out, &study, self.force))?;
            let estimate = study.estimate(&pool)?;
            return self.output.print(&estimate.table(), &estimate).map(|()| ExitCode::SUCCESS);
        }
        let folder = out.map(|out| StudyFolder::open(out, &study, self.force)).transpose()?;
        announce_seed(study.seed(), given);
        if folder.as_ref().is_some_and(StudyFolder::is_resumed) {
            note("Resuming.");
        }

        let bar = ShareBar::new();
        let found = study.run(&pool, folder, |headway| {
            bar.show(headway.share);
            headway.news.into_iter().for_each(|news| bar.0.suspend(|| note(news)));
        });
        drop(bar);
        if matches!(found, Err(Error::Interrupted)) {
            let next = if out.is_some() {
                "The same command resumes"
            } else {
                "With --out it could resume"
            };
            note(format_args!("Interrupted. {next}."));
        }
        let found = found?;
        let printed = self.output.print(&found.table(), &found);
        out.iter().for_each(|out| note(format_args!("Saved in {}", out.display())));
        printed.map(|()| ExitCode::SUCCESS)
    }
}
