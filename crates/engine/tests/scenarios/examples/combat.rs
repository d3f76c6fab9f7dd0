//! The deal, and single combats.

use yomi_engine::Position;

use crate::rules::shorthand::*;

#[test]
fn e1_the_game_starts_with_seven_cards_each_and_no_draw_phase() {
    for (setup, deck) in both("", "").into_iter().zip([47, 45]) {
        let table = setup.position(|start| *start = Position::default()).favour(A, "7c").start();
        for seat in [A, B] {
            assert_eq!(table.player(seat).count(Zone::Hand), 7);
            assert_eq!(table.player(seat).count(Zone::Deck), deck);
        }
        assert!(table.player(A).hand().contains(card("7c")));
        assert_eq!(table.view().prompt(), CombatCard);
    }
}

#[test]
fn e2_a_normal_attack_beats_a_throw_and_draws() {
    for setup in both("4c 5c", "7c") {
        let end = setup.reveal("attack 4c", "throw 7c").end_round();
        assert_eq!(end.lives(), [90, 81]);
        assert_eq!(end.hands(), ["5c 8d", ""]);
        assert_eq!(end.discards(), ["4c", "7c"]);
    }
}

#[test]
fn e3_the_faster_ender_wins_and_nothing_follows() {
    for setup in both("2c Jc Kc", "2c Jc") {
        let mut table = setup.reveal("Lightning Cloud Jc", "Flame Arrow Jc");
        assert!(!table.asks(A, AddMove) && !table.asks(B, FaceDown));
        let end = table.end_round();
        assert_eq!(end.lives(), [90, 77]);
        assert_eq!(end.hands(), ["2c Kc", "2c"]);
    }
}

#[test]
fn e4a_tied_specials_both_hit_and_cannot_be_pumped() {
    for setup in both("2c Jc", "Kc Kd") {
        let mut table = setup.reveal("Lightning Cloud Jc", "Crossfire Kick Kc");
        assert!(!table.asks(B, Pump));
        assert_eq!(table.end_round().lives(), [84, 77]);
    }
}

#[test]
fn e4b_tied_normal_attacks_both_hit_and_draw_nothing() {
    for setup in both("3c", "3c") {
        let end = setup.reveal("attack 3c", "attack 3c").end_round();
        assert_eq!(end.lives(), [87, 82]);
        assert_eq!(end.hands(), ["", ""]);
    }
}

#[test]
fn e5_tied_throws_miss_and_the_faster_throw_knocks_down() {
    for setup in both("8c", "8c 9c") {
        let end = setup.reveal("throw 8c", "throw 8c").end_round();
        assert_eq!((end.lives(), end.down()), ([90, 85], [false, false]));
        let end = setup.reveal("throw 8c", "throw 9c").end_round();
        assert_eq!((end.lives(), end.down()), ([90, 78], [false, true]));
    }
}

#[test]
fn e6_a_blocked_normal_attack_draws_for_both_and_the_block_returns() {
    for setup in both("5c", "8c") {
        let end = setup.reveal("attack 5c", "block 8c").end_round();
        assert_eq!(end.lives(), [90, 85]);
        assert_eq!(end.hands(), ["8d", "8c 8d"]);
        assert_eq!(end.discards(), ["5c", ""]);
    }
}

#[test]
fn e7_a_block_takes_chip_and_only_a_normal_attack_draws_against_it() {
    for setup in both("9c", "5h Jc") {
        let end = setup.reveal("block 9c", "attack 5h").end_round();
        assert_eq!(end.lives(), [86, 85]);
        assert_eq!(end.hands(), ["8d 9c", "8d Jc"]);
        let end = setup.reveal("block 9c", "Charged Shot Jc").end_round();
        assert_eq!(end.lives(), [83, 85]);
        assert_eq!(end.hands(), ["8d 9c", "5h"]);
    }
}

#[test]
fn e8_a_blocked_lightning_cloud_returns_and_denies_the_draw() {
    for setup in both("2c Jc", "7c") {
        let end = setup.reveal("Lightning Cloud Jc", "block 7c").end_round();
        assert_eq!(end.lives(), [90, 82]);
        assert_eq!(end.hands(), ["2c Jc", "7c"]);
    }
}

#[test]
fn e9_block_against_dodge_returns_the_block_and_spends_the_dodge() {
    for setup in both("6c", "3c") {
        let mut table = setup.reveal("block 6c", "dodge 3c");
        assert_eq!(table.first_winner(), None);
        let end = table.end_round();
        assert_eq!(end.hands(), ["6c", ""]);
        assert_eq!(end.discards(), ["", "3c"]);
    }
}

#[test]
fn e10_a_throw_beats_a_block_and_a_combo_gives_up_its_knockdown() {
    for setup in both("9c Kc Kd", "7c") {
        let mut table = setup.reveal("throw 9c", "block 7c");
        let end = table.clone().end_round();
        assert_eq!((end[B].life, end[B].knocked_down, end[B].discard), (78, true, cards("7c")));
        let end = table.choose(A, AddMove, "Kc").choose(A, Pump, "Kd").end_round();
        assert_eq!((end[B].life, end[B].knocked_down, end[B].discard), (64, false, cards("7c")));
    }
}

#[test]
fn e11_a_three_ace_move_is_paid_for_whether_it_hits_or_is_blocked() {
    for setup in both("Ac Ad Ah", "7c") {
        for (answer, life, hand) in [("throw 7c", 40, ""), ("block 7c", 84, "7c 8d")] {
            let end = setup.reveal("True Power of Storms Ac", answer).end_round();
            assert_eq!(end.lives(), [90, life]);
            assert_eq!(end.hands(), ["", hand]);
            assert_eq!(end[A].discard, cards("Ac Ad Ah"));
        }
    }
}

#[test]
fn e12_a_move_short_of_aces_fizzles_and_costs_only_its_own_card() {
    for setup in both("Ac Ad", "9c") {
        let end = setup.reveal("True Power of Storms Ac", "throw 9c").end_round();
        assert_eq!((end[A].hand, end[A].discard), (cards("Ad"), cards("Ac")));
        assert_eq!((end.lives(), end.down()), ([83, 85], [true, false]));
    }
}

#[test]
fn e25_a_dodge_fizzles_while_knocked_down_and_the_knockdown_then_ends() {
    for setup in both("6c", "2c") {
        let end = setup.knocked_down(B).reveal("attack 6c", "dodge 2c").end_round();
        assert_eq!((end.lives(), end.down()), ([90, 79], [false, false]));
        assert_eq!(end.hands(), ["8d", ""]);
    }
}

#[test]
fn e26_an_odd_attack_gets_through_an_even_block_in_standard_only() {
    let [full, booklet] =
        both("5c", "8c").map(|s| s.knocked_down(B).reveal("attack 5c", "block 8c").end_round());
    assert_eq!((full.lives(), full[B].discard), ([90, 80], cards("8c")));
    assert_eq!(full.hands(), ["8d", ""]);
    assert_eq!(booklet.lives(), [90, 85]);
    assert_eq!(booklet.hands(), ["8d", "8c 8d"]);
}

#[test]
fn e27_a_knocked_down_player_blocks_a_matching_normal_and_any_special() {
    for setup in both("5c Qc", "7c 8c").map(|setup| setup.knocked_down(B)) {
        let end = setup.reveal("attack 5c", "block 7c").end_round();
        assert_eq!(end.lives(), [90, 85]);
        assert_eq!(end.hands(), ["8d Qc", "7c 8c 8d"]);
        let end = setup.reveal("Dragonheart Qc", "block 8c").end_round();
        assert_eq!(end.lives(), [90, 83]);
        assert_eq!(end.hands(), ["5c", "7c 8c 8d"]);
    }
}

#[test]
fn e40_any_move_beats_an_empty_hand() {
    for setup in both("9c Tc", "") {
        let end = setup.reveal("throw Tc", "-").end_round();
        assert_eq!((end.lives(), end.down()), ([90, 78], [false, true]));
        assert_eq!(setup.reveal("block 9c", "-").end_round().hands(), ["8d 9c Tc", ""]);
    }
}
