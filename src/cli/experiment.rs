//! `yomi experiment`.

use std::path::PathBuf;
use std::process::ExitCode;

use super::args::{BotArg, announce_seed, parse_seed};
use super::batch::{JobArgs, recommend_cfr};
use super::print::note;
use super::report::write_report;
use crate::base::Error;
use crate::plan::{Exec, Experiment, Plan};
use crate::report::PageOptions;

/// Play the plan in an experiment file, or carry out its rating or balance patch
#[derive(clap::Args)]
#[command(after_help = "\
Paths in the file are relative to it. --out and --seed outrank the file's own.

Examples:
  yomi experiment experiments/starters.toml --dry-run
  yomi experiment experiments/starters.toml --out starters
  yomi experiment experiments/roster.toml --shard 2/7 --out part-2")]
pub(super) struct ExperimentCommand {
    /// The experiment, in TOML
    file: PathBuf,
    /// Fixes every deal and choice [default: the file's, the result folder's, or a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Let the file start the programs that it names as exec: strategies
    #[arg(long)]
    allow_exec: bool,
    #[command(flatten)]
    bots: BotArg,
    #[command(flatten)]
    job: JobArgs,
}

impl ExperimentCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let experiment = Experiment::load(&self.file, Exec::allowed_if(self.allow_exec))?;
        let given = self.seed.or(experiment.seed());
        if experiment.is_study() {
            return self.job.for_study()?.carry_out(
                |it| experiment.study(it),
                given,
                experiment.out(),
            );
        }
        let seed = self.job.seed(given, experiment.out())?.unwrap_or_else(Plan::fresh_seed);
        let announce = |plan: &Plan| {
            announce_seed(plan.seed(), given);
            experiment.warnings().iter().for_each(|it| note(format_args!("warning: {it}.")));
            for warning in plan.warnings() {
                note(format_args!("warning: {warning}. `yomi train --start` fine-tunes a policy."));
            }
            if experiment.names_no_strategy {
                recommend_cfr("strategy = \"cfr\"");
            }
        };
        let (plan, options) =
            (self.bots.apply(experiment.plan(seed)?), experiment.options().clone());
        self.job.play(plan, experiment.out(), options, announce, |out| {
            if experiment.wants_report() {
                write_report(out, &PageOptions::default())
            } else {
                Ok(())
            }
        })
    }
}
