//! Playing a plan: blocks of matches on every thread, tallied in order.

use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use yomi_trials::{Pool, Stop, blocks};

use crate::{Error, Fighter, MatchRecord, Plan, Report, ResultFolder, Series, Standing, Tally};

/// Milliseconds of work: enough to hide the cost of a merge, and little to lose at Ctrl-C.
pub(crate) const BLOCK: NonZeroU64 = NonZeroU64::new(1000).unwrap();

/// Some matches of one matchup, to be played.
struct Block<'p> {
    pairing: &'p [Fighter; 2],
    series: Arc<Series>,
    numbers: Range<u64>,
}

/// A block that has been played.
struct Played<'p> {
    pairing: &'p [Fighter; 2],
    tally: Box<Tally>,
    records: Vec<MatchRecord>,
}

impl<'p> Block<'p> {
    fn play(self, keep_records: bool, stop: &Stop) -> Result<Played<'p>, Error> {
        let (mut tally, mut records) = (Tally::new(), Vec::new());
        records.reserve(if keep_records { BLOCK.get() as usize } else { 0 });
        let mut players = self.series.players();
        for number in self.numbers.take_while(|_| !stop.is_requested()) {
            let record = self.series.play(number, &mut players, &mut tally)?;
            if keep_records {
                records.push(record);
            }
        }
        Ok(Played { pairing: self.pairing, tally, records })
    }
}

/// Gathers blocks, holding the tally of just one matchup at a time.
struct Ledger<'p> {
    plan: &'p Plan,
    folder: Option<ResultFolder>,
    open: Option<(&'p [Fighter; 2], Box<Tally>)>,
    standings: Vec<Standing>,
}

impl<'p> Ledger<'p> {
    fn add(&mut self, Played { pairing, tally, records }: Played<'p>) -> Result<(), Error> {
        if let Some(folder) = &mut self.folder {
            folder.add_matches(self.plan, pairing, records)?;
        }
        let (_, total) = self.open.get_or_insert_with(|| (pairing, Tally::new()));
        total.merge(&tally);
        if total.outcomes().matches() == self.plan.matches() { self.close() } else { Ok(()) }
    }

    fn close(&mut self) -> Result<(), Error> {
        let Some((pairing, tally)) = self.open.take() else { return Ok(()) };
        self.standings.push(Standing::new(pairing, &tally));
        self.folder.iter_mut().try_for_each(|it| it.add_matchup(self.plan, pairing, &tally))
    }
}

/// Plays `plan` on `pool`, and saves the results in `folder`, which was opened for that plan.
///
/// `progress` is told how many more matches are done. If the pool is stopped, the report is
/// partial: it has the plan's first so many blocks, whole.
///
/// # Errors
/// If a strategy breaks the rules, or the results cannot be written. The folder's older results
/// are then left as they were.
pub fn run(
    plan: &Plan,
    pool: &Pool,
    folder: Option<ResultFolder>,
    mut progress: impl FnMut(u64),
) -> Result<Report, Error> {
    let start = Instant::now();
    let keep_records = folder.as_ref().is_some_and(ResultFolder::wants_matches);
    let all_blocks = plan.pairings().iter().flat_map(|pairing| {
        let series = Arc::new(Series::new(plan, pairing));
        let block = move |numbers| Block { pairing, series: series.clone(), numbers };
        blocks(plan.matches(), BLOCK).map(block)
    });
    let mut ledger = Ledger { plan, folder, open: None, standings: Vec::new() };
    pool.run(
        all_blocks,
        || (),
        |(), block| block.play(keep_records, pool.stop()),
        |played| {
            let played = played?;
            progress(played.tally.outcomes().matches());
            ledger.add(played)
        },
    )?;
    ledger.close()?;

    let mut report = Report {
        plan: plan.clone(),
        standings: ledger.standings,
        threads: pool.threads(),
        elapsed: start.elapsed(),
        saved: false,
    };
    if let Some(folder) = ledger.folder {
        report.saved = folder.commit(&report)?;
    }
    Ok(report)
}
