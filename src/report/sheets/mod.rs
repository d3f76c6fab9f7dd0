//! The tables of a result folder: their columns, and which of them some results give.

mod chart;
mod matchups;
mod ratings;
mod sweep;
mod tallies;

pub(crate) use tallies::matches_table;

use std::iter::once;

use crate::analysis::{ChartKey, MatchupLine, Matrix, SetOdds, SweepEffects, Tournament};
use crate::base::{Error, Table, listed};
use crate::plan::{Bout, Fighter, SetFormat};
use crate::stats::{Results, Tally};
use crate::store::{
    ANALYSED, COUNTERPICKS, CsvFile, EVEN, MATCHES, MATCHUPS, PICKS, RATINGS, ROUND_ROBIN,
    ResultFolder, SETS, SWEEP, TIERS, keyed,
};
use tallies::OF_TALLY;

/// A file with rows for each bout, each of which starts with the bout's key.
#[derive(Clone, Copy, Debug)]
struct Sheet {
    name: &'static str,
    table: fn(&[Fighter; 2], &Tally) -> Table,
}

impl Sheet {
    fn of(self, bout: &Bout, tally: &Tally) -> Table {
        keyed(bout, (self.table)(bout.pairing(), tally))
    }

    /// The table of a bout that has not been played, for its columns.
    fn header(self, results: &Results) -> Table {
        self.of(&results.summary.bouts[0], &Tally::new())
    }

    /// The table of each bout that has been started.
    fn parts(self, results: &Results) -> impl Iterator<Item = Table> {
        let bouts = &results.summary.bouts;
        results.scores.iter().map(move |it| self.of(&bouts[it.bout], &it.tally.unpack()))
    }
}

/// Each of [`ANALYSED`] that `results` gives. The odds of sets are left out if there is no format.
fn analysed_tables(
    results: &Results,
    sets: Option<&SetFormat>,
) -> Result<Vec<(&'static str, Table)>, Error> {
    let mut parts = vec![(MATCHUPS, results.matchups())];
    for section in results.sections().filter(|_| results.is_whole()) {
        let Some(matrix) = Matrix::of(section) else { continue };
        let key = ChartKey::of(section[0].bout());
        parts.extend([
            (TIERS, key.tag(chart::tiers(&matrix))),
            (PICKS, key.tag(chart::picks(&matrix)?)),
        ]);
        if let Some(format) = sets {
            let odds = SetOdds::new(&matrix, key, format)?;
            parts.extend([(SETS, odds.table()), (COUNTERPICKS, odds.counterpicks())]);
        }
    }
    for tournament in Tournament::all(results) {
        parts.extend([(RATINGS, tournament.ratings()), (ROUND_ROBIN, tournament.table())]);
    }
    if let Some(effects) = SweepEffects::of(results) {
        parts.push((SWEEP, effects.table()));
        parts.extend(effects.even_table().map(|table| (EVEN, table)));
    }
    let whole = |name: &'static str| {
        let own = parts.extract_if(.., |part| part.0 == name).map(|part| part.1);
        Some((name, Table::stacked(own)?))
    };
    Ok(ANALYSED.into_iter().filter_map(whole).collect())
}

impl Results {
    /// The table of `sweep.csv` if there is one, and otherwise that of `matchups.csv`.
    pub fn table(&self) -> Table {
        SweepEffects::of(self).map_or_else(|| self.matchups(), |effects| effects.table())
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
        let stem = |file: &'static str| file.trim_end_matches(".csv");
        let is_it = |file| stem(file).eq_ignore_ascii_case(name.trim().trim_end_matches(".csv"));
        if let Some(sheet) = OF_TALLY.into_iter().find(|sheet| is_it(sheet.name)) {
            return Ok(Table::stacked(sheet.parts(self)).unwrap_or_else(|| sheet.header(self)));
        }
        let mut tables = analysed_tables(self, Some(sets))?;
        match tables.iter().position(|table| is_it(table.0)) {
            Some(place) => Ok(tables.swap_remove(place).1),
            None => {
                let files = tables.iter().map(|it| it.0).chain(OF_TALLY.map(|sheet| sheet.name));
                let known = listed(files.map(stem));
                Err(Error::input(format!(
                    "these results have no table `{name}`; they have {known}"
                )))
            }
        }
    }
}

/// The files of a `folder` that is to hold `results`.
pub(crate) fn csv_files<'r>(
    results: &'r Results,
    folder: &ResultFolder,
) -> Result<Vec<CsvFile<'r>>, Error> {
    let (options, bouts) = (folder.options(), &results.summary.bouts);
    let whole = |(name, table): (_, Table)| CsvFile {
        name,
        header: Table::new(table.header(), []),
        parts: Box::new(once(table)),
    };
    let sets = Some(&options.sets).filter(|_| options.wants(SETS));
    let mut files = Vec::from_iter(analysed_tables(results, sets)?.into_iter().map(whole));
    files.extend(OF_TALLY.into_iter().filter(|it| options.wants(it.name)).map(|sheet| CsvFile {
        name: sheet.name,
        header: sheet.header(results),
        parts: Box::new(sheet.parts(results)),
    }));
    if folder.wants_rows() {
        let columns = matches_table(&[], folder.keeps_logs().then_some(&[]));
        files.push(whole((MATCHES, keyed(&bouts[0], columns))));
    }
    Ok(files)
}
