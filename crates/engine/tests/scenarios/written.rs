//! Abilities that no Rust code knows: those of the two example characters, and an endless one.

use yomi_engine::Prompt::{Reaction, Reward};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Ending, Outcome};

use crate::duel::*;
use crate::table::cards;

fn ilsa(hand: &str) -> String {
    format!("../../examples/characters/ilsa.toml {hand}")
}

fn bram(hand: &str) -> String {
    format!("../../examples/characters/bram.toml {hand}")
}

#[test]
fn trim_the_wick_attaches_a_discard_after_a_block_and_each_card_adds_chip() {
    let setup = attached(duel(&ilsa("Jc 2c"), "grave 8c 2d"), "3d").discard(A, "4d");
    let mut table = clash(setup, "Jc", "block 8c");
    let end = table.choose(A, END_OF_COMBAT, "Trim the Wick").end_round();
    assert_eq!((end[B].life, end[A].side.attached), (90 - 2 - 1, cards("3d 4d")));
}

#[test]
fn flare_spends_an_attached_card_to_win_a_race_unless_it_is_countered() {
    let setup = attached(duel(&ilsa("4c 7c"), "grave 2d 10d Jd"), "3d");
    let mut table = clash(setup, "attack 4c", "attack 2d");
    table.choose(A, REVEAL, "7c");
    // 4.6 less 2.5 beats 2.6.
    let end = table.clone().end_round();
    assert_eq!((lives(&end), end[A].side.attached), ((85, 90 - 4), cards("")));
    let end = table.choose(B, Reaction, "10d").end_round();
    assert_eq!((lives(&end), end[A].side.attached), ((85 - 2, 90), cards("3d")));
}

#[test]
fn lights_out_takes_a_card_from_a_big_hand_and_otherwise_draws() {
    for (hand, sizes) in [("7c 2c 3c 4c 5c 6c", (1, 4)), ("7c 2c 3c 4c 5c", (2, 4))] {
        let end = plain_round(duel(&ilsa("Kc 9c"), &format!("grave {hand}")), "Kc", "throw 7c");
        assert_eq!((end[A].hand.len(), end[B].hand.len()), sizes, "{hand}");
    }
}

#[test]
fn toll_lets_the_attacker_pay_in_life_or_with_a_card() {
    let mut table = clash(duel(&bram("3c 2c"), "grave Kc 2d"), "block 3c", "Kc");
    let options = table.reach(B, Reward).offers(B, Reward);
    assert_eq!(options.len(), 2);
    let outcomes = options.iter().map(|option| {
        let end = table.clone().choose(B, Reward, option).end_round();
        (end[B].life, end[B].hand.len())
    });
    let mut outcomes = Vec::from_iter(outcomes);
    outcomes.sort();
    assert_eq!(outcomes, [(90 - 3, 1), (90, 0)]);
}

#[test]
fn shut_the_gate_lasts_into_the_next_round_where_a_throw_outlasts_a_quick_attack() {
    let end = plain_round(duel(&bram("5c 2c"), "grave Kc 2d"), "block 5c", "Kc");
    assert_eq!(end[A].side.in_force, ["shut_the_gate"]);
    let setup = duel(&bram("7c 2c"), "grave 3d 8c");
    let gated = setup.clone().side(A, |side| side.in_force = vec!["shut_the_gate".into()]);
    assert_eq!(lives(&plain_round(gated, "throw 7c", "attack 3d")), (95 - 3, 90 - 9));
    assert_eq!(lives(&plain_round(setup, "throw 7c", "attack 3d")), (95 - 3, 90));
}

#[test]
fn a_card_that_can_be_played_for_ever_draws_the_match() {
    let setup = duel("grave 5c 2c", "jaina 2c 3c");
    let setup = setup.patch(A, "echo", "{ rank = 5, rules = \"play combat_reveal: take this\" }");
    let mut table = clash(setup, "attack 2c", "attack 3c");
    // The two combat cards were the first two of the round's 1,000 decisions.
    (2..=1000).for_each(|_| _ = table.choose(A, REVEAL, "5c"));
    assert!(matches!(table.end_match(), Outcome { winner: None, ending: Ending::Endless, .. }));
}
