//! Playing a plan: blocks of matches on every thread, tallied in order.

mod estimate;
mod ledger;
mod series;

pub use estimate::{Estimate, estimate};
pub(crate) use ledger::{Ledger, Score};
pub use series::Series;

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use yomi_engine::Action;
use yomi_trials::{Pool, blocks};

use crate::results::Timing;
use crate::{Error, MatchRecord, Plan, ResultFolder, Results, Tally};

/// Milliseconds of work: enough to hide the cost of a merge, and little to lose at Ctrl-C.
pub(crate) const BLOCK: NonZeroU64 = NonZeroU64::new(1000).unwrap();

/// The same for a strategy that takes most of a second for a match.
const SOLVER_BLOCK: NonZeroU64 = NonZeroU64::MIN;

/// Some matches of one bout, to be played.
struct Block {
    bout: usize,
    series: Arc<Series>,
    numbers: Range<u64>,
}

/// A block that has been played.
struct Played {
    bout: usize,
    tally: Box<Tally>,
    records: Vec<MatchRecord>,
    /// The actions of each match, if they are kept.
    logs: Vec<Vec<Action>>,
}

impl Block {
    fn play(self, keeps_logs: bool, is_void: impl Fn() -> bool) -> Result<Played, Error> {
        let (mut tally, mut players) = (Tally::new(), self.series.players());
        let (mut records, mut logs) = (Vec::with_capacity(BLOCK.get() as usize), Vec::new());
        for number in self.numbers.take_while(|_| !is_void()) {
            let log = keeps_logs.then(|| logs.push_mut(Vec::new()));
            records.push(self.series.play_noting(number, &mut players, &mut tally, log)?);
        }
        Ok(Played { bout: self.bout, tally, records, logs })
    }
}

/// Plays `plan` on `pool`, and saves the results in `folder`, which was opened for that plan. It
/// goes on from the folder's checkpoint, if there is one.
///
/// `progress` is told how many more matches are done. If the pool is stopped, the report is
/// partial: it has the plan's first so many blocks, whole.
///
/// # Errors
/// If a strategy breaks the rules, the folder is another plan's, or the results cannot be written.
/// The folder's older results are then left as they were, beside a checkpoint.
pub fn run(
    plan: &Plan,
    pool: &Pool,
    mut folder: Option<ResultFolder>,
    mut progress: impl FnMut(u64),
) -> Result<Results, Error> {
    if folder.as_ref().is_some_and(|folder| !folder.is_for(plan)) {
        return Err(Error::input("the folder was opened for another plan; open it for this one"));
    }
    let (mut ledger, earlier) = folder.as_mut().map(ResultFolder::resume).unwrap_or_default();
    let (outline, start) = (&plan.outline, std::time::Instant::now());
    let timing =
        || Timing { threads: pool.threads(), seconds: earlier + start.elapsed().as_secs_f64() };
    let left = (0..plan.bouts().len()).map(|bout| {
        let share = outline.share(bout);
        (bout, share.start + ledger.matches_of(bout)..share.end)
    });
    let left: Vec<_> = left.filter(|(_, numbers)| !numbers.is_empty()).collect();

    let keeps_logs = folder.as_ref().is_some_and(ResultFolder::keeps_logs);
    let played = play(plan, pool, &left, keeps_logs, |Played { bout, tally, records, logs }| {
        let written =
            folder.as_mut().map(|it| it.add_matches(&plan.bouts()[bout], &records, &logs));
        ledger.add(plan, bout, &tally, &records, written.transpose()?.unwrap_or(0));
        progress(records.len() as u64);
        let due = folder.as_mut().filter(|folder| folder.is_checkpoint_due());
        due.map_or(Ok(()), |folder| folder.checkpoint(outline, &mut ledger, timing()))
    });
    let is_over = played.is_ok() && ledger.matches() == plan.total_matches();
    if let Some(folder) = folder.as_mut().filter(|_| !is_over || outline.shard.is_some()) {
        let kept = folder.checkpoint(outline, &mut ledger, timing());
        played.and(kept)?;
    } else {
        played?;
    }

    let warnings = plan.warning_texts();
    let mut results = Results::new(outline.clone(), ledger.scores(), warnings, timing());
    if let Some(folder) = folder {
        results.saved = folder.commit(&results)?;
    }
    Ok(results)
}

/// Plays these matches of these bouts, and hands over the blocks in order.
fn play(
    plan: &Plan,
    pool: &Pool,
    bouts: &[(usize, Range<u64>)],
    keeps_logs: bool,
    mut take: impl FnMut(Played) -> Result<(), Error>,
) -> Result<(), Error> {
    let of_bout = |series: Series, (bout, numbers): (usize, Range<u64>)| {
        let solves = plan.players(&plan.bouts()[bout]).iter().any(|it| it.effort().is_some());
        let (series, size) = (Arc::new(series), if solves { SOLVER_BLOCK } else { BLOCK });
        blocks(numbers.end - numbers.start, size).map(move |block| {
            let numbers = numbers.start + block.start..numbers.start + block.end;
            Block { bout, series: series.clone(), numbers }
        })
    };
    // Blocks before one that fails are finished and kept. Those after it would only be waited for.
    let failed = AtomicUsize::new(usize::MAX);
    let work = |(): &mut (), (place, block): (usize, Block)| {
        let is_void = || pool.stop().is_requested() || failed.load(Relaxed) < place;
        block.play(keeps_logs, is_void).inspect_err(|_| _ = failed.fetch_min(place, Relaxed))
    };
    let Some(matches) = plan.outline.tuning() else {
        let all = bouts.iter().flat_map(|it| of_bout(Series::new(plan, it.0), it.clone()));
        return pool.run(all.enumerate(), || (), work, |played| take(played?));
    };
    for bout in bouts.iter().take_while(|_| !pool.stop().is_requested()) {
        let series = Series::tuned(plan, bout.0, matches, pool)?;
        pool.run(of_bout(series, bout.clone()).enumerate(), || (), work, |played| take(played?))?;
    }
    Ok(())
}
