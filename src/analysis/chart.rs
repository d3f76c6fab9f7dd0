//! Win rates of characters against each other, wherever they come from.

use std::collections::HashMap;

use yomi_trials::Interval;

use super::{ChartKey, Contender, Matrix, Record, ranked_rows};
use crate::base::{Error, pairs_of};
use crate::plan::{Band, Fighter};

/// One character's win rate against another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ChartCell {
    pub(crate) rate: f64,
    /// Half the width of its 95% interval. It is 0 for a figure that somebody typed.
    pub(crate) margin: f64,
}

impl From<Interval> for ChartCell {
    fn from(interval: Interval) -> ChartCell {
        ChartCell { rate: interval.rate(), margin: (interval.high() - interval.low()) / 2.0 }
    }
}

/// The win rates in a result folder, a study's folder or a player's own table. Some pairs of its
/// characters may have none.
#[derive(Clone, Debug)]
pub struct MatchupChart {
    /// What to call it, such as the name of its file.
    pub(crate) title: String,
    pub(crate) key: ChartKey,
    pub(crate) entries: Vec<Contender>,
    /// By places in `entries`, in the order in which they were given.
    pub(crate) pairs: Vec<[usize; 2]>,
    cells: HashMap<[usize; 2], ChartCell>,
}

impl MatchupChart {
    /// A cell also tells its reverse, so that is left out, as are mirror matches. Where the sides
    /// have different strategies, `is_sided` keeps every cell to itself.
    pub(crate) fn new(
        title: impl Into<String>,
        cells: impl IntoIterator<Item = ([Contender; 2], ChartCell)>,
        is_sided: bool,
    ) -> MatchupChart {
        let (key, entries, pairs, known) = Default::default();
        let mut chart = MatchupChart { title: title.into(), key, entries, pairs, cells: known };
        for (pair, cell) in cells {
            let [a, b] = pair.map(|entry| chart.enter(entry));
            if chart.cells.contains_key(&[a, b]) || a == b && !is_sided {
                continue;
            }
            chart.pairs.push([a, b]);
            chart.cells.insert([a, b], cell);
            if !is_sided {
                chart.cells.insert([b, a], ChartCell { rate: 1.0 - cell.rate, ..cell });
            }
        }
        chart
    }

    /// From side A's record in each of `pairings`.
    pub(crate) fn of_pairings(
        title: &str,
        pairings: &[[Fighter; 2]],
        records: &[Record],
    ) -> MatchupChart {
        let pairs = pairings.iter().map(|it| it.each_ref().map(Contender::of));
        MatchupChart::new(title, pairs.zip(records.iter().map(|it| it.win_rate().into())), false)
    }

    fn enter(&mut self, entry: Contender) -> usize {
        self.entries.iter().position(|it| it.label == entry.label).unwrap_or_else(|| {
            self.entries.push(entry);
            self.entries.len() - 1
        })
    }

    pub(crate) fn cell(&self, pair: [usize; 2]) -> Option<ChartCell> {
        self.cells.get(&pair).copied()
    }

    pub(crate) fn rate(&self, row: usize, column: usize) -> Option<f64> {
        Some(self.cell([row, column])?.rate)
    }

    pub(crate) fn rate_between(&self, pair: [&Fighter; 2]) -> Option<f64> {
        let [row, column] =
            pair.map(|own| self.entries.iter().position(|it| it.label == own.label()));
        self.rate(row?, column?)
    }

    /// Its places, strongest first, each with its mean win rate.
    pub(crate) fn ranking(&self) -> Vec<(usize, f64)> {
        let places = Vec::from_iter(0..self.entries.len());
        ranked_rows([&places, &places], 0.5, |row, column| self.rate(row, column))
    }

    /// Its rates as if they were exact, for picks and sets, which need every pair.
    pub(crate) fn matrix(&self) -> Result<Matrix, Error> {
        let size = self.entries.len();
        let result = |[a, b]: [usize; 2]| {
            let pair = [a, b].map(|it| self.entries[it].clone());
            match self.rate(a, b).or((a == b).then_some(0.5)) {
                Some(rate) => Ok((pair, Record::of_rate(rate))),
                None => Err(Error::input(format!(
                    "{}: there is no figure for {} against {}; this needs one for every pair",
                    self.title, pair[0].name, pair[1].name
                ))),
            }
        };
        let results = (0..size).map(|it| [it, it]).chain(pairs_of(size)).map(result);
        let few = || Error::input(format!("{}: a chart needs two characters", self.title));
        Matrix::new(results.collect::<Result<_, _>>()?).ok_or_else(few)
    }
}

/// How far some matchups are from even.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spread {
    /// How many are outside the band.
    pub(crate) outside: usize,
    /// The root mean square of their distances from 50%.
    pub(crate) distance: f64,
}

impl Spread {
    pub(crate) fn of(rates: impl Iterator<Item = f64> + Clone, band: Band) -> Spread {
        let outside = rates.clone().filter(|&rate| !band.contains(rate)).count();
        Spread { outside, distance: root_mean_square(rates.map(|rate| rate - 0.5)) }
    }
}

pub(super) fn root_mean_square(values: impl Iterator<Item = f64> + Clone) -> f64 {
    (values.clone().map(|it| it * it).sum::<f64>() / values.count().max(1) as f64).sqrt()
}
