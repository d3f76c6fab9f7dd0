//! The manoeuvres that are actions, or change a whole turn.

use super::super::body::State;
use super::*;

#[test]
fn disarming_sets_damage_against_strength_does_no_harm_and_picking_up_takes_an_action() {
    play("", [&["manoeuvre = 'disarm'"], &[SWORD]], |it| {
        it.turns_out(
            0,
            &[6, 1, 5, 5],
            "5 against 5; rolls 5 on Strength against 5, and keeps sword",
        );
        it.turns_out(0, &[6, 1, 5, 4], "drops sword");
        assert!(!it.bodies[1].is_shaken);
        it.turns_out(0, &[4], "4 against 5");
        it.turns_out(1, &[], "picks up sword");
        it.turns_out(1, &[1], "with sword");
    });
}

#[test]
fn an_object_has_parry_two_takes_no_ace_or_raise_and_holds_for_the_fight_if_it_holds_once() {
    let guard = format!("{SWORD}; shield = 'small'; parry_bonus = 1");
    play(
        "",
        [&[&format!("{SWORD}; manoeuvres = 'break shield, break weapon'")], &[&guard]],
        |it| {
            it.turns_out(0, &[1], "misses the small_shield");
            it.turns_out(0, &[6, 5, 6, 2], "for 8, and it breaks");
            it.turns_out(0, &[2, 6, 3], "strikes the sword of B1 for 9, and it holds");
            it.turns_out(0, &[1], "1 against 5");
        },
    );
    play("", [&[&format!("{SWORD}; manoeuvre = 'break weapon'")], &[SWORD]], |it| {
        it.turns_out(0, &[2, 6, 4], "it breaks");
        it.turns_out(1, &[1], "with bare hands");
    });
}

#[test]
fn a_hold_costs_four_and_pins_both_until_the_better_die_wins_free() {
    let held = "agility = 'd8'; manoeuvres = 'escape, withdraw'";
    play("", [&["manoeuvre = 'grapple'; strength = 'd10'"], &[held]], |it| {
        it.turns_out(0, &[5], "B1 is held");
        it.turns_out(0, &[1], "1 against 5, a miss");
        it.turns_out(1, &[7, 7], "sets agility 7 against strength 7");
        assert_eq!((it.bodies[1].held_by, it.bodies[1].place), (Some(0), 1));
        it.turns_out(1, &[7, 6], "breaks free");
        it.turns_out(0, &[6, 3], "is held; is Shaken");
        it.turns_out(1, &[6, 2, 7, 3, 1], "recovers; breaks free; backs away");
    });
    play("", [&["manoeuvre = 'grapple'"], &[""]], |it| {
        it.turns_out(0, &[5], "is held");
        it.turns_out(1, &[5], "1 against 5");
        it.harm(0, 4, None, false);
        assert_eq!(it.bodies[1].held_by, None);
    });
}

#[test]
fn withdrawing_gives_each_adjacent_enemy_who_is_not_shaken_a_free_attack() {
    play("", [&[&format!("{BOW}; manoeuvre = 'withdraw'")], &[SWORD, ""]], |it| {
        it.shake(2);
        it.turns_out(
            0,
            &[1, 2],
            "B1 attacks A1 with sword: 4 against 5; moves 6\"; attacks B1 with bow",
        );
        assert_eq!(it.gap(0, 1), 7);
        it.bodies[0].place = 0;
        it.turns_out(0, &[2, 2, 3], "A1 is Shaken; moves 3\"");
    });
}

#[test]
fn suppressive_fire_shakes_those_who_fail_spirit_and_hits_on_a_natural_one() {
    let gun = "weapons = { damage = '2d6', range = '2/4/8', rof = 2, shots = 21 }; manoeuvre = 'suppressive fire'";
    play("distance = 4; template_targets = 3", [&[gun], &["cover = 'heavy'", "", ""]], |it| {
        it.turns_out(0, &[6, 1], "suppressive fire: 3");
        it.turns_out(0, &[6, 2, 4, 3, 1, 5, 4], "B2 is Shaken; B3 takes 9 damage; B3 is wounded");
        assert_eq!((it.bodies[1].is_shaken, it.bodies[0].weapons[0].shots), (false, 1));
    });
}

#[test]
fn suppressive_fire_takes_darkness_and_spends_aim_and_the_drop() {
    let gun = "weapons = { damage = '2d6', range = '9/18/36', rof = 2 }; manoeuvres = 'aim, suppressive fire'";
    play(
        "distance = 4; light = 'pitch black'",
        [&[&format!("{gun}; has_drop = true")], &[""]],
        |it| {
            it.turns_out(0, &[], "aims");
            it.tray.round = 2;
            it.turns_out(0, &[3], "suppressive fire: 3");
            assert!(!it.bodies[0].has_drop && it.bodies[0].aimed.is_none());
        },
    );
}

#[test]
fn a_dropped_weapon_stays_where_it_fell() {
    play("", [&["manoeuvre = 'disarm'"], &[&format!("{BOW}; manoeuvre = 'withdraw'")]], |it| {
        it.turns_out(0, &[6, 1, 5, 4], "drops bow");
        it.turns_out(1, &[1], "backs away; moves 6\"");
        assert_eq!(it.bodies[1].weapons[0].lies_at, Some(1));
    });
}

#[test]
fn a_second_weapon_adds_its_parry_only_if_both_are_wielded() {
    let own = "weapons = [{ damage = 'd6', parry_bonus = 1 }, { damage = 'd4', parry_bonus = 2 }]";
    play("", [&[own], &[&format!("{own}; manoeuvre = 'two weapons'")]], |it| {
        assert_eq!([it.parry(0), it.parry(1)], [6, 8]);
    });
}

#[test]
fn a_finishing_move_kills_an_adjacent_helpless_enemy_with_no_roll() {
    play("", [&["manoeuvre = 'finishing move'"], &["", WILD]], |it| {
        it.turns_out(0, &[1], "attacks B1");
        it.bodies[2].state = State::Unconscious;
        it.turns_out(0, &[], "B2 is finished off by A1");
        assert_eq!(it.bodies[2].state, State::Dead);
    });
}

#[test]
fn a_trick_lowers_parry_once_until_its_victims_turn_and_a_raise_shakes() {
    play("", [&["manoeuvre = 'smarts trick'; smarts = 'd8'"], &[""]], |it| {
        it.turns_out(0, &[3, 3], "sets smarts 3 against smarts 3");
        it.turns_out(0, &[2, 1], "sets smarts");
        it.turns_out(0, &[2], "2 against 3");
        it.turns_out(1, &[1], "");
        assert_eq!(it.parry(1), 5);
        it.turns_out(0, &[7, 3], "B1 is Shaken");
    });
    first_turn(
        "",
        ["manoeuvre = 'agility trick'", ""],
        &[1, 2],
        "sets agility 1 against agility 2",
    );
}

#[test]
fn a_test_of_will_adds_two_to_the_next_action_against_its_loser() {
    play("", [&["manoeuvre = 'intimidation'; intimidation = 'd8'"], &[""]], |it| {
        it.turns_out(0, &[3, 2], "sets intimidation 3 against spirit 2");
        it.turns_out(0, &[2], "4 against 5");
        it.turns_out(0, &[7, 3], "sets intimidation 7; B1 is Shaken");
    });
    first_turn("", ["manoeuvre = 'taunt'", ""], &[3, 1], "sets taunt 1 against smarts 1");
}

#[test]
fn defending_may_move_and_a_full_defence_stands_still_and_never_lowers_parry() {
    play("distance = 20", [&["manoeuvre = 'defend'"], &["maneuver = 'full defense'"]], |it| {
        it.turns_out(0, &[], "moves 6\"; defends");
        it.turns_out(1, &[2], "full defence");
        assert_eq!([it.parry(0), it.parry(1)], [7, 5]);
        it.turns_out(1, &[6, 3], "full defence");
        assert_eq!((it.parry(1), it.gap(0, 1)), (9, 14));
    });
}

#[test]
fn aiming_takes_a_turn_without_a_move_and_adds_two_in_the_next_round_only() {
    play("distance = 50", [&[&format!("{BOW}; manoeuvre = 'aim'")], &[""]], |it| {
        it.turns_out(0, &[2], "moves 6\"; -2 against 4");
        it.turns_out(0, &[], "aims");
        it.tray.round = 2;
        it.turns_out(0, &[2], "0 against 4");
        it.turns_out(0, &[], "aims");
        it.tray.round = 4;
        it.turns_out(0, &[], "aims");
    });
}

#[test]
fn two_weapons_attack_at_two_less_and_the_off_hand_at_four() {
    let own = "weapons = [{ name = 'axe', damage = 'd6' }, { name = 'dirk', damage = 'd4' }]; manoeuvre = 'two weapons'";
    first_turn("", [own, SWORD], &[5, 5], "axe: 3 against 5; dirk: 1 against 5");
    first_turn("", [&format!("{own}; ambidextrous = true"), SWORD], &[5, 5], "axe: 3; dirk: 3");
    first_turn("distance = 8", [own, SWORD], &[1, 5, 5], "runs; axe: 1; dirk: -1");
}

#[test]
fn a_touch_adds_two_and_rolls_no_damage() {
    first_turn("", ["manoeuvre = 'touch attack'", ""], &[3], "5 against 5, a hit");
}

#[test]
fn healing_wakes_the_unconscious_and_at_four_less_saves_the_dying_but_not_the_bleeding() {
    play("", [&["healing = 'd8'; manoeuvre = 'first aid'", WILD], &[""]], |it| {
        it.bodies[1].state = State::Bleeding;
        it.turns_out(0, &[1], "attacks");
        it.bodies[1].state = State::Unconscious;
        it.turns_out(0, &[4], "A2 comes round");
        it.bodies[1].state = State::Dying(5);
        it.turns_out(0, &[7], "tends A2: 3");
        it.turns_out(0, &[8, 1], "A2 will live");
        assert_eq!(it.bodies[1].state, State::Removed);
    });
}
