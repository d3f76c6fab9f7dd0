//! The tables of a sweep.

use crate::analysis::{Even, MatchupLine, SweepEffect, SweepEffects};
use crate::base::{Cell, Column, Table};

impl SweepEffects<'_> {
    /// The table of `sweep.csv`. Nudges come last for each opponent, the greatest effect first.
    pub(crate) fn table(&self) -> Table {
        let before: &[Column<SweepEffect>] = &[("value", |it| value(it.point.patch.value()))];
        let after: &[Column<SweepEffect>] = &[
            ("delta", |it| it.delta.rate().into()),
            ("delta_low", |it| it.delta.low().into()),
            ("delta_high", |it| it.delta.high().into()),
            ("baseline", |it| it.baseline.rate().into()),
            ("path", |it| it.point.patch.key().into()),
            ("path_2", |it| it.point.second.as_ref().map(|it| it.key()).into()),
            ("value_2", |it| it.point.second.as_ref().map(|it| value(it.value())).into()),
            ("was", |it| it.point.was.as_deref().map(value).into()),
            ("opponent", |it| it.opponent.clone().into()),
        ];
        (Table::of(before, &self.0))
            .beside(MatchupLine::table(self.0.iter().map(|effect| effect.line.clone())))
            .beside(Table::of(after, &self.0))
    }

    /// The table of `even.csv`, unless it would be empty.
    pub(crate) fn even_table(&self) -> Option<Table> {
        let columns: &[Column<Even>] = &[
            ("path", |it| it.first.point.patch.key().into()),
            ("opponent", |it| it.first.opponent.clone().into()),
            ("even_value", |it| it.value.map(|it| Cell::rounded(it, 6)).into()),
            ("even_low", |it| it.bounds[0].map(|it| Cell::rounded(it, 6)).into()),
            ("even_high", |it| it.bounds[1].map(|it| Cell::rounded(it, 6)).into()),
            ("path_2", |it| it.first.point.second.as_ref().map(|it| it.key()).into()),
            ("value_2", |it| it.first.point.second.as_ref().map(|it| value(it.value())).into()),
            ("strategy_a", |it| it.first.line.strategies[0].clone().into()),
            ("strategy_b", |it| it.first.line.strategies[1].clone().into()),
            ("rules", |it| it.first.line.rules.ruleset().id().into()),
            ("timeout_rule", |it| it.first.line.rules.timeout().id().into()),
        ];
        Some(Table::of(columns, self.evens())).filter(|table| !table.rows().is_empty())
    }
}

/// A number stays one in a spreadsheet.
pub(crate) fn value(text: &str) -> Cell {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    number.map_or_else(|| text.to_owned().into(), Cell::from)
}
