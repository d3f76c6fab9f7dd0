//! A review as a web page, with the win chance over the rounds.

use std::path::{Path, PathBuf};

use yomi_engine::{Prompt, Seat};

use super::charts::{Curve, Heading, Lines};
use super::document::{Document, Part, Section, caution, lead, note, table};
use super::files::{Destination, signed};
use crate::base::{Error, listed};
use crate::report::Review;
use crate::report::review::HEADER;
use crate::report::wording::about_strategies;
use crate::store::VERSION;

impl Review {
    /// Where `out` asks for a page: that file if it ends in `.html`, or else `review.html` in that
    /// folder.
    ///
    /// # Errors
    /// If it cannot be written, or holds a file that yomi did not write and `force` is not set.
    pub fn destination(out: &Path, force: bool) -> Result<Destination<1>, Error> {
        Destination::of_page(out, "review.html", force)
    }

    /// Writes its page, and gives the path.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write_to(&self, destination: &Destination<1>) -> Result<PathBuf, Error> {
        destination.write([signed(&self.document().html())]).map(|[path]| path)
    }

    fn document(&self) -> Document {
        let (about, [a, b]) = (&self.about, &self.about.names);
        let mut preface = Vec::from_iter(about.seats.iter().map(|&seat| lead(self.verdict(seat))));
        preface.push(note(about.heading.replace('\n', ". ") + "."));
        preface.extend(self.warning().map(caution));
        let errors = about.seats.iter().map(|&seat| {
            let line = |text| format!("{}: {text}", about.names[seat]);
            Part::List(self.errors_in_words(seat).into_iter().map(line).collect())
        });
        let decisions = table(HEADER, self.judgements.iter().map(|it| it.cells(&about.names)));
        let method = [Some(self.method()), about_strategies([&about.judge]).map(Into::into)];
        let sections = [
            ("chances", "Win chance", Vec::from_iter(self.chart())),
            ("errors", "Costly errors", errors.collect()),
            ("decisions", "Every decision", vec![decisions]),
            ("method", "How it was judged", method.into_iter().flatten().map(note).collect()),
        ];
        Document {
            kicker: "Yomi match review",
            title: format!("{a} against {b}"),
            preface,
            sections: Section::all(sections),
            origin: format!("Judged by yomi {VERSION}."),
        }
    }

    fn chart(&self) -> Option<Part> {
        let end = f64::from(self.judgements.last()?.round + 1);
        let curve = |&seat: &Seat| {
            let combats = self.of(seat).filter(|it| it.prompt == Prompt::CombatCard);
            let points = combats.map(|it| (f64::from(it.round), it.win_rate));
            let points = points.chain(self.result(seat).map(|result| (end, result)));
            let name = format!("{}, from their own cards", self.about.names[seat]);
            Curve { name, points: points.map(|(round, rate)| (round, [rate; 3])).collect() }
        };
        let curves =
            Vec::from_iter(self.about.seats.iter().map(curve).filter(|it| it.points.len() > 1));
        let names = listed(self.about.seats.iter().map(|&it| &self.about.names[it]));
        let about = "At each combat card, from what that player could see, and then the result";
        let heading = Heading::new("chances", format!("Chance of the match for {names}"), about);
        let lines = Lines { curves, across: "round".into(), level: 0.5, marks: Vec::new() };
        (!lines.curves.is_empty()).then(|| Part::Chart(lines.draw(heading)))
    }
}
