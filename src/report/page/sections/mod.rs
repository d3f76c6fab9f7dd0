//! The sections of a page. Each is left out if the folder has nothing for it.

mod balance;
mod combos;
mod endings;
mod honesty;
mod play;
mod players;
mod strategies;
mod sweeps;

pub(super) use balance::{PickLine, pick_parts};
pub(super) use honesty::plan;

use yomi_trials::Interval;

use super::document::{Part, Section, caution, lead, note, table};
use super::source::Source;
use crate::base::Error;

type Writer = fn(&Source) -> Result<Vec<Part>, Error>;

/// A new section is one function and one line here.
const SECTIONS: &[(&str, &str, Writer)] = &[
    ("ratings", "Strategy ratings", strategies::ratings),
    ("sweep", "What if", sweeps::sweeps),
    ("sensitivity", "What matters most", sweeps::nudges),
    ("matchups", "Matchups", balance::matchups),
    ("tiers", "Tiers", balance::tiers),
    ("picks", "Whom to pick", balance::picks),
    ("limits", "What the intervals leave out", honesty::limits),
    ("situations", "Situations", play::situations),
    ("moves", "Moves", play::moves),
    ("combos", "Combos", combos::combos),
    ("abilities", "Abilities", play::abilities),
    ("timeouts", "Time-outs", endings::timeouts),
    ("lengths", "Match length", endings::lengths),
    ("learning", "Learning", strategies::curves),
];

pub(super) fn all(source: &Source) -> Result<Vec<Section>, Error> {
    let mut sections = Vec::new();
    for &(id, title, write) in SECTIONS {
        sections.push(Section { id, title: title.into(), parts: write(source)? });
    }
    sections.retain(|section| !section.parts.is_empty());
    Ok(sections)
}

pub(super) fn spread(interval: Interval) -> [f64; 3] {
    [interval.rate(), interval.low(), interval.high()]
}

/// The items that have each key, in the order in which the keys first come.
fn grouped_by<T, K: Clone + Eq + std::hash::Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<(K, Vec<T>)> {
    let (mut places, mut groups) = (std::collections::HashMap::new(), Vec::<(K, Vec<T>)>::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert_with_key(|key| {
            groups.push((key.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

/// Gives text such as `Grave, beginner rules`, without the parts that are empty.
fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}
