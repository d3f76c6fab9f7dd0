//! What a run found.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use yomi_trials::internal::Differences;

use super::{ComboCounts, Outcomes, Score, SideTally};
use crate::plan::{Bout, Fighter, PlanSummary};

/// How many combos of each sort a summary shows for a side.
const HIGHLIGHTS: usize = 3;

/// The time taken by all the runs that the results come from, and the threads of the last.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub(crate) threads: usize,
    pub(crate) seconds: f64,
}

/// The results of a run. It displays as a summary for people.
#[derive(Debug)]
pub struct Results {
    pub(crate) summary: PlanSummary,
    pub(crate) scores: Vec<Score>,
    pub(crate) standings: Vec<Standing>,
    pub(crate) warnings: Vec<String>,
    pub(crate) timing: Timing,
    pub(crate) saved: bool,
}

impl Results {
    pub(crate) fn new(
        summary: PlanSummary,
        scores: &[Score],
        warnings: Vec<String>,
        timing: Timing,
    ) -> Results {
        let standings = scores.iter().map(|score| Standing::new(&summary, score)).collect();
        Results { summary, scores: scores.into(), standings, warnings, timing, saved: false }
    }

    /// Each bout that was started, in the order of the plan.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// How many matches the results rest on.
    pub fn matches_played(&self) -> u64 {
        self.standings.iter().map(|standing| standing.outcomes.matches()).sum()
    }

    /// Whether the run was stopped before its end.
    pub fn is_partial(&self) -> bool {
        self.matches_played() < self.summary.total_matches()
    }

    /// Whether it has every match of its plan, which a shard has not.
    pub fn is_whole(&self) -> bool {
        self.summary.shard.is_none() && !self.is_partial()
    }

    /// Whether the results are in a folder. Partial ones do not replace more of the same plan.
    pub fn was_saved(&self) -> bool {
        self.saved
    }

    /// The standings of each pair of strategies under each set of rules.
    pub(crate) fn sections(&self) -> impl Iterator<Item = &[Standing]> {
        self.standings.chunk_by(|one, other| one.bout.is_set_like(&other.bout))
    }
}

/// The result of one bout.
#[doc(alias("MatchupResult"))]
#[derive(Debug)]
pub struct Standing {
    bout: Bout,
    outcomes: Outcomes,
    pub(crate) is_partial: bool,
    pub(crate) trained: [Option<bool>; 2],
    pub(crate) differences: Differences,
    pub(crate) highlights: [Highlights; 2],
}

impl Standing {
    fn new(summary: &PlanSummary, score: &Score) -> Standing {
        let tally = score.tally.unpack();
        Standing {
            bout: summary.bouts[score.bout].clone(),
            outcomes: tally.outcomes(),
            is_partial: score.matches < summary.matches,
            trained: score.trained,
            differences: score.differences,
            highlights: tally.sides().each_ref().map(Highlights::of),
        }
    }

    /// What was played.
    pub fn bout(&self) -> &Bout {
        &self.bout
    }

    /// Side A and side B.
    pub fn pairing(&self) -> &[Fighter; 2] {
        self.bout.pairing()
    }

    /// Wins, draws and totals.
    pub fn outcomes(&self) -> Outcomes {
        self.outcomes
    }
}

/// One side's notable combos.
#[derive(Debug)]
pub(crate) struct Highlights {
    /// The commonest combos of two moves or more.
    pub(crate) commonest: Vec<ComboCounts>,
    pub(crate) biggest: Vec<ComboCounts>,
}

impl Highlights {
    fn of(side: &SideTally) -> Highlights {
        let top = |shortest: usize, measure: fn(&ComboCounts) -> u64| {
            let mut all: Vec<_> =
                side.combos.iter().filter(|it| it.best.length() >= shortest).collect();
            all.sort_by_key(|counts| Reverse(measure(counts)));
            all.into_iter().take(HIGHLIGHTS).copied().collect()
        };
        Highlights {
            commonest: top(2, |counts| counts.totals.count),
            biggest: top(1, |counts| counts.best.damage.into()),
        }
    }
}
