//! What follows from the results of a whole plan: tiers, picks, sets, ratings and effects.

mod effects;
mod matrix;
mod picks;
mod ratings;
mod record;
mod set_format;
mod sets;

pub(crate) use effects::{Effect, Effects, Even};
pub(crate) use matrix::{Entry, Matrix};
pub(crate) use ratings::Tournament;
pub(crate) use record::Record;
pub use set_format::{DrawRule, SetFormat};
pub use sets::SetOdds;

use crate::words::word_for;
use crate::{Bout, Error, Results, Table};

pub(crate) const MATCHUPS: &str = "matchups.csv";
pub(crate) const TIERS: &str = "tiers.csv";
pub(crate) const PICKS: &str = "picks.csv";
pub(crate) const SETS: &str = "sets.csv";
pub(crate) const COUNTERPICKS: &str = "counterpicks.csv";
pub(crate) const RATINGS: &str = "ratings.csv";
pub(crate) const ROUND_ROBIN: &str = "round_robin.csv";
pub(crate) const SWEEP: &str = "sweep.csv";
pub(crate) const EVEN: &str = "even.csv";
pub(crate) const FILES: [&str; 9] =
    [MATCHUPS, TIERS, PICKS, SETS, COUNTERPICKS, RATINGS, ROUND_ROBIN, SWEEP, EVEN];

/// Which of a plan's charts something is about: the strategy, the ruleset and the time-out rule.
#[derive(Clone, Debug)]
pub(crate) struct Chart(pub(crate) [String; 3]);

impl Chart {
    fn of(bout: &Bout) -> Chart {
        let rules = bout.rules();
        Chart([bout.players[0].clone(), word_for(rules.ruleset()), word_for(rules.timeout())])
    }

    /// `table`, with the columns that say so.
    fn tag(&self, table: Table) -> Table {
        let row = self.0.clone().map(Into::into).into();
        table.tagged(&Table::new(["strategy", "rules", "timeout_rule"], [row]))
    }
}

/// Each of [`FILES`] that `results` gives. The odds of sets are left out if there is no format.
pub(crate) fn tables(
    results: &Results,
    sets: Option<&SetFormat>,
) -> Result<Vec<(&'static str, Table)>, Error> {
    let mut parts = vec![(MATCHUPS, results.matchups())];
    for section in results.sections().filter(|_| results.is_whole()) {
        let Some(matrix) = Matrix::of(section) else { continue };
        let chart = Chart::of(section[0].bout());
        parts.extend([
            (TIERS, chart.tag(matrix.tiers())),
            (PICKS, chart.tag(picks::table(&matrix)?)),
        ]);
        if let Some(format) = sets {
            let odds = SetOdds::new(&matrix, chart, format)?;
            parts.extend([(SETS, odds.table()), (COUNTERPICKS, odds.counterpicks())]);
        }
    }
    for tournament in Tournament::all(results) {
        parts.extend([(RATINGS, tournament.ratings()), (ROUND_ROBIN, tournament.table())]);
    }
    if let Some(effects) = Effects::of(results) {
        parts.push((SWEEP, effects.table()));
        parts.extend(effects.even_table().map(|table| (EVEN, table)));
    }
    let whole = |name: &'static str| {
        let own = parts.extract_if(.., |part| part.0 == name).map(|part| part.1);
        Some((name, Table::stacked(own)?))
    };
    Ok(FILES.into_iter().filter_map(whole).collect())
}
