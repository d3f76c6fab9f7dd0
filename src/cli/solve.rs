//! `yomi solve`.

use std::path::Path;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish};
use yomi_engine::PositionFile;
use yomi_source::internal::nearest;
use yomi_strategies::solve::Algorithm;
use yomi_trials::internal::parse_count;

use super::args::{announce_seed, count_within, parse_seed};
use super::position_args::PositionArgs;
use super::print::{FormatArg, note};
use super::work::ThreadsArg;
use super::{FAILED, INTERRUPTED};
use crate::base::{Error, grouped};
use crate::jobs::{SmallGame, SolvePlan};
use crate::plan::Plan;

/// Results have 12 digits, and rounding reaches not far below.
const LEAST_TARGET: f64 = 1e-12;
const MAX_DECISIONS: u64 = 10_000;

/// Find the equilibrium of a small game or of a Yomi endgame
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  yomi solve leduc --algorithm cfr+ --target 1e-3
  yomi solve kuhn --algorithm outcome --iterations 1M --seed 1 --format csv
  yomi solve experiments/positions/joker-bluff.toml")]
pub(super) struct SolveCommand {
    /// kuhn, leduc, goofspiel or a position file
    game: String,
    /// cfr, cfr+, dcfr (discounted), or Monte Carlo CFR with external or outcome sampling
    #[arg(long, value_name = "NAME", default_value = "cfr+")]
    algorithm: Algorithm,
    /// Train the network of `cfr` instead, a match an iteration, and measure it exactly
    #[arg(long, conflicts_with_all = ["algorithm", "target"])]
    network: bool,
    /// Stop after this many iterations [default without --target: 1000, or 1M if sampled]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = parse_iterations, allow_negative_numbers = true)]
    iterations: Option<u64>,
    /// Stop at this exploitability, such as 1e-3; exit with status 1 if it is not reached
    #[arg(long, value_name = "E", value_parser = parse_target, allow_hyphen_values = true)]
    target: Option<f64>,
    /// Fixes what external, outcome and --network sample [default: a fresh one]
    #[arg(long, value_name = "N", value_parser = parse_seed, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadsArg,
    #[command(flatten)]
    position: PositionArgs,
    /// Tell this many decisions of each side, the likeliest ones
    #[arg(long, value_name = "N", default_value = "20")]
    #[arg(value_parser = count_within(0..=MAX_DECISIONS), allow_negative_numbers = true)]
    decisions: u64,
    #[command(flatten)]
    output: FormatArg,
}

impl SolveCommand {
    pub(super) fn execute(self) -> Result<ExitCode, Error> {
        let (game, pool) = (self.game()?, self.threads.pool()?);
        let stop = pool.stop();
        let mut plan = SolvePlan::new(self.algorithm, self.seed.unwrap_or_else(Plan::fresh_seed));
        (plan.iterations, plan.target) = (self.iterations, self.target);
        plan.decisions = self.decisions as usize;
        if self.algorithm.is_sampled() || self.network {
            announce_seed(plan.seed, self.seed);
        }

        let bar = ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
        bar.set_message("building the tree");
        let progress = |iterations, exploitability: f64| {
            let iterations = grouped(iterations);
            bar.set_message(format!(
                "{iterations} iterations, exploitability {exploitability:.2e}"
            ));
        };
        let solution = match self.network {
            true => plan.learn(&game, &pool, progress),
            false => plan.solve(&game, stop, progress),
        };
        drop(bar);
        if solution.is_err() && stop.is_requested() {
            note("Interrupted before the first iteration.");
            return Ok(INTERRUPTED.into());
        }
        let solution = solution?;

        let printed = self.output.print(&solution.table(), &solution);
        let (done, reached) =
            (grouped(solution.iterations()), solution.evaluation().exploitability());
        if stop.is_requested() {
            note(format_args!("Interrupted after {done} iterations."));
            return Ok(INTERRUPTED.into());
        }
        printed?;
        let Some(target) = self.target.filter(|&target| reached > target) else {
            return Ok(ExitCode::SUCCESS);
        };
        let faster = matches!(self.algorithm, Algorithm::CfrPlus | Algorithm::Discounted);
        note(format_args!(
            "error: the target {target:e} was not reached: exploitability is {reached:.2e} after \
             {done} iterations; raise --target, or allow more with --iterations{}",
            if faster { "" } else { ", or use --algorithm cfr+" }
        ));
        Ok(FAILED.into())
    }

    fn game(&self) -> Result<SmallGame, Error> {
        let name = &self.game;
        match SmallGame::named(name) {
            Some(_) if self.position.is_given() => Err(Error::input(format!(
                "--characters, --rules, --timeout and --set are for Yomi; leave them out for `{name}`"
            ))),
            Some(game) => Ok(game),
            None if name.contains(['.', '/', '\\']) || Path::new(name).exists() => {
                let file = PositionFile::load(name)?;
                SmallGame::endgame(&file, self.position.pairing(&file)?, self.position.rules())
            }
            None => {
                let fix = match nearest(name, SmallGame::NAMES) {
                    Some(game) => format!("did you mean `{game}`?"),
                    None => format!("write {} or a position file", SmallGame::NAMES.join(", ")),
                };
                Err(Error::input(format!("`{name}` is no game and no file; {fix}")))
            }
        }
    }
}

fn parse_iterations(text: &str) -> Result<u64, Error> {
    Some(parse_count(text).map_err(Error::input)?)
        .filter(|&count| count > 0)
        .ok_or_else(|| Error::input("write 1 or more"))
}

fn parse_target(text: &str) -> Result<f64, Error> {
    let target = text.trim().parse().ok().filter(|it: &f64| it.is_finite() && *it >= LEAST_TARGET);
    target.ok_or_else(|| {
        Error::input(format!("write an exploitability of {LEAST_TARGET:e} or more, such as 1e-3"))
    })
}
