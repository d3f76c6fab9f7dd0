//! What the fight files of both systems share: lenient tables, and the two sides.

use std::ops::RangeInclusive;
use std::path::Path;

use yomi_source::SourceError as Error;
use yomi_source::internal::{Node, Result, Value, quoted, same_word};

use crate::number::{checked_fights, parse_number};

/// The newest version of the file format.
const FORMAT: u32 = 1;
const MAX_COMBATANTS: usize = 100;
pub(crate) const MAX_NAME: usize = 60;

/// Other spellings of keys, and the ones that are meant.
const SPELLINGS: [(&str, &str); 14] = [
    ("armor", "armour"),
    ("defense", "defence"),
    ("vigour", "vigor"),
    ("combatants", "combatant"),
    ("weapon", "weapons"),
    ("power", "powers"),
    ("ranges", "range"),
    ("manoeuvre", "manoeuvres"),
    ("maneuver", "manoeuvres"),
    ("maneuvers", "manoeuvres"),
    ("rof", "rate_of_fire"),
    ("pistol", "pistol_sized"),
    ("hit_points", "hp"),
    ("wild", "wild_card"),
];

/// A table whose keys are all known, each under its usual spelling.
pub(crate) struct Sheet {
    pub(crate) node: Node,
    entries: Vec<(&'static str, Node)>,
}

impl Sheet {
    /// The entries of any of `groups`, such as `skills`, count as its own.
    pub(crate) fn new(node: &Node, keys: &[&'static str], groups: &[&str]) -> Result<Sheet> {
        let mut entries = Vec::new();
        for entry in node.entries()? {
            match groups.iter().any(|group| same_word(group, &entry.key)) {
                true => entries.extend_from_slice(entry.entries()?),
                false => entries.push(entry.clone()),
            }
        }
        for entry in &mut entries {
            let is_it = |it: &&(&str, &str)| same_word(it.0, &entry.key) && keys.contains(&it.1);
            if let Some((_, usual)) = SPELLINGS.iter().find(is_it) {
                entry.key = usual.to_string();
            }
        }
        let node = Node { key: node.key.clone(), line: node.line, value: Value::Table(entries) };
        let fields = node.fields(keys)?;
        let entries =
            keys.iter().filter_map(|&key| Some((key, fields.get(key)?.clone()))).collect();
        Ok(Sheet { node, entries })
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        self.entries.iter().find(|entry| entry.0 == key).map(|entry| &entry.1)
    }

    pub(crate) fn required(&self, key: &str, example: &str) -> Result<&Node> {
        let cause = || format!("{} has no `{key}`", quoted(&self.node.key));
        self.get(key)
            .ok_or_else(|| self.node.error(cause(), format!("add one, like {key} = {example}")))
    }

    pub(crate) fn read<T>(
        &self,
        key: &str,
        read: impl Fn(&Node) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    pub(crate) fn whole(&self, key: &str, range: RangeInclusive<i32>, usual: i32) -> Result<i32> {
        self.get(key).map_or(Ok(usual), |node| whole(node, range))
    }

    pub(crate) fn flag(&self, key: &str) -> Result<bool> {
        self.get(key).map_or(Ok(false), Node::flag)
    }

    /// The items of a list, or of one text with commas.
    pub(crate) fn items(&self, key: &str) -> Vec<Node> {
        let Some(node) = self.get(key) else { return Vec::new() };
        let Some(text) = node.word() else { return node.items().into() };
        let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
        words.map(|word| Node { value: Value::Word(word.into()), ..node.clone() }).collect()
    }
}

pub(crate) fn whole(node: &Node, range: RangeInclusive<i32>) -> Result<i32> {
    let number = node.word().and_then(|word| parse_number(word).ok());
    number.filter(|number| range.contains(number)).map_or_else(|| node.whole(range), Ok)
}

/// A value that reads itself from text, with any error laid at its line.
pub(crate) fn parsed<T>(node: &Node, parse: impl Fn(&str) -> Result<T>) -> Result<T> {
    let word = node.word().ok_or_else(|| node.unfit("write one value"))?;
    parse(word).map_err(|error| error.on_line(node.line))
}

/// What `read` makes of a file's top table, with any error placed in `path`.
pub(crate) fn read_file<T>(
    text: &str,
    path: &Path,
    read: impl Fn(&Node) -> Result<T>,
) -> Result<T> {
    let read = |top: Node| top.check_format(FORMAT).and_then(|()| read(&top));
    let placed = |error: Error| error.on_line(Some(1)).in_file(path.display());
    yomi_source::internal::parse(text).and_then(read).map_err(placed)
}

/// Who fights, in the order of the file, with an entry for each of a `count`.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    pub(crate) sides: [String; 2],
    pub(crate) members: Vec<Member>,
    pub(crate) seed: Option<u64>,
    pub(crate) fights: Option<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Member {
    pub(crate) name: String,
    pub(crate) side: usize,
    /// The place of its `[[combatant]]` table.
    pub(crate) entry: usize,
}

impl Roster {
    /// The keys that it takes from the top table.
    pub(crate) const KEYS: [&str; 4] = ["format", "seed", "fights", "combatant"];

    /// Also gives the table of each entry, which has `keys` and may have `groups`.
    pub(crate) fn read(
        top: &Sheet,
        keys: &[&'static str],
        groups: &[&str],
    ) -> Result<(Roster, Vec<Sheet>)> {
        let keys = [&["name", "side", "count"], keys].concat();
        let (mut sides, mut members, mut sheets) = (Vec::<String>::new(), Vec::new(), Vec::new());
        let is_same = |one: &str, other: &str| one.to_lowercase() == other.to_lowercase();
        for (entry, node) in top.get("combatant").map_or(&[][..], Node::items).iter().enumerate() {
            let sheet = Sheet::new(node, &keys, groups)?;
            let name = sheet.required("name", "\"Ann\"")?.text(MAX_NAME)?;
            let node = sheet.required("side", "\"heroes\"")?;
            let word = node.text(MAX_NAME)?;
            let side = sides.iter().position(|it| is_same(it, word)).unwrap_or(sides.len());
            match &sides[..] {
                [a, b] if side == 2 => {
                    return Err(node.unfit(format!(
                        "a fight has two sides, here {} and {}",
                        quoted(a),
                        quoted(b)
                    )));
                }
                known if side == known.len() => sides.push(word.into()),
                _ => {}
            }
            let count = sheet.whole("count", 1..=MAX_COMBATANTS as i32, 1)?;
            members.extend((1..=count).map(|number| {
                let name = if count == 1 { name.into() } else { format!("{name} {number}") };
                Member { name, side, entry }
            }));
            if members.len() > MAX_COMBATANTS {
                let cause = format!("the fight has over {MAX_COMBATANTS} combatants");
                return Err(sheet.node.error(cause, "leave some out"));
            }
            sheets.push(sheet);
        }
        let sides = <[String; 2]>::try_from(sides).map_err(|sides| {
            let cause =
                format!("the fight has {}", ["no combatants", "only one side"][sides.len()]);
            top.node.error(cause, "add [[combatant]] tables with two different values of `side`")
        })?;
        let count = |node: &Node| {
            let count = node.word().and_then(|word| yomi_trials::internal::parse_count(word).ok());
            count.ok_or_else(|| node.unfit("write a whole number, like 50000 or \"1M\""))
        };
        let fights = |node: &Node| checked_fights(count(node)?).map_err(|it| it.on_line(node.line));
        let (seed, fights) = (top.read("seed", count)?, top.read("fights", fights)?);
        Ok((Roster { members: told_apart(members, &sides), sides, seed, fights }, sheets))
    }

    /// The places of the members of the other side.
    pub(crate) fn enemies(&self, who: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.members.len()).filter(move |&it| self.members[it].side != self.members[who].side)
    }

    /// The sides that still have someone who `fights`.
    pub(crate) fn standing(&self, fights: impl Fn(usize) -> bool) -> [bool; 2] {
        let mut standing = [false; 2];
        for (who, member) in self.members.iter().enumerate() {
            standing[member.side] |= fights(who);
        }
        standing
    }
}

/// Namesakes get their side, and if that is not enough their place, after the name.
fn told_apart(mut members: Vec<Member>, sides: &[String; 2]) -> Vec<Member> {
    for by_side in [true, false] {
        let names: Vec<_> = members.iter().map(|it| it.name.clone()).collect();
        for (place, member) in members.iter_mut().enumerate() {
            if names.iter().filter(|&name| *name == member.name).count() > 1 {
                let mark =
                    if by_side { &sides[member.side] } else { &format!("no. {}", place + 1) };
                member.name = format!("{} ({mark})", member.name);
            }
        }
    }
    members
}
