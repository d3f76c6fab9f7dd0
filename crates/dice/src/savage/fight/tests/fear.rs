//! Fear checks and the fear table.

use super::super::body::State;
use super::*;

#[track_caller]
fn facing(own: &str, fear: &str, faces: &[i32], story: &str, then: impl FnOnce(&mut Brawl)) {
    play(
        "distance = 2",
        [&[&format!("guts = 'd6'; {own}")], &[&format!("{fear}; armour = 9; count = 2")]],
        |it| {
            it.tray.round = 0;
            it.goes(faces, Brawl::face_the_fearsome, story);
            it.tray.round = 1;
            then(it);
        },
    );
}

#[test]
fn failing_against_nausea_shakes_and_failing_vigor_too_costs_one_on_every_roll() {
    let fear = "fear = 'nausea'; fear_penalty = -1";
    facing("", fear, &[5], "rolls 4 on Guts", |it| assert!(!it.bodies[0].is_shaken));
    facing("", fear, &[4, 4], "is Shaken; is not sickened", |_| {});
    facing("", fear, &[4, 3], "is sickened", |it| it.turns_out(0, &[4], "rolls 3 on Spirit"));
    facing(
        WILD,
        fear,
        &[1, 5, 13],
        "rolls 4 on Guts; rolls 14 on the fear table: minor_phobia",
        |_| {},
    );
}

#[test]
fn terror_routs_an_extra_and_sends_a_wild_card_to_the_table() {
    let terror = "fear = 'terror'; fear_penalty = 2";
    facing("", terror, &[5], "flees", |it| {
        assert!(it.is_over() && it.bodies[0].state == State::Fled)
    });
    facing(WILD, terror, &[6, 1, 1], "rolls 5 on Guts", |_| {});
    facing(WILD, terror, &[2, 2, 3], "shaken; is Shaken", |_| {});
    facing(WILD, terror, &[2, 2, 15], "major_phobia", |it| assert!(!it.bodies[0].is_shaken));
    facing(WILD, terror, &[2, 2, 18], "mark_of_fear; is Shaken", |_| {});
    facing(WILD, terror, &[2, 2, 7, 3], "panicked; moves 9\"; is Shaken", |it| {
        assert_eq!(it.gap(0, 1), 11)
    });
    facing(WILD, terror, &[2, 2, 2], "adrenaline_surge", |it| {
        it.turns_out(0, &[3, 1, 1], "5 against 5; takes 3 damage");
        it.turns_out(0, &[3, 1], "3 against 5");
    });
}

#[test]
fn a_heart_attack_shakes_for_d4_rounds_or_kills_in_2d6() {
    let terror = "fear = 'terror'; fear_penalty = -4";
    facing(WILD, terror, &[2, 2, 17, 6, 1, 1, 2], "heart_attack; is Shaken", |it| {
        it.tray.round = 2;
        it.turns_out(0, &[], "cannot recover yet");
        it.tray.round = 3;
        it.turns_out(0, &[4, 1], "recovers");
    });
    facing(WILD, terror, &[2, 2, 20, 5, 1, 1, 1], "has 2 rounds to live", |it| {
        it.linger(0);
        assert_eq!(it.bodies[0].state, State::Dying(1));
        it.goes(&[], |it| it.linger(0), "dies");
    });
}
