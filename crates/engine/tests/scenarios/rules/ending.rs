//! R15: life, and the end of the game.

use yomi_engine::MAX_ROUNDS;

use super::shorthand::*;

/// Grave against Jaina under one time-out rule, in each ruleset.
fn timed(timeout: Timeout, grave: &str, jaina: &str) -> [Setup; 2] {
    [Rules::STANDARD, Rules::BEGINNER]
        .map(|r| standard(grave, jaina).rules(r.with_timeout(timeout)))
}

#[test]
fn r15_1_a_player_at_zero_loses_at_once_and_at_one_plays_on() {
    for setup in both("4c", "7c") {
        let attack = |life| setup.clone().life(B, life).reveal("attack 4c", "throw 7c");
        assert_eq!(attack(5).end_round().lives(), [90, 1]);
        for life in [3, 4] {
            assert_eq!(attack(life).result(), (Some(A), Ending::Knockout));
        }
    }
}

#[test]
fn r15_1_a_player_can_lose_to_their_own_ability() {
    let mut table = standard("5c", "7c").life(B, 7).with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "7c").fight("block 5c", "block 8d");
    assert_eq!(table.result(), (Some(A), Ending::Knockout));
}

#[test]
fn r15_2_a_double_knockout_is_a_draw_however_far_below_zero() {
    let mut table = standard("6c", "6c").life(A, 1).life(B, 6).reveal("attack 6c", "attack 6c");
    assert_eq!(table.result(), (None, Ending::DoubleKnockout));
}

#[test]
fn r15_2_damage_in_a_stated_order_is_no_double_knockout() {
    let setup = versus(("gloria", "2c Ac"), ("jaina", "7c")).life(A, 10).life(B, 10);
    let mut table = setup.reveal("block 2c", "block 7c");
    table.choose(A, END_OF_COMBAT, "Overdose Ac");
    assert_eq!(table.result(), (Some(B), Ending::Knockout));
}

#[test]
fn r15_3_healing_stops_at_starting_life() {
    for (before, after) in [(60, 64), (68, 70)] {
        let setup = versus(("gloria", "2h 5c 6c"), ("jaina", "7c")).life(A, before);
        let mut table = setup.reveal("block 2h", "block 7c");
        assert_eq!(table.choose(A, AFTER_POWER_UP, "Healing Touch").end_round()[A].life, after);
    }
}

#[test]
fn r15_4_r15_5_an_empty_deck_is_harmless_until_its_owner_must_draw() {
    for setup in timed(Timeout::CannotDraw, "5c", "8c") {
        let mut table = setup.deck(A, "2c").life(B, 1).with_draw_phase().start();
        table.fight("block 5c", "block 8c").end_round();
        assert_eq!(table.result(), (Some(B), Ending::Timeout));
    }
}

#[test]
fn r15_5_needing_two_cards_and_having_one_loses() {
    for setup in timed(Timeout::CannotDraw, "7c", "8c") {
        let mut table = setup.deck(A, "2c 3c").with_draw_phase().start();
        assert_eq!(table.choose(A, DRAW_PHASE, "7c").result(), (Some(B), Ending::Timeout));
    }
}

#[test]
fn r15_5_two_players_who_fail_to_draw_in_one_event_draw_the_game() {
    for setup in timed(Timeout::CannotDraw, "5c", "8c") {
        let mut table = setup.deck(A, "").deck(B, "").with_draw_phase().start();
        assert_eq!(table.result(), (None, Ending::Timeout));
    }
}

#[test]
fn r15_5_a_compulsory_block_draw_from_an_empty_deck_loses() {
    let [setup, _] = timed(Timeout::CannotDraw, "5c", "8c");
    let mut table = setup.deck(B, "").reveal("attack 5c", "block 8c");
    assert_eq!(table.result(), (Some(A), Ending::Timeout));
}

#[test]
fn r15_5_r15_6_a_search_that_empties_the_deck_ends_the_game_only_under_last_card() {
    let search = |setup: Setup| {
        let mut table = setup.deck(A, "As").reveal("block 5c", "block 8c");
        table.power_up(A, "3c 3d").choose(A, TakeAces, "As");
        table
    };
    for setup in timed(Timeout::CannotDraw, "3c 3d 5c", "8c") {
        assert_eq!(search(setup).end_round()[A].hand, cards("5c As"));
    }
    for setup in timed(Timeout::LastCard, "3c 3d 5c", "8c") {
        assert_eq!(search(setup).result(), (Some(A), Ending::Timeout));
    }
}

#[test]
fn r15_6_higher_life_wins_whoever_drew_the_last_card() {
    for setup in timed(Timeout::LastCard, "5c", "8c") {
        for (grave, winner) in [(86, Some(A)), (85, None), (84, Some(B))] {
            let setup = setup.clone().life(A, grave).with_draw_phase();
            let (his, hers) = (setup.clone().deck(A, "2c"), setup.deck(B, "2c"));
            for setup in [his.clone().deck(B, "2c"), his, hers] {
                assert_eq!(setup.start().result(), (winner, Ending::Timeout));
            }
        }
    }
}

#[test]
fn r15_6_the_last_card_ends_the_game_in_mid_combat() {
    for setup in timed(Timeout::LastCard, "2c Qc", "7c") {
        let mut table = setup.deck(A, "3c").life(A, 80).reveal("attack 2c", "throw 7c");
        assert!(!table.asks(A, AddMove));
        assert_eq!(table.result(), (Some(B), Ending::Timeout));
    }
}

#[test]
fn r15_7_a_knockout_comes_before_the_draw_that_would_time_out() {
    for (timeout, deck) in [(Timeout::LastCard, "3c"), (Timeout::CannotDraw, "")] {
        for setup in timed(timeout, "4c", "7c") {
            let mut table = setup.deck(A, deck).life(B, 4).reveal("attack 4c", "throw 7c");
            assert_eq!(table.result(), (Some(A), Ending::Knockout));
        }
    }
}

#[test]
fn a_match_that_reaches_the_cap_on_rounds_is_drawn() {
    let setup = standard("5c", "8c").position(|position| position.round = MAX_ROUNDS);
    assert_eq!(setup.reveal("block 5c", "block 8c").result(), (None, Ending::Endless));
}
