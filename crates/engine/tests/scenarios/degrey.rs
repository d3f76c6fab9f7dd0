//! DeGrey's abilities and rulings.

use yomi_engine::Kind;
use yomi_engine::Prompt::{AddMove, Cost, FaceDown, HitBack, NameKind, Reaction};
use yomi_engine::Seat::{A, B};

use crate::duel::*;
use crate::table::{Table, cards};

/// Five cards are left once one is played.
const FULL_HAND: &str = "grave 2c 5c 6c 8c Jc Joker";
const RIPOSTE: &str = "Ghost Riposte Ac";

fn against_full_hand(hand: &str, own: &str, opposing: &str) -> Table {
    clash(duel(&format!("degrey {hand}"), FULL_HAND), own, opposing)
}

/// At 50 life, with each of `kinds` named by a copy of Troublesome Rhetoric.
fn having_named(kinds: &[&str], opponent: &str) -> Table {
    let mut table = duel("degrey 4c 4d 6c", opponent).life(A, 50).with_draw_phase().start();
    for (copy, kind) in ["4c", "4d"].into_iter().zip(kinds) {
        table.choose(A, DRAW_PHASE, copy).choose(A, NameKind, kind);
    }
    table
}

#[test]
fn moral_high_ground_adds_the_difference_after_the_combo_to_each_special() {
    let mut table = against_full_hand("Qc Kc 9c", "Qc", "throw 8c");
    assert_eq!(table.choose(A, AddMove, "Kc").end_round()[B].life, 90 - (14 + 4) - (10 + 4));
}

#[test]
fn moral_high_ground_pays_a_two_ace_move_once() {
    let mut table = against_full_hand("Ac Ad", "Final Arbiter Ac", "throw 8c");
    assert_eq!(table.end_round()[B].life, 90 - 20 - 5);
}

#[test]
fn moral_high_ground_gives_nothing_to_normals_throws_chip_or_the_larger_hand() {
    for (own, opposing, damage) in
        [("attack 5c", "throw 8c", 5), ("throw 9c", "block 8c", 8), ("Qc", "block 8c", 4)]
    {
        assert_eq!(against_full_hand("5c 9c Qc", own, opposing).end_round()[B].life, 90 - damage);
    }
    assert_eq!(plain_round(duel("degrey Jc 5c 6c", "grave 8c"), "Jc", "throw 8c")[B].life, 83);
}

#[test]
fn moral_high_ground_applies_to_a_tie() {
    assert_eq!(lives(&against_full_hand("Jc 5c", "Jc", "Jc").end_round()), (82, 90 - 7 - 4));
}

#[test]
fn moral_high_ground_applies_to_a_hit_back_before_ghost_riposte_returns() {
    let mut table = against_full_hand("Ac Kc", RIPOSTE, "attack 6c");
    assert_eq!(table.choose(A, HitBack, "Kc").end_round()[B].life, 90 - 10 - 5);
}

#[test]
fn moral_high_ground_counts_neither_the_face_down_card_nor_the_draws_of_rewind_time() {
    for (laid, damage) in [("2c", (14 + 4) + (10 + 4)), ("Joker", 14 + 4)] {
        let mut table = against_full_hand("Qc Kc", "Qc", "throw 8c");
        table.choose(B, FaceDown, laid).choose(A, AddMove, "Kc");
        assert_eq!(table.end_round()[B].life, 90 - damage);
    }
}

#[test]
fn a_hit_that_a_bubble_shield_absorbs_loses_moral_high_ground() {
    let setup = with_ongoing(duel("degrey Jc 2c", "argagarg 2c 3c 4c 8c"), B, "As");
    assert_eq!(plain_round(setup, "Jc", "throw 8c")[B].life, 85);
}

#[test]
fn point_counterpoint_rotates_the_seven_once_for_any_card() {
    let mut table = clash(duel("degrey 7c 2c Joker", "grave 6c"), "attack 7c", "block 6c");
    table.choose(A, REVEAL, "7c").choose(A, Cost, "Joker");
    assert!(table.offers(A, REVEAL).is_empty());
    let end = table.end_round();
    assert_eq!((end[B].life, end[B].knocked_down, end[A].hand), (82, true, cards("2c")));
}

#[test]
fn a_seven_rotated_to_its_attack_earns_the_normal_attack_draw() {
    let mut table = clash(duel("degrey 7c 2c", "grave 7c").top(A, "9d"), "throw 7c", "throw 7c");
    let end = table.choose(A, REVEAL, "7c").end_round();
    assert_eq!((lives(&end), end[A].hand), ((90, 83), cards("9d")));
}

#[test]
fn point_counterpoint_needs_a_card_to_pay_and_the_seven_in_combat() {
    for (own, play) in [("degrey 7c", "attack 7c"), ("degrey 6c 7c 8c", "attack 6c")] {
        assert!(clash(duel(own, "grave 6c"), play, "block 6c").offers(A, REVEAL).is_empty());
    }
}

#[test]
fn a_countered_point_counterpoint_gives_the_cost_back_and_leaves_the_move() {
    let setup = duel("degrey 7c 2c", "grave 6c 10s Ks").top(A, "9d");
    let mut table = clash(setup, "attack 7c", "block 6c");
    table.choose(A, REVEAL, "7c").choose(B, Reaction, "10s");
    assert!(table.offers(A, REVEAL).is_empty());
    let end = table.end_round();
    assert_eq!((end[B].life, end[A].hand), (90, cards("2c 9d")));
}

#[test]
fn troublesome_rhetoric_heals_twelve_for_each_copy_that_named_the_revealed_kind() {
    for (kinds, life) in
        [(&["throw"][..], 50), (&["block"], 62), (&["dodge", "block"], 62), (&["block"; 2], 74)]
    {
        let end = having_named(kinds, "grave 6c").fight("block 6c", "block 6c").end_round();
        assert_eq!(end[A].life, life, "{kinds:?}");
    }
}

#[test]
fn the_opponent_hears_the_kind_before_choosing() {
    let table = at_opposing_choice(&having_named(&["throw"], "grave 6c"));
    let named = Kind::MOVES.map(|kind| table.view().player(A).has_named(kind));
    assert_eq!(named, [false, true, false, false]);
}

#[test]
fn troublesome_rhetoric_counts_a_fizzle_but_no_joker_and_lasts_one_round() {
    let mut table = having_named(&["attack"], "grave Ac Joker 6c");
    assert_eq!(table.clone().fight("block 6c", "Gold Burst").end_round()[A].life, 50);
    assert_eq!(table.fight("block 6c", "True Power of Storms Ac").end_round()[A].life, 62);
    assert_eq!(table.fight("block 6c", "attack 6c").end_round()[A].life, 62);
}

#[test]
fn troublesome_rhetoric_looks_at_the_face_before_any_rotation() {
    for (kind, life) in [("throw", 62), ("attack", 50)] {
        let mut table = having_named(&[kind], "degrey 7c");
        table.fight("block 6c", "throw 7c").choose(B, REVEAL, "7c");
        assert_eq!(table.end_round()[A].life, life);
    }
}

#[test]
fn troublesome_rhetoric_stops_at_starting_life() {
    let mut table = duel("degrey 4c 6c", "grave 6c").life(A, 85).with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "4c").choose(A, NameKind, "block");
    assert_eq!(table.fight("block 6c", "block 6c").end_round()[A].life, 90);
}

#[test]
fn ghost_riposte_earns_a_full_combo_against_an_attack_or_a_joker() {
    for opposing in ["attack 6c", "Gold Burst"] {
        let mut table = clash(duel("degrey Ac Qc Kc 9c", "grave 6c Joker"), RIPOSTE, opposing);
        let end = table.choose(A, HitBack, "Qc").choose(A, AddMove, "Kc").end_round();
        assert_eq!((end[B].life, end[A].hand), (90 - 24, cards("9c Ac")));
    }
}

#[test]
fn an_ordinary_dodge_or_a_riposte_against_nothing_earns_one_move() {
    for (dodge, opponent, opposing) in
        [("dodge 2c", "grave 6c", "attack 6c"), (RIPOSTE, "grave", "-")]
    {
        let mut table = clash(duel("degrey 2c Ac Qc Kc", opponent), dodge, opposing);
        assert!(table.choose(A, HitBack, "Qc").offers(A, AddMove).is_empty());
    }
}

#[test]
fn ghost_riposte_returns_unless_he_is_thrown_or_it_fizzles() {
    let setup = duel("degrey Ac", "grave 8c");
    assert_eq!(plain_round(setup.clone(), RIPOSTE, "block 8c")[A].hand, cards("Ac"));
    assert_eq!(plain_round(setup.clone(), RIPOSTE, "throw 8c")[A].hand, cards(""));
    assert_eq!(plain_round(setup.knocked_down(A), RIPOSTE, "block 8c")[A].hand, cards(""));
}

#[test]
fn the_ace_on_the_table_cannot_help_pay_for_final_arbiter() {
    let table = clash(duel("degrey Ac Ad 5c", "grave 6c"), RIPOSTE, "attack 6c");
    assert_eq!(table.offers(A, HitBack), ["attack 5c", "pass"]);
}
