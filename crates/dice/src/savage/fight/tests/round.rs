//! Action cards, turns, movement, tactics and the end of a fight.

use yomi_trials::{Pool, Stop};

use super::super::body::State;
use super::super::cards::Deck;
use super::*;
use crate::savage::from_toml;
use crate::trial::agrees;

impl Brawl<'_> {
    /// Each face is a place in what is left of the deck, from the two of clubs up.
    #[track_caller]
    pub(super) fn deals(&mut self, faces: &[i32], story: &str) {
        self.goes(faces, |it| it.deal(&mut Vec::new()), story);
    }
}

#[test]
fn each_wild_card_and_each_group_gets_a_card_and_they_go_by_rank_then_suit() {
    play("", [&["wild_card = true; count = 2", "count = 3"], &["", ""]], |it| {
        it.bodies[6].state = State::Removed;
        it.deals(&[49, 4, 48, 2], "A2 1's group Ad, A1 1 Ac, A1 2 2s, B1 2d");
        assert_eq!(it.deck.0.count_ones(), 50);
        it.deck = Deck(0b11 << 52 | 1);
        it.deals(&[1, 1, 1, 1], "2s; 2h; 2d; 2c");
    });
}

#[test]
fn a_joker_acts_first_adds_two_and_has_the_deck_shuffled() {
    play("", [&["armour = 9"], &["armour = 9"]], |it| {
        it.goes(
            &[53, 53, 3, 1, 1],
            |it| it.round(&mut Vec::new()),
            "B1 red joker, A1 black joker; B1 attacks; 5 against 5; takes 3 damage; A1 attacks",
        );
        it.goes(&[1, 1, 3, 3], |it| it.round(&mut Vec::new()), "3 against 5; 3 against 5");
        assert_eq!(it.deck.0.count_ones(), 52);
    });
}

#[test]
fn the_shaken_need_a_raise_to_act_and_otherwise_move_at_half_pace() {
    for (faces, story, is_shaken) in [
        (&[3][..], "stays Shaken; moves 2\"", true),
        (&[4], "has no action; moves 2\"", false),
        (&[6, 2, 1], "recovers.; moves 5\"; attacks", false),
    ] {
        play("distance = 6", [&["pace = 5"], &[""]], |it| {
            it.shake(0);
            it.turns_out(0, faces, story);
            assert_eq!(it.bodies[0].is_shaken, is_shaken);
        });
    }
}

#[test]
fn closing_in_stops_at_one_inch_and_running_costs_the_attack_two() {
    first_turn(
        "distance = 7",
        ["", ""],
        &[4],
        "moves 6\" towards B1, and is 1\" away; 4 against 5",
    );
    first_turn("distance = 9", ["", ""], &[5, 4], "moves 6\"; runs; moves 2\"; 2 against 5");
    first_turn("distance = 20", ["", ""], &[6], "runs; moves 6\" towards B1, and is 8\" away");
}

#[test]
fn posture_and_ground_slow_a_move() {
    for (top, own, faces, left) in [
        ("", "crouching = true", &[3][..], 20 - (6 + 3) / 2),
        ("difficult_ground = true", "", &[4], 20 - (6 + 4) / 2),
        ("", "prone = true", &[1], 20 - (6 - 2 + 1)),
        ("", "prone = true; manoeuvre = 'crawl'", &[], 18),
        ("difficult_ground = true", "prone = true; manoeuvre = 'crawl'", &[], 19),
    ] {
        first_turn(
            &format!("distance = 20; {top}"),
            [own, ""],
            faces,
            &format!("is {left}\" away"),
        );
    }
    first_turn("", ["prone = true", ""], &[4], "gets up; 4 against 5");
}

#[test]
fn the_target_is_the_nearest_enemy_and_the_weapon_the_first_that_reaches() {
    let both = "weapons = [{ name = 'sword', damage = 'd6' }, { name = 'bow', damage = '2d6', range = '3/6/12' }]";
    play("distance = 3", [&[both], &[SWORD, SWORD]], |it| {
        it.turns_out(0, &[2], "attacks B1 with bow");
        it.bodies[2].place = -1;
        it.turns_out(0, &[2], "attacks B2 with sword");
    });
}

#[test]
fn a_stalemate_is_a_draw_after_a_hundred_rounds_and_mirrors_are_even() {
    let pool = Pool::new(None, Stop::default()).unwrap();
    let mirror = |top, side: &[&str], fights| {
        from_toml(&file(top, [side; 2]), "it".as_ref())
            .unwrap()
            .run(fights, 1, &pool, |_| {})
            .unwrap()
    };
    let results = mirror("", &["manoeuvre = 'defend'"], 10);
    assert_eq!((results.draws(), results.mean_rounds()), (10, 100.0));
    let party = [
        "player = true; fear = 'terror'; fear_penalty = -2; manoeuvres = 'finishing move, grapple, escape'",
        "wild = true; arcane = 'd8'; power_points = 12; powers = 'healing, speed, blast'",
        &format!("{BOW}; count = 3; manoeuvres = 'withdraw, aim'; guts = 'd8'"),
    ];
    for (top, side) in [("", &party[..1]), ("distance = 14; template_targets = 2", &party)] {
        let [a, b] = mirror(top, side, 20_000).wins().map(|it| it as usize);
        assert!(agrees(a, a + b, 0.5) && a > 8000, "{a} to {b}");
    }
}
