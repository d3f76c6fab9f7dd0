//! Everything on the screen that can be looked up, in one list.

use yomi_source::SourceError as Error;
use yomi_source::internal::{Result, nearest, quoted, same_word};

use super::blow::{FIRES, OBJECT_PARRY, Object};
use super::named::{NAMED, Named, OBSTACLES, SIZES, Sort, WITH_VALUE, each_of};
use super::powers::{POWERS, Power};
use super::tables::{TABLES, Table};

/// One thing that can be looked up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// It is text such as `modifiers`, `sizes` or `fear`.
    pub topic: &'static str,
    /// It is text such as `heavy_cover`.
    pub name: &'static str,
    /// Its numbers, or the rolls that give it.
    pub value: String,
    /// What it does, or where it applies.
    pub note: String,
}

#[rustfmt::skip]
const RULES: [(&str, &str, &str, &str); 14] = [
    ("movement", "running", "+d6\"", "counts as an action"),
    ("movement", "crawling", "2\" a round", "prone; getting up costs 2\""),
    ("movement", "crouching", "half", "of Pace and any running die; -1 to ranged attacks on the croucher"),
    ("movement", "difficult_ground", "half", "each inch costs two"),
    ("movement", "jumping", "1\", or 2\" with a run-up", "1\" more on a Strength success"),
    ("movement", "climbing", "a roll for every 10\"", "in a fight, with rope or good holds, half the Strength die in inches a round"),
    ("movement", "load", "5 pounds a side of the Strength die", "each further multiple is -1 to Agility, Strength and their skills"),
    ("guards", "inactive_guard", "Stealth against 4", "a failure makes the guard active; the last 5\" are always opposed"),
    ("guards", "active_guard", "Stealth against Notice", "a sneak who loses is seen"),
    ("guards", "sneaking", "a roll for every 5 times Pace", "in a fight, a roll each round"),
    ("templates", "small", "radius 1\"", "1\" on the table is 2 m"),
    ("templates", "medium", "radius 2\"", ""),
    ("templates", "large", "radius 3\"", ""),
    ("templates", "cone", "9\" long", ""),
];

/// The entries of a topic or with a name, or all of them.
///
/// # Errors
/// If nothing is called that.
pub fn look_up(word: Option<&str>) -> Result<Vec<Entry>> {
    let mut entries = entries();
    let Some(word) = word else { return Ok(entries) };
    let known: Vec<_> = entries.iter().flat_map(|it| [it.topic, it.name]).collect();
    let usual_names = Named::find(word)
        .into_iter()
        .map(|it| it.names[0])
        .chain(Power::find(word).map(|it| it.name));
    let usual_names: Vec<_> = usual_names.collect();
    let is_topic =
        |topic: &str| [topic, topic.trim_end_matches('s')].iter().any(|it| same_word(it, word));
    let is_name = |name: &str| same_word(name.split('=').next().unwrap_or(name), word);
    entries.retain(|it| is_topic(it.topic) || is_name(it.name) || usual_names.contains(&it.name));
    if entries.is_empty() {
        let fix = nearest(word, known)
            .map_or("leave it out to list everything".into(), |it| format!("did you mean `{it}`?"));
        return Err(Error::new(format!("nothing is called {}", quoted(word)), fix));
    }
    Ok(entries)
}

fn entry(
    topic: &'static str,
    name: &'static str,
    value: impl Into<String>,
    note: impl Into<String>,
) -> Entry {
    Entry { topic, name, value: value.into(), note: note.into() }
}

fn entries() -> Vec<Entry> {
    let mut all: Vec<_> = NAMED.iter().map(modifier).collect();
    all.extend(WITH_VALUE.map(|(name, note)| entry("modifiers", name, "", note)));
    all.extend(
        each_of(&SIZES).iter().map(|it| entry("sizes", it.0, format!("Toughness {:+}", it.1), "")),
    );
    all.extend(
        each_of(&OBSTACLES)
            .iter()
            .map(|it| entry("obstacles", it.0, format!("armour {:+}", it.1), "")),
    );
    all.extend(Object::ALL.map(|it| {
        let edges = Vec::from_iter(it.yields_to.iter().map(|edge| edge.name())).join(" or ");
        entry(
            "objects",
            it.name,
            format!("Toughness {}, Parry {OBJECT_PARRY}", it.toughness),
            edges + " damage",
        )
    }));
    all.extend(FIRES.map(|(name, count)| entry("fires", name, format!("{count}d10"), "")));
    all.extend(RULES.map(|(topic, name, value, note)| entry(topic, name, value, note)));
    all.extend(TABLES.iter().flat_map(rows));
    all.extend(POWERS.iter().map(|Power { name, rank, cost, range, duration, effect }| {
        entry(
            "powers",
            name,
            format!("{rank}; cost {cost}; range {range}; duration {duration}"),
            *effect,
        )
    }));
    all
}

fn modifier(it: &Named) -> Entry {
    let numbers = [("roll", it.shift.roll), ("damage", it.shift.damage), ("Parry", it.shift.parry)];
    let numbers =
        numbers.iter().filter(|it| it.1 != 0).map(|(name, shift)| format!("{name} {shift:+}"));
    let skills = Vec::from_iter(it.skills.iter().map(|skill| skill.name())).join(", ");
    let remark = match it.sort {
        Sort::Cover => "; only the best cover counts",
        Sort::Harmless => "; no damage",
        Sort::InMelee => "; against Parry, with nothing larger than a pistol",
        Sort::Unskilled => "; with a d4",
        Sort::Plain | Sort::OneOf(_) => "",
    };
    let skills = if skills.is_empty() { "any roll" } else { &skills };
    entry("modifiers", it.names[0], Vec::from_iter(numbers).join(", "), format!("{skills}{remark}"))
}

fn rows(table: &Table) -> Vec<Entry> {
    let ((count, sides), mut all) = (table.dice, Vec::new());
    let mut first = count as i32;
    for lot in table.rows.chunk_by(|one, other| one.last == other.last) {
        let totals = match lot[0].last {
            last if last > count as i32 * sides => format!("{first} or more"),
            last if last == first => last.to_string(),
            last => format!("{first} to {last}"),
        };
        all.extend((1..).step_by(2).zip(lot).map(|(face, row)| {
            let then = if lot.len() > 1 {
                format!(", then d6: {face} or {}", face + 1)
            } else {
                String::new()
            };
            entry(table.name, row.outcome, format!("{count}d{sides}: {totals}{then}"), row.effect)
        }));
        first = lot[0].last + 1;
    }
    all
}
