//! Each row's win rate against each column.

use maud::html;

use super::{Chart, Heading, INK, SOFT, TOP, WIDTH, px, room_for, shortened};

/// From a lost matchup through an even one to a won one.
const COLOURS: [[f64; 3]; 5] = [
    [166.0, 74.0, 4.0],
    [248.0, 178.0, 96.0],
    [247.0, 247.0, 247.0],
    [138.0, 190.0, 220.0],
    [28.0, 88.0, 156.0],
];

pub(in crate::page) struct HeatMap {
    pub(in crate::page) rows: Vec<String>,
    pub(in crate::page) columns: Vec<String>,
    /// By row, then column.
    pub(in crate::page) rates: Vec<Vec<Option<f64>>>,
}

impl HeatMap {
    pub(in crate::page) fn draw(self, heading: Heading) -> Chart {
        let HeatMap { rows, columns, rates } = &self;
        let (left, slant) = (room_for(rows), 0.72 * room_for(columns));
        let width = ((WIDTH - left - slant) / columns.len() as f64).clamp(30.0, 110.0).floor();
        let is_slanted = room_for(columns) > width;
        let (top, height) = (TOP + if is_slanted { slant.round() } else { 20.0 }, width.min(30.0));
        let bottom = top + height * rows.len() as f64;
        // The colours reach as far as the results do, in steps of five points.
        let furthest =
            rates.iter().flatten().flatten().map(|rate| (rate - 0.5).abs()).fold(0.1, f64::max);
        let reach = (furthest * 20.0).ceil() / 20.0;
        let body = html! {
            @for (column, name) in columns.iter().enumerate() {
                @let x = px(left + width * (column as f64 + 0.5));
                @if is_slanted {
                    text transform={ "translate(" (x) " " (top - 6.0) ")rotate(-45)" } { (shortened(name)) }
                } @else {
                    text x=(x) y=(top - 8.0) text-anchor="middle" { (shortened(name)) }
                }
            }
            @for (row, name) in rows.iter().enumerate() {
                g transform={ "translate(" (px(left)) " " (top + height * row as f64) ")" } text-anchor="middle" {
                    text x="-6" y=(height / 2.0 + 4.0) text-anchor="end" { (shortened(name)) }
                    @for (column, rate) in rates[row].iter().enumerate() {
                        @if let Some(rate) = rate {
                            @let (x, lean) = (width * column as f64, (rate - 0.5) / reach);
                            g {
                                title { (name) " against " (columns[column]) ": " (format!("{:.1}%", 100.0 * rate)) }
                                rect x=(x) width=(width - 1.0) height=(height - 1.0) fill=(colour(lean)) {}
                                text x=(x + width / 2.0) y=(height / 2.0 + 4.0) fill=[(lean.abs() > 0.8).then_some("#fff")] {
                                    (format!("{:.0}", 100.0 * rate))
                                }
                            }
                        }
                    }
                }
            }
            g transform={ "translate(" (px(left)) " " (bottom + 14.0) ")" } font-size="12" fill=(SOFT) {
                @for step in 0..=20 {
                    rect x=(16 * step) width="16" height="10" fill=(colour(f64::from(step) / 10.0 - 1.0)) {}
                }
                text y="26" { (format!("{:.0}%", 50.0 - 100.0 * reach)) ": row loses" }
                text x="168" y="26" text-anchor="middle" fill=(INK) { "even" }
                text x="336" y="26" text-anchor="end" { (format!("{:.0}%", 50.0 + 100.0 * reach)) ": row wins" }
            }
        };
        heading.over([WIDTH.max(left + width * columns.len() as f64 + slant), bottom + 48.0], body)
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
