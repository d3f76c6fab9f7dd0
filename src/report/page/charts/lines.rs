//! Curves, each perhaps with a band for its interval.

use maud::html;

use super::scale::Scale;
use super::text::cut_to;
use super::{Body, Chart, Frame, Heading, INK, MARGIN, PALETTE, RULE, SOFT, Unit, legend, px};

const HEIGHT: f64 = 270.0;
/// Curves differ in their dashes, so that none is told from another by colour alone.
const DASHES: [Option<&str>; 3] = [None, Some("7 3"), Some("2 3")];

pub(crate) struct Curve {
    pub(in crate::report::page) name: String,
    /// The points rise by place, and each has a rate and then the ends of its interval.
    pub(in crate::report::page) points: Vec<(f64, [f64; 3])>,
}

pub(crate) struct Lines {
    pub(in crate::report::page) curves: Vec<Curve>,
    /// What the places are.
    pub(in crate::report::page) across: String,
    /// A rate that is drawn as a line, such as an even match.
    pub(in crate::report::page) level: f64,
    /// Places on that line to point out.
    pub(in crate::report::page) marks: Vec<(f64, String)>,
}

impl Lines {
    pub(in crate::report::page) fn draw(self, heading: Heading) -> Chart {
        heading.over(None, |frame| self.body(frame))
    }

    fn body(&self, frame: Frame) -> Body {
        let Lines { curves, across, level, marks } = self;
        let (keys, gap) = legend(curves.iter().map(|curve| curve.name.as_str()), frame, MARGIN);
        let (top, bottom) = (frame.top + gap + 4.0, frame.top + gap + HEIGHT);
        let points = || curves.iter().flat_map(|curve| &curve.points);
        let rates = points().flat_map(|point| point.1).chain([*level]);
        let y = Scale::new(rates, [bottom, top], Unit::Percent);
        let (left, right) = (px(y.label_width() + 12.0), frame.width - 12.0);
        let x = Scale::new(points().map(|point| point.0), [left, right], Unit::Plain)
            .within([0.0, frame.width]);
        let middle = px((left + right) / 2.0);
        let through = |points: &mut dyn Iterator<Item = &(f64, [f64; 3])>, which: usize| {
            points.map(|it| format!("{},{} ", x.at(it.0), y.at(it.1[which]))).collect::<String>()
        };
        let markup = html! {
            (keys)
            @for (place, label) in y.ticks_up() {
                path d={ "M" (left) " " (place) "H" (right) } stroke=(RULE) {}
                @if let Some(label) = label {
                    text x=(px(left - 8.0)) y=(place) dy="4" text-anchor="end" fill=(SOFT) font-size="12" { (label) }
                }
            }
            @for (place, label) in x.ticks_across() {
                path d={ "M" (place) " " (bottom) "v4" } stroke=(SOFT) {}
                @if let Some(label) = label {
                    text x=(place) y=(bottom + 18.0) text-anchor="middle" fill=(SOFT) font-size="12" { (label) }
                }
            }
            text x=(middle) y=(bottom + 38.0) text-anchor="middle" fill=(SOFT) { (cut_to(right - left, across)) }
            path d={ "M" (left) " " (y.at(*level)) "H" (right) } stroke=(SOFT) {}
            @for (index, Curve { points, .. }) in curves.iter().enumerate() {
                @let colour = PALETTE[index % PALETTE.len()];
                @if points.iter().any(|point| point.1[1] < point.1[2]) {
                    polygon points={ (through(&mut points.iter(), 1)) (through(&mut points.iter().rev(), 2)) }
                        fill=(colour) opacity=".18" {}
                }
                polyline points=(through(&mut points.iter(), 0)) fill="none" stroke=(colour) stroke-width="2"
                    stroke-dasharray=[DASHES[index % DASHES.len()]] {}
                @for (place, [rate, ..]) in points.iter().filter(|_| points.len() <= 25) {
                    circle cx=(x.at(*place)) cy=(y.at(*rate)) r="3" fill=(colour) {
                        title { (place) ": " (Unit::Percent.write(*rate, 1)) }
                    }
                }
            }
            @for (place, label) in marks {
                @let [across, up] = [x.at(*place), y.at(*level)];
                path d={ "M" (across) " " (up) "V" (bottom) } stroke=(INK) stroke-dasharray="3 3" {}
                circle cx=(across) cy=(up) r="5" fill="#fff" stroke=(INK) stroke-width="2" {}
                text x=(across) y=(bottom - 8.0) dx=(if across > middle { -6 } else { 6 })
                    text-anchor=[(across > middle).then_some("end")] font-weight="600" { (label) }
            }
        };
        Body { corner: [frame.width, bottom + 46.0], markup }
    }
}
