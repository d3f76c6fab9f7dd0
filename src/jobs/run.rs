//! Playing a plan into a result folder.

use yomi_engine::Action;
use yomi_trials::Pool;

use crate::base::Error;
use crate::plan::{Bout, Plan};
use crate::report::{csv_files, matches_table, remove_page};
use crate::sim::{PlayedBlock, play_blocks};
use crate::stats::{MatchRecord, Results, Timing};
use crate::store::{ResultFolder, keyed};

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
    let (mut totals, earlier) = folder.as_mut().map(ResultFolder::resume).unwrap_or_default();
    let (summary, start) = (&plan.summary, std::time::Instant::now());
    let timing =
        || Timing { threads: pool.threads(), seconds: earlier + start.elapsed().as_secs_f64() };
    let left = (0..plan.bouts().len()).map(|bout| {
        let share = summary.share(bout);
        (bout, share.start + totals.matches_of(bout)..share.end)
    });
    let left: Vec<_> = left.filter(|(_, numbers)| !numbers.is_empty()).collect();

    let keeps_logs = folder.as_ref().is_some_and(ResultFolder::keeps_logs);
    let played =
        play_blocks(plan, pool, &left, keeps_logs, |PlayedBlock { bout, tally, records, logs }| {
            let rows = folder.as_mut().filter(|folder| folder.wants_rows());
            let logs = keeps_logs.then_some(&logs[..]);
            let written = rows.map(|it| add_matches(it, &plan.bouts()[bout], &records, logs));
            totals.add(plan, bout, &tally, &records, written.transpose()?.unwrap_or(0));
            progress(records.len() as u64);
            let due = folder.as_mut().filter(|folder| folder.is_checkpoint_due());
            due.map_or(Ok(()), |folder| folder.checkpoint(summary, &mut totals, timing()))
        });
    let is_over = played.is_ok() && totals.matches() == plan.total_matches();
    if let Some(folder) = folder.as_mut().filter(|_| !is_over || summary.shard.is_some()) {
        let kept = folder.checkpoint(summary, &mut totals, timing());
        played.and(kept)?;
    } else {
        played?;
    }

    let warnings = plan.warning_texts();
    let mut results = Results::new(summary.clone(), totals.scores(), warnings, timing());
    if let Some(folder) = folder {
        results.saved = save(&results, folder)?;
    }
    Ok(results)
}

/// Adds a row for each match to the folder's `matches.csv`, and returns the bytes that they take.
fn add_matches(
    folder: &mut ResultFolder,
    bout: &Bout,
    records: &[MatchRecord],
    logs: Option<&[Vec<Action>]>,
) -> Result<u64, Error> {
    let mut text = Vec::new();
    keyed(bout, matches_table(records, logs)).write_rows(&mut text)?;
    folder.add_rows(&text).map(|()| text.len() as u64)
}

/// Puts `results` in `folder`, and says whether it did. A page about older results is removed.
pub(super) fn save(results: &Results, folder: ResultFolder) -> Result<bool, Error> {
    let files = csv_files(results, &folder)?;
    folder.commit(results, files, remove_page)
}
