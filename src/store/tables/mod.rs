//! Reading the tables of a result folder back, if they are still those of its `run.json`.
//!
//! A spreadsheet may have saved or sorted them, so contents are compared and not bytes. Each
//! table must have the rows that the plan calls for, agree with `matchups.csv`, and give the
//! checksum in `run.json`. Folders of the first release have no checksums.

mod expected;
mod group;
mod shape;
mod sweep;

pub(crate) use shape::{BOUT, Checksum, cells_of};

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use yomi_source::internal::quoted;

use super::spreadsheet::Number;
use super::{MATCHUPS, Manifest, Row, Rows};
use crate::analysis::{ChartKey, Contender, Matrix, Record};
use crate::base::{Error, distinct, printable};
use crate::plan::{Bout, PlanSummary};
use group::{Amount, Expected, Group};
use shape::{BETWEEN, PATCHED, Shape};

/// What is read back of a row of `matchups.csv`.
#[derive(Clone, Debug, Deserialize)]
pub(crate) struct MatchupRow {
    pub(crate) character_a: String,
    pub(crate) strategy_a: String,
    pub(crate) character_b: String,
    pub(crate) strategy_b: String,
    pub(crate) rules: String,
    pub(crate) timeout_rule: String,
    wins_a: u64,
    wins_b: u64,
    draws: u64,
    pub(crate) timeouts: u64,
}

impl MatchupRow {
    /// It is that of side A.
    pub(crate) fn record(&self) -> Record {
        Record { wins: self.wins_a, draws: self.draws, losses: self.wins_b }
    }

    /// Its strategies and its rules.
    pub(crate) fn setting(&self) -> [&str; 4] {
        [&self.strategy_a, &self.strategy_b, &self.rules, &self.timeout_rule]
    }
}

/// A row of `matchups.csv`, and where it belongs.
#[derive(Debug)]
struct PlacedRow {
    row: MatchupRow,
    /// It is only compared, so a file may do without it.
    mean_rounds: Option<Number>,
    /// Its place among the rows of the file as it is now, from 0.
    place: usize,
}

/// The tables of a folder whose `matchups.csv` has been found sound.
#[derive(Debug)]
pub(super) struct Tables {
    folder: PathBuf,
    manifest: Manifest,
    summary: PlanSummary,
    /// It is indexed by the place of each bout in the plan, in that order.
    played: Vec<(usize, PlacedRow)>,
}

impl Tables {
    /// `summary` is that of the manifest's plan.
    pub(super) fn open(
        folder: &Path,
        manifest: &Manifest,
        summary: PlanSummary,
    ) -> Result<Tables, Error> {
        let bouts = expected::played(&summary, manifest.matches_played);
        let expected = expected::matchups(&summary, &bouts);
        let (folder, manifest) = (folder.into(), manifest.clone());
        let mut tables = Tables { folder, manifest, summary, played: Vec::new() };
        let mut rows = HashMap::<_, Vec<_>>::new();
        let read = |row: &Row, place| {
            let mean_rounds = row.number("mean_rounds").ok();
            Ok((cells_of(row, BOUT)?, PlacedRow { row: row.parse()?, mean_rounds, place }))
        };
        for (key, played) in tables.checked(MATCHUPS, expected, read)? {
            rows.entry(key).or_default().push(played);
        }
        // Bouts that share a key have the same results, unless the last was cut short.
        rows.values_mut().for_each(|alike| alike.sort_by_key(|it| it.row.record().matches()));
        let with_row = |(bout, _): (usize, u64)| {
            Some((bout, rows.get_mut(&key_of_bout(&tables.summary.bouts[bout]))?.pop()?))
        };
        tables.played = bouts.into_iter().filter_map(with_row).collect();
        Ok(tables)
    }

    fn bouts(&self) -> impl Iterator<Item = (&Bout, &PlacedRow)> {
        self.played.iter().map(|(bout, played)| (&self.summary.bouts[*bout], played))
    }

    /// The rows of `matchups.csv`, in the order of the plan.
    pub(super) fn matchups(&self) -> Vec<MatchupRow> {
        self.played.iter().map(|(_, played)| played.row.clone()).collect()
    }

    /// For each row of `matchups.csv` as it is now, how many come before it in the plan.
    pub(super) fn order(&self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.played.len());
        order.sort_by_key(|&place| self.played[place].1.place);
        order
    }

    /// What `read` makes of each row of another table, in an order that sorting the file does not
    /// change.
    pub(super) fn rows<T>(
        &self,
        file: &str,
        read: impl Fn(&Row) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.checked(file, expected::of(file, self)?, |row, _| read(row))
    }

    /// `read` is also given each row's place in the file.
    fn checked<T>(
        &self,
        file: &str,
        Expected { groups, measures, ranking }: Expected,
        read: impl Fn(&Row, usize) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let shape = Shape::of(file).expect("each table that is read back has a shape");
        let columns = shape.columns();
        let rows = Rows::read(&self.folder.join(file), &columns)?.respelling(shape.counts, PATCHED);
        let (places, groups) = merged(groups);
        let mut found = vec![(0, vec![Amount::default(); measures.len()]); groups.len()];
        let (mut checksum, mut items) = (Checksum::default(), Vec::new());
        for (place, row) in rows.iter().enumerate() {
            let row = row?;
            let (key, cells) = (cells_of(&row, shape.key)?, cells_of(&row, &columns)?);
            let Some(&group) = places.get(&key) else {
                return Err(row.fault(mismatch(format!("the run has no {}", in_words(&key)))));
            };
            let (count, totals) = &mut found[group];
            *count += 1;
            if *count > *groups[group].rows.end() {
                return Err(row.fault(mismatch(format!("one row too many for {}", in_words(&key)))));
            }
            for (total, (_, measure)) in totals.iter_mut().zip(&measures) {
                total.add(measure(&row)?.into());
            }
            let rank = ranking.iter().map(|measure| Ok(-measure(&row)?.value));
            let rank = rank.collect::<Result<Vec<_>, Error>>()?;
            checksum.add_row(&cells);
            let within = cells[key.len()..].to_owned();
            items.push(((groups[group].section, rank, group, within), read(&row, place)?));
        }

        for (group, (count, totals)) in groups.iter().zip(found) {
            let mut totals = totals.into_iter().zip(&group.totals).zip(&measures);
            let fault = match totals.find(|((own, expected), _)| !own.may_equal(**expected)) {
                _ if count < *group.rows.start() => "rows are missing".into(),
                Some((_, (measure, _))) => format!("the {measure} is not the run's"),
                None => continue,
            };
            return Err(rows.fault(mismatch(format!("{fault} for {}", in_words(&group.key)))));
        }
        if self.manifest.checksums.get(file).is_some_and(|it| checksum.text().as_ref() != Some(it))
        {
            return Err(rows.fault(mismatch("rows are missing, edited or from another run")));
        }
        items.sort_by(|one, other| one.0.partial_cmp(&other.0).expect("no cell is read as NaN"));
        Ok(items.into_iter().map(|(_, item)| item).collect())
    }
}

/// One group for each key, and the place of each key among them.
fn merged(all: Vec<Group>) -> (HashMap<String, usize>, Vec<Group>) {
    let (mut places, mut groups) = (HashMap::new(), Vec::<Group>::new());
    for group in all {
        let place = *places.entry(group.key.clone()).or_insert(groups.len());
        match groups.get_mut(place) {
            Some(earlier) => earlier.add(&group),
            None => groups.push(group),
        }
    }
    (places, groups)
}

fn mismatch(cause: impl Display) -> String {
    format!("it does not match run.json: {cause}; restore the file, or run the plan again")
}

fn in_words(key: &str) -> String {
    let cells = Vec::from_iter(key.split(BETWEEN).filter(|it| !it.is_empty()));
    quoted(&printable(&cells.join(", ")))
}

/// What [`cells_of`] gives for the bout's rows in the columns of [`BOUT`].
pub(super) fn key_of_bout(bout: &Bout) -> String {
    let ([a, b], [strategy_a, strategy_b]) = (bout.pairing(), bout.strategies());
    let (rules, timeout) = (bout.rules().ruleset().id(), bout.rules().timeout().id());
    group::key([a.label(), &strategy_a, b.label(), &strategy_b, rules, timeout])
}

/// Each chart of every pair of characters, with one strategy on both sides, that `rows` make.
pub(crate) fn charts(rows: &[MatchupRow]) -> Vec<(Matrix, ChartKey)> {
    let chart = |setting @ [strategy, _, rules, timeout]: [&str; 4]| {
        let entry = |label: &String| Contender { label: label.clone(), name: String::new() };
        let own = rows.iter().filter(|row| row.setting() == setting);
        let results = own.map(|it| ([&it.character_a, &it.character_b].map(entry), it.record()));
        Some((
            Matrix::new(results.collect())?,
            ChartKey([strategy, rules, timeout].map(Into::into)),
        ))
    };
    let settings = rows.iter().map(MatchupRow::setting).filter(|it| it[0] == it[1]);
    distinct(settings).into_iter().filter_map(chart).collect()
}
