//! Every character against every other, and the tiers that follow.

use std::collections::HashMap;

use yomi_trials::Interval;

use super::{Record, strongest_first};
use crate::base::distinct;
use crate::plan::{Fighter, id_in};
use crate::stats::Standing;

/// A character of a [`Matrix`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Contender {
    pub(crate) label: String,
    pub(crate) name: String,
}

impl Contender {
    pub(crate) fn of(fighter: &Fighter) -> Contender {
        Contender { label: fighter.label().into(), name: fighter.name() }
    }
}

/// The results of two or more characters, each against all of them, with one strategy.
#[derive(Debug)]
pub(crate) struct Matrix {
    pub(crate) entries: Vec<Contender>,
    /// It is indexed by row, then column.
    records: Vec<Record>,
}

impl Matrix {
    /// From bouts with the same strategies and rules, if they make one.
    pub(crate) fn of(section: &[Standing]) -> Option<Matrix> {
        let [a, b] = &section.first()?.bout().players;
        let results = section.iter().map(|standing| {
            (standing.pairing().each_ref().map(Contender::of), Record::of(standing.outcomes()))
        });
        (a == b).then(|| Matrix::new(results.collect()))?
    }

    /// From side A's record in some pairings, if they make one.
    pub(crate) fn new(results: Vec<([Contender; 2], Record)>) -> Option<Matrix> {
        let mut known = HashMap::<_, Record>::new();
        for ([a, b], record) in &results {
            // Counting a mirror match from both sides makes it even, as it truly is.
            let record =
                if a == b { [*record, record.reversed()].into_iter().sum() } else { *record };
            // A pairing the other way round has the same matches, so it adds nothing.
            known.entry([&a.label, &b.label]).or_insert(record);
            known.entry([&b.label, &a.label]).or_insert(record.reversed());
        }
        let entries = distinct(results.iter().flat_map(|it| &it.0));
        let pairs = entries.iter().flat_map(|a| entries.iter().map(|b| [&a.label, &b.label]));
        let records = pairs.map(|pair| known.get(&pair).copied()).collect::<Option<_>>()?;
        (entries.len() > 1)
            .then(|| Matrix { entries: entries.into_iter().cloned().collect(), records })
    }

    pub(crate) fn record(&self, row: usize, column: usize) -> Record {
        self.records[row * self.entries.len() + column]
    }

    pub(crate) fn win_rate(&self, row: usize, column: usize) -> f64 {
        self.record(row, column).win_rate().rate()
    }

    /// How each character fares against the others, the strongest first.
    pub(crate) fn tiers(&self) -> Vec<Tier<'_>> {
        strongest_first((0..self.entries.len()).map(|row| self.tier(row)), |it| it.win_rate.rate())
    }

    fn tier(&self, row: usize) -> Tier<'_> {
        let others = (0..self.entries.len()).filter(|&column| column != row);
        let mut rates: Vec<_> =
            others.clone().map(|it| (&self.entries[it], self.win_rate(row, it))).collect();
        rates.sort_by(|one, other| one.1.total_cmp(&other.1));
        let deals = others.clone().map(|column| id_in(&self.entries[column].label));
        let record: Record = others.map(|column| self.record(row, column)).sum();
        let win_rate = record.win_rate().with_shared(deals).at_least(0.0);
        Tier { entry: &self.entries[row], win_rate, best: rates[rates.len() - 1], worst: rates[0] }
    }
}

/// How a character fares against the others.
pub(crate) struct Tier<'m> {
    pub(crate) entry: &'m Contender,
    pub(crate) win_rate: Interval,
    pub(crate) best: (&'m Contender, f64),
    pub(crate) worst: (&'m Contender, f64),
}
