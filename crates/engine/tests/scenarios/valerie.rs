//! Valerie's abilities and rulings.

use yomi_engine::Prompt::{AddMove, FaceDown, HitBack, Pump, Reaction};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Ability, Event};

use crate::duel::*;
use crate::table::cards;

#[test]
fn agile_hands_chains_normal_attacks_in_any_order_and_a_king_ends_the_run() {
    for (added, damage, aces) in [
        ("2c", 8, 0),
        ("2c, 6d", 14, 1),
        ("6d, 2c, 5c, 3c, 2d", 24, 4),
        ("2c, Kc, 5c, 3c", 22, 0),
        ("2c, Kc, 5c, 3c, 2d", 24, 1),
    ] {
        let setup = duel("valerie 2c 2d 3c 5c 6c 6d Kc 9c 9d", "grave 8c");
        let mut table = clash(setup, "attack 6c", "throw 8c");
        let end = table.choose(A, AddMove, added).end_round();
        let earned = table.events().iter().filter(|&&event| event == Event::Chained { seat: A });
        assert_eq!((end[B].life, earned.count()), (90 - damage, aces), "{added}");
    }
}

#[test]
fn bold_strokes_draws_and_each_copy_raises_each_normal_attack() {
    let setup = duel("valerie 6c 7c 7d Kc", "grave 8c").top(A, "2c 9c 9d");
    let mut table = clash(setup, "attack 6c", "throw 8c");
    let end = table.choose(A, REVEAL, "7c, 7d").choose(A, AddMove, "2c, Kc").end_round();
    assert_eq!((end[B].life, end[A].hand), (90 - 8 - 4 - 6, cards("9c 9d")));
}

#[test]
fn bold_strokes_goes_with_any_reveal_and_lasts_one_round() {
    let setup = duel("valerie 2c 5c 6c 7c", "grave 6c 8c");
    let mut table = clash(setup, "dodge 2c", "attack 6c");
    table.choose(A, REVEAL, "7c").choose(A, HitBack, "5c");
    assert_eq!(table.end_round()[B].life, 84);
    assert_eq!(table.fight("attack 6c", "throw 8c").end_round()[B].life, 78);
}

#[test]
fn bold_strokes_raises_neither_throws_nor_chip() {
    for (own, damage) in [("throw 8c", 6), ("attack 6c", 0)] {
        let mut table = clash(duel("valerie 6c 7c 8c", "grave 6c"), own, "block 6c");
        assert_eq!(table.choose(A, REVEAL, "7c").end_round()[B].life, 90 - damage);
    }
}

#[test]
fn copies_of_burst_of_speed_add_up() {
    for (copies, expected) in [("10c", (77, 90)), ("10c, 10d", (80, 84))] {
        let mut table = clash(duel("valerie 6c 10c 10d", "grave 3c"), "attack 6c", "attack 3c");
        assert_eq!(lives(&table.choose(A, REVEAL, copies).end_round()), expected);
    }
}

#[test]
fn burst_of_speed_has_a_floor_that_never_slows_a_move() {
    for (own, expected) in [("Jc", (68, 83)), ("Qc", (80, 82))] {
        let mut table = clash(duel("valerie Jc Qc 10c", "grave Ac"), own, "True-Spark Arc Ac");
        assert_eq!(lives(&table.choose(A, REVEAL, "10c").end_round()), expected);
    }
}

#[test]
fn burst_of_speed_is_for_attacks_and_throws() {
    let start = |own| clash(duel("valerie 2c 9c 10c Joker", "grave 8c"), own, "throw 8c");
    assert_eq!(lives(&start("throw 9c").choose(A, REVEAL, "10c").end_round()), (80, 84));
    for own in ["block 9c", "dodge 2c", "Gold Burst"] {
        assert!(start(own).offers(A, REVEAL).is_empty());
    }
}

#[test]
fn splash_of_color_beats_only_a_block_of_the_other_colour() {
    for (king, block, fails) in
        [("Kh", "6c", true), ("Ks", "6d", true), ("Kh", "6d", false), ("Ks", "6c", false)]
    {
        let setup = duel("valerie Kh Ks", &format!("grave {block}"));
        let mut table = clash(setup, king, &format!("block {block}"));
        assert_eq!(!table.offers(A, AddMove).is_empty(), fails);
        let end = table.end_round();
        assert_eq!((end[B].life, end[B].hand.len()), if fails { (84, 0) } else { (88, 2) });
    }
}

#[test]
fn splash_of_color_beats_named_blocks() {
    for (opponent, block, expected) in [
        ("rook 3c", "Entangling Vines 3c", (80, 94)),
        ("rook 5c", "Stone Wall 5c", (80, 94)),
        ("argagarg Ac", "Bubble Shield Ac", (78, 79)),
    ] {
        assert_eq!(lives(&plain_round(duel("valerie Kh 2c", opponent), "Kh", block)), expected);
    }
}

#[test]
fn a_countered_splash_of_color_is_blocked() {
    let mut table = clash(duel("valerie Kh 2c", "grave 6c 10s Ks"), "Kh", "block 6c");
    assert_eq!(table.choose(B, Reaction, "10s").end_round()[B].life, 88);
}

#[test]
fn unbounded_creativity_draws_once_for_a_hit_or_a_tie_and_not_for_chip() {
    for (own, opposing, hand) in [
        ("Chromatic Orb Ac", "throw 8c", "9d Ad"),
        ("Masterpiece Ac", "throw 8c", "9d"),
        ("Chromatic Orb Ac", "True-Spark Arc Ac", "9d Ad"),
        ("Chromatic Orb Ac", "block 8c", "Ad"),
    ] {
        let end = plain_round(duel("valerie Ac Ad", "grave 8c Ac").top(A, "9d"), own, opposing);
        assert_eq!(end[A].hand, cards(hand), "{own} against {opposing}");
    }
}

#[test]
fn a_masterpiece_that_ends_a_combo_draws_unless_it_is_rewound() {
    for (laid, draws) in [("2c", 1), ("Joker", 0)] {
        let mut table = clash(duel("valerie Kc Ac Ad", "grave 2c 8c Joker"), "Kc", "throw 8c");
        let end = table.choose(B, FaceDown, laid).choose(A, AddMove, "Masterpiece Ac").end_round();
        assert_eq!(end[A].hand.len() as usize, draws);
        assert_eq!(table.uses(A, Ability::UnboundedCreativity), draws);
    }
}

#[test]
fn three_colors_is_pumped_by_any_two_face_cards() {
    let mut table = clash(duel("valerie Jc Qc Kc Ac 2c", "grave 8c"), "Jc", "throw 8c");
    assert_eq!(table.offers(A, Pump), ["Qc", "Kc", "pass"]);
    assert_eq!(table.choose(A, Pump, "Qc, Kc").end_round()[B].life, 90 - 21);
}
