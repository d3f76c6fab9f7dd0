//! How long a plan would take, from a short sample of it.

use std::time::{Duration, Instant};

use yomi_trials::Pool;

use super::MatchRunner;
use crate::base::Error;
use crate::plan::{Plan, PlanSummary};
use crate::stats::Tally;

const SAMPLED_BOUTS: usize = 16;
const TIME_PER_BOUT: Duration = Duration::from_millis(50);
const TRAINING_MATCHES: u64 = 2000;

/// The size of a plan, and a guess at its time. It displays as a summary for people.
#[derive(Debug)]
pub struct Estimate {
    pub(crate) summary: PlanSummary,
    pub(crate) bouts: u64,
    pub(crate) matches: u64,
    pub(crate) training_matches: u64,
    pub(crate) threads: usize,
    pub(crate) time: Duration,
}

/// Plays a few matches of some of the plan's bouts, for about a second, and keeps none.
///
/// # Errors
/// If a strategy breaks the rules, or the pool is stopped.
pub fn estimate(plan: &Plan, pool: &Pool) -> Result<Estimate, Error> {
    let summary = &plan.summary;
    let check_stop = || if pool.stop().is_requested() { Err(Error::Interrupted) } else { Ok(()) };
    let own: Vec<_> = summary.own_bouts().collect();
    let sample: Vec<_> = own.iter().step_by(own.len().div_ceil(SAMPLED_BOUTS).max(1)).collect();
    let (mut each_bout, mut each_match) = (0.0, 0.0);
    for &&bout in &sample {
        let start = Instant::now();
        let runner = MatchRunner::new(plan, bout);
        let (mut players, mut tally, ready) = (runner.players(), Tally::new(), Instant::now());
        let mut played = 0;
        while played == 0 || played < plan.matches() && ready.elapsed() < TIME_PER_BOUT {
            runner.play(played, &mut players, &mut tally)?;
            check_stop()?;
            played += 1;
        }
        each_bout += (ready - start).as_secs_f64() / sample.len() as f64;
        each_match += ready.elapsed().as_secs_f64() / (played as usize * sample.len()) as f64;
    }
    let training = summary.tuning().unwrap_or(0);
    let tuned = Vec::from_iter(own.iter().filter(|&&bout| plan.tunes(bout).contains(&true)));
    let mut each_tuning = 0.0;
    if let Some(&&bout) = tuned.first() {
        let time = |matches| {
            let start = Instant::now();
            MatchRunner::tuned(plan, bout, matches, pool).map(|_| start.elapsed().as_secs_f64())
        };
        let (least, sampled) = (time(1)?, time(TRAINING_MATCHES)?);
        check_stop()?;
        each_tuning =
            least + (sampled - least).max(0.0) * training as f64 / TRAINING_MATCHES as f64;
    }

    let (bouts, matches) = (own.len() as u64, plan.total_matches());
    let processors = std::thread::available_parallelism().map_or(1, usize::from);
    let threads = pool.threads().min(processors);
    let seconds = each_bout * bouts as f64
        + each_tuning * tuned.len() as f64
        + each_match * matches as f64 / threads as f64;
    Ok(Estimate {
        summary: summary.clone(),
        bouts,
        matches,
        training_matches: training * tuned.len() as u64,
        threads,
        time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
    })
}
