//! From values to places, with round ticks.

use super::px;

/// How a value is written.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::page) enum Unit {
    Percent,
    /// A signed difference of rates, in percentage points.
    Points,
    Plain,
}

impl Unit {
    pub(in crate::page) fn write(self, value: f64, decimals: usize) -> String {
        match self {
            Unit::Percent => format!("{:.decimals$}%", 100.0 * value + 0.0),
            Unit::Points if value == 0.0 => "0".into(),
            Unit::Points => format!("{:+.decimals$}", 100.0 * value).replace('-', "−"),
            Unit::Plain if value.abs() >= 1e6 => format!("{}M", px(value / 1e6)),
            Unit::Plain if value.abs() >= 1e4 => format!("{}k", px(value / 1e3)),
            Unit::Plain => format!("{:.decimals$}", value + 0.0).replace('-', "−"),
        }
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

    pub(super) fn at(&self, value: f64) -> f64 {
        let ([least, most], [first, last]) = (self.values, self.places);
        px(first + (last - first) * ((value - least) / (most - least)).clamp(0.0, 1.0))
    }

    /// The decimals that tell its ticks apart.
    pub(super) fn decimals(&self) -> usize {
        let step = self.step * if self.unit == Unit::Plain { 1.0 } else { 100.0 };
        (-libm::log10(step * 1.001)).ceil().max(0.0) as usize
    }

    /// Each place and its label.
    pub(super) fn ticks(&self) -> impl Iterator<Item = (f64, String)> {
        let [first, last] = self.values.map(|value| (value / self.step).round() as i64);
        let values = (first..=last).map(|it| it as f64 * self.step);
        values.map(|value| (self.at(value), self.unit.write(value, self.decimals())))
    }
}
