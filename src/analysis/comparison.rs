//! Two charts, cell by cell.

use yomi_source::internal::same_word;

use super::chart::root_mean_square;
use super::{ChartCell, Contender, MatchupChart, Spread};
use crate::base::Error;
use crate::plan::{Band, id_in};

/// One matchup in both charts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    /// By places in the first chart.
    pub(crate) pair: [usize; 2],
    pub(crate) cells: [ChartCell; 2],
}

impl Shift {
    pub(crate) fn delta(&self) -> f64 {
        self.cells[1].rate - self.cells[0].rate
    }

    /// What luck alone would exceed once in twenty times, or less if the runs shared their deals.
    pub(crate) fn noise(&self) -> f64 {
        libm::hypot(self.cells[0].margin, self.cells[1].margin)
    }

    pub(crate) fn is_beyond_noise(&self) -> bool {
        self.delta().abs() > self.noise() + 1e-9
    }
}

/// How the matchups that two charts share differ. It displays as a summary.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub(crate) charts: [MatchupChart; 2],
    pub(crate) band: Band,
    /// For each character of the first chart, its place in the other.
    pub(crate) places: Vec<Option<usize>>,
    pub(crate) shifts: Vec<Shift>,
}

impl MatchupChart {
    /// Sets it beside `other`, and counts the matchups of each that are outside `band`. A patched
    /// character counts as its original.
    ///
    /// # Errors
    /// If they have no matchup in common.
    pub fn compare(&self, other: &MatchupChart, band: Band) -> Result<Comparison, Error> {
        let places = Vec::from_iter(self.entries.iter().map(|it| other.place_of(it, self)));
        let shift = |&[a, b]: &[usize; 2]| {
            let cells = [self.cell([a, b])?, other.cell([places[a]?, places[b]?])?];
            Some(Shift { pair: [a, b], cells })
        };
        let shifts = Vec::from_iter(self.pairs.iter().filter_map(shift));
        if shifts.is_empty() {
            return Err(Error::input(format!(
                "`{}` and `{}` have no matchup in common; check that their characters have the same ids",
                self.title, other.title
            )));
        }
        Ok(Comparison { charts: [self.clone(), other.clone()], band, places, shifts })
    }

    /// The place of `entry`, which is from the chart `home`. Without the same label it must be the
    /// only one that could be meant, in both charts.
    fn place_of(&self, entry: &Contender, home: &MatchupChart) -> Option<usize> {
        let is_alike = |it: &Contender| {
            let [own, other] = [it, entry].map(|it| [id_in(&it.label), id_in(&it.name)]);
            // A typed chart has only a name, which is then its label too.
            same_word(own[0], other[0])
                || same_word(own[0], other[1])
                || same_word(own[1], other[0])
        };
        let only = |chart: &MatchupChart| {
            let mut alike = (0..chart.entries.len()).filter(|&it| is_alike(&chart.entries[it]));
            alike.next().filter(|_| alike.next().is_none())
        };
        let same = self.entries.iter().position(|it| it.label == entry.label);
        same.or_else(|| only(home).and(only(self)))
    }
}

impl Comparison {
    /// The root mean square of the differences, from 0 to 1.
    pub fn rms_difference(&self) -> f64 {
        root_mean_square(self.shifts.iter().map(Shift::delta))
    }

    /// Pearson's correlation, with each matchup counted from both sides, so that the order of the
    /// characters does not matter. `None` if a chart is all even, or they share under three matchups.
    pub fn correlation(&self) -> Option<f64> {
        let product = |it: &Shift| (it.cells[0].rate - 0.5) * (it.cells[1].rate - 0.5);
        let covariance = self.shifts.iter().map(product).sum::<f64>() / self.shifts.len() as f64;
        let [one, other] = self.spreads().map(|it| it.distance);
        (one > 0.0 && other > 0.0 && self.shifts.len() > 2).then(|| covariance / (one * other))
    }

    /// How many of the shared matchups are outside the band, in each chart.
    pub fn outside(&self) -> [usize; 2] {
        self.spreads().map(|it| it.outside)
    }

    pub(crate) fn spreads(&self) -> [Spread; 2] {
        [0, 1].map(|side| Spread::of(self.shifts.iter().map(|it| it.cells[side].rate), self.band))
    }

    /// The change in one character's win rate against another, by places in the first chart.
    pub(crate) fn delta(&self, row: usize, column: usize) -> Option<f64> {
        let other = self.charts[1].rate(self.places[row]?, self.places[column]?)?;
        Some(other - self.charts[0].rate(row, column)?)
    }
}
