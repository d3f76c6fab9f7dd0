//! Playing a plan: blocks of matches on every thread, handed over in order. Nothing here touches the
//! disk.

mod deal;
mod estimate;
mod match_runner;
mod retrace;
mod scout;

pub(crate) use deal::Deal;
pub use estimate::{Estimate, estimate};
pub(crate) use estimate::{Pace, Workload, check_stop};
pub use match_runner::MatchRunner;
pub(crate) use retrace::Retrace;
pub(crate) use scout::scout;

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use yomi_engine::Action;
use yomi_trials::Pool;
use yomi_trials::internal::blocks;

use crate::base::Error;
use crate::plan::Plan;
use crate::stats::{MatchRecord, Tally};

/// A block takes milliseconds: enough to hide the cost of a merge, and little to lose at Ctrl-C.
pub(crate) const BLOCK: NonZeroU64 = NonZeroU64::new(1000).unwrap();

/// The solver takes most of a second for a match, so each of its matches is a block.
fn block_size(plan: &Plan, bout: usize) -> NonZeroU64 {
    let solves = plan.players(&plan.bouts()[bout]).iter().any(|it| it.effort().is_some());
    if solves { NonZeroU64::MIN } else { BLOCK }
}

/// Some matches of one bout, to be played.
struct Block {
    bout: usize,
    runner: Arc<MatchRunner>,
    numbers: Range<u64>,
}

/// A block that has been played.
pub(crate) struct PlayedBlock {
    pub(crate) bout: usize,
    pub(crate) tally: Box<Tally>,
    pub(crate) records: Vec<MatchRecord>,
    /// The actions of each match, if they are kept.
    pub(crate) logs: Vec<Vec<Action>>,
}

impl Block {
    fn play(self, keeps_logs: bool, is_void: impl Fn() -> bool) -> Result<PlayedBlock, Error> {
        let (mut tally, mut players) =
            (Tally::new(), self.runner.players_for(self.numbers.clone())?);
        let (mut records, mut logs) = (Vec::with_capacity(BLOCK.get() as usize), Vec::new());
        for number in self.numbers.take_while(|_| !is_void()) {
            let log = keeps_logs.then(|| logs.push_mut(Vec::new()));
            records.push(self.runner.play_noting(number, &mut players, &mut tally, log)?);
        }
        Ok(PlayedBlock { bout: self.bout, tally, records, logs })
    }
}

/// Plays these matches of these bouts, and hands over the blocks in order.
pub(crate) fn play_blocks(
    plan: &Plan,
    pool: &Pool,
    bouts: &[(usize, Range<u64>)],
    keeps_logs: bool,
    mut take: impl FnMut(PlayedBlock) -> Result<(), Error>,
) -> Result<(), Error> {
    let of_bout = |runner: MatchRunner, (bout, numbers): (usize, Range<u64>)| {
        let (runner, size) = (Arc::new(runner), block_size(plan, bout));
        blocks(numbers.end - numbers.start, size).map(move |block| {
            let numbers = numbers.start + block.start..numbers.start + block.end;
            Block { bout, runner: runner.clone(), numbers }
        })
    };
    // Blocks before one that fails are finished and kept. Those after it would only be waited for.
    let failed = AtomicUsize::new(usize::MAX);
    let work = |(): &mut (), (place, block): (usize, Block)| {
        let is_void = || pool.stop().is_requested() || failed.load(Relaxed) < place;
        block.play(keeps_logs, is_void).inspect_err(|_| _ = failed.fetch_min(place, Relaxed))
    };
    if plan.summary.tuning().is_none() {
        let all = bouts.iter().flat_map(|it| of_bout(MatchRunner::new(plan, it.0), it.clone()));
        return pool.run(all.enumerate(), || (), work, |played| take(played?));
    }
    for bout in bouts.iter().take_while(|_| !pool.stop().is_requested()) {
        let runner = MatchRunner::ready(plan, bout.0, pool)?;
        pool.run(of_bout(runner, bout.clone()).enumerate(), || (), work, |played| take(played?))?;
    }
    Ok(())
}
