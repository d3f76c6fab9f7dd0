//! A row of `matchups.csv`, for one bout or for several together.

use yomi_engine::{Rules, Seat};
use yomi_trials::Interval;

use crate::words::word_for;
use crate::{Cell, Column, Outcomes, Standing, Table};

#[derive(Clone, Debug)]
pub(crate) struct MatchupLine {
    pub(crate) characters: [String; 2],
    pub(crate) strategies: [String; 2],
    pub(crate) rules: Rules,
    pub(crate) outcomes: Outcomes,
    /// Side A's.
    pub(crate) win_rate: Interval,
    is_partial: bool,
    trained: [Option<bool>; 2],
}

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
    ("rules", |it| word_for(it.rules.ruleset()).into()),
    ("timeout_rule", |it| word_for(it.rules.timeout()).into()),
];

impl MatchupLine {
    pub(crate) fn of(standing: &Standing) -> MatchupLine {
        MatchupLine {
            characters: standing.pairing().each_ref().map(|it| it.label().to_owned()),
            strategies: standing.bout().strategies(),
            rules: standing.bout().rules(),
            outcomes: standing.outcomes(),
            win_rate: standing.outcomes().win_rate(Seat::A),
            is_partial: standing.is_partial,
            trained: standing.trained,
        }
    }

    /// Counts the matches of `standing` too.
    pub(crate) fn add(&mut self, standing: &Standing) {
        self.outcomes.merge(&standing.outcomes());
        self.win_rate = self.outcomes.win_rate(Seat::A);
        self.trained = Seat::BOTH.map(|seat| self.trained[seat].min(standing.trained[seat]));
    }

    pub(crate) fn table(lines: impl IntoIterator<Item = MatchupLine>) -> Table {
        Table::of(COLUMNS, lines)
    }
}
