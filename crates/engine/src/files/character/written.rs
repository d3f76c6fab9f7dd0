//! An ability that a file writes out: its id, name, numbers and rules.

use std::sync::Arc;

use yomi_source::internal::{Node, Result, quoted};

use super::{MAX_NAME, library};
use crate::cards::Rank;
use crate::model::{Ability, Home};
use crate::script::{self, Definition, Number, Scope, Script};

const MAX_ID: usize = 32;
const MAX_NUMBERS: usize = 8;
const MAX_VALUE: u8 = 250;
const MAX_SPEED: u8 = 200;
/// The keys of an ability's table, which no number can be called.
pub(super) const KEYS: [&str; 5] = ["rank", "face", "name", "numbers", "rules"];
/// A patch could not tell an ability with one of these ids from what else it changes.
const RESERVED: [&str; 5] = ["life", "combo_limit", "name", "cards", "abilities"];

/// A definition whose rules have yet to be read, under the key of `entry`.
pub(super) fn begin(entry: &Node) -> Result<Definition> {
    let id = plain_name(&entry.key).filter(|id| {
        !RESERVED.contains(&id.as_str())
            && Ability::WRITTEN.iter().all(|it| it.id() != id)
            && id.parse::<Rank>().is_err()
    });
    let id = id.ok_or_else(|| {
        let fix = format!("write up to {MAX_ID} of a-z, 0-9 and `_`, starting with a letter, and no rank or other key");
        entry.error(format!("{} cannot be an ability's id", quoted(&entry.key)), fix)
    })?;
    let capitalised = |word: &str| {
        word.get(..1).unwrap_or_default().to_uppercase() + word.get(1..).unwrap_or_default()
    };
    let name = match Ability::ALL.iter().find(|it| it.id() == id) {
        Some(ability) => ability.name().to_owned(),
        None => id.split('_').map(capitalised).collect::<Vec<_>>().join(" ").trim_end().to_owned(),
    };
    let (rules, numbers, script) = (String::new(), Vec::new(), Script::default());
    Ok(Definition { id, name, rules, numbers, script, printed: None, native: None })
}

/// `Second Wind` as `second_wind`, if that is a word that rules can use.
fn plain_name(text: &str) -> Option<String> {
    let name = text.to_ascii_lowercase().replace([' ', '-'], "_");
    let is_plain = name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    (is_plain && name.len() <= MAX_ID).then_some(name)
}

pub(super) fn rename(definition: &mut Definition, node: &Node) -> Result<()> {
    definition.name = node.text(MAX_NAME)?.to_owned();
    Ok(())
}

/// Rules are one text, or a list of lines.
pub(super) fn read_rules(node: &Node) -> Result<String> {
    let fix = "write text like \"play draw_phase: draw 2\", between \"\"\" for several lines";
    let lines = node.items().iter().map(|item| item.word().ok_or_else(|| item.unfit(fix)));
    let rules = lines.collect::<Result<Vec<_>>>()?.join("\n");
    match rules.contains(|it: char| it.is_control() && !matches!(it, '\n' | '\t')) {
        true => Err(node.error("the rules have a control code in them", "remove it")),
        false => Ok(rules),
    }
}

/// The place of the number that `entry` sets, which is added if it is new.
pub(super) fn declare_number(definition: &mut Definition, entry: &Node) -> Result<usize> {
    let name =
        plain_name(&entry.key).filter(|name| !KEYS.contains(&name.as_str())).ok_or_else(|| {
            entry.error(
                format!("{} cannot name a number", quoted(&entry.key)),
                "write a word like `damage` or `speed`",
            )
        })?;
    if let Some(place) = definition.numbers.iter().position(|it| it.name == name) {
        return Ok(place);
    } else if definition.numbers.len() == MAX_NUMBERS {
        return Err(entry.error(
            format!("an ability has at most {MAX_NUMBERS} numbers"),
            "write some into its rules",
        ));
    }
    let mut number = Number { name, range: 0..=MAX_VALUE };
    number.range = 0..=if number.is_speed() { MAX_SPEED } else { MAX_VALUE };
    definition.numbers.push(number);
    Ok(definition.numbers.len() - 1)
}

/// Reads the rules. An ability that says just what one of the roster's says, under the same id, is
/// that one, and `values` are put in its order.
pub(super) fn finish(
    definition: &Definition,
    values: &mut Vec<u8>,
    is_on_card: bool,
    others: &[(&str, Vec<&str>)],
) -> Result<Arc<Definition>> {
    let names: Vec<_> = definition.numbers.iter().map(|it| it.name.as_str()).collect();
    let script = script::parse(
        &definition.rules,
        &Scope { is_on_card, is_native: false, numbers: &names, others },
    )?;
    let printed = Ability::ALL
        .iter()
        .find(|it| it.id() == definition.id && (it.home() != Home::Innate) == is_on_card);
    if let Some(printed) = printed.map(|&it| library::definition(it))
        && (&printed.name, &printed.script, printed.numbers.len())
            == (&definition.name, &script, names.len())
    {
        let value = |number: &Number| {
            Some(values[names.iter().position(|&it| it == number.name)?])
                .filter(|it| number.range.contains(it))
        };
        if let Some(ordered) = printed.numbers.iter().map(value).collect() {
            *values = ordered;
            return Ok(printed.clone());
        }
    }
    Ok(Arc::new(Definition { script, ..definition.clone() }))
}
