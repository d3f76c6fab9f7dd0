//! A bar for each row, which may be stacked.

use maud::html;

use super::{Chart, Heading, INK, PALETTE, SOFT, TOP, WIDTH, legend, px, room_for, shortened};

const ROW: f64 = 22.0;
/// More plain bars than this stand in two columns.
const TALLEST: usize = 24;

pub(in crate::page) struct Bar {
    pub(in crate::page) label: String,
    /// One for each part.
    pub(in crate::page) values: Vec<f64>,
    /// Written after the bar.
    pub(in crate::page) note: String,
}

pub(in crate::page) struct Bars {
    pub(in crate::page) bars: Vec<Bar>,
    /// The names of the parts of a stack, whose values are shares of 1. Empty for plain bars.
    pub(in crate::page) parts: Vec<&'static str>,
}

impl Bars {
    pub(in crate::page) fn draw(self, heading: Heading) -> Chart {
        let Bars { bars, parts } = &self;
        let columns = if parts.is_empty() && bars.len() > TALLEST { 2 } else { 1 };
        let (rows, width) = (bars.len().div_ceil(columns).max(1), WIDTH / columns as f64);
        let left = room_for(bars.iter().map(|bar| &bar.label));
        let longest = bars.iter().map(|bar| bar.values.iter().sum()).fold(1e-12, f64::max);
        let unit = (width - left - room_for(bars.iter().map(|bar| &bar.note))).max(30.0) / longest;
        let (keys, gap) = legend(parts.iter().copied(), left);
        let body = html! {
            (keys)
            @for (index, bar) in bars.iter().enumerate() {
                @let (x, y) = (left + width * (index / rows) as f64, TOP + gap + ROW * (index % rows) as f64);
                @let start = |part: usize| x + unit * bar.values[..part].iter().sum::<f64>();
                text x=(px(x - 6.0)) y=(y + 13.0) text-anchor="end" { (shortened(&bar.label)) }
                @for (part, (&value, colour)) in bar.values.iter().zip(PALETTE).enumerate().filter(|it| *it.1.0 > 0.0) {
                    rect x=(px(start(part))) y=(y) width=(px((unit * value - 1.0).max(0.5))) height="17" fill=(colour) {}
                    @if !parts.is_empty() && unit * value > 30.0 {
                        text x=(px(start(part) + unit * value / 2.0)) y=(y + 12.5) text-anchor="middle" font-size="11.5"
                            fill=(if part % 2 == 0 && part < 4 { "#fff" } else { INK }) { (format!("{:.0}%", 100.0 * value)) }
                    }
                }
                text x=(px(start(bar.values.len()) + 5.0)) y=(y + 13.0) fill=(SOFT) font-size="12" { (bar.note) }
            }
        };
        heading.over([WIDTH, TOP + gap + ROW * rows as f64 + 6.0], body)
    }
}
