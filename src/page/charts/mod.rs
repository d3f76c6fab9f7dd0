//! Four kinds of chart, as SVG that stands on its own. Their colours are told apart under the
//! common kinds of colour blindness, and no value is given by colour alone.

mod bars;
mod dots;
mod heat_map;
mod lines;
mod scale;

pub(super) use bars::{Bar, Bars};
pub(super) use dots::{Dot, Dots};
pub(super) use heat_map::HeatMap;
pub(super) use lines::{Curve, Lines};
pub(super) use scale::Unit;

use maud::{Markup, html};

const WIDTH: f64 = 900.0;
/// Where a chart's body starts, under its heading.
const TOP: f64 = 58.0;
const INK: &str = "#1c2330";
const SOFT: &str = "#5b6577";
const RULE: &str = "#e2e5ea";
const BLUE: &str = "#2166ac";
const ORANGE: &str = "#c4620a";
/// Okabe and Ito's.
const PALETTE: [&str; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555"];
/// The most characters of a label that are shown.
const LONGEST_LABEL: usize = 48;

pub(super) struct Chart {
    /// Of its file.
    pub(super) name: &'static str,
    pub(super) svg: Markup,
}

/// What a chart says of itself.
pub(super) struct Heading {
    pub(super) name: &'static str,
    pub(super) title: String,
    pub(super) note: String,
}

impl Heading {
    pub(super) fn new(
        name: &'static str,
        title: impl Into<String>,
        note: impl Into<String>,
    ) -> Heading {
        Heading { name, title: title.into(), note: note.into() }
    }

    fn over(self, [width, height]: [f64; 2], body: Markup) -> Chart {
        let [width, height] = [width, height].map(px);
        let svg = html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width)
                height=(height) role="img" aria-label=(self.title) font-size="13" fill=(INK)
                font-family="system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif" {
                rect width=(width) height=(height) fill="#fff" {}
                text x="4" y="20" font-size="16" font-weight="600" { (self.title) }
                text x="4" y="40" fill=(SOFT) { (self.note) }
                (body)
            }
        };
        Chart { name: self.name, svg }
    }
}

/// A length, with no more digits than can be seen.
fn px(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

fn shortened(label: &str) -> String {
    match label.char_indices().nth(LONGEST_LABEL) {
        Some((end, _)) => format!("{}…", &label[..end]),
        None => label.into(),
    }
}

/// Room for the longest of `labels`, guessed without knowing the reader's font.
fn room_for(labels: impl IntoIterator<Item = impl AsRef<str>>) -> f64 {
    let width = |c: char| if c < '\u{2e80}' { 7.4 } else { 13.5 };
    let widths = labels.into_iter().map(|it| shortened(it.as_ref()).chars().map(width).sum());
    widths.fold(0.0, f64::max) + 12.0
}

/// A line of keys that wraps, and its height.
fn legend<'n>(names: impl Iterator<Item = &'n str>, left: f64) -> (Markup, f64) {
    let (mut x, mut y, mut keys) = (left, TOP, Vec::new());
    for (name, colour) in names.zip(PALETTE.iter().cycle()) {
        let width = room_for([name]) + 22.0;
        if x + width > WIDTH {
            (x, y) = (left, y + 20.0);
        }
        keys.push(html! {
            rect x=(px(x)) y=(y - 2.0) width="12" height="12" rx="2" fill=(colour) {}
            text x=(px(x + 17.0)) y=(y + 9.0) { (shortened(name)) }
        });
        x += width;
    }
    match keys.len() {
        0 | 1 => (html! {}, 0.0),
        _ => (html! { @for key in keys { (key) } }, y - TOP + 26.0),
    }
}
