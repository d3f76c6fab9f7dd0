//! How long a piece of work would take, from a short sample of it.

use std::iter::Sum;
use std::time::{Duration, Instant};

use yomi_strategies::internal::Trainer;
use yomi_strategies::{Course, Spec};
use yomi_trials::Pool;

use super::{BLOCK, MatchRunner};
use crate::base::Error;
use crate::plan::{Plan, PlanSummary};
use crate::stats::Tally;

const SAMPLED_BOUTS: usize = 16;
const SAMPLE_TIME: Duration = Duration::from_millis(500);
const TRAINING_MATCHES: u64 = 2000;

/// How much there is to do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Workload {
    pub(crate) bouts: u64,
    pub(crate) matches: u64,
    pub(crate) trainings: u64,
    pub(crate) training_matches: u64,
}

impl Workload {
    /// So many `bouts`, with so many `matches` in each.
    pub(crate) fn of_play(bouts: u64, matches: u64) -> Workload {
        Workload { bouts, matches: bouts.saturating_mul(matches), ..Workload::default() }
    }

    pub(crate) fn of_training(trainings: u64, training_matches: u64) -> Workload {
        Workload { trainings, training_matches, ..Workload::default() }
    }
}

impl Sum for Workload {
    fn sum<I: Iterator<Item = Workload>>(parts: I) -> Workload {
        parts.fold(Workload::default(), |all, it| Workload {
            bouts: all.bouts + it.bouts,
            matches: all.matches.saturating_add(it.matches),
            trainings: all.trainings + it.trainings,
            training_matches: all.training_matches + it.training_matches,
        })
    }
}

/// The size of some work, and a guess at its time. It displays as a summary for people.
#[derive(Debug)]
pub struct Estimate {
    /// The plan, if the work is to play just that.
    pub(crate) summary: Option<PlanSummary>,
    pub(crate) workload: Workload,
    pub(crate) threads: usize,
    pub(crate) time: Duration,
}

/// The seconds that it takes to get ready for some matches, and then for each.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    setup: f64,
    each: f64,
}

impl Pace {
    pub(crate) fn new(setup: Duration, playing: Duration, matches: u64) -> Pace {
        Pace { setup: setup.as_secs_f64(), each: playing.as_secs_f64() / matches as f64 }
    }

    /// That of one thread, over some of the plan's bouts.
    pub(crate) fn of_play(plan: &Plan, pool: &Pool) -> Result<Pace, Error> {
        let own: Vec<_> = plan.summary.own_bouts().collect();
        let sample: Vec<_> = own.iter().step_by(own.len().div_ceil(SAMPLED_BOUTS).max(1)).collect();
        let mut pace = Pace::default();
        for &&bout in &sample {
            let own = Pace::of_bout(plan, bout, SAMPLE_TIME / sample.len() as u32, pool)?;
            pace.setup += own.setup / sample.len() as f64;
            pace.each += own.each / sample.len() as f64;
        }
        Ok(pace)
    }

    /// It plays more and more matches at a time, and goes by the last lot. The first may wait for a
    /// program to start, and small ones are slow for a strategy that takes batches.
    fn of_bout(plan: &Plan, bout: usize, time: Duration, pool: &Pool) -> Result<Pace, Error> {
        let start = Instant::now();
        let (runner, mut tally) = (MatchRunner::new(plan, bout), Tally::new());
        let (setup, is_outside) = (start.elapsed(), plan.specs.iter().any(Spec::is_outside));
        let mut numbers = 0..1;
        loop {
            let (lot, mut players) = (Instant::now(), runner.players_for(numbers.clone())?);
            for number in numbers.clone() {
                runner.play(number, &mut players, &mut tally)?;
                check_stop(pool)?;
            }
            let is_enough = start.elapsed() > setup + time && (numbers.start > 0 || !is_outside);
            if is_enough || numbers.end == plan.matches() {
                return Ok(Pace::new(setup, lot.elapsed(), numbers.end - numbers.start));
            }
            numbers = numbers.end..plan.matches().min(numbers.end + numbers.end.min(BLOCK.get()));
        }
    }

    /// That of the whole pool, at the start of `course`.
    pub(crate) fn of_training(course: &Course, pool: &Pool) -> Result<Pace, Error> {
        let start = Instant::now();
        let (mut trainer, ready) = (Trainer::new(course), Instant::now());
        trainer.play_until(TRAINING_MATCHES, pool);
        check_stop(pool)?;
        let playing = ready.elapsed();
        drop(trainer.policy());
        Ok(Pace::new(start.elapsed() - playing, playing, trainer.played()))
    }
}

impl Estimate {
    /// Adds work that takes so many `seconds`.
    pub(crate) fn plus(self, seconds: f64) -> Estimate {
        let more = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Estimate { time: self.time.saturating_add(more), ..self }
    }

    pub(crate) fn new(workload: Workload, play: Pace, training: Pace, pool: &Pool) -> Estimate {
        let processors = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = pool.threads().min(processors);
        let seconds = (play.setup * workload.bouts as f64 + play.each * workload.matches as f64)
            / threads as f64
            + training.setup * workload.trainings as f64
            + training.each * workload.training_matches as f64;
        Estimate { summary: None, workload, threads, time: Duration::ZERO }.plus(seconds)
    }

    /// Trains the start of `course`, and keeps nothing. So many matches are `left` of it.
    pub(crate) fn of_course(course: &Course, left: u64, pool: &Pool) -> Result<Estimate, Error> {
        let bouts = course.matchups().len() as u64;
        let workload = Workload { bouts, ..Workload::of_training(1, left) };
        Ok(Estimate::new(workload, Pace::default(), Pace::of_training(course, pool)?, pool))
    }
}

/// Plays a few matches of some of the plan's bouts, for about a second, and keeps none.
///
/// # Errors
/// If a strategy breaks the rules, or the pool is stopped.
pub fn estimate(plan: &Plan, pool: &Pool) -> Result<Estimate, Error> {
    let (summary, play) = (&plan.summary, Pace::of_play(plan, pool)?);
    let tuned = Vec::from_iter(summary.own_bouts().filter(|&it| plan.tunes(it).contains(&true)));
    let (each_tuning, mut training) = (summary.tuning().unwrap_or(0), Pace::default());
    if let Some(&bout) = tuned.first() {
        let bout = &plan.bouts()[bout];
        let start = plan.players(bout).into_iter().find_map(|it| it.policy()).cloned();
        let course = Course::new(vec![bout.matchup()], each_tuning, 0).map_err(Error::input)?;
        training = Pace::of_training(&start.into_iter().fold(course, Course::fine_tuning), pool)?;
    }
    let workload = Workload {
        bouts: summary.own_bouts().count() as u64,
        matches: plan.total_matches(),
        trainings: tuned.len() as u64,
        training_matches: each_tuning * tuned.len() as u64,
    };
    Ok(Estimate { summary: Some(summary.clone()), ..Estimate::new(workload, play, training, pool) })
}

/// Refuses to go on with what a stopped pool has left half done.
pub(crate) fn check_stop(pool: &Pool) -> Result<(), Error> {
    if pool.stop().is_requested() { Err(Error::Interrupted) } else { Ok(()) }
}
