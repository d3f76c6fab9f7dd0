//! Abilities as designers look them up: a list, or one that is ready to paste and edit.

use std::fmt;

use yomi_engine::{Ability, Character};

use super::reference::write_wrapped;
use crate::base::{Column, Error, Table, printable};

/// Some abilities, each with its character. It displays as text for a terminal.
#[derive(Debug)]
pub(crate) struct AbilityList<'a>(Vec<ListedAbility<'a>>);

#[derive(Clone, Copy, Debug)]
struct ListedAbility<'a>(&'a Character, Ability);

impl<'a> ListedAbility<'a> {
    fn id(&self) -> &'a str {
        self.0.id_of(self.1)
    }

    fn name(&self) -> &'a str {
        self.0.name_of(self.1)
    }

    fn rules(&self) -> Option<&'a str> {
        self.0.definition(self.1)?.rules()
    }

    fn text(&self) -> String {
        self.0.ability_text(self.1).unwrap_or_default()
    }
}

impl<'a> AbilityList<'a> {
    /// All the abilities of `characters`.
    pub(crate) fn new(characters: &'a [Character]) -> AbilityList<'a> {
        let entries = |character: &'a Character| {
            character.abilities().map(move |it| ListedAbility(character, it.0))
        };
        AbilityList(characters.iter().flat_map(entries).collect())
    }

    /// Keeps only the ability that has this id or name, if any has.
    #[must_use]
    pub(crate) fn named(&self, name: &str) -> Option<AbilityList<'a>> {
        let letters =
            |text: &str| text.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase();
        let is_it =
            |it: &&ListedAbility| [it.id(), it.name()].map(letters).contains(&letters(name));
        self.0.iter().find(is_it).map(|&entry| AbilityList(vec![entry]))
    }

    /// The error for a name that is neither one of these abilities nor a character.
    pub(crate) fn unknown(&self, name: &str) -> Error {
        let guess = yomi_source::internal::nearest(name, self.0.iter().map(ListedAbility::id));
        let fix = guess
            .map_or("`yomi abilities` lists them".into(), |it| format!("did you mean `{it}`?"));
        Error::input(format!(
            "there is no ability or character {}; {fix}",
            yomi_source::internal::quoted(name)
        ))
    }

    /// A row for each.
    pub(crate) fn table(&self) -> Table {
        let columns: &[Column<&ListedAbility>] = &[
            ("ability", |it| it.id().to_owned().into()),
            ("character", |it| it.0.id().to_owned().into()),
            ("native", |it| it.rules().is_none().into()),
            ("rules", |it| it.rules().map(str::to_owned).into()),
            ("text", |it| it.text().into()),
        ];
        Table::of(columns, &self.0)
    }

    /// Each as a table of a character file, under a comment that says what it does.
    pub(crate) fn to_toml(&self) -> String {
        let table = |entry: &ListedAbility| {
            let ListedAbility(character, ability) = *entry;
            let native = "\n# It is written in Rust, so only its place and its numbers can change.";
            let native = if entry.rules().is_none() { native } else { "" };
            let (name, owner, text) = (entry.name(), character.name(), entry.text());
            let about = printable(&format!("{name} ({owner}): {text}")).into_owned();
            format!("# {about}{native}\n{}", character.ability_toml(ability).unwrap_or_default())
        };
        self.0.iter().map(table).collect::<Vec<_>>().join("\n")
    }
}

impl fmt::Display for AbilityList<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, entry) in self.0.iter().enumerate() {
            let (gap, native) = (if place > 0 { "\n" } else { "" }, entry.rules().is_none());
            let native = if native { ", written in Rust" } else { "" };
            writeln!(f, "{gap}{} ({}{native})", entry.id(), printable(entry.0.name()))?;
            write_wrapped(f, 2, &entry.text())?;
            for line in entry.rules().unwrap_or_default().lines() {
                writeln!(f, "    {}", printable(line))?;
            }
        }
        Ok(())
    }
}
