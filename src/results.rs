//! What a run found.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use yomi_trials::Differences;

use crate::analysis::Effects;
use crate::plan::Outline;
use crate::runner::Score;
use crate::sheets::MatchupLine;
use crate::stats::{ComboCounts, SideTally};
use crate::{Bout, Error, Fighter, Outcomes, SetFormat, Table};

/// How many combos of each sort a summary shows for a side.
const HIGHLIGHTS: usize = 3;

/// Of all the runs that the results come from, with the threads of the last.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub(crate) threads: usize,
    pub(crate) seconds: f64,
}

/// The results of a run. It displays as a summary for people.
#[derive(Debug)]
pub struct Results {
    pub(crate) outline: Outline,
    pub(crate) scores: Vec<Score>,
    pub(crate) standings: Vec<Standing>,
    pub(crate) warnings: Vec<String>,
    pub(crate) timing: Timing,
    pub(crate) saved: bool,
}

impl Results {
    pub(crate) fn new(
        outline: Outline,
        scores: &[Score],
        warnings: Vec<String>,
        timing: Timing,
    ) -> Results {
        let standings = scores.iter().map(|score| Standing::new(&outline, score)).collect();
        Results { outline, scores: scores.into(), standings, warnings, timing, saved: false }
    }

    /// Each bout that was started, in the order of the plan.
    pub fn standings(&self) -> &[Standing] {
        &self.standings
    }

    /// The table of `sweep.csv` if there is one, and otherwise that of `matchups.csv`.
    pub fn table(&self) -> Table {
        Effects::of(self).map_or_else(|| self.matchups(), |effects| effects.table())
    }

    /// The table of `matchups.csv`.
    pub fn matchups(&self) -> Table {
        MatchupLine::table(self.standings.iter().map(MatchupLine::of))
    }

    /// Any table that a result folder would have but that of single matches, by a name such as
    /// `combos` or `tiers`.
    ///
    /// # Errors
    /// If these results give no such table.
    pub fn table_named(&self, name: &str, sets: &SetFormat) -> Result<Table, Error> {
        crate::sheets::table_named(self, name, sets)
    }

    /// How many matches the results rest on.
    pub fn matches_played(&self) -> u64 {
        self.standings.iter().map(|standing| standing.outcomes.matches()).sum()
    }

    /// Whether the run was stopped before its end.
    pub fn is_partial(&self) -> bool {
        self.matches_played() < self.outline.total_matches()
    }

    /// Whether it has every match of its plan, which a shard has not.
    pub fn is_whole(&self) -> bool {
        self.outline.shard.is_none() && !self.is_partial()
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
    fn new(outline: &Outline, score: &Score) -> Standing {
        let tally = score.tally.unpack();
        Standing {
            bout: outline.bouts[score.bout].clone(),
            outcomes: tally.outcomes(),
            is_partial: score.matches < outline.matches,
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
