//! The definitions of the roster's abilities, which any character can borrow by id. Each is read
//! from its own character's file, or from its declaration in Rust.

use std::sync::{Arc, LazyLock, OnceLock};

use yomi_source::internal::Node;

use super::load::BUILTIN_FILES;
use crate::cards::Seat;
use crate::character::Character;
use crate::matchup::Matchup;
use crate::model::{Ability, Home};
use crate::round::DECLARATIONS;
use crate::script::{self, Definition, Number, Scope};

/// The id and the rules of each ability that the built-in files write out.
static RULES: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let entry =
        |table: &Node, key: &str| table.entries().ok()?.iter().find(|it| it.key == key).cloned();
    // The cards above are most of a file, and are not needed here.
    let tails = BUILTIN_FILES.iter().filter_map(|file| Some(&file[file.find("\n[abilities")?..]));
    let tables =
        tails.filter_map(|tail| entry(&yomi_source::internal::parse(tail).ok()?, "abilities"));
    let abilities = tables.flat_map(|table| table.entries().unwrap_or_default().to_vec());
    abilities
        .filter_map(|it| Some((it.key.clone(), entry(&it, "rules")?.word()?.to_owned())))
        .collect()
});

/// Every ability of the roster, with the names of its numbers.
pub(super) fn printed_names<'a>() -> impl Iterator<Item = (&'a str, Vec<&'a str>)> {
    Ability::ALL.iter().map(|it| (it.id(), it.parameters().iter().map(|it| it.name).collect()))
}

/// `ability` is one of the roster's.
pub(super) fn definition(ability: Ability) -> &'static Arc<Definition> {
    static DEFINITIONS: [OnceLock<Arc<Definition>>; Ability::ALL.len()] =
        [const { OnceLock::new() }; _];
    DEFINITIONS[ability as usize].get_or_init(|| Arc::new(read(ability)))
}

fn read(ability: Ability) -> Definition {
    let native = DECLARATIONS.iter().find(|it| it.ability == ability);
    let written =
        || RULES.iter().find(|(id, _)| id == ability.id()).map(|(_, rules)| rules.as_str());
    let rules = native.map(|it| it.rules).or_else(written).expect("a test reads them all");
    let (names, others) = (
        Vec::from_iter(ability.parameters().iter().map(|it| it.name)),
        Vec::from_iter(printed_names()),
    );
    let scope = Scope {
        is_on_card: ability.home() != Home::Innate,
        is_native: native.is_some(),
        numbers: &names,
        others: &others,
    };
    Definition {
        id: ability.id().to_owned(),
        name: ability.name().to_owned(),
        rules: rules.to_owned(),
        numbers: ability
            .parameters()
            .iter()
            .map(|it| Number { name: it.name.to_owned(), range: it.min..=it.max })
            .collect(),
        script: script::parse(rules, &scope)
            .unwrap_or_else(|error| panic!("{}: {error}", ability.id())),
        printed: Some(ability),
        native,
    }
}

impl Ability {
    /// Its name and rules, if it is one of the roster's.
    pub fn definition(self) -> Option<&'static Definition> {
        (!self.is_written()).then(|| &**definition(self))
    }
}

impl Character {
    /// The name and the rules of any of the roster's abilities, or of one of its own.
    pub fn definition(&self, ability: Ability) -> Option<&Definition> {
        ability.definition().or_else(|| self.held(ability).map(|held| &*held.definition))
    }
}

impl Matchup {
    /// The name and the rules of any of the roster's abilities, or of one that is written for one
    /// of these two characters.
    pub fn definition(&self, ability: Ability) -> Option<&Definition> {
        self.character(ability.written_for().unwrap_or(Seat::A)).definition(ability)
    }
}
