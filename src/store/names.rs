//! The names of the CSV files in a result folder, and the columns that their rows start with.

use yomi_engine::Seat;

use crate::base::{Column, Table};
use crate::plan::Bout;

pub(crate) const MATCHUPS: &str = "matchups.csv";
pub(crate) const TIERS: &str = "tiers.csv";
pub(crate) const PICKS: &str = "picks.csv";
pub(crate) const SETS: &str = "sets.csv";
pub(crate) const COUNTERPICKS: &str = "counterpicks.csv";
pub(crate) const RATINGS: &str = "ratings.csv";
pub(crate) const ROUND_ROBIN: &str = "round_robin.csv";
pub(crate) const SWEEP: &str = "sweep.csv";
pub(crate) const EVEN: &str = "even.csv";

pub(crate) const ABILITIES: &str = "abilities.csv";
pub(crate) const COMBOS: &str = "combos.csv";
pub(crate) const MOVES: &str = "moves.csv";
pub(crate) const ROUNDS: &str = "rounds.csv";
pub(crate) const SITUATIONS: &str = "situations.csv";
pub(crate) const MATCHES: &str = "matches.csv";

/// The files that are worked out from whole results.
pub(crate) const ANALYSED: [&str; 9] =
    [MATCHUPS, TIERS, PICKS, SETS, COUNTERPICKS, RATINGS, ROUND_ROBIN, SWEEP, EVEN];

/// Every CSV file that a run may write.
pub(super) fn file_names() -> impl Iterator<Item = &'static str> {
    ANALYSED.into_iter().chain([COMBOS, MOVES, SITUATIONS, ABILITIES, ROUNDS, MATCHES])
}

/// The column of `matches.csv` that has the actions of a program's match.
pub(crate) const ACTIONS: &str = "actions";

/// The columns that say which bout a row is about.
const KEY: &[Column<Bout>] = &[
    ("character_a", |it| it.pairing()[Seat::A].label().to_owned().into()),
    ("strategy_a", |it| it.strategies()[Seat::A].clone().into()),
    ("character_b", |it| it.pairing()[Seat::B].label().to_owned().into()),
    ("strategy_b", |it| it.strategies()[Seat::B].clone().into()),
    ("rules", |it| it.rules().ruleset().id().into()),
    ("timeout_rule", |it| it.rules().timeout().id().into()),
];

/// `table`, with the bout's [`KEY`] before each row.
pub(crate) fn keyed(bout: &Bout, table: Table) -> Table {
    let key = Table::of(KEY, [bout]);
    Table::new(key.header(), vec![key.rows().concat(); table.rows().len()]).beside(table)
}
