//! A balance patch, with its notes.

use super::patch_file::patch_file;
use super::{Findings, players_in_words};
use crate::analysis::{Balanced, Change, Shift, strongest_first};
use crate::base::{Cell, Table, counted, fixed, listed, percent, signed, whole_percent};
use crate::plan::{Fighter, Study};
use crate::report::page::document::{
    Document, Part, Section, caution, lead, note, paragraph, table,
};
use crate::report::page::files;
use crate::report::page::terminal::text_of;
use crate::store::VERSION;

impl Findings {
    pub(crate) fn of_balance(study: &Study, it: &Balanced) -> Findings {
        let document = |charts: Vec<Part>| Document {
            kicker: "Yomi balance patch",
            title: "Patch notes".into(),
            preface: it.verdict(),
            sections: Section::all([
                ("changes", "Changes", it.notes()),
                ("unfixed", "Not fixed", it.unfixed()),
                ("charts", "Before and after", charts),
                ("method", "How it was found", it.method(study)),
            ]),
            origin: format!("Balanced by yomi {VERSION}."),
        };
        let mut charts = it.comparison.both_maps();
        charts.push(it.comparison.change_map());
        let words = [it.verdict(), it.notes(), it.unfixed()];
        Findings {
            table: it.table(),
            text: text_of(words.iter().flatten()),
            files: vec![
                ("patch.toml", patch_file(study, &it.changes)),
                ("notes.md", document(Vec::new()).markdown()),
                ("balance.html", files::signed(&document(charts).html())),
                ("changes.csv", it.table().to_csv()),
                ("comparison.csv", it.comparison.table().to_csv()),
            ],
        }
    }
}

impl Balanced {
    fn table(&self) -> Table {
        let row = |it: &Change| {
            let dial = &it.lever.dial;
            let foes = Vec::from_iter(it.reasons.iter().map(|(foe, _)| foe.label()));
            let value = |steps| match dial.text(steps) {
                text if text.starts_with('{') => Cell::from(text),
                _ => Cell::from(dial.least(steps)),
            };
            vec![
                it.fighter.character().id().to_owned().into(),
                dial.path().to_owned().into(),
                value(0),
                value(it.steps),
                Cell::rounded(it.effect, 3),
                foes.join(" ").into(),
            ]
        };
        Table::new(
            ["character", "path", "was", "value", "effect", "opponents"],
            self.changes.iter().map(row),
        )
    }

    fn verdict(&self) -> Vec<Part> {
        let (band, [before, after]) = (self.comparison.band, self.comparison.spreads());
        let matchups = counted(self.comparison.shifts.len() as u64, "matchup");
        if self.changes.is_empty() {
            return vec![lead(match before.outside {
                0 => format!("Nothing needs to change: none of {matchups} is outside {band}."),
                count => format!(
                    "No change that is allowed is worth making, though the count outside {band} is {count} of {matchups}."
                ),
            })];
        }
        let characters = self.changes.chunk_by(|one, next| one.fighter == next.fighter).count();
        let [far, near] = [before, after].map(|it| fixed(100.0 * it.distance, 1));
        let mut parts = vec![lead(format!(
            "With {} to {}, the count outside {band} goes from {} to {} of {matchups}, and the root mean \
             square distance from even from {far} to {near} points.",
            counted(self.changes.len() as u64, "change"),
            counted(characters as u64, "character"),
            before.outside,
            after.outside,
        ))];
        if after.distance >= before.distance {
            parts.push(caution(
                "That is no better than before. Search with more effort, or allow other changes",
            ));
        }
        parts
    }

    fn notes(&self) -> Vec<Part> {
        let line = |it: &Change| {
            let reason = |(foe, effect): &(Fighter, f64)| {
                let rates = self
                    .comparison
                    .charts
                    .each_ref()
                    .map(|chart| chart.rate_between([&it.fighter, foe]));
                let [was, is] = rates.map(|rate| rate.map(whole_percent).unwrap_or_default());
                format!("{} ({}; {was} to {is})", foe.name(), signed(100.0 * effect, 1))
            };
            let purpose = match listed(it.reasons.iter().map(reason)) {
                foes if foes.is_empty() => "In the end no matchup needed it".into(),
                foes => format!("It is for {foes}"),
            };
            let dial = &it.lever.dial;
            format!(
                "{}: {} from {} to {}, worth {} points. {purpose}.",
                it.fighter.name(),
                dial.path(),
                dial.text(0),
                dial.text(it.steps),
                signed(100.0 * it.effect, 1)
            )
        };
        let parts = [
            note(
                "After each opponent come the points that this change alone is estimated to bring, and \
                 the matchup before and after the whole patch.",
            ),
            Part::List(self.changes.iter().map(line).collect()),
        ];
        parts.into_iter().filter(|_| !self.changes.is_empty()).collect()
    }

    fn unfixed(&self) -> Vec<Part> {
        let (comparison, band) = (&self.comparison, self.comparison.band);
        let outside = comparison.shifts.iter().filter(|it| !band.contains(it.cells[1].rate));
        let outside = strongest_first(outside, |it| (it.cells[1].rate - 0.5).abs());
        let row = |it: &&Shift| {
            let ([a, b], rates) = (it.pair, it.cells.map(|cell| cell.rate));
            let (pair, rates) =
                if rates[1] > 0.5 { ([a, b], rates) } else { ([b, a], rates.map(|it| 1.0 - it)) };
            [comparison.matchup_in_words(pair), percent(rates[0]), percent(rates[1])]
        };
        let parts = [
            paragraph(format!("Still outside {band}, with the favourite first:")),
            table(["matchup", "before", "after"], outside.iter().map(row)),
        ];
        parts.into_iter().filter(|_| !outside.is_empty()).collect()
    }

    fn method(&self, study: &Study) -> Vec<Part> {
        let margin = self.comparison.shifts.iter().map(|it| it.cells[1].margin).fold(0.0, f64::max);
        vec![
            paragraph(format!(
                "The players adapted for {} as the patch took shape. The figures after it are from fresh \
                 deals, and each is good to ±{} points but for the luck of that training.",
                counted(self.training_matches, "match"),
                fixed(100.0 * margin, 1)
            )),
            note(players_in_words(study)),
        ]
    }
}
