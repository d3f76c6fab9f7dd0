//! Vendetta's abilities and rulings.

use yomi_engine::Prompt::{AddMove, CombatCard, Cost, FaceDown, HitBack, Pump, Reaction, TakeAces};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Ability, Zone};

use crate::duel::{
    DRAW_PHASE, REVEAL, assert_never_asked, assert_offers, at_range, duel, hand_seen_by, lives,
};
use crate::table::{Setup, Table, card, cards};

const SLICE: &str = "Diving Pincer Slice Kc";
const SUPLEX: &str = "Wall Dive Suplex Kc";

fn against_grave(hand: &str, grave: &str) -> Setup {
    duel(&format!("vendetta {hand}"), &format!("grave {grave}"))
}

/// He adds the 8 and the 4 of spades to his hand, and spends them on Acrobatics.
fn leap(setup: Setup, own: &str, opposing: &str) -> Table {
    let mut table = setup.side(A, |side| side.hand |= cards("8s 4s")).start();
    table.fight(own, opposing).choose(A, REVEAL, "8s");
    if !table.offers(A, Cost).is_empty() {
        table.choose(A, Cost, "4s");
    }
    table
}

#[test]
fn a_normal_attack_that_wins_or_is_blocked_comes_back_on_top_of_its_draw() {
    for play in ["throw 8c", "block 8c"] {
        let mut table = against_grave("5c", "8c").top(A, "9d").start();
        assert_eq!(table.fight("attack 5c", play).end_round()[A].hand, cards("5c 9d"));
        assert_eq!(hand_seen_by(&table, B), cards("5c"));
    }
}

#[test]
fn other_combat_cards_do_not_come_back() {
    for (own, opposing) in [
        ("attack 5c", "attack 2c"),
        ("attack 5c", "dodge 2c"),
        ("attack 5c", "Joker"),
        ("Pincer Poke 2c", "Kc"),
        ("Kidney Shot 4c", "block 8c"),
        ("Qc", "throw 8c"),
    ] {
        let mut table = against_grave("2c 4c 5c Qc", "2c 8c Kc Joker").start();
        assert_eq!(table.fight(own, opposing).end_round()[A].discard.len(), 1, "{own}, {opposing}");
    }
}

#[test]
fn a_hit_back_does_not_come_back() {
    let mut table = against_grave("2c 5c", "4c").start();
    let end = table.fight("dodge 2c", "attack 4c").choose(A, HitBack, "5c").end_round();
    assert_eq!(end[A].discard, cards("2c 5c"));
}

#[test]
fn defense_mastery_denies_the_draw_but_not_the_return() {
    let mut table = duel("vendetta 5c", "troq 8c").start();
    assert_eq!(table.fight("attack 5c", "block 8c").end_round()[A].hand, cards("5c"));
}

#[test]
fn any_normal_attack_leads_into_claw_trip_which_knocks_down() {
    let mut table = against_grave("2c 7c Qc", "8c").start();
    table.fight("Pincer Poke 2c", "throw 8c").choose(A, AddMove, "Claw Trip 7c");
    assert_never_asked(&table, A, AddMove);
    let end = table.end_round();
    assert_eq!((end[B].life, end[B].knocked_down, end[A].discard), (79, true, cards("7c")));
}

#[test]
fn claw_trip_costs_one_point_and_completes_a_chain() {
    let mut table = against_grave("4c 5c 6c 7c", "8c").start();
    table.fight("Kidney Shot 4c", "block 8c").choose(A, AddMove, "5c, 6c, Claw Trip 7c");
    let end = table.choose(A, TakeAces, "Ah").end_round();
    assert_eq!((end[B].life, end[A].hand), (90 - 8 - 5 - 6 - 7, cards("Ah")));
}

#[test]
fn acrobatics_discards_both_cards_and_goes_straight_to_the_next_combat() {
    let mut table = leap(against_grave("5c 6c 6d", "Qc 7c 7d"), "block 5c", "Qc");
    assert_eq!((table.view().round(), table.view().prompt()), (2, CombatCard));
    let end = table.end_round();
    assert_eq!(lives(&end), (75, 90));
    assert_eq!((end[A].discard, end[B].discard), (cards("5c 8s 4s"), cards("Qc")));
    assert_eq!([A, B].map(|seat| table.player(seat).hand()), ["6c 6d", "7c 7d"].map(cards));
}

#[test]
fn acrobatics_costs_a_card_with_a_dodge() {
    let mut table = against_grave("5c 8c 2c Tc 9c", "4c").start();
    table.fight("block 5c", "attack 4c").choose(A, REVEAL, "8c");
    assert_offers(&table, A, Cost, "2c, Tc");
    let mut table = against_grave("5c 8c 9c Joker", "4c").start();
    assert_never_asked(table.fight("block 5c", "attack 4c"), A, REVEAL);
}

#[test]
fn after_acrobatics_he_is_2_slower_and_cannot_leap_again_for_one_round() {
    let mut table = leap(against_grave("5c 2c 2d 8c", "6c 3c 3d"), "block 5c", "attack 6c");
    table.end_round();
    assert_never_asked(table.fight("Pincer Poke 2c", "attack 3c"), A, REVEAL);
    assert_eq!(lives(&table.end_round()), (72, 90));
    assert_offers(table.fight("Pincer Poke 2d", "attack 3d"), A, REVEAL, "Acrobatics 8c, pass");
    assert_eq!(lives(&table.end_round()), (72, 86));
}

#[test]
fn acrobatics_wastes_paid_aces_and_uses_up_a_knockdown() {
    let setup = against_grave("5c 6c", "Ac Ad Ah 2c").knocked_down(A);
    let end = leap(setup, "block 5c", "True Power of Storms Ac").end_round();
    assert_eq!((end[A].life, end[A].knocked_down, end[B].discard), (75, false, cards("Ac Ad Ah")));
}

#[test]
fn acrobatics_keeps_range_and_ongoing_cards() {
    let mut table = leap(at_range(duel("vendetta 5c 6c", "bbb 5c 2c")), "block 5c", "block 5c");
    table.end_round();
    assert!(table.position().ranged);
    let setup = duel("vendetta 5c 6c", "gloria 2c").side(B, |side| side.ongoing = cards("Tc"));
    assert_eq!(leap(setup, "block 5c", "block 2c").end_round()[B].side.ongoing, cards("Tc"));
}

#[test]
fn acrobatics_skips_the_hex_the_plague_and_the_hand_limit() {
    let hand = "9c 2c 2d 2h 2s 3c 3d 3h 3s 4c 4d 4h 4s 5c";
    for (id, life) in [("argagarg", 85), ("gwen", 85)] {
        let table = leap(duel("vendetta 5c 6c", &format!("{id} {hand}")), "block 5c", "block 9c");
        assert_eq!((table.view().round(), table.player(B).count(Zone::Hand)), (2, 13));
        assert_eq!((table.player(A).life(), table.player(B).life()), (75, life));
    }
}

#[test]
fn acrobatics_drops_the_price_of_unstable_power() {
    let mut table = duel("vendetta 5c 8s", "jaina 7c 9c").with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "7c").fight("block 5c", "block 9c").choose(A, REVEAL, "8s");
    assert_eq!(table.end_round()[B].life, 85);
    assert_eq!(table.player(B).in_force(Ability::UnstablePower), 0);
}

#[test]
fn acrobatics_drops_the_payout_of_a_marked_card() {
    let setup = against_grave("5c 6c", "8c 3c").side(B, |side| side.marked = Some(card("8c")));
    assert_eq!(leap(setup, "block 5c", "throw 8c").end_round()[B].hand, cards("3c"));
}

#[test]
fn countered_acrobatics_gives_back_the_dodge_in_full_view_and_the_combat_goes_on() {
    let mut table = leap(against_grave("5c", "8c Tc Jc"), "block 5c", "throw 8c");
    let end = table.choose(B, Reaction, "Tc").end_round();
    assert_eq!((end[A].life, end[A].discard, end[A].side.slowed), (68, cards("5c 8s"), 0));
    assert_eq!(hand_seen_by(&table, B), cards("4s"));
}

#[test]
fn in_a_mirror_the_other_vendetta_may_leap_next() {
    let mut table = leap(duel("vendetta 5c 6c", "vendetta 5c 6c 8c 2c"), "block 5c", "block 5c");
    table.end_round();
    assert_offers(table.fight("block 6c", "block 6c"), B, REVEAL, "Acrobatics 8c, pass");
}

#[test]
fn either_king_has_speed_1_against_a_knocked_down_opponent() {
    for (own, opposing, standing) in
        [(SLICE, "attack 2c", (73, 90)), (SUPLEX, "throw 8c", (68, 90))]
    {
        let setup = against_grave("Kc", "2c 8c");
        assert_eq!(lives(&setup.clone().start().fight(own, opposing).end_round()), standing);
        let end = setup.knocked_down(B).start().fight(own, opposing).end_round();
        assert_eq!((lives(&end), end[A].hand), ((75, 78), cards("Kc")));
    }
}

#[test]
fn slowness_is_added_to_the_kings_speed_of_1() {
    let setup = against_grave("Kc", "2c 3c").knocked_down(B).side(A, |side| side.slowed = 20);
    for (play, expected) in [("attack 2c", (73, 90)), ("attack 3c", (75, 78))] {
        assert_eq!(lives(&setup.clone().start().fight(SLICE, play).end_round()), expected);
    }
}

#[test]
fn a_king_comes_back_only_if_it_hits() {
    for (own, opposing, hand) in
        [(SLICE, "throw 8c", "Kc"), (SUPLEX, "block 8c", "Kc"), (SLICE, "block 8c", "")]
    {
        let end = against_grave("Kc", "8c").start().fight(own, opposing).end_round();
        assert_eq!(end[A].hand, cards(hand));
    }
}

#[test]
fn a_king_comes_back_from_a_hit_back_unless_it_is_rewound() {
    for (face_down, hand) in [("pass", "Kc"), ("Joker", "")] {
        let mut table = against_grave("2c Kc", "4c Joker").start();
        table.fight("dodge 2c", "attack 4c").choose(B, FaceDown, face_down);
        assert_eq!(table.choose(A, HitBack, SUPLEX).end_round()[A].hand, cards(hand));
    }
}

#[test]
fn a_king_is_not_back_in_time_to_pump_and_a_pump_king_stays_spent() {
    let mut table = against_grave("Kc Kd Jc", "8c").start();
    table.fight(SLICE, "throw 8c").choose(A, AddMove, "Jc");
    assert_offers(&table, A, Pump, "Kd, pass");
    assert_eq!(table.choose(A, Pump, "Kd").end_round()[A].hand, cards("Kc"));
}

#[test]
fn one_counter_takes_both_the_kings_speed_and_its_return() {
    for (play, expected) in [("attack 2c", (73, 90)), ("attack 6c", (75, 78))] {
        let mut table = against_grave("Kc", "2c 6c Tc Jc").knocked_down(B).start();
        let end = table.fight(SLICE, play).choose(B, Reaction, "Tc").end_round();
        assert_eq!((lives(&end), end[A].hand), (expected, cards("")));
    }
}

#[test]
fn a_king_let_through_for_its_speed_cannot_be_countered_for_its_return() {
    let mut table = against_grave("Kc", "2c Tc Jc").knocked_down(B).start();
    assert_never_asked(table.fight(SLICE, "attack 2c").choose(B, Reaction, "pass"), B, Reaction);
}
