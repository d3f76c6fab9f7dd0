//! How long a plan would take, from a short sample of it.

use std::fmt;
use std::time::{Duration, Instant};

use yomi_trials::Pool;

use crate::words::{counted, plan_in_words};
use crate::{Error, Plan, Series, Tally};

const SAMPLED_BOUTS: usize = 16;
const TIME_PER_BOUT: Duration = Duration::from_millis(50);
const TRAINING_MATCHES: u64 = 2000;

/// The size of a plan, and a guess at its time. It displays as a summary for people.
#[derive(Debug)]
pub struct Estimate {
    description: String,
    bouts: u64,
    matches: u64,
    training_matches: u64,
    threads: usize,
    time: Duration,
}

/// Plays a few matches of some of the plan's bouts, for about a second, and keeps none.
///
/// # Errors
/// If a strategy breaks the rules, or the pool is stopped.
pub fn estimate(plan: &Plan, pool: &Pool) -> Result<Estimate, Error> {
    let outline = &plan.outline;
    let check_stop = || if pool.stop().is_requested() { Err(Error::Interrupted) } else { Ok(()) };
    let own: Vec<_> = outline.own_bouts().collect();
    let sample: Vec<_> = own.iter().step_by(own.len().div_ceil(SAMPLED_BOUTS).max(1)).collect();
    let (mut each_bout, mut each_match) = (0.0, 0.0);
    for &&bout in &sample {
        let start = Instant::now();
        let series = Series::new(plan, bout);
        let (mut players, mut tally, ready) = (series.players(), Tally::new(), Instant::now());
        let mut played = 0;
        while played == 0 || played < plan.matches() && ready.elapsed() < TIME_PER_BOUT {
            series.play(played, &mut players, &mut tally)?;
            check_stop()?;
            played += 1;
        }
        each_bout += (ready - start).as_secs_f64() / sample.len() as f64;
        each_match += ready.elapsed().as_secs_f64() / (played as usize * sample.len()) as f64;
    }
    let training = outline.tuning().unwrap_or(0);
    let tuned = Vec::from_iter(own.iter().filter(|&&bout| plan.tunes(bout).contains(&true)));
    let mut each_tuning = 0.0;
    if let Some(&&bout) = tuned.first() {
        let time = |matches| {
            let start = Instant::now();
            Series::tuned(plan, bout, matches, pool).map(|_| start.elapsed().as_secs_f64())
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
        description: plan_in_words(outline),
        bouts,
        matches,
        training_matches: training * tuned.len() as u64,
        threads,
        time: Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
    })
}

impl Estimate {
    /// One row, for a program.
    pub fn table(&self) -> crate::Table {
        let columns: &[crate::Column<Estimate>] = &[
            ("matchups", |it| it.bouts.into()),
            ("matches", |it| it.matches.into()),
            ("training_matches", |it| it.training_matches.into()),
            ("threads", |it| (it.threads as u64).into()),
            ("seconds", |it| crate::Cell::rounded(it.time.as_secs_f64(), 2)),
        ];
        crate::Table::of(columns, [self])
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.description)?;
        write!(f, "{} in all", counted(self.matches, "match"))?;
        if self.training_matches > 0 {
            write!(f, ", and {} of training", crate::grouped(self.training_matches))?;
        }
        let seconds = self.time.as_secs_f64();
        let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
        let (size, unit) =
            units.into_iter().find(|it| seconds >= 2.0 * it.0).unwrap_or((1.0, "second"));
        let time = counted((seconds / size).round().max(1.0) as u64, unit);
        writeln!(f, "\nAbout {time} on {}", counted(self.threads as u64, "thread"))
    }
}
