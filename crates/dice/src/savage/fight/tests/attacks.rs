//! Rolls to hit, their circumstances, and damage.

use yomi_trials::{Pool, Stop};

use super::*;
use crate::savage::{Attack, Defender, Modifiers, TraitRoll, from_toml};
use crate::trial::{Trial, agrees};

const GUN: &str =
    "weapons = { name = 'gun', damage = '2d6', range = '12/24/48', rof = 3, shots = 20 }";
const PISTOL: &str =
    "weapons = { name = 'gun', damage = '2d6', range = '12/24/48', pistol = true }";
const GRENADE: &str = "throwing = 'd6'; weapons = { damage = '3d6', range = '5/10/20', thrown = true, template = 'medium' }";

#[test]
fn parry_and_toughness_come_from_the_dice_and_piercing_cancels_only_armour() {
    let knight = "fighting = 'd10'; vigor = 'd8'; armour = 3; size = 'orc'; parry_bonus = 2; weapons = { damage = 'd4', parry_bonus = 1 }";
    play("", [&[knight], &["# unskilled"]], |it| {
        assert_eq!([it.parry(0), it.parry(1)], [10, 2]);
        assert_eq!([0, 2, 9].map(|piercing| it.toughness(0, piercing, 0)), [10, 8, 7]);
    });
}

#[test]
fn a_wild_card_keeps_the_higher_aced_die_and_two_ones_always_fail() {
    first_turn("", [WILD, ""], &[2, 6, 1, 1], "7 against 5, a hit.; takes 1 damage");
    first_turn("", [WILD, "# unskilled"], &[1, 2, 1], "2 against 2, a hit.");
    first_turn(
        "",
        [&format!("{WILD}; has_drop = true"), ""],
        &[1, 1],
        "5 (critical failure) against 5, a miss",
    );
    first_turn(
        "",
        ["has_drop = true; strength = 'd4'", "armour = 9"],
        &[1, 1],
        "5 against 5, a hit.; takes 5 damage",
    );
}

#[test]
fn the_unskilled_roll_a_d4_and_take_two_off_the_wild_die_too() {
    first_turn("", [&format!("{WILD} # unskilled"), ""], &[3, 5], "3 against 5, a miss");
    first_turn("", ["# unskilled", ""], &[4, 2], "4 against 5, a miss");
}

#[test]
fn a_heavy_load_hinders_the_skills_of_the_body() {
    first_turn("", ["load = 61", ""], &[5], "3 against 5");
}

#[test]
fn melee_damage_is_strength_and_a_capped_weapon_die_and_one_d6_for_any_raises() {
    let axe = "strength = 'd4'; weapons = { damage = 'Str+d10+1' }";
    // The weapon's die aces on a 4, as a d4.
    first_turn("", [axe, "armour = 50"], &[5, 3, 4, 2], "a hit.; takes 10 damage");
    first_turn(
        "",
        [axe, "armour = 50"],
        &[6, 6, 5, 3, 2, 6, 1],
        "19 against 5, a hit with a raise; takes 13 damage",
    );
    first_turn(
        "",
        ["weapons = { damage = 'd6', burning = true }", "armour = 9"],
        &[5, 1, 1],
        "takes 4 damage",
    );
}

#[test]
fn range_bands_include_their_far_end_and_nothing_reaches_past_long() {
    for (distance, story) in
        [(12, "3 against 4"), (13, "1 against 4"), (24, "1 against 4"), (48, "-1 against 4")]
    {
        first_turn(&format!("distance = {distance}"), [BOW, ""], &[3], story);
    }
    first_turn("distance = 49", [BOW, ""], &[3], "moves 6\"; -1 against 4");
    let axe = "throwing = 'd8'; strength = 'd4'; weapons = { damage = 'Str+d6', range = [3, 6, 12], thrown = true }";
    first_turn("distance = 3", [axe, "armour = 9"], &[7, 3, 5], "7 against 4; takes 8 damage");
}

#[test]
fn light_posture_and_cover_hinder_as_the_screen_says() {
    for (top, own, theirs, story) in [
        ("light = 'dim'", "", "", "2 against 4"),
        ("light = 'dark'", "", "", "1 against 4"),
        ("light = 'pitch black'", "", "cover = 'light'", "-2 against 4"),
        ("", "unstable = true", "crouching = true", "0 against 4"),
        ("", "", "prone = true; cover = 'light'", "1 against 4"),
        ("", "", "prone = true; cover = 'heavy'", "-1 against 4"),
    ] {
        first_turn(
            &format!("distance = 4; {top}"),
            [&format!("{BOW}; {own}"), theirs],
            &[3],
            story,
        );
    }
    first_turn("distance = 3", [BOW, "prone = true"], &[3], "3 against 4");
    first_turn("light = 'dim'", ["", "prone = true; cover = 'heavy'"], &[3], "2 against 3");
    first_turn("", ["prone = true; manoeuvres = 'crawl'", ""], &[5], "3 against 5");
}

#[test]
fn a_shot_that_only_cover_stops_goes_through_an_obstacle() {
    let wall = "cover = 'heavy'; obstacle = 'brick wall'";
    first_turn("distance = 5", [BOW, wall], &[3], "a miss");
    first_turn(
        "distance = 5",
        [BOW, wall],
        &[4, 5, 5],
        "through the obstacle; takes 10 damage against Toughness 13",
    );
    first_turn(
        "distance = 5",
        [BOW, wall],
        &[6, 2, 1, 1],
        "4 against 4, a hit.; against Toughness 5",
    );
}

#[test]
fn only_a_pistol_shoots_in_melee_and_it_shoots_against_parry() {
    first_turn("", [PISTOL, ""], &[4], "with gun: 4 against 5, a miss");
    first_turn("", [BOW, ""], &[4], "with bare hands");
}

#[test]
fn allies_gang_up_to_four_and_a_weapon_beats_an_unarmed_defender() {
    play("", [&["count = 7"], &[""]], |it| {
        it.turns_out(0, &[1, 1], "5 against 5");
        it.bodies[1].place = -1;
        (2..5).for_each(|who| it.bodies[who].state = super::super::body::State::Removed);
        it.turns_out(0, &[1], "3 against 5");
    });
    first_turn("", [SWORD, BOW], &[2], "4 against 5");
    first_turn("", [SWORD, SWORD], &[2], "2 against 5");
}

#[test]
fn the_drop_counts_for_the_first_attack_only() {
    play("", [&["has_drop = true"], &["armour = 9"]], |it| {
        it.turns_out(0, &[1, 3], "5 against 5; takes 7 damage");
        it.turns_out(0, &[1], "1 against 5");
    });
}

#[test]
fn called_shots_and_wild_attacks_trade_one_number_for_another() {
    for (manoeuvre, total, damage) in [
        ("called shot to the head", 7, 5),
        ("vitals", 7, 5),
        ("called_shot_leg", 9, 2),
        ("small target", 7, 1),
        ("tiny target", 5, 1),
    ] {
        let (own, faces) = (format!("manoeuvre = '{manoeuvre}'"), [6, 5, 1, 1]);
        let story = format!("{total} against 5; takes {damage} damage");
        first_turn("", [&own, "armour = 9"], &faces[..3 + usize::from(total == 9)], &story);
    }
    play("", [&["manoeuvre = 'wild attack'"], &["armour = 9"]], |it| {
        it.turns_out(0, &[3, 1], "5 against 5; takes 3 damage");
        assert_eq!(it.parry(0), 3);
        it.bodies[0].is_shaken = true;
        it.turns_out(0, &[1], "stays Shaken");
        assert_eq!(it.parry(0), 5);
    });
}

#[test]
fn taps_and_bursts_spend_shots_and_an_empty_gun_is_put_away() {
    let gun = GUN.replace("20", "6") + "; manoeuvres = ['three round burst', 'double tap']";
    play("distance = 5", [&[&gun], &["armour = 9"]], |it| {
        it.turns_out(0, &[2, 1, 1], "4 against 4; takes 4 damage");
        assert_eq!(it.bodies[0].weapons[0].shots, 3);
        it.bodies[0].weapons[0].shots = 2;
        it.turns_out(0, &[3, 1, 1], "4 against 4; takes 3 damage");
        it.turns_out(0, &[1], "moves 4\"; with bare hands");
    });
}

#[test]
fn autofire_rolls_a_die_for_each_point_of_its_rate_and_one_wild_die_for_the_lowest() {
    play(
        "distance = 5",
        [&[&format!("{GUN}; {WILD}; manoeuvre = 'autofire'")], &["armour = 9"]],
        |it| {
            it.turns_out(
                0,
                &[5, 2, 3, 6, 1, 1, 1],
                "3 against 4, a miss; 5 against 4, a hit; 1 against 4",
            );
            assert_eq!(it.bodies[0].weapons[0].shots, 20 - 9);
            it.turns_out(
                0,
                &[1, 1, 1, 1],
                "(critical failure); (critical failure); (critical failure)",
            );
            it.turns_out(0, &[2, 3], "3 against 4, a miss");
            assert_eq!(it.bodies[0].weapons[0].shots, 1);
        },
    );
}

#[test]
fn a_natural_one_strikes_someone_beside_the_target_and_a_shotguns_two_as_well() {
    play(
        "distance = 5",
        [&[&format!("{BOW}; {WILD}"), &BOW.replace(" }", ", shotgun = true }")], &["", "", ""]],
        |it| {
            it.turns_out(0, &[1, 5, 2, 1, 1], "hits B3 by mistake; B3 takes 2 damage");
            it.turns_out(0, &[2, 3], "a miss");
            it.turns_out(1, &[2, 1, 1, 1], "hits B2 by mistake");
        },
    );
    first_turn(
        "distance = 5",
        [&format!("{BOW}; {WILD}"), ""],
        &[1, 5, 1, 1],
        "5 against 4, a hit",
    );
}

#[test]
fn a_template_covers_the_nearest_enemies_whose_cover_becomes_armour() {
    let sides: [&[&str]; 2] = [&[GRENADE], &["cover = 'heavy'", "", "cover = 'light'"]];
    play("distance = 5; template_targets = 2", sides, |it| {
        it.bodies[2].place = 9;
        it.turns_out(0, &[4, 1, 1, 1, 1, 1, 2], "4, a hit; B1 takes 3 damage against Toughness 9; B3 takes 4 damage against Toughness 6");
    });
}

#[test]
fn a_missed_template_deviates_and_still_hits_within_its_radius() {
    first_turn(
        "distance = 5",
        [GRENADE, ""],
        &[3, 2, 1, 1, 1],
        "a miss; lands 2\" off; takes 3 damage",
    );
    first_turn("distance = 10", [GRENADE, ""], &[3, 2], "lands 4\" off");
    first_turn(
        "distance = 20",
        [&GRENADE.replace("thrown = true", "ap = 0"), ""],
        &[3, 10],
        "lands 30\" off",
    );
}

#[test]
fn a_fights_attack_agrees_with_the_exact_odds() {
    // One shot, at an Extra who never comes within reach.
    let archer = "shooting = 'd8'; wild = true; manoeuvre = 'head'; pace = 1; crouching = true; weapons = { damage = '2d6+1', range = '300/600/1000', ap = 1, shots = 1 }";
    let target = "armour = 2; cover = 'light'; obstacle = 'oak door'; manoeuvre = 'full defence'";
    let battle =
        from_toml(&file("distance = 500; light = 'dim'", [&[archer], &[target]]), "it".as_ref())
            .unwrap();
    let (fights, pool) = (10_000, Pool::new(None, Stop::default()).unwrap());
    let wins = battle.run(fights, 1, &pool, |_| {}).unwrap().wins()[0];

    let wounds = |joker: &[&str]| {
        let modifiers = Modifiers::read(
            &[&["medium range", "dim", "head", "light cover", "oak door"], joker].concat(),
            &[],
        );
        let defender = Defender { toughness: 7, armour: 2, ..Defender::default() };
        let attack = Attack::new(
            TraitRoll::new("d8".parse().unwrap(), true),
            "2d6+1",
            1,
            defender,
            &modifiers.unwrap(),
        );
        attack.unwrap().odds()[3..].iter().map(|it| it.probability()).sum::<f64>()
    };
    let chance = (26.0 * wounds(&[]) + wounds(&["joker"])) / 27.0;
    assert!(agrees(wins as usize, fights as usize, chance), "{wins} against {chance}");
}

#[test]
fn the_drop_goes_to_the_first_die_of_autofire_alone() {
    let own = format!("{GUN}; has_drop = true; manoeuvre = 'autofire'");
    first_turn("distance = 5", [&own, ""], &[1, 3, 4], "3 against 4; 1 against 4; 2 against 4");
}
