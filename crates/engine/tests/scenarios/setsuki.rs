//! Setsuki's abilities and rulings.

use yomi_engine::Prompt::{AddMove, Cost, HitBack, PowerUp, Reaction, Stack, TakeAces};
use yomi_engine::Seat::{A, B};
use yomi_engine::Zone;

use crate::duel::*;
use crate::table::{Setup, Table, card, cards};

/// She blocks a block with her only card, and so reaches End of Turn holding it.
fn with_lone_seven(discard: &str) -> Table {
    clash(duel("setsuki 7c", "grave 6c").discard(A, discard), "block 7c", "block 6c")
}

fn fox(opponent: &str) -> Setup {
    duel("setsuki 2c", opponent).with_draw_phase().top(A, "3c 4c 5c 8c 9c")
}

#[test]
fn speed_of_the_fox_draws_five_on_a_hand_of_at_most_one() {
    for (hand, after) in [("", 5), ("8c", 6), ("8c 9c", 3)] {
        let table = duel(&format!("setsuki {hand}"), "grave 6c").with_draw_phase().start();
        assert_eq!(table.player(A).hand().len(), after);
    }
}

#[test]
fn the_first_round_has_no_speed_of_the_fox() {
    assert_eq!(duel("setsuki 8c", "grave 6c").start().player(A).hand(), cards("8c"));
}

#[test]
fn the_fox_hits_back_an_attack_or_a_joker_with_a_full_combo() {
    for opposing in ["attack 6c", "Gold Burst"] {
        let mut table = clash(fox("grave 6c Joker"), "dodge 2c", opposing);
        table.choose(A, HitBack, "3c").choose(A, AddMove, "4c, 5c").choose(A, TakeAces, "Ac");
        let end = table.end_round();
        assert_eq!((end[B].life, end[A].hand), (90 - 12, cards("8c 9c Ac")));
    }
}

#[test]
fn the_fox_hits_back_a_fizzled_card_with_one_move() {
    let mut table = clash(fox("grave Ac"), "dodge 2c", "True Power of Storms Ac");
    assert!(table.choose(A, HitBack, "3c").offers(A, AddMove).is_empty());
}

#[test]
fn the_full_combo_lasts_one_round() {
    let mut table = clash(fox("grave 6c"), "block 8c", "block 6c");
    table.end_round();
    table.fight("dodge 2c", "attack 6c").choose(A, HitBack, "3c");
    assert!(table.offers(A, AddMove).is_empty());
}

#[test]
fn bag_of_tricks_stacks_up_to_three_discards_but_no_joker_and_not_itself() {
    let mut table = with_lone_seven("Jc Qc Kc Ac Joker");
    table.choose(A, END_OF_TURN, "7c");
    assert_eq!(table.offers(A, Stack), ["Jc", "Qc", "Kc", "Ac", "pass"]);
    let mut none = table.clone();
    assert!(table.choose(A, Stack, "Kc, Ac, Jc").offers(A, Stack).is_empty());
    let end = table.end_round();
    assert_eq!(end[A].side.top, ["Kc", "Ac", "Jc"].map(card));
    assert_eq!(end[A].discard, cards("7c Qc Joker"));
    assert_eq!(none.end_round()[A].discard, cards("7c Jc Qc Kc Ac Joker"));
}

#[test]
fn the_opponent_sees_which_cards_are_stacked_but_not_their_order() {
    let stack = |order| {
        let mut table = with_lone_seven("Jc Qc");
        table.choose(A, END_OF_TURN, "7c").choose(A, Stack, order);
        let [end, _] = table.end_round();
        ((end.side.known, end.side.glimpsed), table)
    };
    let (knowledge, table) = stack("Jc, Qc");
    assert_eq!(knowledge, (cards(""), cards("Jc Qc")));
    assert_eq!(knowledge, stack("Qc, Jc").0);
    let table = at_opposing_choice(&table);
    let seen = table.view().player(A);
    assert_eq!((seen.hand(), seen.count(Zone::Hand)), (cards("Jc Qc"), 5));
}

#[test]
fn bag_of_tricks_must_be_her_only_card() {
    let table = clash(duel("setsuki 7c 8c", "grave 6c").discard(A, "Ac"), "block 7c", "block 6c");
    assert!(table.offers(A, END_OF_TURN).is_empty());
}

#[test]
fn she_can_power_up_down_to_the_seven_if_she_takes_no_ace() {
    let mut table = clash(duel("setsuki 7c 8c 8d", "grave 6c"), "block 7c", "block 6c");
    table.choose(A, PowerUp, "8c");
    assert_eq!(table.offers(A, END_OF_TURN), ["Bag of Tricks 7c", "pass"]);
    assert!(table.choose(A, TakeAces, "Ac").offers(A, END_OF_TURN).is_empty());
}

#[test]
fn a_shuffle_undoes_a_stacked_deck() {
    let setup = duel("setsuki 7c 8c 8d", "grave 6c").top(A, "Kc Qc");
    let mut table = clash(setup, "block 7c", "block 6c");
    let end = table.choose(A, PowerUp, "8c").choose(A, TakeAces, "Ac").end_round();
    assert!(end[A].side.top.is_empty());
}

#[test]
fn a_countered_bag_of_tricks_stacks_nothing() {
    let setup = duel("setsuki 7c", "grave 6c 10s Ks").discard(A, "Ac");
    let mut table = clash(setup, "block 7c", "block 6c");
    table.choose(A, END_OF_TURN, "7c").choose(B, Reaction, "10s");
    assert!(table.offers(A, Stack).is_empty());
    assert_eq!(table.end_round()[A].discard, cards("7c Ac"));
}

#[test]
fn smoke_bomb_counters_for_any_two_other_cards() {
    let setup = duel("setsuki 8c 10c 2c 3c Joker", "valerie 5c 7c");
    let mut table = clash(setup, "throw 8c", "attack 5c");
    table.choose(B, REVEAL, "7c").choose(A, Reaction, "10c").choose(A, Cost, "2c, Joker");
    let end = table.end_round();
    assert_eq!((end[A].life, end[A].hand, end[B].discard), (65, cards("3c"), cards("5c 7c")));
}

#[test]
fn smoke_bomb_needs_two_other_cards_and_an_ability_below_the_ace() {
    let mut table = clash(duel("setsuki 8c 10c 2c", "valerie 5c 7c"), "throw 8c", "attack 5c");
    assert!(table.choose(B, REVEAL, "7c").offers(A, Reaction).is_empty());

    let table = clash(duel("setsuki 8c 10c 2c 3c", "valerie Ac"), "throw 8c", "Chromatic Orb Ac");
    assert!(table.offers(A, Reaction).is_empty());
}

#[test]
fn a_countered_smoke_bomb_gives_its_cost_back_and_the_ability_resolves() {
    let setup = duel("setsuki 8c 10c 2c 3c", "grave Jc 10s Ks");
    let mut table = clash(setup, "block 8c", "Jc");
    let end = table.choose(A, Reaction, "10c").choose(B, Reaction, "10s").end_round();
    assert_eq!((end[A].hand, end[A].discard), (cards("2c 3c 8c"), cards("10c")));
    assert_eq!(end[B].hand, cards("Jc"));
}
