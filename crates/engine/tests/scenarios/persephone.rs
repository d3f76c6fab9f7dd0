//! Persephone's abilities and rulings.

use yomi_engine::Prompt::{
    AddMove, CombatCard, Discard, FaceDown, HitBack, Obey, PowerUp, Reaction, RowDraw, Take,
    TakeAces, TrimRow, TurnedMove,
};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Ability, Ending, Event, Rules, Zone};

use crate::duel::{
    DRAW_PHASE, END_OF_COMBAT, assert_never_asked, assert_offers, at_opposing_choice, duel,
    hand_seen_by, lives, shielded,
};
use crate::table::{Setup, Table, card, cards};

fn against_grave(hand: &str, grave: &str) -> Setup {
    duel(&format!("persephone {hand}"), &format!("grave {grave}"))
}

/// The start of a Draw Phase in which Grave has a face-up row.
fn with_row(hand: &str, grave: &str) -> Setup {
    against_grave(hand, grave).side(B, |side| side.row = cards("3d 4d Ad")).with_draw_phase()
}

/// The round after Mistress's Command has beaten a throw. Grave draws the 9 of spades in it.
fn commanding(hand: &str, grave: &str) -> Table {
    let mut table =
        against_grave(&format!("Ac {hand}"), &format!("8c {grave}")).top(B, "9s 6d 6h").start();
    assert_eq!(table.fight("Mistress's Command Ac", "throw 8c").end_round()[B].life, 89);
    table
}

#[test]
fn dominance_fetches_one_old_discard_but_no_joker() {
    let mut table = against_grave("7c", "8c").discard(A, "3c Qd Joker").start();
    table.fight("throw 7c", "block 8c").choose(A, END_OF_COMBAT, "Dominance");
    assert_offers(&table, A, Take, "3c, Qd");
    assert_never_asked(table.choose(A, Take, "Qd"), A, END_OF_COMBAT);
    assert_eq!(table.end_round()[A].hand, cards("Qd"));
    assert_eq!(hand_seen_by(&table, B), cards("Qd"));
}

#[test]
fn a_second_knockdown_running_fetches_up_to_four_ranks() {
    let mut table = against_grave("7c 8c", "8c 9c").discard(A, "3c 3d 4c 5c 6c").start();
    table.fight("throw 7c", "block 8c").end_round();
    table.fight("throw 8c", "block 9c").choose(A, END_OF_COMBAT, "Dominance");
    assert_offers(table.choose(A, Take, "3c"), A, Take, "4c, 5c, 6c, 7c, pass");
    let end = table.choose(A, Take, "4c, 5c, 7c").end_round();
    assert_eq!(end[A].discard, cards("3d 6c 8c"));
}

#[test]
fn a_combat_without_a_knockdown_breaks_the_run() {
    let mut table = against_grave("7c 8c 5d", "8c 9c").discard(A, "3c 4c").start();
    table.fight("throw 7c", "block 8c").end_round();
    table.fight("block 5d", "block 9c").end_round();
    table.fight("throw 8c", "block 9c").choose(A, END_OF_COMBAT, "Dominance");
    assert_never_asked(table.choose(A, Take, "3c"), A, Take);
}

#[test]
fn a_knockdown_given_up_or_rewound_earns_no_dominance() {
    let setup = against_grave("7c 2c", "8c 4c Joker").discard(A, "3c");
    let mut table = setup.clone().start();
    table.fight("throw 7c", "block 8c").choose(A, AddMove, "2c");
    assert_never_asked(&table, A, END_OF_COMBAT);
    let mut table = setup.start();
    table.fight("dodge 2c", "attack 4c").choose(B, FaceDown, "Joker").choose(A, HitBack, "7c");
    assert_never_asked(&table, A, END_OF_COMBAT);
}

#[test]
fn a_knockdown_that_cancels_out_still_earns_dominance() {
    let mut table = duel("persephone Jc", "persephone Jc").discard(A, "3c").start();
    table.fight("Power Lash Jc", "Power Lash Jc").choose(A, END_OF_COMBAT, "Dominance");
    let end = table.end_round();
    assert_eq!((end[A].hand, end[B].knocked_down), (cards("3c"), false));
}

#[test]
fn zane_flooring_himself_earns_no_dominance() {
    let mut table = duel("persephone 5c", "zane Kc 2c").discard(A, "3c").start();
    assert_never_asked(table.fight("block 5c", "Kc"), A, END_OF_COMBAT);
}

#[test]
fn do_as_told_costs_the_opponent_the_ability_or_10_life() {
    for (answer, life, hand) in [("pass", 90, 1), ("pay life", 80, 2)] {
        let mut table = against_grave("9c 9d", "7c").with_draw_phase().start();
        table.choose(B, DRAW_PHASE, "7c").choose(A, Reaction, "9c").choose(B, Obey, answer);
        assert_never_asked(&table, A, Reaction);
        let grave = table.reach(A, CombatCard).player(B);
        assert_eq!((grave.life(), grave.count(Zone::Hand)), (life, hand));
        assert_eq!(table.player(A).cards(Zone::Discard), cards("9c"));
    }
}

#[test]
fn the_10_life_can_be_paid_only_by_one_who_survives_it() {
    for (life, answers) in [(11, 2), (10, 0)] {
        let mut table = against_grave("9c", "7c").life(B, life).with_draw_phase().start();
        table.choose(B, DRAW_PHASE, "7c").choose(A, Reaction, "9c");
        assert_eq!(table.offers(B, Obey).len(), answers);
        assert_eq!(table.reach(A, CombatCard).uses(B, Ability::MartialMastery), 0);
    }
}

#[test]
fn do_as_told_answers_armor_in_combat() {
    for (answer, expected) in [("pass", (75, 93)), ("pay life", (65, 83))] {
        let mut table = duel("persephone 2c 9c", "troq Jc").start();
        table.fight("attack 2c", "Bull Charge Jc").choose(A, Reaction, "9c");
        assert_eq!(lives(&table.choose(B, Obey, answer).end_round()), expected);
    }
}

#[test]
fn do_as_told_answers_a_counter_whose_cost_then_comes_back() {
    for (answer, life, row, discards) in [("pass", 90, 3, "Tc"), ("pay life", 80, 0, "Tc Jc")] {
        let mut table = against_grave("9c Tc", "Tc Jc").with_draw_phase().start();
        table.choose(A, DRAW_PHASE, "Tc").choose(B, Reaction, "Tc").choose(A, Reaction, "9c");
        let grave = table.choose(B, Obey, answer).reach(A, CombatCard).player(B);
        assert_eq!((grave.life(), grave.count(Zone::Row)), (life, row));
        assert_eq!(grave.cards(Zone::Discard), cards(discards));
        assert_eq!(table.player(A).cards(Zone::Discard), cards("9c Tc"));
    }
}

#[test]
fn a_countered_do_as_told_asks_nothing_and_another_may_follow() {
    let mut table = against_grave("9c 9d", "7c Tc Jc").with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "7c").choose(A, Reaction, "9c").choose(B, Reaction, "Tc");
    table.choose(A, Reaction, "pass");
    assert_never_asked(&table, B, Obey);
    table.choose(A, Reaction, "9d").choose(B, Obey, "pass").reach(A, CombatCard);
    assert_eq!(table.uses(B, Ability::MartialMastery), 0);
    assert_eq!(table.player(B).cards(Zone::Discard), cards("7c Tc Jc"));
}

#[test]
fn in_a_mirror_each_do_as_told_asks_its_own_price() {
    let mut table = duel("persephone 9c Tc", "persephone 9c").with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "Tc").choose(B, Reaction, "9c").choose(A, Reaction, "9c");
    table.choose(B, Obey, "pay life").choose(A, Obey, "pay life").reach(A, CombatCard);
    assert_eq!([A, B].map(|seat| table.player(seat).life()), [65, 65]);
    assert_eq!(table.player(B).count(Zone::Row), 3);
}

#[test]
fn bare_your_soul_deals_a_public_row_and_trims_it_to_three() {
    let setup = against_grave("Tc Td", "5c").top(B, "9s 3d 4d 5d 6d 7d 8d");
    let mut table = setup.with_draw_phase().start();
    let view = table.choose(A, DRAW_PHASE, "Tc").view();
    assert_eq!(view.player(B).cards(Zone::Row), cards("3d 4d 5d"));
    table.choose(A, DRAW_PHASE, "Td").choose(A, TrimRow, "3d, 6d, 8d");
    let ahead = at_opposing_choice(&table);
    let grave = ahead.view().player(B);
    assert_eq!(grave.cards(Zone::Row), cards("4d 5d 7d"));
    assert_eq!(grave.cards(Zone::Discard), cards("3d 6d 8d"));
}

#[test]
fn she_gives_a_row_card_for_a_draw_or_lets_it_happen_and_the_row_go() {
    for (answer, hand, seen, row, discards) in
        [("4d", "5c 4d", "4d", "3d Ad", ""), ("pass", "5c 9s", "", "", "3d 4d Ad")]
    {
        let mut table = with_row("5c", "5c").top(B, "9s").start();
        assert_offers(&table, A, RowDraw, "3d, 4d, Ad, pass");
        assert_eq!(hand_seen_by(table.choose(A, RowDraw, answer), A), cards(seen));
        let zones = [Zone::Hand, Zone::Row, Zone::Discard].map(|zone| table.player(B).cards(zone));
        assert_eq!(zones, [hand, row, discards].map(cards));
    }
}

#[test]
fn a_draw_of_two_is_settled_card_by_card() {
    let setup = duel("persephone 5c", "gwen 5c").side(B, |side| side.row = cards("3d 4d Ad"));
    let mut table = setup.top(B, "9s").with_draw_phase().start();
    table.choose(A, RowDraw, "3d, pass").reach(A, CombatCard);
    assert_eq!(table.player(B).hand(), cards("5c 3d 9s"));
    assert_eq!(table.player(B).cards(Zone::Discard), cards("4d Ad"));
}

#[test]
fn the_row_lasts_through_block_draws_until_it_is_empty() {
    let mut table = with_row("3c", "5c").top(B, "9s").start();
    table.choose(A, RowDraw, "3d").fight("attack 3c", "block 5c").choose(A, RowDraw, "4d");
    assert_eq!(table.end_round()[B].hand, cards("5c 3d 4d"));
    table.choose(A, RowDraw, "Ad").reach(A, CombatCard);
    assert_eq!(table.player(B).top_of_deck(), Some(card("9s")));
}

#[test]
fn powering_up_from_the_deck_cannot_take_a_row_card_and_shuffles_the_row_away() {
    for (ace, row) in [("Ac", ""), ("As", "4d Ad")] {
        let mut table = with_row("5c", "5c 3c").discard(B, "As").start();
        table.choose(A, RowDraw, "3d").fight("block 5c", "block 5c").choose(B, PowerUp, "3c");
        assert_offers(&table, B, TakeAces, "Ac from the deck, Ah from the deck, As, pass");
        let end = table.choose(B, TakeAces, ace).end_round();
        assert_eq!(end[B].side.row, cards(row));
        assert!(!end[B].discard.meets(cards("4d Ad")));
    }
}

#[test]
fn turning_cards_off_the_deck_ignores_the_row() {
    let setup = duel("persephone 8c", "zane Qc 2c").side(B, |side| side.row = cards("3d"));
    let mut table = setup.top(B, "Jc 4d").start();
    table.fight("throw 8c", "Qc").choose(B, AddMove, "Shenanigans");
    assert_offers(&table, B, TurnedMove, "Anarch Crusher Jc, pass");
    assert_eq!(table.end_round()[B].side.row, cards("3d"));
}

#[test]
fn the_mistress_sees_the_hand_and_decides_until_the_reveal() {
    let mut table = commanding("8d 5c", "7c 5d 4c");
    let view = table.reach(B, DRAW_PHASE).view();
    assert_eq!((view.seat(), view.player(B).hand()), (A, cards("7c 5d 4c 9s")));
    let view = table.choose(B, DRAW_PHASE, "7c").reach(B, Discard).view();
    assert_eq!((view.seat(), view.player(B).hand()), (A, cards("5d 4c 9s 6d 6h")));
    assert_eq!(table.choose(B, Discard, "4c").reach(B, CombatCard).view().seat(), A);
    let view = table.choose(B, CombatCard, "block 5d").reach(A, CombatCard).view();
    assert_eq!((view.seat(), view.player(B).committed().cards()), (A, cards("5d")));
    assert_eq!(table.choose(A, CombatCard, "throw 8d").reach(B, FaceDown).view().seat(), B);
    table.end_round();
    assert_eq!(at_opposing_choice(&table).view().seat(), B);
}

#[test]
fn her_own_hand_stays_hidden_from_the_commanded_player() {
    let mut table = commanding("8d 5c", "5d");
    let view = table.fight("throw 8d", "block 5d").reach(B, FaceDown).view();
    assert_eq!(view.player(A).hand(), cards(""));
}

#[test]
fn she_must_commit_a_card_for_them_and_may_pick_one_that_fizzles() {
    let mut table = commanding("8d", "Ad");
    let plays = "throw 9s, block 9s, True-Spark Arc Ad, True Power of Storms Ad";
    assert_offers(&table, B, CombatCard, plays);
    assert_eq!(lives(&table.fight("throw 8d", "True Power of Storms Ad").end_round()), (75, 82));
}

#[test]
fn their_counters_are_hers_to_use_or_withhold() {
    let mut table = commanding("Td", "Tc Jc");
    assert_eq!(table.choose(A, DRAW_PHASE, "Td").reach(B, Reaction).view().seat(), A);
}

#[test]
fn a_command_in_a_commanded_round_has_no_effect() {
    let mut table = commanding("Ad", "5d");
    let end = table.fight("Mistress's Command Ad", "throw 9s").end_round();
    assert_eq!((end[B].life, end[B].side.commanded), (88, false));
}

#[test]
fn a_hit_back_commands_unless_it_is_rewound() {
    for (face_down, commands) in [("pass", true), ("Joker", false)] {
        let mut table = against_grave("2c Ac", "4c Joker Tc Jc").start();
        table.fight("dodge 2c", "attack 4c").choose(B, FaceDown, face_down);
        assert_never_asked(table.choose(A, HitBack, "Mistress's Command Ac"), B, Reaction);
        assert_eq!(table.end_round()[B].side.commanded, commands);
    }
}

#[test]
fn a_tie_armor_a_block_or_a_hit_for_0_commands_nobody() {
    for (setup, play) in [
        (duel("persephone Ac", "gwen 3c"), "attack 3c"),
        (duel("persephone Ac", "zane Kc 2c"), "Kc"),
        (against_grave("Ac", "5c"), "block 5c"),
        (shielded(duel("persephone Ac", "argagarg 8c")), "throw 8c"),
    ] {
        let end = setup.start().fight("Mistress's Command Ac", play).end_round();
        assert!(!end[B].side.commanded, "{play}");
    }
}

#[test]
fn she_can_make_the_commanded_player_pay_for_do_as_told() {
    let mut table = commanding("9d", "7c");
    table.choose(B, DRAW_PHASE, "7c").choose(A, Reaction, "9d");
    assert_eq!(table.reach(B, Obey).view().seat(), A);
    assert_eq!(table.choose(B, Obey, "pay life").player(B).life(), 79);
}

#[test]
fn only_beginner_rules_put_a_paid_ace_within_reach_of_dominance() {
    for (rules, choices) in [(Rules::STANDARD, "3c, 4c"), (Rules::BEGINNER, "3c, 4c, Ad")] {
        let mut table = against_grave("Ac Ad", "8c").rules(rules).discard(A, "3c 4c").start();
        table.fight("On Your Knees Ac", "throw 8c").choose(A, END_OF_COMBAT, "Dominance");
        assert_offers(&table, A, Take, choices);
    }
}

#[test]
fn she_commands_from_either_seat_and_sees_the_hand_from_the_start_of_the_round() {
    let setup = duel("grave 5c 8c", "persephone 9c").side(A, |side| side.commanded = true);
    let table = setup.with_draw_phase().start();
    let view = table.view();
    assert_eq!((view.seat(), view.owner()), (B, A));
    assert!(table.events().contains(&Event::Showed { seat: A, cards: cards("5c 8c") }));
}

#[test]
fn the_last_card_of_a_deck_ends_the_match_also_past_a_row() {
    let setup = duel("persephone 5c", "grave 5c").side(B, |side| side.row = cards("3d"));
    let mut table = setup.deck(B, "9s").with_draw_phase().start();
    assert_eq!(table.choose(A, RowDraw, "pass").end_match().ending, Ending::Timeout);
    assert!(!table.events().iter().any(|it| matches!(it, Event::Revealed { .. })));
}
