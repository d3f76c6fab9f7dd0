//! Grave's abilities.

use crate::rules::shorthand::*;

/// Grave holds `hand`, of which the first card is marked.
fn marked(hand: &str, jaina: &str) -> Setup {
    standard(hand, jaina).side(A, |side| side.marked = hand.split(' ').next().map(card))
}

#[test]
fn after_blocking_an_attack_he_may_mark_the_fresh_card_but_not_the_block() {
    for setup in both("2c 5c", "4c") {
        let mut table = setup.reveal("block 5c", "attack 4c");
        assert_eq!(table.offers(A, Mark), ["2c", "8d", "pass"]);
        assert_eq!(table.clone().end_round()[A].side.marked, None);
        let end = table.choose(A, Mark, "8d").end_round();
        assert_eq!((end[A].side.marked, end[A].hand), (Some(card("8d")), cards("2c 5c 8d")));
        table.choose(A, CombatCard, "throw 8d").reach(B, CombatCard);
        assert_eq!(table.view().player(A).hand(), cards("5c 8d"));
        let end = table.choose(B, CombatCard, "block 8d").choose(A, Take, "Qh").end_round();
        assert!(end[A].hand.contains(card("Qh")));
    }
}

#[test]
fn only_blocking_an_attack_lets_him_mark() {
    for jaina in ["Gold Burst", "throw 7c", "block 7c", "dodge 2c"] {
        let table = standard("2c 5c", "2c 7c Joker").reveal("block 5c", jaina);
        assert!(!table.asks(A, Mark), "{jaina}");
    }
}

#[test]
fn a_marked_card_that_wins_takes_one_queen_before_the_face_down_card() {
    let mut table = marked("2c", "2c 7c").discard(A, "Qc").reveal("attack 2c", "throw 7c");
    assert_eq!(table.view().prompt(), Take);
    let queens = ["Qc", "Qd from the deck", "Qh from the deck", "Qs from the deck"];
    assert_eq!(table.offers(A, Take), queens);
    assert_eq!(table.choose(A, Take, "Qc").view().prompt(), FaceDown);
    assert_eq!(table.choose(A, AddMove, "Qc").end_round().lives(), [90, 73]);
}

#[test]
fn a_marked_dodge_that_wins_can_hit_back_with_its_queen() {
    let mut table = marked("2c", "4c").reveal("dodge 2c", "attack 4c");
    assert_eq!(table.choose(A, Take, "Qs").choose(A, HitBack, "Qs").end_round().lives(), [90, 75]);
}

#[test]
fn a_marked_block_that_wins_takes_a_queen_that_can_be_marked_in_turn() {
    let mut table = marked("5c", "4c").reveal("block 5c", "attack 4c");
    let end = table.choose(A, Take, "Qs").choose(A, Mark, "Qs").end_round();
    assert_eq!((end[A].hand, end[A].side.marked), (cards("5c 8d Qs"), Some(card("Qs"))));
}

#[test]
fn a_marked_card_that_loses_ties_or_fizzles_draws_one() {
    for (hand, grave, jaina, after) in [
        ("4c", "attack 4c", "attack 3c", "8d"),
        ("3c", "attack 3c", "attack 3c", "8d"),
        ("5c", "block 5c", "block 7c", "5c 8d"),
        ("4c", "attack 4c", "block 7c", "8d 9d"),
        ("Ac", "True Power of Storms Ac", "block 7c", "8d"),
    ] {
        let end = marked(hand, "3c 7c").reveal(grave, jaina).end_round();
        assert_eq!(end[A].hand, cards(after), "{grave} against {jaina}");
    }
}

#[test]
fn a_win_pays_nothing_with_no_queen_left() {
    let end = marked("7c Qc Qd Qh Qs", "7c").reveal("throw 7c", "block 7c").end_round();
    assert_eq!(end[A].hand, cards("Qc Qd Qh Qs"));
}

#[test]
fn another_suit_of_the_marked_rank_earns_nothing_and_the_mark_lapses() {
    let end = marked("7c 7d", "7c").reveal("throw 7d", "block 7c").end_round();
    assert_eq!((end[A].hand, end[A].side.marked), (cards("7c"), None));
}

#[test]
fn the_mark_lapses_when_its_card_leaves_his_hand() {
    let mut table = marked("Ac 3c 3d 7c", "8c").with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "7c").reach(A, Discard);
    assert_eq!(table.player(A).marked(), Some(card("Ac")));
    assert_eq!(table.choose(A, Discard, "Ac").player(A).marked(), None);
}

#[test]
fn the_mark_pays_after_the_opposing_card_has_rotated() {
    let mut table = marked("3c", "4c 7c").with_draw_phase().top(A, "8d 9d").start();
    table.choose(B, DRAW_PHASE, "7c").fight("attack 3c", "attack 4c");
    let end = table.choose(B, REVEAL, "Unstable Power").end_round();
    assert_eq!(end[A].hand, cards("8d 9d"));
}

#[test]
fn martial_mastery_draws_two_discards_any_one_and_only_then_sees_the_hand() {
    for setup in both("2c 7c", "3c Kh") {
        let mut table = setup.top(A, "4c 5c 6c").with_draw_phase().start();
        table.choose(A, DRAW_PHASE, "Martial Mastery 7c");
        assert_eq!(table.offers(A, Discard), ["2c", "4c", "5c", "6c"]);
        assert_eq!(table.view().player(B).hand(), cards(""));
        assert_eq!(table.choose(A, Discard, "2c").view().player(B).hand(), cards("3c 8d Kh"));
        let end = table.fight("block 5c", "attack 3c").end_round();
        assert_eq!(end[A].discard, cards("2c 7c"));
        // The look was a snapshot: the 9d that her attack drew is hidden.
        assert_eq!(table.reach(A, CombatCard).view().player(B).hand(), cards("8d Kh"));
    }
}

#[test]
fn mental_toughness_costs_a_jack_queen_or_king() {
    let answer = |hand| {
        let mut table = standard(hand, "7c").with_draw_phase().start();
        table.choose(B, DRAW_PHASE, "7c");
        table
    };
    assert!(!answer("Tc Td Ac Joker").asks(A, Reaction));
    let mut table = answer("Tc Jc Qc Kc Ac");
    assert_eq!(
        table.choose(A, Reaction, "Mental Toughness Tc").offers(A, Cost),
        ["Jc", "Qc", "Kc"]
    );
    let end = table.choose(A, Cost, "Kc").fight("block 8d", "block 8d").end_round();
    assert_eq!(end.discards(), ["Tc Kc", "7c"]);
    assert_eq!(end.lives(), [90, 85]);
}

#[test]
fn lightning_trap_fires_only_on_a_block() {
    for jaina in ["throw 7c", "dodge 2c", "Dragonheart Qc"] {
        let end = standard("2c Jc", "2c 7c Qc").reveal("Jc", jaina).end_round();
        assert_eq!(end[A].discard, cards("Jc"), "{jaina}");
    }
}

#[test]
fn lightning_trap_does_not_fire_on_a_block_that_cancels_the_chip() {
    for block in ["Entangling Vines 3c", "Stone Wall 5c"] {
        let end = versus(("grave", "2c Jc"), ("rook", "3c 5c")).reveal("Jc", block).end_round();
        assert_eq!((end[B].life, end[A].discard), (100, cards("Jc")), "{block}");
    }
}

#[test]
fn lightning_trap_leaves_the_blocker_their_other_abilities() {
    let table = versus(("grave", "2c Jc"), ("grave", "2c 5c")).reveal("Jc", "block 5c");
    assert_eq!(table.offers(B, Mark), ["2c", "pass"]);
}

#[test]
fn a_countered_lightning_trap_still_chips() {
    let mut table = versus(("grave", "2c Jc"), ("grave", "5c Tc Kc")).reveal("Jc", "block 5c");
    let end = table.choose(B, Reaction, "Tc").end_round();
    assert_eq!(end.lives(), [90, 87]);
    assert_eq!(end.hands(), ["2c", "5c 8d"]);
}
