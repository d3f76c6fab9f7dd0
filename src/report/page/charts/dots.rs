//! A row for each estimate, with its interval.

use maud::{Markup, html};

use super::scale::Scale;
use super::text::{BOLD, LINE, Paragraph, room_for, shortened};
use super::{
    BLUE, Body, Chart, Frame, Heading, MARGIN, ORANGE, RULE, SOFT, TEXT_SIZE, TextTable, Unit, px,
};

const ROW: f64 = 23.0;
/// The least width of the plot, with the labels and the figures beside it.
const SHORTEST: f64 = 240.0;
/// How much wider than its frame a chart may grow to keep them there.
const MOST_GROWTH: f64 = 1.2;

#[derive(Clone)]
pub(crate) struct Dot {
    pub(in crate::report::page) label: String,
    /// The estimate, and then its ends.
    pub(in crate::report::page) values: [f64; 3],
    /// One for each of the chart's columns.
    pub(in crate::report::page) notes: Vec<String>,
}

pub(crate) struct Dots {
    pub(in crate::report::page) dots: Vec<Dot>,
    pub(in crate::report::page) unit: Unit,
    /// Where the stems start, such as an even match.
    pub(in crate::report::page) origin: f64,
    /// The heading of the estimates, and then those of the notes.
    pub(in crate::report::page) columns: Vec<&'static str>,
}

impl Dots {
    pub(in crate::report::page) fn draw(self, heading: Heading) -> Chart {
        let decimals = self.scale([0.0, 1.0]).decimals() + 1;
        let texts = |dot: &Dot| {
            let [value, low, high] = dot.values.map(|value| self.unit.write(value, decimals));
            let interval = format!("{} to {high}", low.trim_end_matches('%'));
            [value, interval].into_iter().chain(dot.notes.clone()).collect()
        };
        let mut titles = self.columns.clone();
        titles.insert(1, "95% interval");
        let figures = Figures { titles, rows: self.dots.iter().map(texts).collect() };
        let rows = self.dots.iter().zip(&figures.rows);
        let rows = rows.map(|(dot, row)| [dot.label.clone()].into_iter().chain(row.clone()));
        let table = TextTable::new([""].iter().chain(&figures.titles), rows);
        heading.over(Some(table), |frame| {
            self.side_by_side(frame, &figures).unwrap_or_else(|| self.stacked(frame, &figures))
        })
    }

    /// A line for each dot: its label, the plot, and then its figures. `None` if that is too wide.
    fn side_by_side(&self, frame: Frame, figures: &Figures) -> Option<Body> {
        let left = room_for(self.dots.iter().map(|dot| &dot.label));
        let widths: Vec<_> = (0..figures.titles.len()).map(|it| figures.room(it)).collect();
        let rest = widths.iter().sum::<f64>() + 20.0;
        let right = (frame.width - rest).max(left + SHORTEST);
        if right + rest > MOST_GROWTH * frame.width {
            return None;
        }
        let start = |column: usize| px(right + 20.0 + widths[..column].iter().sum::<f64>());
        let scale = self.scale([left + 8.0, right]).within([0.0, right + rest]);
        let top = frame.top + 16.0;
        let bottom = top + ROW * self.dots.len() as f64;
        let markup = html! {
            (self.grid(&scale, [top, bottom]))
            (axis(&scale, bottom + 16.0))
            @for (column, title) in figures.titles.iter().enumerate() {
                text x=(start(column)) y=(top - 8.0) fill=(SOFT) font-size="12" { (title) }
            }
            @for (row, (dot, texts)) in self.dots.iter().zip(&figures.rows).enumerate() {
                @let y = top + ROW * (row as f64 + 0.5);
                text x=(px(left - 6.0)) y=(y + 4.5) text-anchor="end" { (shortened(&dot.label)) }
                (self.mark(dot, &scale, y))
                @for (column, text) in texts.iter().enumerate() {
                    text x=(start(column)) y=(y + 4.5) fill=[(column == 1).then_some(SOFT)]
                        font-weight=[(column == 0).then_some(600)] { (shortened(text)) }
                }
            }
        };
        Some(Body { corner: [right + rest, bottom + 24.0], markup })
    }

    /// For each dot, its label and estimate, then the plot at full width, then its other figures.
    fn stacked(&self, frame: Frame, figures: &Figures) -> Body {
        let right = frame.width - MARGIN;
        let scale = self.scale([MARGIN, right]).within([0.0, frame.width]);
        let (mut rows, mut y) = (Vec::new(), frame.top + LINE);
        for (dot, texts) in self.dots.iter().zip(&figures.rows) {
            let label = Paragraph::new(right - MARGIN - figures.room(0), &dot.label);
            let others = figures.titles.iter().zip(texts).skip(1);
            let others: Vec<_> = others.map(|(title, text)| unbroken(title, text)).collect();
            let others = Paragraph::new((right - MARGIN) * TEXT_SIZE / 12.0, &others.join("; "));
            let top = y + label.height().max(LINE) + 1.0;
            rows.push(html! {
                (label.at(MARGIN, y))
                text x=(right) y=(y + 13.0) text-anchor="end" font-weight="600" { (texts[0]) }
                (self.grid(&scale, [top, top + ROW]))
                (self.mark(dot, &scale, top + ROW / 2.0))
                g fill=(SOFT) font-size="12" { (others.at(MARGIN, top + ROW)) }
            });
            y = top + ROW + others.height() + 12.0;
        }
        let markup = html! { (axis(&scale, frame.top + 6.0)) @for row in rows { (row) } };
        Body { corner: [frame.width, y - 4.0], markup }
    }

    fn scale(&self, places: [f64; 2]) -> Scale {
        let values = self.dots.iter().flat_map(|dot| dot.values).chain([self.origin]);
        Scale::new(values, places, self.unit)
    }

    fn grid(&self, scale: &Scale, [top, bottom]: [f64; 2]) -> Markup {
        let line = |x: f64| format!("M{x} {top}V{bottom}");
        html! {
            path d=(scale.ticks_across().map(|(x, _)| line(x)).collect::<String>()) stroke=(RULE) {}
            path d=(line(scale.at(self.origin))) stroke=(SOFT) {}
        }
    }

    fn mark(&self, dot: &Dot, scale: &Scale, y: f64) -> Markup {
        let [x, low, high] = dot.values.map(|value| scale.at(value));
        let colour = if dot.values[0] < self.origin { ORANGE } else { BLUE };
        html! {
            path d={ "M" (scale.at(self.origin)) " " (y) "H" (x) } stroke=(colour) stroke-width="13" opacity=".18" {}
            path d={ "M" (low) " " (y - 6.5) "v13m0-6.5H" (high) "m0-6.5v13" } stroke=(colour) stroke-width="1.4" fill="none" {}
            circle cx=(x) cy=(y) r="3.2" fill=(colour) {}
        }
    }
}

/// What is written of each dot: its estimate, its interval and its notes.
struct Figures {
    titles: Vec<&'static str>,
    rows: Vec<Vec<String>>,
}

impl Figures {
    fn room(&self, column: usize) -> f64 {
        let weight = if column == 0 { BOLD } else { 1.0 };
        (weight * room_for(self.rows.iter().map(|row| &row[column])))
            .max(room_for([self.titles[column]]))
    }
}

/// A figure and its title, with no-break spaces that keep them on one line.
fn unbroken(title: &str, text: &str) -> String {
    format!("{title} {text}").replace(' ', "\u{a0}")
}

fn axis(scale: &Scale, y: f64) -> Markup {
    html! {
        @for (x, label) in scale.ticks_across() {
            @if let Some(label) = label {
                text x=(x) y=(y) text-anchor="middle" fill=(SOFT) font-size="12" { (label) }
            }
        }
    }
}
