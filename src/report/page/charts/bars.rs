//! A bar for each row, which may be stacked.

use maud::{Markup, html};

use super::text::{Paragraph, room_for, shortened};
use super::{Body, Chart, Frame, Heading, INK, MARGIN, PALETTE, SOFT, TextTable, legend, px};
use crate::base::whole_percent;

const ROW: f64 = 22.0;
/// More plain bars than this stand in two columns, if there is room.
const TALLEST: usize = 24;
/// If the longest bar would be shorter than this beside its label, labels go above their bars.
const SHORTEST: f64 = 110.0;
/// The least room for a stacked bar, whose parts have figures in them.
const SHORTEST_STACK: f64 = 220.0;

pub(crate) struct Bar {
    pub(in crate::report::page) label: String,
    /// One for each part.
    pub(in crate::report::page) values: Vec<f64>,
    /// Written after the bar.
    pub(in crate::report::page) note: String,
}

pub(crate) struct Bars {
    pub(in crate::report::page) bars: Vec<Bar>,
    /// The names of the parts of a stack, whose values are shares of 1. Empty for plain bars.
    pub(in crate::report::page) parts: Vec<&'static str>,
}

impl Bars {
    pub(in crate::report::page) fn draw(self, heading: Heading) -> Chart {
        let has_notes = self.bars.iter().any(|bar| !bar.note.is_empty());
        let row = |bar: &Bar| {
            let shares = bar.values.iter().take(self.parts.len()).map(|&it| whole_percent(it));
            let note = has_notes.then(|| bar.note.clone());
            Vec::from_iter([bar.label.clone()].into_iter().chain(shares).chain(note))
        };
        let header = [""].iter().chain(&self.parts).chain(has_notes.then_some(&""));
        heading
            .over(Some(TextTable::new(header, self.bars.iter().map(row))), |frame| self.body(frame))
    }

    fn body(&self, frame: Frame) -> Body {
        let Bars { bars, parts } = self;
        let labels = room_for(bars.iter().map(|bar| &bar.label));
        let notes = room_for(bars.iter().map(|bar| &bar.note));
        let shortest = if parts.is_empty() { SHORTEST } else { SHORTEST_STACK };
        let fits = |columns: usize| frame.width / columns as f64 - labels - notes >= shortest;
        let columns = if parts.is_empty() && bars.len() > TALLEST && fits(2) { 2 } else { 1 };
        let (width, is_beside) = (frame.width / columns as f64, fits(columns));
        let left = if is_beside { labels } else { MARGIN };
        let longest = bars.iter().map(|bar| bar.values.iter().sum()).fold(1e-12, f64::max);
        let unit = (width - left - notes) / longest;
        let (keys, gap) = legend(parts.iter().copied(), frame, left);

        let (mut rows, mut bottom) = (Vec::new(), frame.top);
        for (column, bars) in bars.chunks(bars.len().div_ceil(columns).max(1)).enumerate() {
            let (x, mut y) = (left + width * column as f64, frame.top + gap);
            for bar in bars {
                if is_beside {
                    rows.push(html! {
                        text x=(px(x - 6.0)) y=(y + 13.0) text-anchor="end" { (shortened(&bar.label)) }
                    });
                } else {
                    let label = Paragraph::new(width - 2.0 * MARGIN, &bar.label);
                    rows.push(label.at(x, y + 2.0));
                    y += label.height() + 3.0;
                }
                rows.push(self.bar(bar, [x, y], unit));
                y += ROW;
            }
            bottom = bottom.max(y);
        }
        let markup = html! { (keys) @for row in rows { (row) } };
        Body { corner: [frame.width, bottom + 4.0], markup }
    }

    /// `unit` is the length of a value of 1.
    fn bar(&self, bar: &Bar, [x, y]: [f64; 2], unit: f64) -> Markup {
        let start = |part: usize| x + unit * bar.values[..part].iter().sum::<f64>();
        html! {
            @for (part, (&value, colour)) in bar.values.iter().zip(PALETTE).enumerate().filter(|it| *it.1.0 > 0.0) {
                rect x=(px(start(part))) y=(y) width=(px((unit * value - 1.0).max(0.5))) height="17" fill=(colour) {}
                @if !self.parts.is_empty() && unit * value > 30.0 {
                    text x=(px(start(part) + unit * value / 2.0)) y=(y + 12.5) text-anchor="middle" font-size="11.5"
                        fill=(if part % 2 == 0 && part < 4 { "#fff" } else { INK }) { (whole_percent(value)) }
                }
            }
            @if !bar.note.is_empty() {
                text x=(px(start(bar.values.len()) + 5.0)) y=(y + 13.0) fill=(SOFT) font-size="12" { (bar.note) }
            }
        }
    }
}
