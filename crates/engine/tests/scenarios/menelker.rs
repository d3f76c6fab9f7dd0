//! Menelker's abilities and rulings.

use yomi_engine::Prompt::{
    AddMove, Banish, BanishOwn, CombatCard, Discard, FaceDown, HitBack, PowerUp, Pump, Reaction,
    Strip, Take, TakeAces,
};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Ability, Zone};

use crate::duel::{DRAW_PHASE, assert_never_asked, assert_offers, duel, hand_seen_by, shielded};
use crate::table::{Setup, Table, card, cards};

fn against_grave(hand: &str, grave: &str) -> Setup {
    duel(&format!("menelker {hand}"), &format!("grave {grave}"))
}

/// The Draw Phase in which he has played Into Oblivion. Grave has just drawn the 9 of spades.
fn oblivion(grave: &str, discards: &str) -> Table {
    let setup = against_grave("Tc 5c", grave).discard(B, discards).top(B, "9s 9h");
    let mut table = setup.with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "Tc");
    table
}

#[test]
fn a_black_face_card_draws_and_then_the_opponent_discards_before_any_face_down_card() {
    let mut table = against_grave("Ks 2c", "8c 5c 6c Tc Jc").top(A, "9d").start();
    assert_never_asked(table.fight("Ks", "throw 8c"), B, Reaction);
    let menelker = table.reach(B, Discard).view().player(A);
    assert_eq!((menelker.count(Zone::Hand), menelker.hand()), (2, cards("")));
    assert_offers(table.choose(B, Discard, "6c"), B, FaceDown, "5c, Tc, Jc, pass");
    assert_offers(&table, A, Pump, "2c, 9d, pass");
}

#[test]
fn red_face_cards_black_pumps_chip_and_aces_open_no_wound() {
    for (own, opposing, pump) in [
        ("Kh", "throw 8c", Some("Ks")),
        ("Ks", "block 8c", None),
        ("Dragon Breath Ac", "throw 8c", None),
    ] {
        let mut table = against_grave("Kh Ks Ac", "8c 5c").start();
        table.fight(own, opposing);
        if let Some(pump) = pump {
            table.choose(A, Pump, pump);
        }
        assert!(table.end_round()[B].hand.contains(card("5c")));
        assert_eq!(table.uses(A, Ability::BleedingWounds), 0, "{own}");
    }
}

#[test]
fn each_added_black_face_card_wounds_once_the_combo_is_over() {
    let mut table = against_grave("Kh Ks Jc 2c", "8c 3c 4c 5c").top(A, "9d 9h").start();
    table.fight("Kh", "throw 8c").choose(A, AddMove, "Ks");
    assert_offers(&table, A, Pump, "2c, Jc, pass");
    let end = table.choose(A, AddMove, "Chaos Orb Jc").choose(B, Discard, "5c, 3c").end_round();
    assert_eq!((end[B].life, end[A].hand, end[B].hand), (71, cards("2c 9d 9h"), cards("4c")));
}

#[test]
fn a_hit_back_wounds_unless_it_is_rewound() {
    for (face_down, wounds) in [("5c", 1), ("Joker", 0)] {
        let mut table = against_grave("2c Qc", "4c 5c Joker").start();
        table.fight("dodge 2c", "attack 4c").choose(B, FaceDown, face_down);
        assert_eq!(table.choose(A, HitBack, "Qc").end_round()[A].hand.len(), wounds);
    }
}

#[test]
fn a_tie_a_hit_on_armor_and_a_hit_for_0_all_wound() {
    for (setup, play) in [
        (against_grave("Qc 2c", "Qc 5c"), "Qc"),
        (duel("menelker Qc 2c", "zane Kc 5c"), "Kc"),
        (shielded(duel("menelker Qc 2c", "argagarg 8c 5c")), "throw 8c"),
    ] {
        let end = setup.start().fight("Qc", play).end_round();
        assert_eq!((end[A].hand.len(), end[B].hand.len()), (2, 0), "{play}");
    }
}

#[test]
fn he_powers_up_for_black_face_cards_or_aces_card_by_card() {
    let mut table = against_grave("5c 3c 3d 3h", "5c").discard(A, "Qs Qh").start();
    table.fight("block 5c", "block 5c").choose(A, PowerUp, "3c, 3d, 3h");
    let prizes = table.reach(A, TakeAces).view().legal().cards();
    assert_eq!(prizes, cards("Jc Js Qc Qs Kc Ks Ac Ad Ah As"));
    table.choose(A, TakeAces, "Qs, Ah").end_round();
    assert_eq!(hand_seen_by(&table, B), cards("5c Qs Ah"));
}

#[test]
fn a_chain_earns_a_black_face_card_but_a_gold_burst_does_not() {
    let mut table = against_grave("2c 3c 4c Joker", "8c").start();
    let mut burst = table.clone();
    table.fight("attack 2c", "throw 8c").choose(A, AddMove, "3c, 4c").choose(A, TakeAces, "Ks");
    assert!(table.end_round()[A].hand.contains(card("Ks")));
    let prizes = burst.fight("Joker", "throw 8c").reach(A, Take).view().legal().cards();
    assert_eq!(prizes, cards("Ac Ad Ah As"));
}

#[test]
fn bonecracker_shows_the_hand_and_can_strip_a_joker_before_it_is_laid() {
    let mut table = against_grave("7c 2c", "8c 3c 4d Joker").start();
    let view = table.fight("throw 7c", "block 8c").reach(A, Strip).view();
    assert_eq!(view.player(B).hand(), cards("3c 4d Joker"));
    assert_offers(table.choose(A, Strip, "Joker"), B, FaceDown, "3c, 4d, pass");
    assert_eq!(table.end_round()[B].discard, cards("8c Joker"));
    assert_eq!(hand_seen_by(&table, A), cards("3c 4d"), "the next draw is private");
}

#[test]
fn bonecracker_as_a_hit_back_waits_for_the_face_down_card() {
    let mut table = against_grave("2c 7c", "4c 5c 6c 8c Joker").start();
    table.fight("dodge 2c", "attack 4c");
    let mut rewound = table.clone();
    table.choose(B, FaceDown, "5c").choose(A, HitBack, "7c");
    assert_offers(&table, A, Strip, "6c, 8c, Joker");
    rewound.choose(B, FaceDown, "Joker").choose(A, HitBack, "7c").end_round();
    assert_eq!(hand_seen_by(&rewound, A), cards(""));
}

#[test]
fn a_countered_bonecracker_throws_but_shows_nothing() {
    let mut table = against_grave("7c", "8c 3c Tc Jc").start();
    let end = table.fight("throw 7c", "block 8c").choose(B, Reaction, "Tc").end_round();
    assert_eq!((end[B].life, end[B].knocked_down, end[B].hand), (84, true, cards("3c")));
    assert_eq!(hand_seen_by(&table, A), cards(""));
}

#[test]
fn the_block_face_of_the_7_cracks_nothing() {
    let mut table = against_grave("7c", "4c 3c 5c").start();
    assert_never_asked(table.fight("block 7c", "attack 4c"), A, Strip);
}

#[test]
fn into_oblivion_banishes_a_discard_and_one_more_of_the_opponents_choice() {
    let mut table = oblivion("Qd 5c", "Qc 3c");
    assert_offers(&table, A, Banish, "3c, Qc");
    table.choose(A, Banish, "Qc");
    assert_offers(&table, B, BanishOwn, "Qd, Qh from the deck, Qs from the deck");
    for (second, hand) in [("Qd", "5c 9s"), ("Qs", "5c 9s Qd")] {
        let mut table = table.clone();
        let grave = table.choose(B, BanishOwn, second).reach(A, CombatCard).view().player(B);
        assert_eq!(grave.cards(Zone::Banished), cards("Qc") | card(second));
        assert_eq!(grave.hand(), cards(""), "the rest of the hand stays hidden");
        assert_eq!((table.player(B).hand(), table.player(B).top_of_deck()), (cards(hand), None));
    }
}

#[test]
fn into_oblivion_needs_an_opposing_discard() {
    assert_never_asked(&against_grave("Tc", "5c").with_draw_phase().start(), A, DRAW_PHASE);
}

#[test]
fn the_jokers_form_a_rank_and_a_last_copy_goes_alone() {
    for (discards, pick, banished) in
        [("3c Joker", "Joker", "Joker Joker2"), ("Qc Qd Qh Qs", "Qh", "Qh")]
    {
        let mut table = oblivion("5c", discards);
        table.choose(A, Banish, pick).reach(A, CombatCard);
        assert_eq!(table.player(B).cards(Zone::Banished), cards(banished));
    }
}

#[test]
fn a_countered_into_oblivion_banishes_nothing() {
    let mut table = oblivion("Tc Jc", "Qc");
    table.choose(B, Reaction, "Tc").reach(A, CombatCard);
    assert_eq!(table.player(B).cards(Zone::Discard), cards("Tc Jc Qc"));
}

#[test]
fn banishing_the_last_card_of_a_deck_ends_the_match() {
    let mut table = against_grave("Tc", "5c").deck(B, "9s Qs").with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "Tc").choose(A, Banish, "Qc");
    assert_eq!(table.end_match().winner, Some(B));
}
