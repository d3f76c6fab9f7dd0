//! Zane's abilities and rulings.

use yomi_engine::Prompt::{AddMove, CombatCard, FaceDown, HitBack, Reaction, TurnedMove};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Rules, Zone};

use crate::duel::{
    AFTER_COMBO, assert_never_asked, assert_offers, at_range, duel, hand_seen_by, lives,
};
use crate::table::{Setup, Table, cards};

fn against_grave(hand: &str, grave: &str) -> Setup {
    duel(&format!("zane {hand}"), &format!("grave {grave}"))
}

/// Shoulder Ram has beaten a throw for 7, and he has turned up `top`.
fn shenanigans(hand: &str, top: &str) -> Table {
    let mut table = against_grave(&format!("Qc {hand}"), "8c").top(A, top).start();
    table.fight("Qc", "throw 8c").choose(A, AddMove, "Shenanigans");
    table
}

#[test]
fn his_2_attacks_or_blocks_and_his_5_throws_or_dodges() {
    let table = against_grave("2c 5c", "8c").start();
    assert_offers(&table, A, CombatCard, "attack 2c, block 2c, throw 5c, dodge 5c");
}

#[test]
fn his_throws_link_in_mid_combo_and_do_not_knock_down() {
    let mut table = against_grave("2c 8c", "8c").start();
    let end = table.fight("attack 2c", "throw 8c").choose(A, AddMove, "8c").end_round();
    assert_eq!((end[B].life, end[B].knocked_down), (82, false));
}

#[test]
fn shenanigans_plays_either_face_of_one_turned_card_once_a_round() {
    let mut table = shenanigans("Jc", "7d 9d");
    assert_offers(&table, A, TurnedMove, "attack 7d, throw 7d, attack 9d, throw 9d, pass");
    assert_eq!(table.view().turned(), cards("7d 9d"));
    table.choose(A, TurnedMove, "attack 9d");
    assert_offers(&table, A, AddMove, "Anarch Crusher Jc, pass");
    assert_eq!(table.player(A).cards(Zone::Discard), cards("7d"));
    let end = table.end_round();
    assert_eq!((end[B].life, end[A].discard), (74, cards("Qc 7d 9d")));
}

#[test]
fn a_turned_card_must_be_legal_there() {
    let mut table = against_grave("2c", "8c").top(A, "4d 6d 3d").start();
    table.fight("attack 2c", "throw 8c").choose(A, AddMove, "Shenanigans");
    assert_offers(&table, A, TurnedMove, "attack 3d, pass");
}

#[test]
fn after_declining_or_finding_nothing_he_goes_on_from_hand() {
    let mut declined = shenanigans("Jc", "7d 9d");
    declined.choose(A, TurnedMove, "pass");
    for (mut table, lost) in [(declined, "7d 9d"), (shenanigans("Jc", "4d Kd"), "4d Kd")] {
        let end = table.choose(A, AddMove, "Jc").end_round();
        assert_eq!((end[B].life, end[A].discard), (74, cards("Qc Jc") | cards(lost)));
    }
}

#[test]
fn a_turned_ace_takes_its_other_aces_from_hand() {
    assert_never_asked(&shenanigans("2c", "Ac Ad"), A, TurnedMove);
    let end = shenanigans("Ah", "Ac 4d").choose(A, TurnedMove, "Slipstream Phase Ac").end_round();
    assert_eq!((end[B].life, end[A].hand), (90 - 7 - 19, cards("")));
}

#[test]
fn shenanigans_can_supply_the_hit_back() {
    let mut table = against_grave("3c", "4c").top(A, "Kd 4d").start();
    table.fight("dodge 3c", "attack 4c").choose(A, HitBack, "Shenanigans");
    let end = table.choose(A, TurnedMove, "Kd").end_round();
    assert_eq!((end[B].life, end[B].knocked_down), (80, true));
}

#[test]
fn no_shenanigans_after_an_ender_or_with_no_points_left() {
    let mut table = against_grave("Jc 5c 8c", "8c").start();
    assert_never_asked(table.clone().fight("Jc", "throw 8c"), A, AddMove);
    assert_never_asked(table.fight("throw 5c", "block 8c").choose(A, AddMove, "8c"), A, AddMove);
}

#[test]
fn turning_up_his_last_card_ends_the_match() {
    let mut table = against_grave("Qc 2c", "8c").deck(A, "Jd 4d").start();
    table.fight("Qc", "throw 8c").choose(A, AddMove, "Shenanigans");
    assert_eq!(table.end_match().winner, Some(A));
}

#[test]
fn meaty_attacks_speed_up_only_normal_attacks_on_a_knocked_down_opponent() {
    let standing = against_grave("9c Qc", "2c 8c Ac");
    assert_eq!(
        lives(&standing.clone().start().fight("attack 9c", "attack 2c").end_round()),
        (83, 90)
    );
    for (own, opposing, expected) in [
        ("attack 9c", "attack 2c", (85, 81)),
        ("attack 9c", "True-Spark Arc Ac", (73, 81)),
        ("Qc", "attack 2c", (83, 90)),
        ("throw 9c", "throw 8c", (78, 90)),
    ] {
        let end = standing.clone().knocked_down(B).start().fight(own, opposing).end_round();
        assert_eq!(lives(&end), expected, "{own}, {opposing}");
    }
}

#[test]
fn creator_and_destroyer_shows_the_hand_buries_it_and_deals_a_hidden_one() {
    let mut table = against_grave("Kc 4c", "8c Qc Qd").top(B, "5d 6d").start();
    let end = table.fight("Kc", "throw 8c").choose(A, AFTER_COMBO, "4c").end_round();
    assert_eq!((end[B].hand, end[A].discard), (cards("5d 6d"), cards("Kc 4c")));
    assert_eq!(end[B].side.bottom, [cards("Qc Qd")]);
    assert_eq!(hand_seen_by(&table, A), cards(""));
    assert_eq!(table.reach(A, CombatCard).view().player(B).cards(Zone::Deck), cards("Qc Qd"));
    assert_eq!(table.player(B).bottom_of_deck(), None, "nobody knows the order");
}

#[test]
fn creator_and_destroyer_needs_all_four_points_even_if_rewound() {
    for (face_down, added, is_offered) in
        [("pass", "8c", true), ("Joker", "8c", true), ("pass", "Jc", false)]
    {
        let mut table = against_grave("5c 8c Jc 4c", "8c Joker").start();
        table
            .fight("throw 5c", "block 8c")
            .choose(B, FaceDown, face_down)
            .choose(A, AddMove, added);
        assert_eq!(!table.offers(A, AFTER_COMBO).is_empty(), is_offered, "{face_down}, {added}");
    }
}

#[test]
fn the_cards_drawn_for_rewind_time_are_replaced_too() {
    let mut table = against_grave("5c 8c 4c", "8c Joker").top(B, "Qc Qd 5d 6d").start();
    table.fight("throw 5c", "block 8c").choose(B, FaceDown, "Joker").choose(A, AddMove, "8c");
    assert_eq!(table.choose(A, AFTER_COMBO, "4c").end_round()[B].hand, cards("5d 6d"));
}

#[test]
fn a_cant_combo_move_counts_only_if_it_hits() {
    let table = against_grave("3c Kc 4c", "4c 8c Joker").start();
    assert_never_asked(table.clone().fight("Kc", "block 8c"), A, AFTER_COMBO);
    for (face_down, is_offered) in [("pass", true), ("Joker", false)] {
        let mut table = table.clone();
        table
            .fight("dodge 3c", "attack 4c")
            .choose(B, FaceDown, face_down)
            .choose(A, HitBack, "Kc");
        assert_eq!(!table.offers(A, AFTER_COMBO).is_empty(), is_offered);
    }
}

#[test]
fn with_an_empty_deck_the_opponent_draws_the_same_known_cards_again() {
    let setup = against_grave("Kc 4c", "8c Qc Qd").rules(Rules::BEGINNER).deck(B, "");
    let mut table = setup.start();
    let end = table.fight("Kc", "throw 8c").choose(A, AFTER_COMBO, "4c").end_round();
    assert_eq!((end[B].hand, end[B].side.known), (cards("Qc Qd"), cards("Qc Qd")));
}

#[test]
fn a_countered_creator_and_destroyer_shows_nothing() {
    let mut table = against_grave("Kc 4c", "8c 5c Tc Jc").start();
    table.fight("Kc", "throw 8c").choose(A, AFTER_COMBO, "4c").choose(B, Reaction, "Tc");
    assert_eq!(table.end_round()[B].hand, cards("5c"));
    assert_eq!(hand_seen_by(&table, A), cards(""));
}

#[test]
fn crash_bomb_is_armored_against_every_faster_attack_and_is_not_floored() {
    for (id, hand, play, expected) in [
        ("grave", "2c", "attack 2c", (83, 80)),
        ("grave", "Ac Ad Ah", "True Power of Storms Ac", (40, 80)),
        ("vendetta", "7c", "Claw Trip 7c", (78, 65)),
    ] {
        let end = duel("zane Kc 2c", &format!("{id} {hand}")).start().fight("Kc", play).end_round();
        assert_eq!(
            (lives(&end), end[A].knocked_down, end[B].knocked_down),
            (expected, false, true)
        );
    }
}

#[test]
fn a_blocked_crash_bomb_chips_costs_him_5_and_floors_him() {
    for (play, expected, is_down) in [("block 8c", (80, 85), true), ("dodge 2c", (85, 90), false)] {
        let end = against_grave("Kc 2c", "2c 8c").start().fight("Kc", play).end_round();
        assert_eq!((lives(&end), end[A].knocked_down), (expected, is_down));
    }
}

#[test]
fn the_chip_comes_before_his_own_5() {
    for (life, winner) in [(5, A), (6, B)] {
        let mut table = against_grave("Kc 2c", "8c").life(A, 5).life(B, life).start();
        assert_eq!(table.fight("Kc", "block 8c").end_match().winner, Some(winner));
    }
}

#[test]
fn a_counter_cancels_the_armor_or_the_drawback() {
    for (play, expected) in [("attack 2c", (83, 90)), ("block 8c", (85, 85))] {
        let mut table = against_grave("Kc 2c", "2c 8c Tc Jc").start();
        let end = table.fight("Kc", play).choose(B, Reaction, "Tc").end_round();
        assert_eq!((lives(&end), end[A].knocked_down), (expected, false));
    }
}

#[test]
fn crash_bomb_allows_creator_and_destroyer_in_a_tie_and_at_range() {
    for (setup, play) in [
        (duel("zane Kc 4c", "gwen 5c"), "attack 5c"),
        (at_range(duel("zane Kc 4c", "bbb 6c")), "attack 6c"),
    ] {
        let offers = "Creator and Destroyer 4c, pass";
        assert_offers(setup.start().fight("Kc", play), A, AFTER_COMBO, offers);
    }
}
