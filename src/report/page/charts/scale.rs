//! From values to places, with round ticks.

use std::ops::RangeInclusive;

use super::px;
use super::text::{LINE, width_of};
use crate::base::{fixed, signed};

/// The least space between two labels of an axis.
const GAP: f64 = 8.0;

/// How a value is written.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Percent,
    /// A signed difference of rates, in percentage points.
    Points,
    Plain,
}

impl Unit {
    pub(in crate::report::page) fn write(self, value: f64, decimals: usize) -> String {
        let text = match self {
            Unit::Percent => format!("{}%", fixed(100.0 * value, decimals)),
            Unit::Points => signed(100.0 * value, decimals),
            Unit::Plain if value.abs() >= 1e6 => format!("{}M", value.round() / 1e6),
            Unit::Plain if value.abs() >= 1e4 => format!("{}k", value.round() / 1e3),
            Unit::Plain => fixed(value, decimals),
        };
        text.replace('-', "−")
    }
}

pub(super) struct Scale {
    values: [f64; 2],
    places: [f64; 2],
    step: f64,
    unit: Unit,
}

impl Scale {
    /// From the round value below the least of `values` to that above the greatest.
    pub(super) fn new(
        values: impl Iterator<Item = f64> + Clone,
        places: [f64; 2],
        unit: Unit,
    ) -> Scale {
        let values = values.filter(|value| value.abs() < 1e15);
        let least = values.clone().reduce(f64::min).unwrap_or(0.0);
        let most = values.fold(least + 1e-6_f64.max(least.abs() * 1e-9), f64::max);
        let power = libm::exp10(libm::log10((most - least) / 8.0).floor());
        let steps = [1.0, 2.0, 5.0, 10.0].map(|it| it * power);
        let step = steps.into_iter().find(|step| (most - least) / step <= 8.0).unwrap_or(steps[3]);
        let values = [(least / step + 1e-9).floor() * step, (most / step - 1e-9).ceil() * step];
        Scale { values, places, step, unit }
    }

    /// Moves the scale in from its ends until labels that are centred on them fit within `edges`.
    pub(super) fn within(mut self, edges: [f64; 2]) -> Scale {
        let ([first, last], half) = (self.places, self.label_width() / 2.0);
        self.places = [first.max(edges[0] + half), last.min(edges[1] - half)];
        self
    }

    pub(super) fn at(&self, value: f64) -> f64 {
        let ([least, most], [first, last]) = (self.values, self.places);
        px(first + (last - first) * ((value - least) / (most - least)).clamp(0.0, 1.0))
    }

    /// The decimals that tell its ticks apart.
    pub(super) fn decimals(&self) -> usize {
        let step = self.step * if self.unit == Unit::Plain { 1.0 } else { 100.0 };
        (-libm::log10(step * 1.001)).ceil().max(0.0) as usize
    }

    /// The width of its widest label.
    pub(super) fn label_width(&self) -> f64 {
        self.steps().map(|step| width_of(&self.label(step))).fold(0.0, f64::max)
    }

    /// Each tick of a level axis, with a label on as many as have room for one.
    pub(super) fn ticks_across(&self) -> impl Iterator<Item = (f64, Option<String>)> {
        self.ticks(self.label_width() + GAP)
    }

    /// The ticks of an upright axis, each with its label if it has one.
    pub(super) fn ticks_up(&self) -> impl Iterator<Item = (f64, Option<String>)> {
        self.ticks(LINE)
    }

    fn ticks(&self, room: f64) -> impl Iterator<Item = (f64, Option<String>)> {
        let ([least, most], [first, last]) = (self.values, self.places);
        let spacing = (last - first).abs() * self.step / (most - least);
        let stride = ((room / spacing).ceil() as i64).max(1);
        // Counting from an even match, or from no change, keeps the label on that.
        let even = if self.unit == Unit::Percent { (0.5 / self.step).round() as i64 } else { 0 };
        let anchor = if self.steps().contains(&even) { even } else { 0 };
        self.steps().map(move |step| {
            let label = ((step - anchor) % stride == 0).then(|| self.label(step));
            (self.at(step as f64 * self.step), label)
        })
    }

    fn steps(&self) -> RangeInclusive<i64> {
        let [first, last] = self.values.map(|value| (value / self.step).round() as i64);
        first..=last
    }

    fn label(&self, step: i64) -> String {
        self.unit.write(step as f64 * self.step, self.decimals())
    }
}
