//! Geiger's abilities and rulings.

use yomi_engine::Prompt::{
    AddMove, FaceDown, FollowUp, HitBack, Keep, Mark, Reaction, Stack, Take, TakeInstead,
};
use yomi_engine::Seat::{A, B};

use crate::duel::*;
use crate::table::{Setup, Table, card, cards};

fn distorted(hand: &str, opponent: &str) -> Setup {
    with_ongoing(duel(&format!("geiger {hand}"), opponent), A, "4s")
}

/// He draws the 2, and then looks at the cards under it.
fn researching(setup: impl FnOnce(Setup) -> Setup) -> Table {
    let start = duel("geiger 8c 5c", "grave 6c").with_draw_phase().top(A, "2c Kd 9h 3s 6d");
    let mut table = setup(start).start();
    table.choose(A, DRAW_PHASE, "8c");
    table
}

#[test]
fn time_stop_throws_on_top_of_the_chip_and_the_block_is_lost_without_a_draw() {
    for (spiral, chip) in [("Jc", 2), ("Qc", 2), ("Time Spiral Hurricane Ac", 3)] {
        let mut table = clash(duel("geiger Jc Qc Ac Ad 7c", "grave 6c"), spiral, "block 6c");
        assert_eq!(table.offers(A, FollowUp), ["throw 7c", "pass"]);
        let end = table.choose(A, FollowUp, "7c").end_round();
        assert_eq!((end[B].life, end[B].knocked_down), (90 - chip - 8, true));
        assert_eq!((end[B].hand, end[B].discard), (cards(""), cards("6c")));
    }
}

#[test]
fn the_time_stop_throw_has_the_whole_combo_limit_and_can_be_rewound() {
    for (laid, damage) in [("2c", 2 + 8 + 10), ("Joker", 2 + 8)] {
        let mut table = clash(duel("geiger Jc 9c Kc", "grave 6c 2c Joker"), "Jc", "block 6c");
        table.choose(A, FollowUp, "9c").choose(B, FaceDown, laid).choose(A, AddMove, "Kc");
        assert_eq!(table.end_round()[B].life, 90 - damage);
    }
}

#[test]
fn time_stop_needs_a_time_spiral_that_deals_chip() {
    for (own, opponent, block) in [
        ("Kc", "grave 6c", "block 6c"),
        ("Cycloid Revolution Ac", "grave 6c", "block 6c"),
        ("Jc", "gwen 10c", "Gloria's Remedy Tc"),
    ] {
        let table = clash(duel("geiger Jc Kc Ac Ad 9c", opponent), own, block);
        assert!(table.offers(A, FollowUp).is_empty());
    }
}

#[test]
fn without_a_throw_the_block_draws_and_returns_but_its_innates_stay_silent() {
    let block = |setup: Setup| clash(setup.top(B, "9d").discard(B, "Ac"), "Jc", "block 6c");
    let against = |opponent| duel("geiger Jc 9c", opponent);
    let grave = block(against("grave 6c"));
    let midori = block(with_ongoing(against("midori 6c"), B, "2s"));
    assert!(grave.offers(B, Mark).is_empty());
    assert!(midori.offers(B, TakeInstead).is_empty());
    for mut table in [grave, midori, block(against("troq 6c"))] {
        assert_eq!(table.end_round()[B].hand, cards("6c 9d"));
    }
}

#[test]
fn only_the_throw_keeps_a_bubble_shield_from_rising() {
    let mut table = clash(duel("geiger Jc 9c", "argagarg Ac"), "Jc", "Bubble Shield Ac");
    assert_eq!(table.clone().end_round()[B].side.ongoing, cards("Ac"));
    let end = table.choose(A, FollowUp, "9c").end_round();
    assert_eq!((end[B].life, end[B].discard), (75, cards("Ac")));
}

#[test]
fn temporal_distortion_stays_in_play_and_fetches_a_jack_or_queen() {
    let setup = duel("geiger 4s 5c", "grave 6c").with_draw_phase().discard(A, "Jc Qc Kc Ac");
    let mut table = setup.start();
    assert_eq!(table.choose(A, DRAW_PHASE, "4s").offers(A, Take), ["Jc", "Qc"]);
    table.choose(A, Take, "Qc");
    assert_eq!(at_opposing_choice(&table).view().player(A).hand(), cards("Qc"));
    assert_eq!(table.fight("block 5c", "block 6c").end_round()[A].side.ongoing, cards("4s"));
}

#[test]
fn a_countered_temporal_distortion_fetches_nothing() {
    let mut table = duel("geiger 4s 5c", "grave 10s Ks").with_draw_phase().discard(A, "Jc").start();
    table.choose(A, DRAW_PHASE, "4s").choose(B, Reaction, "10s");
    assert_eq!(table.fight("block 5c", "dodge 2c").end_round()[A].discard, cards("4s Jc"));
}

#[test]
fn distorted_spirals_are_free_linkers_that_deal_one_more() {
    let mut table = clash(distorted("9c Jc Jd Qc Ac Ad Kc", "grave 6c"), "throw 9c", "block 6c");
    table.choose(A, AddMove, "Jc, Time Spiral Hurricane Ac, Qc, Jd, Kc");
    assert_eq!(table.end_round()[B].life, 90 - 8 - 9 - 21 - 7 - 9 - 10);
}

#[test]
fn a_distorted_spiral_follows_a_spent_limit_but_not_an_ender() {
    let mut table = clash(distorted("9c 5c 6c Jc Kc", "grave 6c"), "throw 9c", "block 6c");
    assert!(table.clone().choose(A, AddMove, "Kc").offers(A, AddMove).is_empty());
    assert_eq!(table.choose(A, AddMove, "5c, 6c, Jc").end_round()[B].life, 90 - 28);
}

#[test]
fn two_distortions_add_two_damage_and_no_chip() {
    let setup = with_ongoing(duel("geiger Jc 5c", "grave 8c"), A, "4h 4s");
    assert_eq!(plain_round(setup.clone(), "Jc", "throw 8c")[B].life, 80);
    assert_eq!(plain_round(setup, "Jc", "block 8c")[B].life, 88);
}

#[test]
fn one_hit_removes_both_distortions_and_chip_removes_neither() {
    let setup = with_ongoing(duel("geiger 5c", "grave 8c Qc"), A, "4h 4s");
    for (own, opposing, left) in
        [("block 5c", "Qc", "4h 4s"), ("attack 5c", "Qc", ""), ("block 5c", "throw 8c", "")]
    {
        assert_eq!(plain_round(setup.clone(), own, opposing)[A].side.ongoing, cards(left));
    }
}

#[test]
fn a_distorted_spiral_keeps_its_bonus_in_a_tie_in_either_seat() {
    let setup = with_ongoing(distorted("Jc 5c", "geiger Jc 5c"), B, "4s");
    let end = plain_round(setup, "Jc", "Jc");
    assert_eq!(lives(&end), (81, 81));
    assert!(end.iter().all(|end| end.discard == cards("4s Jc")));
}

#[test]
fn rewind_time_cancels_all_added_moves_but_distorted_spirals() {
    let mut table = clash(distorted("2c Qc 5c Jc Kc", "grave 8c Joker"), "attack 2c", "throw 8c");
    table.choose(B, FaceDown, "Joker").choose(A, AddMove, "Qc, 5c, Jc, Kc");
    let end = table.end_round();
    assert_eq!((end[B].life, end[B].knocked_down, end[B].hand.len()), (90 - 2 - 7 - 9, false, 2));
}

#[test]
fn a_distorted_hit_back_is_one_move_that_outlasts_rewind_time() {
    let mut table = clash(distorted("2c Jc Qc", "grave 6c Joker"), "dodge 2c", "attack 6c");
    table.choose(B, FaceDown, "Joker").choose(A, HitBack, "Jc");
    assert!(table.offers(A, AddMove).is_empty());
    assert_eq!(table.end_round()[B].life, 81);
}

#[test]
fn research_looks_at_a_card_for_each_jack_queen_and_ace_keeps_one_and_restacks() {
    let mut table = researching(|setup| setup.discard(A, "Jc Qc Kc Ac 7c"));
    assert_eq!(table.offers(A, Keep), ["3s", "9h", "Kd"]);
    table.choose(A, Keep, "9h").choose(A, Stack, "3s");
    let end = table.fight("block 5c", "block 6c").end_round();
    assert_eq!(end[A].hand, cards("2c 5c 9h"));
    assert_eq!(end[A].side.top, ["3s", "Kd", "6d"].map(card));
}

#[test]
fn the_opponent_sees_nothing_of_his_research() {
    let mut table = researching(|setup| setup.discard(A, "Jc Qc"));
    table.choose(A, Keep, "9h");
    assert_eq!(table.player(A).top_of_deck(), Some(card("Kd")));
    let table = at_opposing_choice(&table);
    let seen = table.view().player(A);
    assert_eq!((seen.hand(), seen.top_of_deck()), (cards(""), None));
    assert_eq!(table.view().turned(), cards(""));
}

#[test]
fn research_on_a_count_of_nothing_does_nothing() {
    let table = researching(|setup| setup.discard(A, "Kc"));
    assert_eq!(table.player(A).hand(), cards("2c 5c"));
}

#[test]
fn research_sees_at_most_twelve_cards_and_no_more_than_the_deck() {
    let mut table = researching(|setup| setup.discard(A, "Jc Jd Jh Js Qc Qd Qh Qs Ac Ad Ah As"));
    assert_eq!(table.offers(A, Keep).len(), 12);
    table.choose(A, Keep, "Kd").choose(A, Stack, "9h");
    assert_eq!(table.view().picks_left(), 10..=10);
    assert_eq!(researching(|setup| setup.deck(A, "2c 3c 9c")).offers(A, Keep), ["3c", "9c"]);
}
