//! A comparison of two charts, as a table, in words and as a page.

use std::fmt;
use std::path::{Path, PathBuf};

use super::charts::{Heading, Shading};
use super::document::{Document, Part, Section, lead, note, paragraph, table};
use super::files::{Destination, signed as signed_page};
use super::terminal::text_of;
use crate::analysis::{Comparison, MatchupChart, Shift, strongest_first};
use crate::base::{Cell, Error, Table, counted, fixed, listed, percent, signed};
use crate::store::VERSION;

/// The most changes that a terminal lists.
const MOST_LISTED: usize = 20;

impl Comparison {
    /// A row for each matchup that both charts have. `delta` is the other's rate less the first's.
    pub fn table(&self) -> Table {
        let row = |it: &Shift| {
            let labels =
                it.pair.map(|place| Cell::from(self.charts[0].entries[place].label.clone()));
            let tidied = |value: f64| Cell::from((value * 1e12).round() / 1e12);
            let figures = [it.cells[0].rate, it.cells[1].rate, it.delta(), it.noise()].map(tidied);
            labels.into_iter().chain(figures).chain([it.is_beyond_noise().into()]).collect()
        };
        let header = "character_a character_b win_rate_a other_win_rate_a delta noise beyond_noise";
        Table::new(header.split(' '), self.shifts.iter().map(row))
    }

    /// Where `out` asks for a page: that file if it ends in `.html`, or else `compare.html` in that
    /// folder.
    ///
    /// # Errors
    /// If it cannot be written, or holds a file that yomi did not write and `force` is not set.
    pub fn destination(out: &Path, force: bool) -> Result<Destination<1>, Error> {
        Destination::of_page(out, "compare.html", force)
    }

    /// Writes its page, and gives the path.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write_to(&self, destination: &Destination<1>) -> Result<PathBuf, Error> {
        let document = Document {
            kicker: "Yomi chart comparison",
            title: format!("{} and {}", self.charts[0].title, self.charts[1].title),
            preface: self.summary(),
            sections: Section::all([
                (
                    "changes",
                    "What changed",
                    [self.change_map()].into_iter().chain(self.changes(usize::MAX)).collect(),
                ),
                ("charts", "Both charts", self.both_maps()),
            ]),
            origin: format!("Compared by yomi {VERSION}."),
        };
        destination.write([signed_page(&document.html())]).map(|[path]| path)
    }

    fn summary(&self) -> Vec<Part> {
        let ([first, other], spreads) =
            (self.charts.each_ref().map(|it| &it.title), self.spreads());
        let [before, after] = spreads.map(|it| fixed(100.0 * it.distance, 1));
        let correlation = self.correlation().map_or("no correlation to speak of".into(), |it| {
            format!("a correlation of {}", fixed(it, 2))
        });
        let mut parts = vec![
            lead(format!(
                "{first} and {other} share {}, with {correlation} and a root mean square difference of {} points.",
                counted(self.shifts.len() as u64, "matchup"),
                fixed(100.0 * self.rms_difference(), 1),
            )),
            paragraph(format!(
                "Outside {}: {} in the first, and {} in the other. The root mean square distance from \
                 even is {before} points, and then {after}.",
                self.band, spreads[0].outside, spreads[1].outside,
            )),
        ];
        for (side, chart) in self.charts.iter().enumerate() {
            let [strategy, rules, timeout] = &chart.key.0;
            let setting = format!(
                "{} was played by {strategy}; {rules} rules, {timeout} time-out.",
                chart.title
            );
            parts.extend((!strategy.is_empty()).then(|| note(setting)));
            let is_shared = |place: usize| match side {
                0 => self.places[place].is_some(),
                _ => self.places.contains(&Some(place)),
            };
            let own = (0..chart.entries.len()).filter(|&it| !is_shared(it));
            let names = listed(own.map(|it| &chart.entries[it].name));
            parts.extend(
                (!names.is_empty()).then(|| note(format!("Only {} has {names}.", chart.title))),
            );
        }
        parts
    }

    /// The `most` greatest changes that exceed their noise.
    fn changes(&self, most: usize) -> Vec<Part> {
        let beyond = self.shifts.iter().filter(|it| it.is_beyond_noise());
        let beyond = strongest_first(beyond, |it| it.delta().abs());
        let luck = match self.shifts.iter().any(|it| it.noise() > 0.0) {
            true => "Luck alone would bring one in twenty.",
            false => "A typed chart counts as exact, so that is every difference.",
        };
        let shown = if beyond.len() > most {
            format!(" These are the {most} greatest.")
        } else {
            String::new()
        };
        let mut parts = vec![paragraph(format!(
            "{} changed by more than the noise. {luck}{shown}",
            counted(beyond.len() as u64, "matchup")
        ))];
        let row = |it: &&Shift| {
            let [first, other] = it.cells.map(|cell| percent(cell.rate));
            let [delta, noise] = [signed(100.0 * it.delta(), 1), fixed(100.0 * it.noise(), 1)];
            [self.matchup_in_words(it.pair), first, other, delta, noise]
        };
        let header = ["matchup", "first", "other", "change", "noise"];
        parts
            .extend((!beyond.is_empty()).then(|| table(header, beyond.iter().take(most).map(row))));
        parts
    }

    pub(super) fn matchup_in_words(&self, pair: [usize; 2]) -> String {
        pair.map(|it| &*self.charts[0].entries[it].name).join(" against ")
    }

    /// The first chart's characters, strongest first.
    fn order(&self) -> Vec<usize> {
        self.charts[0].ranking().into_iter().map(|it| it.0).collect()
    }

    pub(super) fn change_map(&self) -> Part {
        let map = self.charts[0].heat_map(&self.order(), Shading::Changes, |a, b| self.delta(a, b));
        let about = format!("From {} to {}", self.charts[0].title, self.charts[1].title);
        let title = "The change in each row's win rate against each column, in points";
        Part::Chart(map.draw(Heading::new("changes", title, about)))
    }

    /// Both in the same order and the same colours.
    pub(super) fn both_maps(&self) -> Vec<Part> {
        let leans = self.shifts.iter().flat_map(|it| it.cells).map(|it| (it.rate - 0.5).abs());
        let (first, shading) = (&self.charts[0], Shading::WinRates(leans.fold(0.1, f64::max)));
        let map = |(chart, share): (&MatchupChart, f64)| {
            let rate = |a, b| Some(first.rate(a, b)? + share * self.delta(a, b)?);
            let about = "Each row's win rate against each column, in percent";
            let title = format!("Matchups: {}", chart.title);
            Part::Chart(
                first
                    .heat_map(&self.order(), shading, rate)
                    .draw(Heading::new("matchups", title, about)),
            )
        };
        self.charts.iter().zip([0.0, 1.0]).map(map).collect()
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts = [self.summary(), self.changes(MOST_LISTED), vec![self.change_map()]];
        f.write_str(&text_of(parts.iter().flatten()))
    }
}
