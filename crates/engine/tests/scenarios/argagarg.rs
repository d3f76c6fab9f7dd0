//! Argagarg's abilities and rulings.

use yomi_engine::Prompt::{AddMove, FaceDown, FollowUp, HitBack, Pump, Reaction, UseAbility};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Ability, Prompt};

use crate::duel::*;
use crate::table::{Setup, Table, card, cards};

const SHIELD: &str = "Bubble Shield Ac";

fn shielded(hand: &str, opponent: &str) -> Setup {
    with_ongoing(duel(&format!("argagarg {hand}"), opponent), A, "As")
}

fn warded(own: &str, opponent: &str, opposing: &str) -> Table {
    let mut table = clash(duel("argagarg 2c 7c 8c", opponent).top(A, "9d"), own, opposing);
    table.choose(A, REVEAL, "7c");
    table
}

fn can_go_on(table: &Table) -> bool {
    [Pump, AddMove].iter().any(|&prompt| !table.offers(B, prompt).is_empty())
}

#[test]
fn hex_deals_two_every_round_and_two_more_for_each_shield() {
    for (shields, damage) in [("", 2), ("As", 4), ("Ah As", 6)] {
        let setup = with_ongoing(duel("argagarg 5c", "grave 6c"), A, shields);
        let mut table = clash(setup, "block 5c", "block 6c");
        assert_eq!(table.end_round()[B].life, 90 - damage);
        assert_eq!(table.fight("block 5c", "block 6c").end_round()[B].life, 90 - 2 * damage);
    }
}

#[test]
fn hex_can_end_the_match() {
    let mut table = clash(duel("argagarg 5c", "grave 6c").life(B, 2), "block 5c", "block 6c");
    assert_eq!(table.end_match().winner, Some(A));
}

#[test]
fn hex_is_lost_only_in_a_round_that_knocks_him_down() {
    let mut table = clash(duel("argagarg 5c 6c", "grave 8c 9c"), "block 5c", "throw 8c");
    assert_eq!(table.end_round()[B].life, 90);
    assert_eq!(table.clone().fight("block 6c", "throw 9c").end_round()[B].life, 90);
    assert_eq!(table.fight("block 6c", "block 9c").end_round()[B].life, 88);
}

#[test]
fn knockdowns_by_war_stomp_and_entangling_vines_stop_hex() {
    let mut table = duel("argagarg 5c", "troq 10c 6c").with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "10c").fight("block 5c", "block 6c");
    assert_eq!(table.end_round()[B].life, 95);

    let end = plain_round(duel("argagarg 5c", "rook 3c"), "attack 5c", "Entangling Vines 3c");
    assert_eq!(lives(&end), (80, 100));
}

#[test]
fn a_knockdown_that_is_dropped_for_being_mutual_still_stops_hex() {
    let setup = duel("argagarg Qc 5c", "grave Kc 2c")
        .patch(A, "cards.Q.attack.knockdown", "true")
        .patch(B, "cards.K.attack.knockdown", "true");
    let end = plain_round(setup, "Qc", "Kc");
    assert_eq!((end[A].knocked_down, end[B].life), (false, 81));
}

#[test]
fn protective_ward_draws_and_leaves_no_pump_combo_or_face_down_card() {
    let mut table = warded("throw 8c", "grave Kc Kd 2c", "Kc");
    assert!(!can_go_on(&table) && table.offers(A, FaceDown).is_empty());
    let end = table.end_round();
    assert_eq!((end[A].life, end[A].hand), (78, cards("2c 9d")));
    assert!(can_go_on(table.fight("throw 9d", "Kd")));
}

#[test]
fn protective_ward_waives_no_ace_cost() {
    let mut table = warded("attack 2c", "grave 2c Ac Ad Ah", "dodge 2c");
    let end = table.choose(B, HitBack, "True Power of Storms Ac").end_round();
    assert_eq!((end[A].life, end[B].hand), (40, cards("")));
}

#[test]
fn protective_ward_cuts_combos_that_abilities_open_to_one_move() {
    let cases: [(_, _, _, &[(Prompt, &str)], _); 4] = [
        ("attack 2c", "degrey Ac 5c 6c", "Ghost Riposte Ac", &[(HitBack, "5c")], 5),
        ("block 8c", "geiger Jc 9c 5c", "Jc", &[(FollowUp, "9c")], 2 + 8),
        ("attack 2c", "rook 6c 2c 3c 7d", "attack 6c", &[(AFTER_COMBO, "Rock Armor")], 6),
        (
            "throw 8c",
            "bbb 7c 3c 4c",
            "Robo Headbutt 7c",
            &[(UseAbility, "yes"), (AddMove, "3c")],
            10 + 3,
        ),
    ];
    for (own, opponent, opposing, decisions, damage) in cases {
        let mut table = warded(own, opponent, opposing);
        for &(prompt, answer) in decisions {
            table.choose(B, prompt, answer);
        }
        assert!(!can_go_on(&table), "{opponent}");
        assert_eq!(table.end_round()[A].life, 85 - damage, "{opponent}");
    }
}

#[test]
fn crash_and_flow_puts_a_played_card_under_the_deck_and_its_owner_draws() {
    let mut table = duel("argagarg 10c 5c", "midori 2s").with_draw_phase().top(B, "6c 9d").start();
    table.choose(B, DRAW_PHASE, "2s").choose(A, Reaction, "10c").reach(A, Prompt::CombatCard);
    let seen = table.view().player(B);
    assert_eq!((seen.bottom_of_deck(), seen.hand()), (Some(card("2s")), cards("")));
    let end = table.fight("block 5c", "block 6c").end_round();
    assert_eq!((end[B].hand, end[B].discard), (cards("6c 9d"), cards("")));
    assert_eq!((end[B].side.ongoing, end[A].discard), (cards(""), cards("10c")));
}

#[test]
fn crash_and_flow_leaves_a_combat_card_in_place_and_its_owner_draws() {
    let mut table = clash(duel("argagarg 10c 5c", "valerie Kh 2c").top(B, "9d"), "block 5c", "Kh");
    let end = table.choose(A, Reaction, "10c").end_round();
    assert_eq!((end[A].life, end[B].hand, end[B].discard), (83, cards("2c 9d"), cards("Kh")));
}

#[test]
fn crash_and_flow_counters_a_reaction_and_its_cost_comes_back() {
    let setup = duel("argagarg 5c 7c 10c", "grave 6c 10s Ks").top(B, "9d");
    let mut table = clash(setup, "block 5c", "block 6c");
    table.choose(A, REVEAL, "7c").choose(B, Reaction, "10s").choose(A, Reaction, "10c");
    let end = table.end_round();
    assert_eq!((end[B].hand, &end[B].side.bottom[..]), (cards("6c 9d Ks"), &[cards("10s")][..]));
    assert_eq!(table.uses(A, Ability::ProtectiveWard), 1);
}

#[test]
fn bubble_shield_stays_in_play_after_an_attack_or_joker_and_draws_once() {
    for opposing in ["attack 6c", "Gold Burst"] {
        let setup = duel("argagarg Ac", "grave 6c 10s Ks Joker").top(A, "9d");
        let mut table = clash(setup, SHIELD, opposing);
        assert!(table.offers(B, Reaction).is_empty());
        let end = table.end_round();
        assert_eq!((end[A].side.ongoing, end[A].hand, end[B].life), (cards("Ac"), cards("9d"), 86));
    }
}

#[test]
fn bubble_shield_returns_from_a_block_or_dodge_and_is_lost_to_a_throw() {
    for (opposing, hand) in [("block 8c", "Ac"), ("dodge 2c", "Ac"), ("throw 8c", "")] {
        let end = plain_round(duel("argagarg Ac", "grave 2c 8c"), SHIELD, opposing);
        assert_eq!((end[A].hand, end[A].side.ongoing), (cards(hand), cards("")));
    }
}

#[test]
fn bubble_shield_is_an_odd_block() {
    for (attack, life) in [("attack 5c", 85), ("attack 6c", 79)] {
        let setup = duel("argagarg Ac", "grave 5c 6c").knocked_down(A);
        assert_eq!(plain_round(setup, SHIELD, attack)[A].life, life);
    }
}

#[test]
fn one_hit_deals_nothing_ends_the_combo_and_removes_every_shield() {
    let setup = with_ongoing(duel("argagarg 8c Joker", "grave Kc Kd 2c"), A, "Ah As");
    let mut table = clash(setup, "throw 8c", "Kc");
    assert!(!can_go_on(&table) && table.offers(A, FaceDown).is_empty());
    let end = table.end_round();
    assert_eq!((lives(&end), end[A].discard), ((85, 88), cards("8c Ah As")));
}

#[test]
fn shields_absorb_neither_chip_nor_ability_damage() {
    for (own, opponent, opposing, life) in
        [("block 5c", "grave Qc 2c", "Qc", 83), ("attack 5c", "rook 5c", "Stone Wall 5c", 80)]
    {
        let end = plain_round(shielded("5c", opponent), own, opposing);
        assert_eq!((end[A].life, end[A].side.ongoing), (life, cards("As")));
    }
}

#[test]
fn an_absorbed_move_still_hits_wins_and_knocks_down() {
    let end = plain_round(shielded("5c", "grave 8c"), "block 5c", "throw 8c");
    assert_eq!((end[A].life, end[A].knocked_down, end[A].hand), (85, true, cards("")));
    for (opponent, opposing) in [("grave 6c", "attack 6c"), ("valerie Ac", "Chromatic Orb Ac")] {
        assert_eq!(plain_round(shielded("8c", opponent), "throw 8c", opposing)[B].hand.len(), 1);
    }
}

#[test]
fn an_absorbed_move_triggers_nothing_that_needs_life_taken() {
    let lum = clash(shielded("8c", "lum 5c"), "throw 8c", "attack 5c");
    assert!(lum.offers(B, END_OF_COMBAT).is_empty());
    let mut quince = clash(shielded("8c", "quince Ac Jc"), "throw 8c", "Patriot Mirror Ac");
    assert!(quince.offers(B, END_OF_TURN).is_empty());
    assert!(!quince.end_round()[B].side.two_cards);
}

#[test]
fn a_hit_back_into_a_shield_is_one_move_and_rewind_time_saves_the_shield() {
    for (laid, shields) in [("2c", ""), ("Joker", "As")] {
        let setup = shielded("5c 2c Joker", "grave 2c Kc Kd");
        let mut table = clash(setup, "attack 5c", "dodge 2c");
        assert!(!can_go_on(table.choose(A, FaceDown, laid).choose(B, HitBack, "Kc")));
        let end = table.end_round();
        assert_eq!((end[A].life, end[A].side.ongoing), (85, cards(shields)));
    }
}
