//! The columns of the CSV files that are counted, not worked out. `analysis` has the others.

mod matchups;
mod tallies;

pub(crate) use matchups::MatchupLine;
pub(crate) use tallies::{OF_TALLY, matches};

use yomi_engine::Seat;

use crate::words::{listed, word_for};
use crate::{Bout, Column, Error, Fighter, Results, SetFormat, Table, Tally, analysis};

/// The columns that say which bout a row is about.
const KEY: &[Column<Bout>] = &[
    ("character_a", |it| it.pairing()[Seat::A].label().to_owned().into()),
    ("strategy_a", |it| it.strategies()[Seat::A].clone().into()),
    ("character_b", |it| it.pairing()[Seat::B].label().to_owned().into()),
    ("strategy_b", |it| it.strategies()[Seat::B].clone().into()),
    ("rules", |it| word_for(it.rules().ruleset()).into()),
    ("timeout_rule", |it| word_for(it.rules().timeout()).into()),
];

pub(crate) const MATCHES: &str = "matches.csv";
pub(crate) const ACTIONS: &str = "actions";

/// A file with rows for each bout, each of which starts with the bout's [`KEY`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub(crate) name: &'static str,
    table: fn(&[Fighter; 2], &Tally) -> Table,
}

impl Sheet {
    pub(crate) fn of(self, bout: &Bout, tally: &Tally) -> Table {
        keyed(bout, (self.table)(bout.pairing(), tally))
    }
}

pub(crate) fn table_named(results: &Results, name: &str, sets: &SetFormat) -> Result<Table, Error> {
    let stem = |file: &'static str| file.trim_end_matches(".csv");
    let is_it = |file| stem(file).eq_ignore_ascii_case(name.trim().trim_end_matches(".csv"));
    if let Some(sheet) = OF_TALLY.into_iter().find(|sheet| is_it(sheet.name)) {
        let bouts = &results.outline.bouts;
        let parts = results.scores.iter().map(|it| sheet.of(&bouts[it.bout], &it.tally.unpack()));
        return Ok(Table::stacked(parts).unwrap_or_else(|| sheet.of(&bouts[0], &Tally::new())));
    }
    let mut tables = analysis::tables(results, Some(sets))?;
    match tables.iter().position(|table| is_it(table.0)) {
        Some(place) => Ok(tables.swap_remove(place).1),
        None => {
            let files = tables.iter().map(|it| it.0).chain(OF_TALLY.map(|sheet| sheet.name));
            let known = listed(files.map(stem));
            Err(Error::input(format!("these results have no table `{name}`; they have {known}")))
        }
    }
}

/// The name of each file.
pub(crate) fn names() -> impl Iterator<Item = &'static str> {
    OF_TALLY.into_iter().map(|sheet| sheet.name).chain([MATCHES])
}

pub(crate) fn keyed(bout: &Bout, table: Table) -> Table {
    let key = Table::of(KEY, [bout]);
    Table::new(key.header(), vec![key.rows().concat(); table.rows().len()]).beside(table)
}
