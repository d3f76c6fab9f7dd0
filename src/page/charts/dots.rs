//! A row for each estimate, with its interval.

use maud::html;

use super::scale::{Scale, Unit};
use super::{BLUE, Chart, Heading, ORANGE, RULE, SOFT, TOP, WIDTH, px, room_for, shortened};

const ROW: f64 = 23.0;
/// The room that bold figures need beyond plain ones.
const BOLD: f64 = 12.0;

#[derive(Clone)]
pub(in crate::page) struct Dot {
    pub(in crate::page) label: String,
    /// The estimate, and then its ends.
    pub(in crate::page) values: [f64; 3],
    /// One for each of the chart's columns.
    pub(in crate::page) notes: Vec<String>,
}

pub(in crate::page) struct Dots {
    pub(in crate::page) dots: Vec<Dot>,
    pub(in crate::page) unit: Unit,
    /// Where the stems start, such as an even match.
    pub(in crate::page) origin: f64,
    /// The heading of the estimates, and then those of the notes.
    pub(in crate::page) columns: Vec<&'static str>,
}

impl Dots {
    pub(in crate::page) fn draw(self, heading: Heading) -> Chart {
        let Dots { dots, unit, origin, columns } = &self;
        let values = || dots.iter().flat_map(|dot| dot.values).chain([*origin]);
        let decimals = Scale::new(values(), [0.0, 1.0], *unit).decimals() + 1;
        let texts = |dot: &Dot| {
            let [value, low, high] = dot.values.map(|value| unit.write(value, decimals));
            [value, format!("{} to {high}", low.trim_end_matches('%'))]
                .into_iter()
                .chain(dot.notes.clone())
        };
        let mut titles = columns.clone();
        titles.insert(1, "95% interval");
        let widths = titles.iter().enumerate().map(|(column, title)| {
            room_for(dots.iter().filter_map(|dot| texts(dot).nth(column)).chain([(*title).into()]))
                + if column == 0 { BOLD } else { 0.0 }
        });
        let (widths, left): (Vec<_>, _) =
            (widths.collect(), room_for(dots.iter().map(|dot| &dot.label)));
        let right = (WIDTH - widths.iter().sum::<f64>() - 20.0).max(left + 240.0);
        let starts: Vec<_> =
            (0..=widths.len()).map(|it| right + 20.0 + widths[..it].iter().sum::<f64>()).collect();
        let scale = Scale::new(values(), [left + 8.0, right], *unit);
        let (top, bottom) = (TOP + 16.0, TOP + 16.0 + ROW * dots.len() as f64);
        let body = html! {
            @for (x, label) in scale.ticks() {
                path d={ "M" (x) " " (top) "V" (bottom) } stroke=(RULE) {}
                text x=(x) y=(bottom + 16.0) text-anchor="middle" fill=(SOFT) font-size="12" { (label) }
            }
            path d={ "M" (scale.at(*origin)) " " (top) "V" (bottom) } stroke=(SOFT) {}
            @for (title, x) in titles.iter().zip(&starts) {
                text x=(px(*x)) y=(TOP + 8.0) fill=(SOFT) font-size="12" { (title) }
            }
            @for (row, dot) in dots.iter().enumerate() {
                @let y = top + ROW * (row as f64 + 0.5);
                @let [x, low, high] = dot.values.map(|value| scale.at(value));
                @let colour = if dot.values[0] < *origin { ORANGE } else { BLUE };
                text x=(px(left - 6.0)) y=(y + 4.5) text-anchor="end" { (shortened(&dot.label)) }
                path d={ "M" (scale.at(*origin)) " " (y) "H" (x) } stroke=(colour) stroke-width="13" opacity=".18" {}
                path d={ "M" (low) " " (y - 6.5) "v13m0-6.5H" (high) "m0-6.5v13" } stroke=(colour) stroke-width="1.4" fill="none" {}
                circle cx=(x) cy=(y) r="3.2" fill=(colour) {}
                @for (column, text) in texts(dot).enumerate() {
                    text x=(px(starts[column])) y=(y + 4.5) fill=[(column == 1).then_some(SOFT)]
                        font-weight=[(column == 0).then_some(600)] { (shortened(&text)) }
                }
            }
        };
        heading.over([WIDTH.max(starts[widths.len()]), bottom + 26.0], body)
    }
}
