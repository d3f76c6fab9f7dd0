//! The guide to a matchup. Every sentence is made from counts, and none is for one character.

mod abilities;
mod cards;
mod habits;
mod jokers;
mod mix;
mod subject;

use std::fmt;
use std::path::{Path, PathBuf};

use yomi_engine::Seat;

use super::document::{Document, Part, Section, caution, lead, note};
use super::files::{Destination, signed};
use crate::base::{Error, Table, counted, distinct, percent, whole_percent};
use crate::plan::Plan;
use crate::report::Narrator;
use crate::report::wording::{about_strategies, out_of_ten, setting_in_words};
use crate::stats::Scouting;
use crate::store::{OutputLock, VERSION};
use subject::{LEAST_CASES, Ledger, Subject};

/// Each is given the reader's side and then the opponent's.
type Chapter = fn(&Subject, &Subject) -> Vec<Part>;

/// `{}` in a title stands for the opponent.
const CHAPTERS: &[(&str, &str, Chapter)] = &[
    ("mix", "What to play", mix::mix),
    ("cards", "Cards worth holding", cards::worths),
    ("power", "Powering up", cards::power_ups),
    ("jokers", "Jokers and bluffs", jokers::jokers),
    ("abilities", "Abilities", abilities::abilities),
    ("combos", "Combos", cards::combos),
    ("habits", "Reading {}", habits::habits),
];

/// How side A plays a matchup, and how to answer side B. It displays as Markdown.
#[derive(Clone, Debug)]
pub struct Guide {
    markdown: String,
    html: String,
    table: Table,
}

impl Guide {
    pub(crate) fn new(plan: &Plan, scouting: &Scouting) -> Guide {
        let (bout, ledger) = (&plan.bouts()[0], Ledger::default());
        let names = Narrator::new(bout.pairing()).names;
        let [me, foe] = Seat::BOTH.map(|seat| {
            let character = bout.pairing()[seat].character();
            Subject { scouting, seat, character, names: &names, ledger: &ledger }
        });
        let preface = preface(plan, &me);
        let section = |&(id, title, write): &(_, &str, Chapter)| Section {
            id,
            title: title.replace("{}", foe.name()),
            parts: write(&me, &foe)
                .into_iter()
                .filter(|it| !matches!(it, Part::List(it) if it.is_empty()))
                .collect(),
        };
        let document = Document {
            kicker: "Yomi matchup guide",
            title: format!("{} against {}", me.name(), foe.name()),
            preface,
            sections: CHAPTERS.iter().map(section).filter(|it| !it.parts.is_empty()).collect(),
            origin: format!("Measured by yomi {VERSION}."),
        };
        Guide { markdown: document.markdown(), html: document.html(), table: ledger.table() }
    }

    /// Each figure that the guide rests on, with the number of cases behind it.
    pub fn table(&self) -> Table {
        self.table.clone()
    }

    /// `guide.md` and `guide.html` in `folder`.
    ///
    /// # Errors
    /// If they cannot be written, or one is a file that yomi did not write and `force` is not set.
    pub fn destination(folder: &Path, force: bool) -> Result<Destination<2>, Error> {
        let paths = ["guide.md", "guide.html"].map(|name| folder.join(name));
        Destination::new(OutputLock::folder(folder)?, paths, force)
    }

    /// Writes it as Markdown and as a web page, and gives their paths.
    ///
    /// # Errors
    /// If a file cannot be written.
    pub fn write_to(&self, destination: &Destination<2>) -> Result<[PathBuf; 2], Error> {
        destination.write([self.markdown.clone(), signed(&self.html)])
    }
}

fn preface(plan: &Plan, me: &Subject) -> Vec<Part> {
    let (bout, outcomes) = (&plan.bouts()[0], &me.scouting.outcomes);
    let (rate, strategies) = (outcomes.win_rate(me.seat), bout.strategies());
    me.record("win_rate", "", "", rate.rate(), outcomes.matches());
    let mut parts = vec![
        lead(format!(
            "{} wins {} of matches ({} to {}), which makes it {}. A match lasts {:.0} rounds on average.",
            me.name(),
            percent(rate.rate()),
            percent(rate.low()),
            percent(rate.high()),
            out_of_ten(rate.rate()),
            outcomes.rounds() as f64 / outcomes.matches() as f64,
        )),
        note(format!(
            "It is measured on {} played by {}; {}. {} Each share rests on at least {LEAST_CASES} \
             cases, and so is good to about {}; rarer spots are left out.",
            counted(outcomes.matches(), "match"),
            distinct(strategies.clone()).join(" against "),
            setting_in_words(&plan.summary, &[bout.rules()]),
            about_strategies(&strategies)
                .unwrap_or("It describes how they play, for better or worse."),
            whole_percent(1.0 / (LEAST_CASES as f64).sqrt()).replace('%', " points"),
        )),
    ];
    parts.extend(plan.warning_texts().iter().map(|warning| caution(warning)));
    parts
}

impl fmt::Display for Guide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.markdown)
    }
}
