//! The kinds of value in an experiment file, each in the ways that people write it.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use yomi_source::SourceError;
use yomi_source::internal::{Fields, Node, Result, Value, relayed, same_word, split_step};

use crate::base::distinct;

/// The most items in a list.
const MAX_ITEMS: usize = 200;

/// Keys that the command line or habit suggests, and the ones that are meant.
const MEANT: [(&str, &str); 11] = [
    ("n", "matches"),
    ("games", "matches"),
    ("set", "patches"),
    ("name", "title"),
    ("output", "out"),
    ("position", "from"),
    ("vary", "sweep.vary"),
    ("sensitivity", "sweep.sensitivity"),
    ("best_of", "sets.best_of"),
    ("within", "balance.within"),
    ("budget", "rate.budget"),
];

/// Lays an error from elsewhere at a place in the file.
pub(in crate::plan) trait Blame<T> {
    fn blame(self, node: &Node) -> Result<T>;
}

impl<T, E: Display> Blame<T> for std::result::Result<T, E> {
    fn blame(self, node: &Node) -> Result<T> {
        self.map_err(|error| relayed(error).on_line(node.line))
    }
}

/// A better error for an unknown key, if it is one of those in [`MEANT`].
pub(super) fn with_hint(top: &Node, error: SourceError) -> SourceError {
    let entry = top.entries().unwrap_or_default().iter().find(|entry| entry.line == error.line());
    let hint = |entry: &Node| {
        let (_, meant) = MEANT.iter().find(|(written, _)| same_word(written, &entry.key))?;
        Some(
            entry.error(format!("unknown key `{}`", entry.key), format!("did you mean `{meant}`?")),
        )
    };
    entry.and_then(hint).unwrap_or(error)
}

/// Refuses `key` beside any of `others`.
pub(super) fn either(fields: &Fields, key: &str, others: &[&str]) -> Result<()> {
    let clash = |other: &&str| {
        let later = [fields.get(key)?, fields.get(other)?].into_iter().max_by_key(|it| it.line)?;
        Some(
            later.error(format!("`{key}` and `{other}` do not go together"), "keep one of the two"),
        )
    };
    others.iter().find_map(clash).map_or(Ok(()), Err)
}

pub(in crate::plan) fn word(node: &Node) -> Result<&str> {
    node.word().filter(|word| !word.is_empty()).ok_or_else(|| node.unfit("write one value"))
}

fn word_or_step(node: &Node) -> Result<&str> {
    match &node.value {
        Value::Step(step) => Ok(step),
        _ => word(node),
    }
}

/// A word that may hold a path. A file written on Windows must load anywhere.
pub(super) fn with_slashes(node: &Node) -> Result<String> {
    Ok(word(node)?.replace('\\', "/"))
}

pub(super) fn path(node: &Node, folder: &Path) -> Result<PathBuf> {
    Ok(folder.join(with_slashes(node)?))
}

/// Reads a count such as `100000`, `1e5` or `"100k"`.
pub(super) fn count(node: &Node) -> Result<u64> {
    let count = node.word().and_then(|word| yomi_trials::internal::parse_count(word).ok());
    count.ok_or_else(|| node.unfit("write a whole number, like 50000 or \"1M\""))
}

/// The items of a list, or of one text with commas.
pub(in crate::plan) fn words(node: &Node) -> Result<Vec<Node>> {
    let items = match &node.value {
        Value::Word(text) => {
            let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
            items.map(|item| with_word(node, item.into())).collect()
        }
        Value::List(items) => items.clone(),
        _ => return Err(node.unfit("write a name, or a list like [\"a\", \"b\"]")),
    };
    items.iter().try_for_each(|item| word(item).map(drop))?;
    within_limit(node, items)
}

/// Each `path=value` of a list of such texts, or of a table of paths and values.
pub(in crate::plan) fn assignments(node: &Node) -> Result<Vec<Node>> {
    fn gather(node: &Node, path: &str, all: &mut Vec<Node>) -> Result<()> {
        let Value::Table(entries) = &node.value else {
            let values: Vec<_> = node.items().iter().map(word_or_step).collect::<Result<_>>()?;
            // Once they are joined, the first one's `+=` would count for them all.
            if distinct(values.iter().map(|value| split_step(value).is_some())).len() > 1 {
                let cause = format!("`{}` has both steps and values", &path[1..]);
                return Err(node.error(cause, "write all of them in one way"));
            }
            all.push(with_word(node, format!("{}={}", &path[1..], values.join(","))));
            return Ok(());
        };
        entries.iter().try_for_each(|entry| gather(entry, &format!("{path}.{}", entry.key), all))
    }
    let mut all = Vec::new();
    for item in node.items() {
        match item.value {
            Value::Table(_) => gather(item, "", &mut all)?,
            _ => all.push(with_word(item, word(item)?.into())),
        }
    }
    within_limit(node, all)
}

fn with_word(node: &Node, word: String) -> Node {
    Node { key: node.key.clone(), line: node.line, value: Value::Word(word) }
}

fn within_limit(node: &Node, items: Vec<Node>) -> Result<Vec<Node>> {
    match items.len() > MAX_ITEMS {
        true => Err(node.error(
            format!("`{}` has {} items", node.key, items.len()),
            format!("keep at most {MAX_ITEMS}"),
        )),
        false => Ok(items),
    }
}
