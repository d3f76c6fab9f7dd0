//! All that a run has counted so far: what a checkpoint keeps, and what shards are merged from.

use serde::{Deserialize, Serialize};
use yomi_engine::Seat;
use yomi_trials::internal::Differences;

use super::packing::PackedTally;
use super::{MatchRecord, Tally};
use crate::plan::{Plan, PlanSummary};

/// The counts of one bout.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Score {
    pub(crate) bout: usize,
    pub(crate) matches: u64,
    pub(crate) tally: PackedTally,
    /// Side A's points, next to those of the unpatched game.
    pub(crate) differences: Differences,
    pub(crate) trained: [Option<bool>; 2],
    /// The length of its rows of `matches.csv`.
    pub(crate) bytes: u64,
}

impl Score {
    /// Adds other matches of the same bout.
    pub(crate) fn merge(&mut self, other: &Score) {
        let mut tally = self.tally.unpack();
        tally.merge(&other.tally.unpack());
        self.tally = tally.pack();
        self.differences.merge(&other.differences);
        (self.matches, self.bytes) = (self.matches + other.matches, self.bytes + other.bytes);
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Totals {
    /// Each bout that has been started, in order. Only the last may be unfinished.
    scores: Vec<Score>,
    /// A sweep keeps side A's points in each match of the latest unpatched game.
    baseline: Vec<u8>,
    /// The tally of the last score, while that is out of date.
    #[serde(skip)]
    open: Option<Box<Tally>>,
}

impl Totals {
    pub(crate) fn matches(&self) -> u64 {
        self.scores.iter().map(|score| score.matches).sum()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.scores.iter().map(|score| score.bytes).sum()
    }

    pub(crate) fn matches_of(&self, bout: usize) -> u64 {
        let place = self.scores.binary_search_by_key(&bout, |score| score.bout);
        place.map_or(0, |place| self.scores[place].matches)
    }

    /// Counts the next block of the plan.
    pub(crate) fn add(
        &mut self,
        plan: &Plan,
        bout: usize,
        tally: &Tally,
        records: &[MatchRecord],
        bytes: u64,
    ) {
        let is_unpatched = bout.is_multiple_of(plan.summary.group_size());
        if self.scores.last().is_none_or(|score| score.bout != bout) {
            self.close();
            self.open = Some(Tally::new());
            let (tally, trained) = (PackedTally::empty(), plan.trained(bout));
            let differences = Differences::default();
            self.scores.push(Score { bout, matches: 0, tally, differences, trained, bytes: 0 });
            self.baseline.retain(|_| !is_unpatched);
        }
        let Some(score) = self.scores.last_mut() else { return };
        let points = records.iter().map(|record| record.points(Seat::A));
        if !is_unpatched {
            let baseline = self.baseline.iter().copied().skip(score.matches as usize);
            score.differences.merge(&points.zip(baseline).collect());
        } else if plan.summary.sweep.is_some() {
            self.baseline.extend(points);
        }
        self.open.get_or_insert_with(|| score.tally.unpack()).merge(tally);
        (score.matches, score.bytes) = (score.matches + records.len() as u64, score.bytes + bytes);
    }

    fn close(&mut self) {
        if let (Some(score), Some(tally)) = (self.scores.last_mut(), self.open.take()) {
            score.tally = tally.pack();
        }
    }

    pub(crate) fn scores(&mut self) -> &[Score] {
        self.close();
        &self.scores
    }

    pub(crate) fn pack(&mut self) -> Vec<u8> {
        self.close();
        postcard::to_allocvec(self).expect("numbers can be written")
    }

    /// Reads what [`Totals::pack`] wrote, if it counts the first so many matches of `summary`.
    pub(crate) fn unpack(bytes: &[u8], summary: &PlanSummary) -> Option<Totals> {
        let totals: Totals = postcard::from_bytes(bytes).ok()?;
        let sizes = (0..summary.bouts.len()).map(|it| (it, summary.share(it)));
        let mut sizes = sizes.map(|(bout, it)| (bout, it.end - it.start)).filter(|it| it.1 > 0);
        let fits = |(index, score): (usize, &Score)| {
            let is_last = index + 1 == totals.scores.len();
            sizes.next().is_some_and(|(bout, size)| {
                score.bout == bout && (score.matches == size || is_last && score.matches < size)
            })
        };
        totals.scores.iter().enumerate().all(fits).then_some(totals)
    }
}
