//! Each power that has a place in a fight.

use super::super::body::State;
use super::super::combatant::Trait;
use super::*;

/// A1 has 10 points and an arcane d8 for `powers`.
#[track_caller]
fn casting(
    top: &str,
    powers: &str,
    allies: &[&str],
    enemies: &[&str],
    test: impl FnOnce(&mut Brawl),
) {
    let caster = format!("arcane = 'd8'; power_points = 10; powers = {powers}");
    play(top, [&[&[&*caster], allies].concat(), enemies], test);
}

#[test]
fn a_power_is_paid_for_first_lasts_three_rounds_and_then_costs_a_point_a_round() {
    casting("", "'armor, deflection'", &[], &[""], |it| {
        it.turns_out(0, &[3], "casts Armour on A1: 3");
        assert_eq!((it.bodies[0].power_points, it.toughness(0, 0, 0)), (8, 5));
        it.turns_out(0, &[4], "casts Armour");
        it.turns_out(0, &[4], "casts Deflection on A1: 3");
        assert_eq!([0, 9].map(|piercing| it.toughness(0, piercing, 0)), [7, 5]);
        it.bodies[0].power_points = 1;
        for (round, points, toughness) in [(3, 1, 7), (4, 0, 7), (5, 0, 5)] {
            it.tray.round = round;
            it.keep_up_charms();
            assert_eq!((it.bodies[0].power_points, it.toughness(0, 0, 0)), (points, toughness));
        }
        it.turns_out(0, &[1], "attacks");
    });
}

#[test]
fn a_raise_doubles_armour_deflection_and_smite_and_deepens_invisibility() {
    for (faces, [armour, deflected, unseen, damage]) in
        [(&[4][..], [7, 3, 1, 4]), (&[8, 1], [9, 1, -1, 6])]
    {
        casting("", "'armour'", &[], &[""], |it| {
            it.turns_out(0, faces, "");
            assert_eq!(it.toughness(0, 0, 0), armour);
        });
        for (power, total) in [("'deflection'", deflected), ("'invisibility'", unseen)] {
            casting("", power, &[], &[""], |it| {
                it.turns_out(0, faces, "");
                it.turns_out(1, &[5], &format!(": {total} against 5"));
            });
        }
        casting(
            "",
            "{ name = 'smite', on = 'a2' }",
            &[SWORD],
            &[&format!("{SWORD}; armour = 9")],
            |it| {
                it.turns_out(0, faces, "casts Smite on A2");
                it.turns_out(1, &[4, 1, 1], &format!("takes {damage} damage"));
            },
        );
    }
}

#[test]
fn a_trait_moves_one_or_two_steps_within_d4_to_d12_and_spirit_opposes_a_lowering() {
    casting(
        "",
        "[{ name = 'boost trait', trait = 'guts' }, { name = 'boost trait', trait = 'arcane' }]",
        &[],
        &[""],
        |it| {
            it.turns_out(0, &[4], "");
            it.turns_out(0, &[8, 1], "");
            assert_eq!([it.die(0, Trait::Guts), it.die(0, Trait::Arcane)], [Some(4), Some(12)]);
        },
    );
    casting("distance = 6", "{ name = 'lower trait', trait = 'fighting' }", &[], &[""], |it| {
        it.turns_out(0, &[5, 5], "resists with 5");
        assert_eq!(it.parry(1), 5);
        it.turns_out(0, &[5, 1], "resists with 1");
        assert_eq!((it.parry(1), it.gap(0, 1)), (4, 6));
    });
}

#[test]
fn each_bolt_is_a_ranged_attack_and_a_strong_one_costs_double() {
    casting(
        "distance = 13",
        "{ name = 'bolt', bolts = 3, strong = true }",
        &[],
        &["cover = 'light'; armour = 9"],
        |it| {
            it.turns_out(
                0,
                &[7, 1, 6, 1, 2, 3],
                "4 against 4, a hit; takes 6 damage; -2 against 4; 3 against 4",
            );
            assert_eq!(it.bodies[0].power_points, 4);
        },
    );
    casting("", "'bolt'", &[], &[""], |it| {
        it.turns_out(0, &[4, 1, 1], "4 against 4; takes 2 damage");
        assert_eq!(it.bodies[0].power_points, 9);
    });
}

#[test]
fn a_blast_is_an_area_attack_that_costs_two_four_or_six() {
    for (options, faces, story, left) in [
        ("", &[3, 3][..], "lands 3\" off", 8),
        (", large = true", &[3, 3, 1, 1, 1, 2], "B1 takes 2; B2 takes 3", 6),
        (", large = true, strong = true", &[4, 1, 1, 1, 1, 1, 2], "B1 takes 3; B2 takes 4", 4),
    ] {
        casting(
            "distance = 24; template_targets = 2",
            &format!("{{ name = 'blast'{options} }}"),
            &[],
            &["", ""],
            |it| {
                it.turns_out(0, faces, story);
                assert_eq!(it.bodies[0].power_points, left);
            },
        );
    }
}

#[test]
fn a_burst_reaches_nine_inches_and_is_escaped_by_agility() {
    casting("distance = 10; template_targets = 2", "'burst'", &[], &["", ""], |it| {
        it.turns_out(
            0,
            &[5, 5, 4, 9, 7],
            "moves 6\"; B1 resists with 5; B2 resists with 4; B2 takes 16 damage",
        );
    });
}

#[test]
fn stun_and_fear_are_resisted_at_two_less_after_a_raise() {
    casting("distance = 13", "'stun'", &[], &[""], |it| {
        it.turns_out(0, &[6, 4], "casts Stun on B1: 4; resists with 4");
        it.turns_out(0, &[8, 2, 5], "resists with 3; B1 is Shaken");
    });
    casting("distance = 12", "'fear'", &[], &["guts = 'd6'"], |it| {
        it.turns_out(0, &[4, 4], "rolls 4 on Guts");
        it.turns_out(0, &[8, 1, 5], "rolls 3 on Guts; flees");
    });
}

#[test]
fn healing_takes_the_patients_penalty_wakes_them_and_ends_an_injury_with_the_last_wound() {
    casting("", "'healing'", &[WILD], &[""], |it| {
        it.turns_out(0, &[1], "attacks");
        it.goes(&[6, 1, 1, 5, 5], |it| it.harm(1, 16, None, false), "is unconscious; leg");
        it.turns_out(0, &[7], "casts Healing on A2: 4; now has 2 wounds; comes round");
        assert_eq!((it.bodies[1].state, it.inches(1, it.stride(1))), (State::Fighting, 3));
        it.turns_out(0, &[8, 2], "now has 0 wounds");
        assert_eq!((it.bodies[0].power_points, it.inches(1, it.stride(1))), (4, 6));
    });
}

#[test]
fn speed_doubles_pace_and_with_a_raise_makes_running_free() {
    for (faces, story) in [(&[4][..], "2 against 5"), (&[8, 1], "4 against 5")] {
        casting("distance = 14", "'speed'", &[], &[""], |it| {
            it.turns_out(0, faces, "casts Speed");
            it.turns_out(0, &[1, 4], &format!("moves 12\"; runs; {story}"));
        });
    }
}

#[test]
fn quickness_gives_two_turns_costs_two_to_keep_and_with_a_raise_draws_low_cards_again() {
    casting("", "'quickness'", &[], &[""], |it| {
        it.turns_out(0, &[8, 1], "casts Quickness");
        it.tray.round = 3;
        let story = "keeps up Quickness; A1 9c, B1 2c; A1 attacks; A1 attacks; B1 attacks";
        it.goes(&[28, 1, 26, 26, 1, 1, 1], |it| it.round(&mut Vec::new()), story);
        assert_eq!(it.bodies[0].power_points, 4);
    });
}

#[test]
fn cover_is_armour_against_a_burst() {
    casting("distance = 5", "'burst'", &[], &["cover = 'heavy'"], |it| {
        it.turns_out(0, &[5, 4, 3, 4], "takes 7 damage against Toughness 9");
    });
}

#[test]
fn healing_at_four_less_saves_one_whom_a_heart_attack_would_kill_after_the_fight() {
    casting("", "'healing'", &[WILD, WILD], &[""], |it| {
        (it.bodies[1].state, it.bodies[2].state) = (State::Dying(9), State::Dying(9));
        it.turns_out(0, &[7], "casts Healing on A2: 3");
        it.turns_out(0, &[8, 1], "A2 will live");
        it.goes(&[], |it| it.aftermath(), "A3 dies of the heart attack");
        assert_eq!([it.bodies[1].state, it.bodies[2].state], [State::Removed, State::Dead]);
    });
}
