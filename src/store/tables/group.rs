//! The rows that a table should have about one part of a plan.

use std::ops::RangeInclusive;

use super::shape::BETWEEN;
use crate::base::{Error, printable};
use crate::store::spreadsheet::{Number, Row, tidied};

/// Tables keep 12 digits, and sums of their numbers round too.
const PRECISION: f64 = 1e-11;

/// Something that each row has an amount of.
pub(super) type Measure = fn(&Row) -> Result<Number, Error>;

/// A cell that is a count, as a [`Measure`] gives it.
pub(super) fn counted(row: &Row, name: &str) -> Result<Number, Error> {
    Ok(Number::exact(row.count(name)? as f64))
}

/// What a table should hold.
pub(super) struct Expected {
    /// The groups are in the order of the plan. Two bouts of a sweep may be alike, and so share a
    /// key.
    pub(super) groups: Vec<Group>,
    /// What the groups' totals are of, each with its name in a message.
    pub(super) measures: Vec<(&'static str, Measure)>,
    /// Where the order of the plan is not that of the table: the row with more comes first.
    pub(super) ranking: Vec<Measure>,
}

impl Expected {
    pub(super) fn new(groups: impl IntoIterator<Item = Group>) -> Expected {
        Expected { groups: groups.into_iter().collect(), measures: Vec::new(), ranking: Vec::new() }
    }

    pub(super) fn measuring(mut self, name: &'static str, measure: Measure) -> Expected {
        self.measures.push((name, measure));
        self
    }

    pub(super) fn ranked_by(mut self, measure: Measure) -> Expected {
        self.ranking.push(measure);
        self
    }
}

/// The rows that have one key.
#[derive(Clone)]
pub(super) struct Group {
    pub(super) key: String,
    /// Rows are ranked only against those of the same section.
    pub(super) section: usize,
    pub(super) rows: RangeInclusive<usize>,
    /// One for each measure.
    pub(super) totals: Vec<Amount>,
}

impl Group {
    /// Makes a group of just one row.
    pub(super) fn new(key: String) -> Group {
        Group { key, section: 0, rows: 1..=1, totals: Vec::new() }
    }

    pub(super) fn of_rows(self, rows: RangeInclusive<usize>) -> Group {
        Group { rows, ..self }
    }

    pub(super) fn in_section(self, section: usize) -> Group {
        Group { section, ..self }
    }

    pub(super) fn totalling(mut self, total: impl Into<Amount>) -> Group {
        self.totals.push(total.into());
        self
    }

    pub(super) fn add(&mut self, other: &Group) {
        self.rows = self.rows.start() + other.rows.start()
            ..=self.rows.end().saturating_add(*other.rows.end());
        self.totals.iter_mut().zip(&other.totals).for_each(|(total, more)| total.add(*more));
    }
}

/// The key of rows that have these cells, as it is read back.
pub(super) fn key<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    let cells = cells.into_iter().map(|cell| tidied(&printable(cell.as_ref())).to_owned());
    cells.collect::<Vec<_>>().join(BETWEEN)
}

/// A quantity that is known to lie between two bounds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Amount {
    low: f64,
    high: f64,
}

impl Amount {
    pub(super) fn at_least(low: f64) -> Amount {
        Amount { low, high: f64::INFINITY }
    }

    pub(super) fn add(&mut self, other: Amount) {
        (self.low, self.high) = (self.low + other.low, self.high + other.high);
    }

    pub(super) fn may_equal(self, other: Amount) -> bool {
        let margin = PRECISION * self.low.abs().max(1.0);
        self.low <= other.high + margin && other.low <= self.high + margin
    }
}

impl From<Number> for Amount {
    fn from(Number { value, rounding }: Number) -> Amount {
        Amount { low: value - rounding, high: value + rounding }
    }
}

impl From<f64> for Amount {
    fn from(value: f64) -> Amount {
        Number::exact(value).into()
    }
}
