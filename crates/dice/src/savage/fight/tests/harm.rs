//! Shaken, wounds, soaking, incapacitation, injuries and bleeding.

use super::super::body::State;
use super::super::combatant::Trait;
use super::super::harm::Spot;
use super::*;

#[test]
fn damage_shakes_then_wounds_for_every_four_and_a_second_shaking_wounds() {
    for (excess, was_shaken, is_shaken, wounds) in [
        (-1, false, false, 0),
        (0, false, true, 0),
        (3, false, true, 0),
        (4, false, true, 1),
        (11, false, true, 2),
        (-1, true, true, 0),
        (3, true, true, 1),
        (7, true, true, 1),
        (12, true, true, 3),
    ] {
        play("", [&[WILD], &[""]], |it| {
            it.bodies[0].is_shaken = was_shaken;
            it.harm(0, excess, None, false);
            it.shake(1);
            it.shake(1);
            assert_eq!(
                (it.bodies[0].is_shaken, it.bodies[0].wounds),
                (is_shaken, wounds),
                "{excess}"
            );
            assert!(
                it.bodies[0].fights() && it.bodies[1].fights(),
                "only damage wounds the Shaken"
            );
        });
    }
}

#[test]
fn one_wound_removes_an_extra_and_each_costs_a_wild_card_rolls_and_pace_but_no_damage() {
    play("distance = 3", [&[&format!("{WILD}; pace = 3")], &["", "armour = 9"]], |it| {
        it.harm(1, 4, None, false);
        assert_eq!(it.bodies[1].state, State::Removed);
        it.bodies[0].wounds = 3;
        it.turns_out(
            0,
            &[1, 6, 5, 1, 3],
            "moves 1\"; runs; moves 1\"; 6 against 5; takes 3 damage",
        );
    });
}

#[test]
fn a_soak_takes_a_benny_and_the_older_wounds_penalty_and_a_whole_one_ends_shaken() {
    play("", [&["player = true"], &["wild_card = true", ""]], |it| {
        assert_eq!([0, 1, 2].map(|who| it.bodies[who].bennies), [3, 2, 0]);
        it.goes(&[], |it| it.harm(0, 0, None, false), "is Shaken");
        it.goes(
            &[4, 1],
            |it| it.harm(0, 8, None, false),
            "rolls 4 on Vigor and soaks 1 of 2; now has 1 wound",
        );
        it.goes(&[6, 3, 1], |it| it.harm(0, 8, None, false), "rolls 8 on Vigor and soaks 2 of 2");
        assert_eq!((it.bodies[0].is_shaken, it.bodies[0].wounds), (false, 1));
        it.goes(&[4, 1], |it| it.harm(0, 4, None, false), "soaks 0 of 1; now has 2");
        it.goes(&[], |it| it.harm(0, 4, None, false), "now has 3");
    });
}

#[test]
fn a_fourth_wound_calls_for_vigor_at_three_less() {
    for (faces, is_nonlethal, state, story) in [
        (
            &[6, 5, 1, 1, 1][..],
            false,
            State::Fighting,
            "rolls 8; fights on; injured for the fight: groin",
        ),
        (
            &[6, 1, 1, 1, 2],
            false,
            State::Unconscious,
            "rolls 4; injured until the wounds heal: arm",
        ),
        (&[5, 1, 1, 2], false, State::Bleeding, "injured for good"),
        (&[1, 1], false, State::Dead, "dies"),
        (&[5, 1, 3, 1, 2], true, State::Unconscious, "out for 3 hours; until the wounds heal"),
        (&[1, 1, 3, 4, 1, 2], true, State::Unconscious, "out for 7 hours; until the wounds heal"),
    ] {
        play("", [&[WILD], &[""]], |it| {
            it.goes(faces, |it| it.harm(0, 30, None, is_nonlethal), story);
            assert_eq!(
                (it.bodies[0].state, it.bodies[0].wounds, it.bodies[0].is_shaken),
                (state, 3, true)
            );
        });
    }
}

#[test]
fn nonlethal_blows_need_a_blunt_weapon_or_the_flat_and_put_an_extra_out_for_hours() {
    let own = format!("{SWORD}; manoeuvre = 'nonlethal'");
    first_turn("", [&own, SWORD], &[6, 1, 5, 5, 2], "6 against 5; out for 2 hours");
    first_turn("", [&own.replace(" }", ", type = 'blunt' }"), SWORD], &[4], "4 against 5");
}

#[test]
fn an_injury_lowers_a_die_or_pace_where_the_table_or_a_called_shot_says() {
    use Trait::*;
    let strong = format!("{WILD}; agility = 'd4'; smarts = 'd8'; strength = 'd8'; vigor = 'd8'");
    for (spot, faces, dice, pace) in [
        (None, &[2, 3, 1][..], [4, 8, 8, 8], 3),
        (None, &[4, 5, 4], [4, 8, 8, 6], 3),
        (None, &[5, 5], [4, 8, 8, 8], 2),
        (Some(Spot::Vitals), &[5], [4, 8, 6, 8], 3),
        (Some(Spot::Head), &[6], [4, 6, 8, 8], 3),
        (Some(Spot::Head), &[3], [4, 8, 8, 8], 3),
        (Some(Spot::Limb), &[2], [4, 8, 8, 8], 2),
        (Some(Spot::Arm), &[], [4, 8, 8, 8], 3),
    ] {
        play("", [&[&strong], &[""]], |it| {
            it.goes(&[&[8, 3, 1], faces].concat(), |it| it.harm(0, 16, spot, false), "fights on");
            assert_eq!(
                [Agility, Smarts, Strength, Vigor].map(|own| it.attribute(0, own).sides),
                dice
            );
            assert_eq!(
                (it.inches(0, it.stride(0)), it.toughness(0, 0, 0)),
                (pace, 2 + dice[3] / 2)
            );
        });
    }
}

#[test]
fn bleeding_is_rolled_each_round_and_after_the_fight_to_its_end() {
    play("", [&[WILD], &[WILD]], |it| {
        it.bodies.iter_mut().for_each(|body| (body.state, body.wounds) = (State::Bleeding, 3));
        it.goes(&[5, 1], |it| it.linger(0), "bleeds on");
        it.goes(
            &[5, 5, 6, 1, 1, 4, 4],
            Brawl::aftermath,
            "A1 bleeds on; A1 stops bleeding; B1 bleeds to death",
        );
        assert_eq!([it.bodies[0].state, it.bodies[1].state], [State::Unconscious, State::Dead]);
    });
}

#[test]
fn each_figure_of_a_fight_counts_what_its_name_says() {
    play("", [&[WILD, WILD, WILD, "", ""], &[""]], |it| {
        it.goes(&[], |it| it.harm(0, 0, None, false), "is Shaken");
        it.goes(&[6, 1, 1, 5, 5], |it| it.harm(1, 16, None, false), "is unconscious");
        it.goes(&[5, 1, 5, 5], |it| it.harm(2, 20, None, false), "for good");
        it.goes(&[2, 2], |it| it.aftermath(), "bleeds to death");
        it.goes(&[], |it| it.harm(3, 4, None, false), "is wounded");
        it.bodies[4].state = State::Fled;
        let names = |who: usize| {
            let counts = super::super::FIGURES.iter().zip(super::super::figures(&it.bodies[who]));
            let named = counts.filter(|it| it.1 > 0).map(|(figure, count)| match figure {
                crate::battle::Figure::Mean(name) => format!("{name}={count}"),
                chance => chance.name().to_owned(),
            });
            Vec::from_iter(named).join(" ")
        };
        assert_eq!(names(0), "shaken standing");
        assert_eq!(names(1), "shaken wounded incapacitated injured mean_wounds=4");
        assert_eq!(
            names(2),
            "shaken wounded incapacitated injured injured_for_good dead mean_wounds=4"
        );
        assert_eq!(names(3), "shaken wounded incapacitated mean_wounds=1");
        assert_eq!([names(4), names(5)], ["fled", "standing"]);
    });
}
