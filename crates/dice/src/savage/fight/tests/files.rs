//! Fight files as people write them, and their faults.

use super::super::combatant::Trait;
use super::*;
use crate::savage::from_toml;

fn story(text: &str) -> Vec<crate::tray::Line> {
    from_toml(text, "it.toml".as_ref()).unwrap().replay(1, 0)
}

#[test]
fn spelling_case_and_grouping_change_nothing() {
    let plain =
        "wild_card = true; vigor = 'd8'; guts = 'd4'; armour = 1; weapons = [{ damage = 'd6-1' }]";
    let loose = "'Wild Card' = 'yes'; attributes = { Vigour = 'W8' }; skills.GUTS = 4; armor = '+1'; weapon = { damage = 'STR + 1W6 − 1' }";
    let [plain, loose] = [plain, loose].map(|own| file("", [&[own], &["fear = 'fear'"]]));
    assert_eq!(story(&plain), story(&format!("\u{feff}{}", loose.replace('\n', "\r\n"))));
}

#[test]
fn steps_above_a_d12_add_to_rolls_and_damage_and_by_half_to_parry_and_toughness() {
    let giant = format!("fighting = 'd12+2'; strength = 'd12+3'; vigor = 'd12+5'; {SWORD}");
    play("", [&[&giant], &["toughness = 20"]], |brawl| {
        assert_eq!((brawl.parry(0), brawl.toughness(0, 0, 0)), (2 + 6 + 1, 2 + 6 + 2));
        // 3 + 2 just meets Parry 5, and the damage is 11 + 2 + 3.
        brawl.turns_out(0, &[3, 11, 2], "takes 16 damage against Toughness 20");
        let vigors = [1, 5, 6].map(|steps| {
            brawl.bodies[0].injuries[0].steps[Trait::Vigor as usize] = steps;
            let roll = brawl.trait_roll(0, Trait::Vigor);
            (roll.sides, roll.modifier)
        });
        assert_eq!(vigors, [(12, 4), (12, 0), (10, 0)]);
    });
}

#[test]
fn any_other_bonus_counts_only_in_rolls_and_d4_less_2_is_unskilled() {
    play("", [&["fighting = 'd8!+2'"], &["fighting = 'd4-2'"]], |brawl| {
        let modifiers = [0, 1].map(|who| brawl.trait_roll(who, Trait::Fighting).modifier);
        assert_eq!((modifiers, [brawl.parry(0), brawl.parry(1)]), ([2, -2], [6, 2]));
    });
}

#[test]
fn a_given_parry_and_toughness_hold_all_bonuses_and_still_move_in_a_fight() {
    let gear = "size = 2; parry_bonus = 1; weapons = { damage = 'Str+d4', parry_bonus = 1 }";
    for toughness in ["toughness = '12 (4)'", "toughness = 12; armor = 4"] {
        play("", [&[&format!("parry = 9; {toughness}; {gear}")], &[""]], |brawl| {
            assert_eq!(brawl.parry(0), 9);
            assert_eq!([0, 3, 9].map(|piercing| brawl.toughness(0, piercing, 0)), [12, 9, 8]);
            brawl.bodies[0].weapons[0].is_broken = true;
            brawl.bodies[0].injuries[0].steps[Trait::Vigor as usize] = 1;
            assert_eq!((brawl.parry(0), brawl.toughness(0, 0, 0)), (8, 11));
        });
    }
}

#[test]
fn a_fault_gets_its_line_and_its_fix() {
    for (own, words) in [
        ("figting = 'd8'", "it.toml:5: unknown key `figting`; did you mean `fighting`?"),
        ("vigor = '2d12'", "it.toml:5: `2d12` is not a trait die"),
        ("vigor = '8+2'", "it.toml:5: `8+2` is not a trait die"),
        ("toughness = '9(2'", "it.toml:5: `9(2` is not a Toughness"),
        ("toughness = '9(2)'; armour = 3", "it.toml:5: the armour is 2 in the Toughness, but 3"),
        ("toughness = 2; armour = 3", "it.toml:5: the armour is over the Toughness"),
        ("weapons = { damage = 'Str+d7' }", "it.toml:5: `d7` has a d7"),
        ("weapons = 'sword'", "write each like"),
        ("weapons = { name = 'axe' }", "has no `damage`"),
        ("weapons = { damage = '2d6', range = '24/12/48' }", "like \"12/24/48\""),
        ("weapons = { damage = '2d6', shots = 6 }", "`shots` needs `range`"),
        ("weapons = { damage = '2d6', shots = 0 }", "`shots` needs `range`"),
        ("manoeuvre = 'wild atack'", "did you mean `wild_attack`?"),
        ("powers = 'bolt'", "`powers` needs `arcane`"),
        ("powers = 'fly'", "`Fly` has no rules for a fight"),
        ("powers = { name = 'armour', bolts = 2 }", "unknown key `bolts`"),
        ("powers = { name = 'armour', on = 'B1' }", "of the same side"),
        ("obstacle = 'oak door'", "`obstacle` needs `cover`"),
        ("count = 100", "over 100 combatants"),
        ("count = 54; wild_card = true", "over 54 action cards"),
        ("[[combatant]]; name = 'C'; side = 'C'", "a fight has two sides"),
    ] {
        let error = from_toml(&file("", [&[own], &[""]]), "it.toml".as_ref()).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
}
