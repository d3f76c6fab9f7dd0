//! The columns of `matchups.csv`.

use yomi_engine::Seat;

use crate::analysis::MatchupLine;
use crate::base::{Cell, Column, Table};

const COLUMNS: &[Column<MatchupLine>] = &[
    ("character_a", |it| it.characters[Seat::A].clone().into()),
    ("strategy_a", |it| it.strategies[Seat::A].clone().into()),
    ("character_b", |it| it.characters[Seat::B].clone().into()),
    ("strategy_b", |it| it.strategies[Seat::B].clone().into()),
    ("matches", |it| it.outcomes.matches().into()),
    ("wins_a", |it| it.outcomes.wins(Seat::A).into()),
    ("wins_b", |it| it.outcomes.wins(Seat::B).into()),
    ("draws", |it| it.outcomes.draws().into()),
    ("win_rate_a", |it| it.win_rate.rate().into()),
    ("ci_low", |it| it.win_rate.low().into()),
    ("ci_high", |it| it.win_rate.high().into()),
    ("timeouts", |it| it.outcomes.timeouts().into()),
    ("timeout_rate", |it| Cell::ratio(it.outcomes.timeouts(), it.outcomes.matches())),
    ("mean_rounds", |it| Cell::ratio(it.outcomes.rounds(), it.outcomes.matches())),
    ("mean_decisions", |it| Cell::ratio(it.outcomes.decisions(), it.outcomes.matches())),
    ("timeout_ci_low", |it| Cell::rounded(it.outcomes.timeout_rate().low(), 6)),
    ("timeout_ci_high", |it| Cell::rounded(it.outcomes.timeout_rate().high(), 6)),
    ("partial", |it| it.is_partial.into()),
    ("trained_a", |it| it.trained[Seat::A].into()),
    ("trained_b", |it| it.trained[Seat::B].into()),
    ("rules", |it| it.rules.ruleset().id().into()),
    ("timeout_rule", |it| it.rules.timeout().id().into()),
];

impl MatchupLine {
    pub(crate) fn table(lines: impl IntoIterator<Item = MatchupLine>) -> Table {
        Table::of(COLUMNS, lines)
    }
}
