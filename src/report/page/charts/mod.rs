//! Four kinds of chart, as SVG that stands on its own. Their colours are told apart under the
//! common kinds of colour blindness, and no value is given by colour alone.
//!
//! Each is laid out twice, since a chart that is merely scaled down to a phone cannot be read.

mod bars;
mod dots;
mod heat_map;
mod lines;
mod scale;
mod text;

pub(crate) use bars::{Bar, Bars};
pub(crate) use dots::{Dot, Dots};
pub(crate) use heat_map::{HeatMap, Shading};
pub(crate) use lines::{Curve, Lines};
pub(crate) use scale::Unit;

use maud::{Markup, html};

use super::document::TextTable;
use text::{BOLD, DAGGER, Paragraph, well_formed};

const WIDE: f64 = 900.0;
/// What the page's margins leave of a screen of 390 pixels.
const NARROW: f64 = 358.0;
/// Between a chart's edge and its text.
const MARGIN: f64 = 4.0;
const TITLE_SIZE: f64 = 16.0;
const TEXT_SIZE: f64 = 13.0;
const INK: &str = "#1c2330";
const SOFT: &str = "#5b6577";
const RULE: &str = "#e2e5ea";
const BLUE: &str = "#2166ac";
const ORANGE: &str = "#c4620a";
/// Okabe and Ito's.
const PALETTE: [&str; 7] =
    ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#555555"];

pub(super) struct Chart {
    pub(super) heading: Heading,
    /// What it shows, for Markdown. A curve has too many points for that.
    pub(super) figures: Option<TextTable>,
    pub(super) svg: Markup,
    /// The chart as it is laid out for a phone.
    pub(super) narrow_svg: Markup,
}

/// The room for a chart's body, under its heading.
#[derive(Clone, Copy)]
struct Frame {
    width: f64,
    top: f64,
}

/// A chart without its heading.
struct Body {
    /// How far it reaches. One that is wider than its frame is shown smaller.
    corner: [f64; 2],
    markup: Markup,
}

/// What a chart says of itself.
pub(super) struct Heading {
    /// The name of its file.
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

    fn over(self, figures: Option<TextTable>, draw: impl Fn(Frame) -> Body) -> Chart {
        let [svg, narrow_svg] = [WIDE, NARROW].map(|width| self.svg(width, &draw));
        Chart { heading: self, figures, svg, narrow_svg }
    }

    fn svg(&self, width: f64, draw: impl Fn(Frame) -> Body) -> Markup {
        let room = width - 2.0 * MARGIN;
        let title = Paragraph::new(room * TEXT_SIZE / TITLE_SIZE / BOLD, &self.title);
        let note = Paragraph::new(room, &self.note);
        let note_top = 10.0 + title.height();
        let Body { corner: [right, bottom], markup } =
            draw(Frame { width, top: note_top + note.height() + 14.0 });
        let key = match markup.0.contains(DAGGER) {
            true => format!("{DAGGER} marks a character with unconfirmed card values"),
            false => String::new(),
        };
        let key = Paragraph::new(room, &key);
        let [width, height] = [width.max(right), bottom + key.height() + MARGIN].map(px);
        well_formed(html! {
            svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 " (width) " " (height) } width=(width)
                height=(height) role="img" aria-label=(self.title) font-size=(TEXT_SIZE) fill=(INK)
                font-family="system-ui, -apple-system, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif" {
                rect width=(width) height=(height) fill="#fff" {}
                g font-size=(TITLE_SIZE) font-weight="600" { (title.at(MARGIN, 7.0)) }
                g fill=(SOFT) { (note.at(MARGIN, note_top)) (key.at(MARGIN, bottom)) }
                (markup)
            }
        })
    }
}

/// A length, with no more digits than can be seen.
fn px(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// A line of keys that wraps, and its height.
fn legend<'n>(names: impl Iterator<Item = &'n str>, frame: Frame, left: f64) -> (Markup, f64) {
    let (mut x, mut y, mut bottom, mut keys) = (left, frame.top, frame.top, Vec::new());
    for (name, colour) in names.zip(PALETTE.iter().cycle()) {
        let width = text::width_of(name) + 30.0;
        if x > left && x + width > frame.width {
            (x, y) = (left, bottom + 3.0);
        }
        let name = Paragraph::new(frame.width - x - 17.0 - MARGIN, name);
        keys.push(html! {
            rect x=(px(x)) y=(y - 2.0) width="12" height="12" rx="2" fill=(colour) {}
            (name.at(x + 17.0, y - 4.0))
        });
        (x, bottom) = (x + width, y + name.height());
    }
    match keys.len() {
        0 | 1 => (html! {}, 0.0),
        _ => (html! { @for key in keys { (key) } }, bottom - frame.top + 9.0),
    }
}
