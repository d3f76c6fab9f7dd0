//! What a run found.

use std::cmp::Reverse;
use std::time::Duration;

use crate::output::sheets;
use crate::stats::{ComboCounts, SideTally};
use crate::{Fighter, Outcomes, Plan, Table, Tally};

/// How many combos of each sort a summary shows for a side.
const HIGHLIGHTS: usize = 3;

/// The results of a run. It displays as a summary for people.
#[derive(Debug)]
pub struct Report {
    pub(crate) plan: Plan,
    pub(crate) standings: Vec<Standing>,
    pub(crate) threads: usize,
    pub(crate) elapsed: Duration,
    pub(crate) saved: bool,
}

impl Report {
    /// Each matchup that was started, in the order of the plan.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The table of `matchups.csv`.
    pub fn table(&self) -> Table {
        sheets::matchups(&self.plan, &self.standings)
    }

    /// How many matches the results rest on.
    pub fn matches_played(&self) -> u64 {
        self.standings.iter().map(|standing| standing.outcomes.matches()).sum()
    }

    /// Whether the run was stopped before its end.
    pub fn is_partial(&self) -> bool {
        self.matches_played() < self.plan.total_matches()
    }

    /// Whether the results are in a folder. Partial ones do not replace more of the same plan.
    pub fn was_saved(&self) -> bool {
        self.saved
    }

    /// How long play took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }
}

/// The result of one matchup: far smaller than its tally, so that a run can keep them all.
#[derive(Debug)]
pub struct Standing {
    pairing: [Fighter; 2],
    outcomes: Outcomes,
    pub(crate) highlights: [Highlights; 2],
}

impl Standing {
    pub(crate) fn new(pairing: &[Fighter; 2], tally: &Tally) -> Standing {
        let highlights = tally.sides().each_ref().map(Highlights::of);
        Standing { pairing: pairing.clone(), outcomes: tally.outcomes(), highlights }
    }

    /// Side A and side B.
    pub fn pairing(&self) -> &[Fighter; 2] {
        &self.pairing
    }

    /// Wins, draws and totals.
    pub fn outcomes(&self) -> Outcomes {
        self.outcomes
    }
}

/// One side's notable combos.
#[derive(Debug)]
pub(crate) struct Highlights {
    /// Of two moves or more.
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
