//! The tables of a round robin.

use crate::analysis::{Rating, Record, Tournament};
use crate::base::{Cell, Table};

impl Tournament {
    /// The table of `ratings.csv`.
    pub(crate) fn ratings(&self) -> Table {
        let rows = self.ranking().into_iter().map(|Rating { place, value, margin }| {
            let record: Record = self.records[place].iter().copied().sum();
            let mut row = vec![self.names[place].clone().into()];
            row.extend([value, value - margin, value + margin].map(|it| Cell::rounded(it, 6)));
            row.extend([record.matches().into(), record.win_rate().rate().into()]);
            row
        });
        self.tagged(Table::new("strategy rating ci_low ci_high matches win_rate".split(' '), rows))
    }

    /// The table of `round_robin.csv`.
    pub(crate) fn table(&self) -> Table {
        let pairs = (0..self.names.len()).flat_map(|a| (0..self.names.len()).map(move |b| [a, b]));
        let rows = pairs.filter(|[a, b]| a != b).map(|[a, b]| {
            let (record, rate) = (self.records[a][b], self.records[a][b].win_rate());
            let mut row = [a, b].map(|place| Cell::from(self.names[place].clone())).to_vec();
            row.push(record.matches().into());
            row.extend([rate.rate(), rate.low(), rate.high()].map(Cell::from));
            row
        });
        self.tagged(Table::new(
            "strategy opponent matches win_rate ci_low ci_high".split(' '),
            rows,
        ))
    }

    fn tagged(&self, table: Table) -> Table {
        let words = [self.rules.ruleset().id(), self.rules.timeout().id()];
        table.tagged(&Table::new(["rules", "timeout_rule"], [words.map(Cell::from).to_vec()]))
    }
}
