//! Troq's abilities and rulings.

use yomi_engine::Prompt::{
    AddMove, CombatCard, Discard, FaceDown, FollowUp, HitBack, Pump, Reaction,
};
use yomi_engine::Seat::{A, B};
use yomi_engine::Zone;

use crate::duel::{
    DRAW_PHASE, assert_never_asked, assert_offers, at_opposing_choice, attached, duel,
    hand_seen_by, lives,
};
use crate::table::{Setup, card, cards};

fn against_grave(hand: &str, grave: &str) -> Setup {
    duel(&format!("troq {hand}"), &format!("grave {grave}"))
}

fn grown(hand: &str, grave: &str) -> Setup {
    attached(against_grave(hand, grave), "2s 3s")
}

#[test]
fn a_block_that_stops_an_attack_or_joker_attaches_in_full_view_and_draws() {
    for play in ["attack 4c", "Qc", "Joker"] {
        let mut table = against_grave("6c", "4c Qc Joker").top(A, "9d").start();
        assert_eq!(table.fight("block 6c", play).end_round()[A].hand, cards("9d"));
        assert_eq!(at_opposing_choice(&table).view().player(A).cards(Zone::Attached), cards("6c"));
    }
}

#[test]
fn a_third_block_is_discarded_and_still_draws() {
    let end = grown("6c", "4c").top(A, "9d").start().fight("block 6c", "attack 4c").end_round();
    assert_eq!((end[A].hand, end[A].discard), (cards("9d"), cards("6c")));
    assert_eq!(end[A].side.attached, cards("2s 3s"));
}

#[test]
fn a_block_that_stops_nothing_returns() {
    for (hand, play) in [("5c", "block 5c"), ("2c", "dodge 2c"), ("", "-")] {
        let end = against_grave("6c", hand).start().fight("block 6c", play).end_round();
        assert!(end[A].hand.contains(card("6c")) && end[A].side.attached.is_empty(), "{play}");
    }
}

#[test]
fn each_attached_block_adds_1_to_every_normal_move() {
    let mut table = grown("4c 6c", "8c").start();
    let end = table.fight("throw 4c", "block 8c").choose(A, AddMove, "6c").end_round();
    assert_eq!(end[B].life, 90 - 10 - 8);
    let mut table = attached(against_grave("6c", "8c"), "2s").start();
    assert_eq!(table.fight("attack 6c", "throw 8c").end_round()[B].life, 83);
}

#[test]
fn attached_blocks_add_nothing_to_specials_or_chip() {
    for (own, opposing, life) in
        [("Kc", "block 8c", 75), ("Qc", "throw 8c", 81), ("attack 6c", "block 8c", 90)]
    {
        assert_eq!(grown("6c Qc Kc", "8c").start().fight(own, opposing).end_round()[B].life, life);
    }
}

#[test]
fn time_stop_keeps_the_block_from_attaching() {
    let mut table = duel("troq 6c", "geiger Jc 8c").start();
    table.fight("block 6c", "Fast Time Spiral Jc");
    let end = table.clone().end_round();
    assert!(end[A].hand.contains(card("6c")) && end[A].side.attached.is_empty());
    let end = table.choose(B, FollowUp, "8c").end_round();
    assert_eq!((end[A].discard, end[A].side.attached), (cards("6c"), cards("")));
}

#[test]
fn defense_mastery_denies_the_draw_only_when_he_blocks() {
    for (play, drawn) in [("block 6c", 0), ("throw 9c", 1)] {
        let end = against_grave("6c 9c", "4c").start().fight(play, "attack 4c").end_round();
        assert_eq!(end[B].hand.len(), drawn);
    }
}

#[test]
fn war_stomp_floors_for_one_combat_draws_and_has_the_opponent_choose_a_discard() {
    let setup = against_grave("Tc 6c", "2c 5c").top(A, "9d 9h").top(B, "9s");
    let mut table = setup.with_draw_phase().start();
    let view = table.choose(A, DRAW_PHASE, "Tc").reach(B, Discard).view();
    assert!(view.player(B).is_knocked_down());
    assert_eq!((view.player(A).count(Zone::Hand), view.player(A).hand()), (3, cards("")));
    let end = table.choose(B, Discard, "5c").fight("attack 6c", "dodge 2c").end_round();
    assert_eq!((end[B].life, end[B].hand, end[B].knocked_down), (84, cards("9s"), false));
}

#[test]
fn war_stomp_needs_troq_standing() {
    let table = against_grave("Tc", "2c").with_draw_phase().knocked_down(A).start();
    assert_never_asked(&table, A, DRAW_PHASE);
    let mut table = duel("troq Tc", "troq Tc").with_draw_phase().start();
    assert_never_asked(table.choose(A, DRAW_PHASE, "Tc").choose(B, Discard, "2c"), B, DRAW_PHASE);
}

#[test]
fn war_stomp_does_not_lengthen_a_knockdown() {
    let mut table = against_grave("Tc 6c", "5c").with_draw_phase().knocked_down(B).start();
    table.choose(A, DRAW_PHASE, "Tc").choose(B, Discard, "2c");
    assert!(!table.fight("block 6c", "block 5c").end_round()[B].knocked_down);
}

#[test]
fn a_countered_war_stomp_does_nothing() {
    let mut table = against_grave("Tc 6c", "3c Tc Jc").with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "Tc").choose(B, Reaction, "Tc").reach(A, CombatCard);
    assert!(!table.player(B).is_knocked_down());
    assert_eq!((table.player(A).hand(), table.player(B).hand()), (cards("2c 6c"), cards("2c 3c")));
}

#[test]
fn either_jack_is_armored_against_normal_attacks_only() {
    for (own, opposing, expected) in [
        ("Bull Rush Jc", "attack 2c", (93, 78)),
        ("Bull Charge Jc", "attack 2c", (93, 75)),
        ("Bull Charge Jc", "Kc", (91, 85)),
    ] {
        let end = duel("troq Jc", "gwen 2c Kc").start().fight(own, opposing).end_round();
        assert_eq!(lives(&end), expected, "{own}, {opposing}");
    }
}

#[test]
fn claw_trip_neither_stops_nor_floors_the_jack_or_the_king() {
    for (play, life) in [("Bull Charge Jc", 65), ("Kc", 60)] {
        let mut table = duel("troq Jc Kc", "vendetta 7c").start();
        let end = table.fight(play, "Claw Trip 7c").end_round();
        assert_eq!((lives(&end), end[A].knocked_down), ((88, life), false));
        assert_eq!(end[B].hand, cards(""), "no draw and no Carrion Reach");
    }
}

#[test]
fn lockhorn_skewer_beats_normal_attacks_up_to_speed_5() {
    for (play, expected) in [("attack 5c", (90, 70)), ("attack 6c", (89, 85)), ("Qc", (89, 85))] {
        let end = duel("troq Kc 2c", "gwen 5c 6c Qc").start().fight("Kc", play).end_round();
        assert_eq!(lives(&end), expected, "{play}");
    }
}

#[test]
fn lockhorn_skewer_reads_the_current_speed() {
    let mut table = duel("troq Kc 2c", "zane 9c").knocked_down(A).start();
    assert_eq!(lives(&table.fight("Kc", "attack 9c").end_round()), (86, 70));
    let mut table = against_grave("Kc 2c", "4c").side(B, |side| side.slowed = 20).start();
    assert_eq!(lives(&table.fight("Kc", "attack 4c").end_round()), (91, 90));
}

#[test]
fn the_skewered_attack_cannot_be_pumped() {
    let mut table = duel("troq Kc 2c", "onimaru 3c 4c").start();
    assert_never_asked(table.fight("Kc", "attack 3c"), B, Pump);
    assert_eq!(lives(&table.end_round()), (85, 75));
}

#[test]
fn countered_armor_or_skewer_simply_loses() {
    for play in ["Bull Charge Jc", "Kc"] {
        let mut table = against_grave("Jc Kc", "2c Tc Jc").start();
        let end = table.fight(play, "attack 2c").choose(B, Reaction, "Tc").end_round();
        assert_eq!(lives(&end), (93, 90));
    }
}

#[test]
fn beast_unleashed_frees_both_blocks_whether_or_not_it_hits() {
    for (play, expected) in [("block 5c", (95, 45)), ("attack 5c", (90, 90))] {
        let mut table = grown("Ac Ad Ah", "5c").start();
        let end = table.fight("Beast Unleashed Ac", play).end_round();
        assert_eq!((lives(&end), end[A].side.attached), (expected, cards("")));
        assert_eq!(hand_seen_by(&table, B), cards("2s 3s"));
    }
}

#[test]
fn the_freed_blocks_are_in_hand_at_once() {
    let mut table = grown("Ac Ad Ah", "5c").start();
    assert_offers(table.fight("Beast Unleashed Ac", "attack 5c"), A, FaceDown, "2s, 3s, pass");
}

#[test]
fn beast_unleashed_fizzles_without_its_aces_or_its_blocks() {
    for (hand, blocks) in [("Ac Ad", "2s 3s"), ("Ac Ad Ah", "2s")] {
        let mut table = attached(against_grave(hand, "5c"), blocks).start();
        let end = table.fight("Beast Unleashed Ac", "block 5c").end_round();
        assert_eq!((end[B].life, end[A].discard), (90, cards("Ac")));
        assert_eq!(end[A].side.attached, cards(blocks));
    }
}

#[test]
fn beast_unleashed_hits_back_only_with_two_blocks() {
    let mut table = grown("9c Ac Ad Ah", "5c").start();
    table.fight("dodge 9c", "attack 5c").choose(A, HitBack, "Beast Unleashed Ac");
    let end = table.end_round();
    assert_eq!((end[B].life, end[A].hand), (45, cards("2s 3s")));
    let mut table = attached(against_grave("9c Ac Ad Ah", "5c"), "2s").start();
    let totems = "Eagle Totem Ac, Eagle Totem Ad, Eagle Totem Ah, pass";
    assert_offers(table.fight("dodge 9c", "attack 5c"), A, HitBack, totems);
}
