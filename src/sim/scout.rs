//! Playing a bout to learn how each side plays it.

use std::ops::Range;

use yomi_trials::Pool;
use yomi_trials::internal::blocks;

use super::{MatchRunner, block_size, check_stop};
use crate::base::Error;
use crate::plan::Plan;
use crate::stats::{Scout, Scouting};

/// Plays the first bout of `plan`. `progress` is told how many more matches are done.
pub(crate) fn scout(
    plan: &Plan,
    pool: &Pool,
    mut progress: impl FnMut(u64),
) -> Result<Scouting, Error> {
    let runner = MatchRunner::ready(plan, 0, pool)?;
    let work = |(): &mut (), numbers: Range<u64>| {
        let (mut scouting, mut players) =
            (Scouting::default(), runner.players_for(numbers.clone())?);
        for number in numbers.take_while(|_| !pool.stop().is_requested()) {
            let mut scout = Scout::new(&mut scouting);
            let record = runner.step_through(number, &mut players, |game, action, events| {
                scout.note(game, action, events);
            })?;
            scout.finish(&record);
        }
        Ok::<_, Error>(scouting)
    };
    let mut all = Scouting::default();
    let take = |block: Result<Scouting, Error>| {
        let block = block?;
        progress(block.outcomes.matches());
        all.merge(block);
        Ok::<(), Error>(())
    };
    pool.run(blocks(plan.matches(), block_size(plan, 0)), || (), work, take)?;
    check_stop(pool).map(|()| all)
}
