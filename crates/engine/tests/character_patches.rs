//! Changing one value of a character by its path.

use yomi_engine::{Ability, Character, ComboType, Face, Kind, Move, Play, PumpCost, Rank, Tag};

/// Applies patches like `life=90`, and checks that the result loads back from its export.
fn patched(id: &str, patches: &[&str]) -> Character {
    let character = patches.iter().fold(Character::builtin(id).unwrap(), |character, patch| {
        let (path, value) = patch.split_once('=').unwrap();
        character.patch(path, value).unwrap_or_else(|error| panic!("{error}"))
    });
    assert_eq!(Character::from_toml(&character.to_toml(), "export.toml").as_ref(), Ok(&character));
    character
}

fn faces(character: &Character, card: &str) -> [Move; 2] {
    Face::BOTH.map(|face| *character.printed(Play::new(card.parse().unwrap(), face)))
}

#[test]
fn life_and_combo_limit_can_be_patched_and_patched_back() {
    let jaina = patched("jaina", &["life=90", " Combo_Limit = 2.0 "]);
    assert_eq!((jaina.id(), jaina.life(), jaina.combo_limit()), ("jaina", 90, 2));
    assert_eq!(patched("jaina", &["life=90", "life=85"]), patched("jaina", &[]));
}

#[test]
fn a_rank_alone_means_both_alike_faces_or_the_only_face_with_that_value() {
    let jaina = patched("jaina", &["K.damage=9", "10.speed=3", "6.chip=1"]);
    assert_eq!(faces(&jaina, "Kc").map(|face| face.damage), [9, 9]);
    assert_eq!(faces(&jaina, "Tc").map(|face| face.speed), [30, 0]);
    assert_eq!(faces(&jaina, "6h").map(|face| face.chip), [1, 0]);
}

#[test]
fn a_face_is_named_by_kind_number_or_name() {
    let by_name = patched("jaina", &["J.charged_shot.chip=1"]);
    assert_eq!(faces(&by_name, "Jc").map(|face| face.chip), [5, 1]);
    assert_eq!(patched("jaina", &["j.2.chip=1"]), by_name);
    assert_eq!(patched("jaina", &["cards.J.Charged Shot.chip=1"]), by_name);
    let jaina = patched("jaina", &["6.throw.speed=7.1", "A.both.knockdown=yes"]);
    assert_eq!(faces(&jaina, "6c").map(|face| face.speed), [66, 71]);
    assert_eq!(faces(&jaina, "Ac").map(|face| face.knockdown), [true, true]);
}

#[test]
fn a_number_can_be_patched_for_one_colour_or_suit() {
    let jaina = patched("jaina", &["4.chip.black=1", "4.chip.hearts=9"]);
    assert_eq!(["4c", "4d", "4h", "4s"].map(|card| faces(&jaina, card)[0].chip), [1, 3, 9, 1]);
}

#[test]
fn a_pump_can_be_changed_added_and_removed() {
    let jaina =
        patched("jaina", &["K.pump.max=1", "Q.pump=none", "7.pump={ cost = 'face', damage = 2 }"]);
    let pump = |card| faces(&jaina, card)[0].pump.map(|pump| (pump.cost, pump.max, pump.damage));
    assert_eq!(pump("Kc"), Some((PumpCost::Rank(Rank::King), 1, 7)));
    assert_eq!(pump("Qc"), None);
    assert_eq!(pump("7c"), Some((PumpCost::FaceCard, 1, 2)));
}

#[test]
fn combo_points_follow_a_change_of_combo_type() {
    let jaina = patched("jaina", &["A.red_dragon.combo=Ender", "2.combo=can't combo"]);
    let combo = |card| faces(&jaina, card).map(|face| (face.combo, face.points))[0];
    assert_eq!(combo("Ac"), (ComboType::Ender, 1));
    assert_eq!(combo("2c"), (ComboType::CantCombo, 0));
}

#[test]
fn a_face_can_change_its_kind_and_its_tags() {
    let gloria =
        patched("gloria", &["5.dodge=block", "K.2.kind=throw", "K.1.tags=dragon,close_only"]);
    assert_eq!(faces(&gloria, "5c")[1].kind, Kind::Block);
    let [attack, throw] = faces(&gloria, "Kc");
    assert_eq!((throw.kind, throw.speed, throw.damage, throw.chip), (Kind::Throw, 22, 9, 0));
    assert!(attack.is(Tag::Dragon) && attack.is(Tag::CloseOnly) && !throw.is(Tag::Dragon));
}

#[test]
fn an_ability_can_be_tuned_moved_added_and_switched_off() {
    let rook = patched(
        "rook",
        &["entangling_vines.speed=5", "stone_wall.rank=8", "windmill_crusher=off", "dominance=on"],
    );
    assert_eq!(rook.parameter(Ability::EntanglingVines, "speed"), Some(50));
    let block_abilities = ["5c", "8c"].map(|card| faces(&rook, card)[1].ability);
    assert_eq!(block_abilities, [None, Some(Ability::StoneWall)]);
    assert_eq!(faces(&rook, "Kc").map(|face| face.ability), [None, None]);
    let has = |ability| rook.abilities().any(|(own, _)| own == ability);
    assert!(has(Ability::Dominance) && !has(Ability::WindmillCrusher));
}

#[test]
fn every_ability_on_the_roster_can_be_switched_off_after_tuning_and_leaves_no_trace() {
    for &id in Character::BUILTIN_IDS {
        for (ability, _) in patched(id, &[]).abilities() {
            let off = format!("{}=off", ability.id());
            let without = patched(id, &[&off]);
            assert!(without.abilities().all(|(own, _)| own != ability));
            for parameter in ability.parameters() {
                let tuned = format!("{}.{}={}", ability.id(), parameter.name, parameter.min);
                assert_eq!(patched(id, &[&tuned, &off]), without);
            }
        }
    }
}

#[test]
fn a_bad_patch_gets_its_cause_and_a_fix() {
    let jaina = Character::builtin("jaina").unwrap();
    for (patch, message) in [
        ("lief=90", "there is no `lief` to change; did you mean `life`?"),
        ("life=0", "`life` cannot be `0`; write a whole number from 1 to 999"),
        ("life=", "`life` cannot be empty; write a whole number from 1 to 999"),
        ("K.damge=1", "the K has no face or value `damge`; did you mean `damage`?"),
        ("K=1", "`K` cannot be `1`; name one of its values, like `K.damage`"),
        ("7.attack.speed=1", "the 7 has no face `attack`; its faces are `throw` and `block`"),
        ("7.chip=1", "no face of the 7 has `chip`; choose another rank, or change a face's kind"),
        ("7.block.kind=attack", "the 7 attack has no `speed`; add it"),
        (
            "J.chip=1",
            "the J has two different faces that this could mean; \
             name one with `flame_arrow` or `charged_shot`, or write `both`",
        ),
        (
            "letter_j.chip=1",
            "there is no `letter_j` to change; put the move's rank first, as in `A.letter_j`",
        ),
        ("unstable_power.lif=1", "unknown key `lif`; did you mean `life`?"),
        ("unstable_power.aces=5", "`aces` cannot be `5`; write a whole number from 0 to 4"),
        (
            "jackpot=off",
            "there is no `jackpot` to switch off; name one of this character's abilities",
        ),
        ("dominance.fetch=2", "jaina does not have `dominance`; add it first, with `dominance=on`"),
    ] {
        let (path, value) = patch.split_once('=').unwrap();
        let error = jaina.patch(path, value).unwrap_err();
        assert_eq!(error.to_string(), format!("`jaina.{patch}`: {message}"));
    }
}

#[test]
fn every_kind_of_number_can_be_changed_by_a_step() {
    for (step, outcome) in [
        ("life+=5", "life=90"),
        ("life -= 5", "life=80"),
        ("life−=5", "life=80"),
        ("life+=-5", "life=80"),
        ("life=+=5", "life=90"),
        ("combo_limit-=1", "combo_limit=4"),
        ("K.speed-=0.3", "K.speed=2.1"),
        ("K.damage+=2", "K.damage=8"),
        ("K.points+=1", "K.points=3"),
        ("K.pump.max-=1", "K.pump.max=2"),
        ("K.pump.damage+=1", "K.pump.damage=8"),
        ("A.letter_j.aces+=1", "A.letter_j.aces=3"),
        ("4.chip+=1", "4.chip={red=4,black=1}"),
        ("4.chip.hearts-=1", "4.chip.hearts=2"),
        ("4.chip+={red=1,black=2}", "4.chip={red=4,black=2}"),
        ("4.chip={red-=1,black=2}", "4.chip=2"),
        ("J.both.damage+=1", "J={1.damage=7,2.damage=9}"),
        ("unstable_power.life+=1", "unstable_power.life=8"),
    ] {
        assert_eq!(patched("jaina", &[step]), patched("jaina", &[outcome]), "{step}");
    }
    let rook = patched("rook", &["entangling_vines.speed+=0.5", "entangling_vines.speed+=0.1"]);
    assert_eq!(rook.parameter(Ability::EntanglingVines, "speed"), Some(36));
}

#[test]
fn a_step_that_is_unclear_or_impossible_is_refused() {
    let jaina = Character::builtin("jaina").unwrap();
    for (patch, message) in [
        (
            "life=+5",
            "could add 5 or set the value to 5; write `life+=5` to add, or `life=5` to set",
        ),
        ("K.speed=+0.2", "write `speed+=0.2` to add"),
        ("4.chip={red=+1}", "write `red+=1` to add"),
        ("life=-5", "would set the value below 0; write `life-=5` to subtract"),
        ("life-=85", "`life-=85` would take 85 to 0; write a whole number from 1 to 999"),
        ("K.speed-=2.5", "would take 2.4 to -0.1"),
        ("life+=lots", "write a number after `+=`"),
        ("life*=2", "a patch has no `*=`"),
        ("K.tags+=dragon", "`tags` cannot be changed by `+=dragon`; give its whole value"),
        ("name+=5", "`name` cannot be changed by `+=5`"),
        ("unstable_power-=1", "`unstable_power` cannot be changed by `-=1`"),
        ("7.pump={cost='any',damage+=1}", "`damage+=1` has no earlier value"),
    ] {
        let (path, value) = patch.split_once('=').unwrap();
        let error = jaina.patch(path, value).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("`jaina.{patch}`: ")) && error.contains(message),
            "{error}"
        );
    }
}

#[test]
fn a_file_takes_steps_from_the_character_that_it_extends() {
    let file = |text: &str| Character::from_toml(&format!("extends = 'jaina'\n{text}"), "it.toml");
    for line in ["life -= 5", "life-=5", "'life-' = 5", "life = '-=5'", "life += -5 # += 1"] {
        assert_eq!(file(line), Ok(patched("jaina", &["life=80"])), "{line}");
    }
    assert_eq!(
        file("name = 'x += 1'\n[cards]\nK = { damage += 1, speed -= 0.2 }"),
        Ok(patched("jaina", &["name=x += 1", "K.damage=7", "K.speed=2.2"]))
    );
    let refusal = |text| file(text).unwrap_err().to_string();
    assert!(refusal("life = +5").starts_with("it.toml:2: `life=+5` could add 5 or set"));
    let new_face = refusal("cards.2 = [{ kind = 'attack', speed += 1 }, 'block']");
    assert!(new_face.starts_with("it.toml:2: `speed+=1` has no earlier value"), "{new_face}");
}
