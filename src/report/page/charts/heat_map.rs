//! Each row's win rate against each column.

use std::ops::Range;

use maud::{Markup, html};

use super::text::{cut_to, room_for};
use super::{Body, Chart, Frame, Heading, INK, MARGIN, SOFT, TextTable, px};
use crate::base::{fixed, signed};

/// The least and the greatest width of a cell.
const CELL: [f64; 2] = [23.0, 110.0];
/// The greatest share of the width that a name may take.
const NAME_SHARE: f64 = 0.28;
/// The width of the key: 21 colours of 16 pixels.
const KEY: f64 = 336.0;

/// From a lost matchup through an even one to a won one.
const COLOURS: [[f64; 3]; 5] = [
    [166.0, 74.0, 4.0],
    [248.0, 178.0, 96.0],
    [247.0, 247.0, 247.0],
    [138.0, 190.0, 220.0],
    [28.0, 88.0, 156.0],
];

pub(crate) struct HeatMap {
    pub(in crate::report::page) rows: Vec<String>,
    pub(in crate::report::page) columns: Vec<String>,
    /// It is indexed by row, then column.
    pub(in crate::report::page) rates: Vec<Vec<Option<f64>>>,
    pub(in crate::report::page) shading: Shading,
}

/// What the cells are, and how far their colours reach.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Shading {
    /// The colours reach at least so far from a half, so that two charts can share theirs.
    WinRates(f64),
    Changes,
}

impl Shading {
    pub(in crate::report::page) const USUAL: Shading = Shading::WinRates(0.1);

    /// How far `value` is from an even match, or from no change.
    fn lean(self, value: f64) -> f64 {
        if self == Shading::Changes { value } else { value - 0.5 }
    }

    fn write(self, value: f64, decimals: usize) -> String {
        let write = if self == Shading::Changes { signed } else { fixed };
        write(100.0 * value, decimals)
    }

    fn unit(self) -> &'static str {
        if self == Shading::Changes { " points" } else { "%" }
    }

    /// The words under the key's two ends and its middle.
    fn key(self, reach: f64) -> [String; 3] {
        let (middle, [low, even, high]) = match self {
            Shading::WinRates(_) => (0.5, ["%: row loses", "even", "%: row wins"]),
            Shading::Changes => (0.0, [": row falls", "no change", ": row rises"]),
        };
        [self.write(middle - reach, 0) + low, even.into(), self.write(middle + reach, 0) + high]
    }
}

impl HeatMap {
    pub(in crate::report::page) fn draw(self, heading: Heading) -> Chart {
        // The colours reach as far as the results do, in steps of five points.
        let leans = self.rates.iter().flatten().flatten().map(|&it| self.shading.lean(it).abs());
        let least = if let Shading::WinRates(least) = self.shading { least } else { 0.05 };
        let reach = (leans.fold(least, f64::max) * 20.0).ceil() / 20.0;
        let row = |(name, rates): (&String, &Vec<Option<f64>>)| {
            let rates =
                rates.iter().map(|it| it.map_or(String::new(), |rate| self.shading.write(rate, 0)));
            Vec::from_iter([name.clone()].into_iter().chain(rates))
        };
        let header = [""].into_iter().chain(self.columns.iter().map(String::as_str));
        let figures = TextTable::new(header, self.rows.iter().zip(&self.rates).map(row));
        heading.over(Some(figures), |frame| self.body(frame, reach))
    }

    /// Columns that do not fit across the frame go on in another panel below.
    fn body(&self, frame: Frame, reach: f64) -> Body {
        let (name, count) = (NAME_SHARE * frame.width, self.columns.len().max(1));
        let [left, heading] = [&self.rows, &self.columns].map(|it| room_for(it).min(name + 12.0));
        let room = frame.width - left - MARGIN;
        let panels = count.div_ceil((room / CELL[0]) as usize);
        let across = count.div_ceil(panels);
        let cell = (room / across as f64).min(CELL[1]).floor();
        let grid = Measures { name, cell, height: cell.min(30.0), reach };
        let is_upright = heading > cell;
        let (gap, depth) =
            (if is_upright { heading.round() } else { 20.0 }, grid.height * self.rows.len() as f64);

        let top = |panel: usize| frame.top + gap + (gap + depth + 12.0) * panel as f64;
        let bottom = top(panels - 1) + depth;
        let markup = html! {
            @for panel in 0..panels {
                @let columns = across * panel..self.columns.len().min(across * (panel + 1));
                g transform={ "translate(" (px(left)) " " (top(panel)) ")" } {
                    (self.headings(&grid, columns.clone(), is_upright))
                    (self.cells(&grid, columns))
                }
            }
            (key([left.min(frame.width - KEY - MARGIN), bottom + 14.0], self.shading.key(reach)))
        };
        Body { corner: [frame.width, bottom + 48.0], markup }
    }

    fn headings(&self, grid: &Measures, columns: Range<usize>, is_upright: bool) -> Markup {
        html! {
            @for (place, name) in self.columns[columns].iter().enumerate() {
                @let (x, name) = (grid.cell * (place as f64 + 0.5), cut_to(grid.name, name));
                @if is_upright {
                    text transform={ "translate(" (x + 4.0) " -6)rotate(-90)" } { (name) }
                } @else {
                    text x=(x) y="-8" text-anchor="middle" { (name) }
                }
            }
        }
    }

    fn cells(&self, grid: &Measures, columns: Range<usize>) -> Markup {
        let Measures { cell, height, reach, .. } = *grid;
        // Three digits must fit in a cell.
        let size = (cell < 28.0).then_some(11.5);
        html! {
            @for (row, (name, rates)) in self.rows.iter().zip(&self.rates).enumerate() {
                g transform={ "translate(0 " (height * row as f64) ")" } text-anchor="middle" font-size=[size] {
                    text x="-6" y=(height / 2.0 + 4.0) text-anchor="end" { (cut_to(grid.name, name)) }
                    @for (place, column) in columns.clone().enumerate() {
                        @if let Some(rate) = rates[column] {
                            @let (x, lean) = (cell * place as f64, self.shading.lean(rate) / reach);
                            g {
                                title { (name) " against " (self.columns[column]) ": " (self.shading.write(rate, 1)) (self.shading.unit()) }
                                rect x=(x) width=(cell - 1.0) height=(height - 1.0) fill=(colour(lean)) {}
                                text x=(x + cell / 2.0) y=(height / 2.0 + 4.0) fill=[(lean.abs() > 0.8).then_some("#fff")] {
                                    (self.shading.write(rate, 0))
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The measures that all panels share.
struct Measures {
    /// The room for a name.
    name: f64,
    cell: f64,
    height: f64,
    /// How far from an even match the darkest colours are.
    reach: f64,
}

fn key([x, y]: [f64; 2], [low, middle, high]: [String; 3]) -> Markup {
    html! {
        g transform={ "translate(" (px(x)) " " (y) ")" } font-size="12" fill=(SOFT) {
            @for step in 0..=20 {
                rect x=(16 * step) width="16" height="10" fill=(colour(f64::from(step) / 10.0 - 1.0)) {}
            }
            text y="26" { (low) }
            text x=(KEY / 2.0) y="26" text-anchor="middle" fill=(INK) { (middle) }
            text x=(KEY) y="26" text-anchor="end" { (high) }
        }
    }
}

/// For a lean from -1 to 1.
fn colour(lean: f64) -> String {
    let place = 2.0 * (lean.clamp(-1.0, 1.0) + 1.0);
    let below = (place as usize).min(COLOURS.len() - 2);
    let blend = |it: usize| {
        COLOURS[below][it] + (place - below as f64) * (COLOURS[below + 1][it] - COLOURS[below][it])
    };
    let [red, green, blue] = [0, 1, 2].map(|it| blend(it).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
