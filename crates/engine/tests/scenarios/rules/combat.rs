//! R7 and R8: choosing a combat card, and who wins.

use super::shorthand::*;

#[test]
fn r7_1_a_player_with_a_card_must_play_it() {
    assert_eq!(standard("2c", "7c").start().offers(A, CombatCard), ["attack 2c", "dodge 2c"]);
}

#[test]
fn r7_2_an_empty_hand_is_plain_to_see_and_plays_nothing() {
    let mut table = standard("", "7c").start();
    assert_eq!((table.view().seat(), table.view().player(A).count(Zone::Hand)), (B, 0));
    assert_eq!(table.fight("-", "throw 7c").end_round().lives(), [83, 85]);
}

#[test]
fn r7_3_aces_must_be_paid_even_for_a_move_that_loses() {
    for setup in both("Ac Ad Ah As", "2c Qc") {
        let mut table = setup.reveal("True Power of Storms Ad", "Dragonheart Qc");
        assert_eq!(table.offers(A, PayAces), ["Ac", "Ah", "As"]);
        let end = table.choose(A, PayAces, "Ac, As").end_round();
        assert_eq!((end.lives(), end[A].hand), ([82, 85], cards("Ah")));
    }
}

#[test]
fn r7_4_a_fizzled_card_is_discarded_at_once_and_counts_as_nothing() {
    let mut table = standard("Ac", "2c 4c").reveal("True Power of Storms Ac", "dodge 2c");
    table.reach(B, HitBack);
    assert_eq!(
        (table.player(A).cards(Zone::Discard), table.player(A).combat_card()),
        (cards("Ac"), None)
    );
}

#[test]
fn r7_5_a_move_that_cannot_be_paid_for_is_not_offered_later_in_combat() {
    let table = standard("2c Ac Ad", "4c").reveal("dodge 2c", "attack 4c");
    assert_eq!(table.offers(A, HitBack), ["True-Spark Arc Ac", "True-Spark Arc Ad", "pass"]);
    assert!(!standard("7c", "4c Ac").reveal("throw 7c", "attack 4c").asks(B, AddMove));
}

#[test]
fn r8_1_r8_9_the_whole_table_of_what_beats_what() {
    let moves = ["attack 4c", "throw 8c", "block 6c", "dodge 2c", "Gold Burst", "-"];
    let hand = |play| if play == "-" { "" } else { "2c 4c 6c 8c Joker" };
    // The row player wins, loses, or neither does.
    let rows = [".WLLLW", "L.WWLW", "WL..WW", "WL..WW", "WWLL.W", "LLLLL."];
    for (a, row) in moves.into_iter().zip(rows) {
        let results = moves.map(|b| {
            match versus(("grave", hand(a)), ("grave", hand(b))).reveal(a, b).first_winner() {
                Some(A) => 'W',
                Some(B) => 'L',
                None => '.',
            }
        });
        assert_eq!(String::from_iter(results), row, "{a}");
    }
}

#[test]
fn r8_2_an_attack_beats_a_throw_whatever_their_speeds() {
    let mut table = versus(("grave", "6c"), ("rook", "2c")).reveal("attack 6c", "throw 2c");
    assert_eq!(table.end_round().lives(), [90, 94]);
}

#[test]
fn r8_3_a_tied_attack_still_knocks_down_but_is_not_pumped() {
    let mut table = versus(("geiger", "2c Kc"), ("jaina", "2c Qc")).reveal("Flash Gear Kc", "Qc");
    assert!(!table.asks(B, Pump));
    let end = table.end_round();
    assert_eq!((end.lives(), end.down()), ([82, 75], [false, true]));
}

#[test]
fn r8_4_a_throw_ties_with_a_named_throw_of_the_same_speed() {
    let end = standard("8c", "6c").reveal("throw 8c", "Knee Bash 6c").end_round();
    assert_eq!((end.lives(), end.down()), ([90, 85], [false, false]));
    assert_eq!(end.discards(), ["8c", "6c"]);
}

#[test]
fn r8_5_a_blocked_attack_deals_only_its_chip() {
    for setup in both("2c Kc Kd", "7c") {
        let mut table = setup.reveal("Whirlwind Kc", "block 7c");
        assert!(!table.asks(A, Pump) && !table.asks(A, AddMove));
        let end = table.end_round();
        assert_eq!((end[B].life, end[B].hand), (84, cards("7c 8d")));
    }
}

#[test]
fn r8_6_a_normal_attack_draws_only_if_it_wins_or_is_blocked() {
    for (answer, hand) in [
        ("attack 5c", "8d"),
        ("throw 7c", "8d"),
        ("block 7c", "8d"),
        ("attack 4c", ""),
        ("attack 3c", ""),
        ("dodge 3c", ""),
        ("Gold Burst", ""),
    ] {
        let end = standard("4c", "3c 4c 5c 7c Joker").reveal("attack 4c", answer).end_round();
        assert_eq!(end[A].hand, cards(hand), "{answer}");
    }
}

#[test]
fn r8_7_draws_may_be_declined_unseen_in_beginner_and_are_compulsory_in_standard() {
    assert!(!standard("5c", "8c").reveal("attack 5c", "block 8c").asks(A, OptionalDraw));
    let mut table = beginner("5c", "8c").reveal("attack 5c", "block 8c");
    assert_eq!(table.choose(A, OptionalDraw, "yes").view().player(A).count(Zone::Hand), 0);
    assert_eq!(table.choose(B, OptionalDraw, "pass").end_round().hands(), ["8d", "8c"]);
}

#[test]
fn r8_7_in_beginner_a_draw_from_an_empty_deck_counts_as_declined() {
    let end = beginner("5c", "8c").deck(B, "").reveal("attack 5c", "block 8c").end_round();
    assert_eq!(end.hands(), ["8d", "8c"]);
}

#[test]
fn r8_8_beating_nothing_earns_the_reward_but_stops_no_attack() {
    let setup = standard("2c 5c", "");
    assert!(!setup.reveal("block 5c", "-").asks(A, Mark));
    let end = setup.reveal("dodge 2c", "-").choose(A, HitBack, "attack 5c").end_round();
    assert_eq!(end.lives(), [90, 80]);
}

#[test]
fn r8_10_armor_takes_one_bare_hit_and_then_wins() {
    let mut table = versus(("onimaru", "5c"), ("jaina", "2c 3c")).reveal("attack 5c", "attack 2c");
    assert!(!table.asks(B, AddMove));
    let end = table.choose(A, Pump, "8d").end_round();
    assert_eq!((end.lives(), end[B].hand), ([88, 85 - 10 - 5], cards("3c")));
}

#[test]
fn r8_10_a_lethal_hit_on_armor_ends_the_game_first() {
    let setup = versus(("onimaru", "5c"), ("jaina", "2c")).life(A, 2).life(B, 1);
    assert_eq!(setup.reveal("attack 5c", "attack 2c").result(), (Some(B), Ending::Knockout));
}

#[test]
fn r8_10_a_hit_on_armor_does_not_knock_down_but_triggers_its_ability() {
    let end = versus(("zane", "2c Kc"), ("geiger", "2c Kc")).reveal("Kc", "Kc").end_round();
    assert_eq!((end.lives(), end.down()), ([75, 80], [false, true]));
    let mut table = versus(("zane", "2c Kc"), ("valerie", "Ac")).reveal("Kc", "Chromatic Orb Ac");
    assert_eq!(table.end_round()[B].hand, cards("8d"));
}

#[test]
fn r8_10_armor_ties_at_equal_speed() {
    let mut table = versus(("onimaru", "5c"), ("valerie", "5c")).reveal("attack 5c", "attack 5c");
    assert_eq!((table.first_winner(), table.end_round().lives()), (None, [85, 70]));
}

#[test]
fn r8_11_a_failed_block_loses_as_a_throw_would() {
    let mut table = standard("2c 6c", "3c 4c").knocked_down(A).reveal("block 6c", "attack 3c");
    assert!(!table.asks(A, Mark));
    let end = table.choose(B, AddMove, "4c").end_round();
    assert_eq!((end[A].life, end[A].discard), (83, cards("6c")));
    assert_eq!(end.hands(), ["2c", "8d"]);
}
