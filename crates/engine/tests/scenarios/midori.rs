//! Midori's abilities and rulings.

use yomi_engine::Prompt::{AddMove, FaceDown, FollowUp, HitBack, Pump, Reaction, TakeInstead};
use yomi_engine::Seat::{A, B};

use crate::duel::*;
use crate::table::{Setup, cards};

fn dragon(hand: &str, opponent: &str) -> Setup {
    with_ongoing(duel(&format!("midori {hand}"), opponent), A, "2s")
}

#[test]
fn dragon_form_stays_in_play_and_unlocks_dragon_moves() {
    let mut table = duel("midori 2s Jc Qc", "grave 8c").with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "2s").fight("Toxic Breath Jc", "throw 8c");
    let end = table.choose(A, AddMove, "Dragon Mountain Qc").end_round();
    assert_eq!(end[B].life, 90 - 9 - 14);
    assert_eq!((end[A].side.ongoing, end[A].discard), (cards("2s"), cards("Jc Qc")));
}

#[test]
fn a_countered_dragon_form_is_discarded() {
    let mut table = duel("midori 2s Jc", "grave 8c 10s Ks").with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "2s").choose(B, Reaction, "10s");
    let end = table.fight("Toxic Breath Jc", "throw 8c").end_round();
    assert_eq!((lives(&end), end[A].discard), ((83, 90), cards("2s Jc")));
}

#[test]
fn a_dragon_face_without_the_form_fizzles_and_glimpse_cannot_save_it() {
    let mut table = clash(duel("midori Qc 10c", "grave 6c"), "Dragon Mountain Qc", "attack 6c");
    assert!(table.offers(A, REVEAL).is_empty());
    assert_eq!(lives(&table.end_round()), (84, 90));

    let end = plain_round(duel("midori Ac Ad", "grave 6c"), "Final Dragon Buster Ac", "block 6c");
    assert_eq!((end[B].life, end[A].hand), (90, cards("Ad")));
}

#[test]
fn a_dragon_hit_back_needs_the_form() {
    let table = clash(duel("midori 9c Kc", "grave 6c"), "dodge 9c", "attack 6c");
    assert_eq!(table.offers(A, HitBack), ["Rushing River Kc", "pass"]);

    let mut table = clash(dragon("9c Kc", "grave 6c"), "dodge 9c", "attack 6c");
    assert_eq!(table.choose(A, HitBack, "Talon Swoop Kc").end_round()[B].life, 73);
}

#[test]
fn final_dragon_buster_costs_two_aces_and_pumps_with_two_more() {
    let mut table = clash(dragon("Ac Ad Ah As", "grave 6c"), "Final Dragon Buster Ac", "block 6c");
    assert_eq!(table.choose(A, Pump, "Ah, As").end_round()[B].life, 90 - 20 - 32);
}

#[test]
fn a_dragon_attack_beats_a_normal_dodge_and_combos() {
    let mut table = clash(dragon("Jc 8c", "grave 2c"), "Toxic Breath Jc", "dodge 2c");
    assert_eq!(table.choose(A, AddMove, "attack 8c").end_round()[B].life, 90 - 9 - 8);
}

#[test]
fn a_human_attack_is_dodged_as_usual() {
    let end = plain_round(dragon("Jc", "grave 2c"), "Whirlwind Jc", "dodge 2c");
    assert_eq!(lives(&end), (90, 90));
}

#[test]
fn dodges_on_face_cards_and_aces_avoid_dragon_attacks() {
    for (opponent, dodge) in [
        ("quince Jc", "dodge Jc"),
        ("quince Kc", "dodge Kc"),
        ("degrey Ac", "Ghost Riposte Ac"),
        ("lum Ac", "Blackjack Ac"),
    ] {
        let end = plain_round(dragon("Qc", opponent), "Dragon Mountain Qc", dodge);
        assert_eq!(end[B].life, 90, "{dodge}");
    }
}

#[test]
fn a_dragon_who_blocks_may_fetch_any_card_but_a_joker_in_place_of_the_draw() {
    for (opponent, attack) in [("grave 6c", "attack 6c"), ("grave Joker 6c", "Gold Burst")] {
        let setup = dragon("6c", opponent).discard(A, "Ac Joker").top(A, "9d");
        let mut table = clash(setup, "block 6c", attack);
        assert_eq!(table.offers(A, TakeInstead), ["Ac", "pass"]);
        assert_eq!(table.clone().end_round()[A].hand, cards("6c 9d"));
        table.choose(A, TakeInstead, "Ac");
        assert_eq!(table.end_round()[A].hand, cards("6c Ac"));
        assert_eq!(at_opposing_choice(&table).view().player(A).hand(), cards("6c Ac"));
    }
}

#[test]
fn the_fetch_needs_the_form_a_stopped_attack_and_a_draw_to_give_up() {
    for (setup, opposing) in [
        (duel("midori 6c", "grave 6c"), "attack 6c"),
        (dragon("6c", "grave 6c"), "block 6c"),
        (dragon("6c", "grave"), "-"),
        (dragon("6c", "grave Jc 6c"), "Lightning Cloud Jc"),
    ] {
        let table = clash(setup.discard(A, "Ac"), "block 6c", opposing);
        assert!(table.offers(A, TakeInstead).is_empty(), "{opposing}");
    }
}

#[test]
fn defense_mastery_denies_the_draw_for_a_blocked_normal_attack() {
    let end = plain_round(duel("midori 6c", "grave 6c").top(A, "9d"), "block 6c", "attack 6c");
    assert_eq!((end[A].hand, end[B].hand), (cards("6c 9d"), cards("")));
}

#[test]
fn a_block_that_fails_denies_no_draw() {
    let setup = duel("midori 6c", "grave 5c").knocked_down(A).top(B, "9d");
    let end = plain_round(setup, "block 6c", "attack 5c");
    assert_eq!((end[A].life, end[B].hand), (85, cards("9d")));
}

#[test]
fn being_thrown_ends_every_copy_of_the_form() {
    let setup = with_ongoing(duel("midori 6c", "grave 8c"), A, "2h 2s");
    assert_eq!(plain_round(setup, "block 6c", "throw 8c")[A].discard, cards("2h 2s 6c"));

    let mut table = clash(dragon("6c", "geiger Jc 9c"), "block 6c", "Jc");
    assert_eq!(table.choose(B, FollowUp, "9c").end_round()[A].discard, cards("2s 6c"));
}

#[test]
fn a_throw_that_is_rewound_does_not_end_the_form() {
    for (laid, form) in [("3c", ""), ("Joker", "2s")] {
        let setup = dragon("3c Qc Joker", "quince Jc 8c");
        let mut table = clash(setup, "Dragon Mountain Qc", "dodge Jc");
        table.choose(A, FaceDown, laid).choose(B, HitBack, "8c");
        assert_eq!(table.end_round()[A].side.ongoing, cards(form));
    }
}

#[test]
fn revealing_a_human_attack_or_throw_ends_the_form_on_the_spot() {
    for human in ["attack 4c", "throw 4c"] {
        let mut table = clash(dragon("4c Jc", "grave 8c"), human, "throw 8c");
        assert_eq!(table.offers(A, AddMove), ["Whirlwind Jc", "pass"]);
        assert_eq!(table.end_round()[A].discard, cards("2s 4c"));
    }
}

#[test]
fn the_form_outlasts_attacks_blocks_dodges_jokers_and_later_human_moves() {
    let start = |own, opposing| clash(dragon("6c 9c Jc Qc Joker", "grave Qc 6c"), own, opposing);
    let mut tables = [
        start("Toxic Breath Jc", "Qc"),
        start("block 6c", "Qc"),
        start("Gold Burst", "Qc"),
        start("dodge 9c", "Qc"),
        start("Toxic Breath Jc", "attack 6c"),
    ];
    tables[3].choose(A, HitBack, "6c");
    tables[4].choose(A, AddMove, "Rising Mountain Qc");
    for mut table in tables {
        assert_eq!(table.end_round()[A].side.ongoing, cards("2s"));
    }
}

#[test]
fn glimpse_turns_only_the_combat_card_into_a_dragon_move() {
    let mut table = clash(duel("midori Jc Qc 10c", "grave 2c"), "Whirlwind Jc", "dodge 2c");
    table.choose(A, REVEAL, "10c");
    assert_eq!(table.offers(A, AddMove), ["Rising Mountain Qc", "pass"]);
    let end = table.end_round();
    assert_eq!((end[B].life, end[A].discard), (81, cards("10c Jc")));
    assert_eq!(end[A].side.ongoing, cards(""));
}

#[test]
fn a_glimpsed_move_fights_at_its_dragon_speed() {
    let mut table = clash(duel("midori Kc 10c 10d", "rook 2c"), "Rushing River Kc", "throw 2c");
    assert!(table.choose(A, REVEAL, "10c").offers(A, REVEAL).is_empty());
    assert_eq!(lives(&table.end_round()), (90, 83));
}

#[test]
fn glimpse_is_not_for_aces_normal_cards_or_a_reveal_made_in_the_form() {
    let human = || duel("midori 4c Ac Ad 10c", "grave 8c");
    for (setup, own) in [
        (human(), "Wrath of Earth Ac"),
        (human(), "attack 4c"),
        (dragon("Jc 10c", "grave 8c"), "Whirlwind Jc"),
    ] {
        assert!(clash(setup, own, "throw 8c").offers(A, REVEAL).is_empty(), "{own}");
    }
}

#[test]
fn a_countered_glimpse_leaves_the_human_move() {
    let setup = duel("midori Jc 10c", "grave 8c 10s Ks");
    let mut table = clash(setup, "Whirlwind Jc", "throw 8c");
    table.choose(A, REVEAL, "10c").choose(B, Reaction, "10s");
    assert_eq!(table.end_round()[B].life, 82);
}

#[test]
fn wrath_of_earth_ends_a_combo_for_two_points() {
    let mut table = clash(duel("midori 8c Ac Ad 9c", "grave 8c"), "attack 8c", "throw 8c");
    table.choose(A, AddMove, "Wrath of Earth Ac");
    assert_eq!(table.end_round()[B].life, 90 - 8 - 20);
    // A throw spends two of his three points.
    let table = clash(duel("midori 9c Ac Ad 8c", "grave 8c"), "throw 9c", "block 8c");
    assert_eq!(table.offers(A, AddMove), ["attack 8c", "pass"]);
}
