//! Characters that are played in training and then forgotten.
//!
//! The roster alone lets a network know each card by its owner. A variant has no rows of its own,
//! so the shared rows have to learn what a change to the cards or a written ability is worth.

use yomi_engine::internal::{CharacterExt, Nudge};
use yomi_engine::{Ability, Character, Matchup, Rank, Seat};
use yomi_trials::{Key, Stream};

use super::Course;
use super::invented::{Invention, pick};
use super::learn::NAMELESS;

/// The budget has a variant for each so many matches, up to [`MAX_VARIANTS`].
const MATCHES_PER_VARIANT: u64 = 20_000;
/// Each takes about a megabyte.
const MAX_VARIANTS: u64 = 1200;

/// The variants of `course`, each against one of its characters.
pub(super) fn matchups(course: &Course, key: Key) -> impl Iterator<Item = Matchup> {
    let mut cast = Vec::<(&Character, Vec<Nudge>)>::new();
    let matchups = if course.has_variants() { course.matchups() } else { &[] };
    for character in matchups.iter().flat_map(|it| Seat::BOTH.map(|seat| it.character(seat))) {
        if cast.iter().all(|known| known.0 != character) {
            cast.push((character, character.nudges()));
        }
    }
    let count = course.matches().div_ceil(MATCHES_PER_VARIANT).min(MAX_VARIANTS);
    (0..if cast.is_empty() { 0 } else { count }).map(move |number| {
        let mut stream = key.with(number).stream();
        let [base, other, opponent] = [(); 3].map(|()| pick(&cast, &mut stream));
        let variant = match number % 4 {
            0 => patched(base.0, &base.1, &mut stream),
            1 => mixed(base.0, other.0, &mut stream),
            _ => rewritten(base.0, other.0, &mut stream),
        };
        Matchup::new(variant, opponent.0.clone(), matchups[0].rules())
    })
}

/// Gives a character a balance patch. A change that the checks refuse is left out.
fn patched(base: &Character, nudges: &[Nudge], stream: &mut Stream) -> Character {
    let mut character = base.clone();
    for change in 0..2 + stream.below(8) {
        let (Nudge { path, value, .. }, steps) = (pick(nudges, stream), 1 + stream.below(3));
        let sign = pick(&["+=", "-="], stream);
        let changed = match value.as_str() {
            _ if change == 0 => character.patch("life", &format!("{sign}{}", 5 * steps)),
            "off" => character.patch(path, value),
            _ => character.patch(path, &format!("{sign}{steps}")),
        };
        character = changed.unwrap_or(character);
    }
    character
}

/// The cards of `base` with the abilities of `other`, or else a share of each.
fn mixed(base: &Character, other: &Character, stream: &mut Stream) -> Character {
    let is_swap = stream.below(2) == 0;
    let mut file = File::crossing(base, other, if is_swap { 0.0 } else { 0.35 }, stream);
    let kept = if is_swap { [0.0, 1.0] } else { [0.5, 0.5] };
    for (donor, kept) in [base, other].into_iter().zip(kept) {
        for (ability, _) in donor.abilities().filter(|_| stream.fraction() < kept) {
            file.add(&donor.ability_toml(ability).unwrap_or_default());
        }
    }
    file.character
}

/// A character with written abilities: invented ones, and the roster's under other ids.
fn rewritten(base: &Character, other: &Character, stream: &mut Stream) -> Character {
    let crossing = *pick(&[0.0, 0.0, 0.25], stream);
    let mut file = File::crossing(base, other, crossing, stream);
    for number in 0..1 + stream.below(3) {
        file.add(&Invention::new(stream).table(&format!("{NAMELESS}_invented_{number}")));
    }
    for (donor, kept) in [(base, 0.6), (other, 0.2)] {
        for (ability, _) in donor.abilities() {
            if stream.fraction() < kept {
                file.add(&table_of(donor, ability, stream.fraction() < 0.7));
            }
        }
    }
    file.character
}

/// An ability as a file has it. One that `is_disguised` is known by its terms alone.
fn table_of(donor: &Character, ability: Ability, is_disguised: bool) -> String {
    let (id, table) = (donor.id_of(ability), donor.ability_toml(ability).unwrap_or_default());
    match is_disguised && donor.definition(ability).is_some_and(|it| it.rules().is_some()) {
        true => table.replacen(id, &format!("{NAMELESS}_{}", ability as u8), 1),
        false => table,
    }
}

/// A character file that grows by one ability at a time.
struct File {
    text: String,
    character: Character,
}

impl File {
    /// The cards of `base`, with about this `share` of the ranks taken from `other`.
    fn crossing(base: &Character, other: &Character, share: f32, stream: &mut Stream) -> File {
        let (life, limit) = (pick(&[base, other], stream).life(), base.combo_limit());
        let cards = Rank::PRINTED
            .map(|rank| if stream.fraction() < share { other } else { base }.card_entry(rank));
        let text = format!(
            "format = 2\nid = '{NAMELESS}'\nlife = {life}\ncombo_limit = {limit}\n[cards]\n{}\n",
            cards.join("\n")
        );
        match Character::from_toml(&text, NAMELESS) {
            Ok(character) => File { text, character },
            Err(_) if share > 0.0 => File::crossing(base, other, 0.0, stream),
            Err(error) => unreachable!("a character's own cards load: {error}"),
        }
    }

    /// Adds the table of an ability, unless it does not suit the cards or the other abilities.
    fn add(&mut self, table: &str) {
        let text = format!("{}{table}", self.text);
        if let Ok(character) = Character::from_toml(&text, NAMELESS) {
            *self = File { text, character };
        }
    }
}

#[cfg(test)]
mod tests {
    use yomi_engine::Rules;

    use super::*;

    #[test]
    fn variants_are_patched_mixed_and_written_in_turn() {
        let roster = Character::BUILTIN_IDS.iter().map(|id| Character::builtin(id).unwrap());
        let mirrors = roster.map(|it| Matchup::new(it.clone(), it, Rules::STANDARD));
        let course = Course::new(mirrors.collect(), 80 * MATCHES_PER_VARIANT, 1).unwrap();
        assert_eq!(matchups(&course, Key::new(1)).count(), 0);
        let variants = Vec::from_iter(matchups(&course.with_variants(), Key::new(1)));
        assert_eq!(variants.len(), 80);
        let mut abilities = [[0; 2]; 4];
        for (number, variant) in variants.iter().map(|it| it.character(Seat::A)).enumerate() {
            match number % 4 {
                0 => {
                    assert_ne!(Character::builtin(variant.id()).unwrap().digest(), variant.digest())
                }
                _ => assert_eq!(variant.id(), NAMELESS),
            }
            for (ability, _) in variant.abilities() {
                abilities[number % 4][usize::from(ability.is_written())] += 1;
            }
        }
        let [_, [borrowed, _], [_, written], _] = abilities;
        assert!(borrowed > 2 * 20 && written > 2 * 20, "{abilities:?}");
    }
}
