//! What follows from the results of a whole plan: tiers, picks, sets, ratings, the effects of a
//! sweep, and the choice of a balance patch. It gives numbers, and `report` makes tables of them.

mod balance;
mod character_rating;
mod chart;
mod comparison;
mod effects;
mod matchup_line;
mod matrix;
mod picks;
mod ranking;
mod ratings;
mod record;
mod sets;

pub(crate) use balance::{Balanced, Batch, Change, LeverEffects, PatchSearch, Steps, probes};
pub(crate) use character_rating::{AbilityUse, CharacterRating, MoveUse, Usage};
pub use chart::MatchupChart;
pub(crate) use chart::{ChartCell, Spread};
pub use comparison::Comparison;
pub(crate) use comparison::Shift;
pub(crate) use effects::{Even, SweepEffect, SweepEffects};
pub(crate) use matchup_line::MatchupLine;
pub(crate) use matrix::{Contender, Matrix, Tier};
pub(crate) use picks::{Pick, best_picks};
pub(crate) use ranking::{ranked_rows, strongest_first};
pub(crate) use ratings::{Rating, Tournament};
pub(crate) use record::Record;
pub use sets::SetOdds;

use crate::plan::Bout;

/// Which of a plan's charts something is about: the strategy, the ruleset and the time-out rule.
/// All are empty for a chart that somebody typed.
#[derive(Clone, Debug, Default)]
pub(crate) struct ChartKey(pub(crate) [String; 3]);

impl ChartKey {
    pub(crate) fn of(bout: &Bout) -> ChartKey {
        let rules = bout.rules();
        ChartKey([&bout.players[0], rules.ruleset().id(), rules.timeout().id()].map(String::from))
    }
}
