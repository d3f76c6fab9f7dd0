//! A character's abilities: where each is printed, its numbers, and its text.

use std::sync::Arc;

use super::Character;
use crate::cards::{CardSet, PlaySet, Rank, Seat};
use crate::model::{Ability, Home, Kind};
use crate::script::{
    Class, Cost, Deed, Definition, Moment, Named, ONE, Set, Term, Wording, in_english, rule_terms,
};

/// One ability of one character.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Held {
    pub(crate) ability: Ability,
    /// `None` for an innate.
    pub(crate) rank: Option<Rank>,
    pub(crate) definition: Arc<Definition>,
    /// The values are in the order of the definition's numbers.
    pub(crate) values: Vec<u8>,
}

/// A written ability is the same in either seat.
impl PartialEq for Held {
    fn eq(&self, other: &Held) -> bool {
        (self.rank, &self.definition, &self.values)
            == (other.rank, &other.definition, &other.values)
    }
}

impl Held {
    /// The four cards that it is printed on, or none.
    pub(crate) fn cards(&self) -> CardSet {
        self.rank.map_or(CardSet::EMPTY, CardSet::of_rank)
    }

    fn value(&self, name: &str) -> Option<u8> {
        self.definition
            .numbers
            .iter()
            .position(|it| it.name == name)
            .map(|place| self.values[place])
    }

    /// One of its numbers, as rules read it.
    pub(crate) fn tenths(&self, name: &str) -> i32 {
        let is_speed = self.definition.numbers.iter().any(|it| it.name == name && it.is_speed());
        i32::from(self.value(name).unwrap_or(0)) * if is_speed { 1 } else { ONE }
    }
}

impl Character {
    /// Its abilities, each with the rank that it is printed on unless it is innate.
    pub fn abilities(&self) -> impl ExactSizeIterator<Item = (Ability, Option<Rank>)> {
        self.abilities.iter().map(|held| (held.ability, held.rank))
    }

    /// A written ability is found by its place, whichever seat it is of.
    pub(crate) fn held(&self, ability: Ability) -> Option<&Held> {
        self.abilities.iter().find(|held| held.ability.in_seat(Seat::A) == ability.in_seat(Seat::A))
    }

    pub(crate) fn slot_called(&self, id: &str) -> Option<usize> {
        self.abilities.iter().position(|held| held.definition.id == id)
    }

    /// The key in files and results of one of its abilities, written or not.
    pub fn id_of(&self, ability: Ability) -> &str {
        self.held(ability).map_or(ability.id(), |held| held.definition.id())
    }

    /// The printed name of one of its abilities, written or not.
    pub fn name_of(&self, ability: Ability) -> &str {
        self.held(ability).map_or(ability.name(), |held| held.definition.name())
    }

    /// This character's value for one of [`Ability::parameters`], or for one of the numbers of a
    /// written ability. Speeds are in tenths.
    pub fn parameter(&self, ability: Ability, name: &str) -> Option<u8> {
        let usual = || ability.parameters().iter().find(|it| it.name == name).map(|it| it.default);
        self.held(ability).map_or_else(usual, |held| held.value(name))
    }

    /// Where one of its abilities is printed.
    pub fn home(&self, ability: Ability) -> Home {
        let Some(held) = self.held(ability).filter(|_| ability.is_written()) else {
            return ability.home();
        };
        match held.definition.script.played_at().map(|point| point.moment()) {
            _ if held.rank.is_none() => Home::Innate,
            Some(Moment::Window(window)) => Home::Hand(window),
            Some(_) => Home::Reaction,
            None if self.is_on_faces(held) => Home::Move(&Kind::MOVES),
            None => Home::Card,
        }
    }

    /// What one of its abilities does, with its own numbers. The words are made from the rules,
    /// unless the ability is written in Rust.
    pub fn ability_text(&self, ability: Ability) -> Option<String> {
        let held = self.held(ability)?;
        if held.definition.native.is_none() {
            return Some(in_english(&held.definition.script, &self.wording(held)));
        }
        Some(self.card_text(ability))
    }

    /// All that one of its abilities does, for a strategy to judge it by.
    pub fn terms(&self, ability: Ability) -> Vec<Term> {
        let terms = |held: &Held| rule_terms(&held.definition.script, None, &self.wording(held));
        self.held(ability).map(terms).unwrap_or_default()
    }

    /// What an ability does, as a card would print it: one of the roster's has a shorter text of its own.
    pub fn card_text(&self, ability: Ability) -> String {
        if ability.is_written() {
            return self.ability_text(ability).unwrap_or_default();
        }
        ability.parameters().iter().fold(ability.text().to_owned(), |text, parameter| {
            let value = self.parameter(ability, parameter.name).unwrap_or(parameter.default);
            text.replace(&format!("{{{}}}", parameter.name), &number(value, parameter.is_speed()))
        })
    }

    /// Whether one of its abilities names a kind of move.
    pub(crate) fn names_kinds(&self) -> bool {
        self.abilities.iter().any(|held| held.definition.script.does(&[Deed::NameKind]))
    }

    /// Whether its abilities make it matter how many cards of each suit are held.
    pub(crate) fn counts_suits(&self) -> bool {
        let is_of_suits = |set: &Set| {
            matches!(set, Set::SuitOf(_) | Set::Class(Class::Suit(_) | Class::Red | Class::Black))
        };
        self.abilities.iter().map(|held| &held.definition).any(|it| {
            let mut costs = it.script.triggers.iter().filter_map(|trigger| trigger.cost.as_ref());
            it.native.is_some_and(|native| native.counts_suits)
                || costs.any(
                    |cost| matches!(cost, Cost::Cards(_, cards) if cards.set.has(&is_of_suits)),
                )
        })
    }

    /// Whether one of its abilities reads the order of its discard pile.
    pub(crate) fn reads_pile_order(&self) -> bool {
        self.abilities
            .iter()
            .filter_map(|held| held.definition.native)
            .any(|it| it.reads_pile_order)
    }

    pub(crate) fn is_on_faces(&self, held: &Held) -> bool {
        PlaySet::from(held.cards()).iter().any(|play| self.printed(play).ability.is_some())
    }

    /// The faces that an ability works from: those that it is on, or else the whole card.
    pub(crate) fn faces_with(&self, held: &Held) -> PlaySet {
        let (all, is_on_faces) = (PlaySet::from(held.cards()), self.is_on_faces(held));
        all.iter().filter(|&play| !is_on_faces || self.printed(play).ability.is_some()).collect()
    }

    /// Numbers its written abilities for a seat.
    pub(crate) fn in_seat(mut self, seat: Seat) -> Character {
        self.abilities.iter_mut().for_each(|held| held.ability = held.ability.in_seat(seat));
        self.moves
            .0
            .iter_mut()
            .for_each(|face| face.ability = face.ability.map(|it| it.in_seat(seat)));
        self
    }

    pub(crate) fn wording<'c>(&'c self, held: &'c Held) -> impl Wording {
        Words(self, held)
    }
}

struct Words<'c>(&'c Character, &'c Held);

impl Wording for Words<'_> {
    fn number(&self, ability: &Named, name: &str) -> i32 {
        match ability {
            Named::Id(id) => {
                self.0.slot_called(id).map_or(0, |slot| self.0.abilities[slot].tenths(name))
            }
            _ => self.1.tenths(name),
        }
    }

    fn name(&self, id: &str) -> String {
        let own = self.0.slot_called(id).map(|slot| self.0.abilities[slot].definition.name());
        let printed = || Ability::ALL.iter().find(|it| it.id() == id).map(|it| it.name());
        own.or_else(printed).unwrap_or(id).to_owned()
    }
}

/// One of an ability's numbers as a file or a card has it.
pub(crate) fn number(value: u8, is_speed: bool) -> String {
    if is_speed { speed(value) } else { value.to_string() }
}

/// A speed as a file or a card has it, such as `2.4`.
pub(crate) fn speed(tenths: u8) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}
