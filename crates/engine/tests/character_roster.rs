//! The built-in characters, and the export of any character.

#[path = "support/random_character.rs"]
mod random_character;

use std::collections::BTreeSet;

use yomi_engine::{Ability, Card, CardSet, Character, ComboType, Face, Home, Move, Play, Tag};

use random_character::random_character;

fn roster() -> Vec<Character> {
    Character::BUILTIN_IDS.iter().map(|id| Character::builtin(id).unwrap()).collect()
}

fn faces(id: &str, card: &str) -> [Move; 2] {
    let (character, card) = (Character::builtin(id).unwrap(), card.parse::<Card>().unwrap());
    Face::BOTH.map(|face| *character.printed(Play::new(card, face)))
}

fn plays() -> impl Iterator<Item = Play> {
    let cards = (CardSet::ALL - CardSet::JOKERS).iter();
    cards.flat_map(|card| Face::BOTH.map(|face| Play::new(card, face)))
}

fn abilities_of(characters: impl IntoIterator<Item = Character>) -> Vec<Ability> {
    let slots = characters.into_iter().flat_map(|c| c.abilities().collect::<Vec<_>>());
    Vec::from_iter(slots.map(|(ability, _)| ability).collect::<BTreeSet<_>>())
}

#[test]
fn a_character_is_found_by_its_id_in_any_letter_case() {
    for &id in Character::BUILTIN_IDS {
        assert_eq!(Character::builtin(&format!(" {} ", id.to_uppercase())).unwrap().id(), id);
    }
}

#[test]
fn a_misspelt_character_gets_the_nearest_name_and_a_stranger_gets_the_roster() {
    let message = |id| Character::find(id).unwrap_err().to_string();
    assert_eq!(message("jiana"), "unknown character `jiana`; did you mean `jaina`?");
    assert_eq!(message("argagrag"), "unknown character `argagrag`; did you mean `argagarg`?");
    assert!(message("ryu").starts_with("unknown character `ryu`; write grave, jaina, midori"));
}

#[test]
fn the_roster_has_all_79_abilities_with_their_printed_numbers() {
    assert_eq!(roster().iter().map(|character| character.abilities().len()).sum::<usize>(), 79);
    assert_eq!(abilities_of(roster()), Ability::ALL);
    for character in roster() {
        for (ability, _) in character.abilities() {
            for parameter in ability.parameters() {
                assert_eq!(character.parameter(ability, parameter.name), Some(parameter.default));
            }
        }
    }
}

#[test]
fn jainas_normal_attacks_chip_only_in_red() {
    let chips = ["6c", "6d", "6h", "6s"].map(|card| faces("jaina", card)[0].chip);
    assert_eq!(chips, [0, 5, 5, 0]);
}

#[test]
fn alike_faces_are_equal_moves() {
    let [first, second] = faces("grave", "Jh");
    assert_eq!(first, second);
    assert_eq!((first.speed, first.damage, first.chip, first.points), (24, 8, 3, 1));
}

#[test]
fn an_ability_is_on_just_the_faces_where_it_works() {
    let abilities = |id, card| faces(id, card).map(|face| face.ability);
    assert_eq!(abilities("gwen", "Js"), [Some(Ability::Chillbane), None]);
    assert_eq!(abilities("rook", "3s"), [None, Some(Ability::EntanglingVines)]);
    assert_eq!(abilities("vendetta", "Ks"), [Some(Ability::WallDiveLoop); 2]);
    assert_eq!(abilities("grave", "7s"), [None, None], "Martial Mastery is played from the hand");
}

#[test]
fn each_of_midoris_specials_and_supers_has_a_human_and_a_dragon_face() {
    for card in ["Jc", "Qd", "Kh", "As"] {
        assert_eq!(faces("midori", card).map(|face| face.is(Tag::Dragon)), [false, true]);
    }
}

#[test]
fn every_face_keeps_the_promises_that_the_engine_relies_on() {
    for character in roster().into_iter().chain((0..200).map(random_character)) {
        for play in plays() {
            let face = character.printed(play);
            assert_eq!(face.aces > 0, CardSet::ACES.contains(play.card()));
            assert_eq!(face.points == 0, face.combo == ComboType::CantCombo);
            if let Some(ability) = face.ability {
                assert!(matches!(ability.home(), Home::Move(kinds) if kinds.contains(&face.kind)));
                assert!(character.abilities().any(|slot| slot == (ability, Some(play.rank()))));
            }
        }
    }
}

#[test]
fn any_character_loads_back_from_its_export() {
    for character in roster().into_iter().chain((0..300).map(random_character)) {
        assert_eq!(Character::from_toml(&character.to_toml(), "export.toml"), Ok(character));
    }
}

#[test]
fn random_characters_repeat_and_reach_every_ability_and_tag() {
    assert_eq!(random_character(7), random_character(7));
    let characters: Vec<_> = (0..100).map(random_character).collect();
    for &tag in Tag::ALL {
        assert!(characters.iter().any(|c| plays().any(|play| c.printed(play).is(tag))), "{tag:?}");
    }
    assert_eq!(abilities_of(characters), Ability::ALL);
}

#[test]
fn the_manual_lists_every_unconfirmed_value() {
    let manual = include_str!("../../../docs/characters.md");
    let mut listed = 0;
    for character in roster() {
        for note in character.unconfirmed() {
            let cells = [character.name(), &note.item, &note.value, &note.reason];
            let row = format!("| {} |", cells.join(" | "));
            assert!(manual.contains(&row), "docs/characters.md lacks {row}");
            listed += 1;
        }
    }
    assert_eq!(listed, 18);
}
