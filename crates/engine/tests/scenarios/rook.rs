//! Rook's abilities and rulings.

use yomi_engine::Prompt::{AddMove, Cost, FaceDown, FollowUp, Reaction};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Face, Play};

use crate::duel::*;
use crate::table::{Table, card, cards};

const VINES: &str = "Entangling Vines 3c";
const WALL: &str = "Stone Wall 5c";

fn outsped(opponent: &str, opposing: &str) -> Table {
    clash(duel("rook 6c 2c 3c 7d 8d", opponent), "attack 6c", opposing)
}

#[test]
fn rock_armor_hits_back_after_the_combo_with_a_whole_combo_and_no_draw() {
    let mut table = outsped("grave 2c 3c", "attack 2c");
    table.choose(B, AddMove, "3c").choose(A, AFTER_COMBO, "Rock Armor");
    table.choose(A, AddMove, "7d, 8d");
    assert_eq!(table.player(A).chain_aces(), 1);
    let end = table.end_round();
    assert_eq!(lives(&end), (100 - 5, 90 - 21));
    assert_eq!((end[A].hand.len(), end[B].hand.len()), (0, 1));
}

#[test]
fn rock_armor_is_optional_and_works_once() {
    let setup = duel("rook 6c 2c 3c 9c 10c 7d", "grave Jc 2c");
    let mut table = clash(setup, "attack 6c", "Jc");
    assert_eq!(lives(&table.clone().end_round()), (92, 90));
    table.choose(A, AFTER_COMBO, "Rock Armor");
    assert_eq!(table.offers(A, Cost), ["2c", "3c", "9c", "Tc"]);
    assert!(table.offers(A, AFTER_COMBO).is_empty());
    assert_eq!(lives(&table.end_round()), (92, 84));
}

#[test]
fn rock_armor_needs_two_cards_of_the_suit() {
    let table = clash(duel("rook 6c 2c 3s Joker", "grave 2c"), "attack 6c", "attack 2c");
    assert!(table.offers(A, AFTER_COMBO).is_empty());
}

#[test]
fn rock_armor_is_only_for_a_normal_attack_that_lost_on_speed_and_stands() {
    for table in [
        outsped("grave Ac", "True-Spark Arc Ac"),
        outsped("grave 2c", "dodge 2c"),
        outsped("grave Joker 2c", "Gold Burst"),
        outsped("geiger Kc 2c", "Flash Gear Kc"),
        outsped("rook 6c", "attack 6c"),
        clash(duel("rook Jc 2c 3c", "grave Qc 2c"), "Jc", "Qc"),
    ] {
        assert!(table.offers(A, AFTER_COMBO).is_empty(), "{:?}", table.events());
    }
}

#[test]
fn an_ace_later_in_the_combo_or_an_old_knockdown_does_not_bar_rock_armor() {
    let setup = duel("rook 6c 2c 3c", "grave 2c Ac").knocked_down(A);
    let mut table = clash(setup, "attack 6c", "attack 2c");
    table.choose(B, AddMove, "Ac").choose(A, AFTER_COMBO, "Rock Armor");
    assert_eq!(lives(&table.end_round()), (86, 84));
}

#[test]
fn rewind_time_cancels_what_rock_armor_adds_but_not_its_first_hit() {
    let mut table = outsped("grave Jc Joker", "Jc");
    table.choose(A, AFTER_COMBO, "Rock Armor").choose(B, FaceDown, "Joker");
    let end = table.choose(A, AddMove, "7d").end_round();
    assert_eq!((end[B].life, end[B].hand.len()), (84, 2));
}

#[test]
fn defense_mastery_denies_the_draw_for_a_blocked_normal_attack() {
    let end = plain_round(duel("rook 8c", "grave 6c").top(A, "9d"), "block 8c", "attack 6c");
    assert_eq!((end[A].hand, end[B].hand), (cards("8c 9d"), cards("")));
}

#[test]
fn entangling_vines_stops_chip_deals_five_and_knocks_down() {
    let end = plain_round(duel("rook 3c", "grave Jc 2c"), VINES, "Jc");
    assert_eq!((lives(&end), end[B].knocked_down), ((100, 85), true));
    assert_eq!((end[A].hand, end[A].discard), (cards(""), cards("3c")));
    assert_eq!(end[B].discard, cards("Jc"));
}

#[test]
fn entangling_vines_makes_him_faster_for_one_round_down_to_the_floor() {
    let speeds = |table: &Table| {
        ["6c", "9c", "Jc", "Ac"]
            .map(|text| table.player(A).moves().speed(Play::new(card(text), Face::First)))
    };
    let mut table = clash(duel("rook 3c 6c 8c", "grave 6c 4c 9c"), VINES, "attack 6c");
    table.end_round();
    assert_eq!(speeds(&table), [38, 60, 10, 8]);
    assert_eq!(lives(&table.fight("attack 6c", "attack 4c").end_round()), (100, 79));
    assert_eq!(speeds(&table), [68, 90, 22, 8]);
}

#[test]
fn stone_wall_reflects_the_unpumped_damage_and_stops_chip() {
    let end = plain_round(duel("rook 5c", "grave Kc Kd"), WALL, "Kc");
    assert_eq!((lives(&end), end[B].knocked_down), ((100, 83), false));
    assert_eq!((end[A].hand, end[A].discard), (cards(""), cards("5c")));

    let end = plain_round(duel("rook 5c", "grave Ac Ad Ah"), WALL, "True Power of Storms Ac");
    assert_eq!(lives(&end), (100, 45));
}

#[test]
fn stone_wall_reflects_flat_bonuses_but_not_moral_high_ground() {
    let mut table = clash(duel("rook 5c", "valerie 6c 7c"), WALL, "attack 6c");
    assert_eq!(table.choose(B, REVEAL, "7c").end_round()[B].life, 80 - 7);

    let end = plain_round(duel("rook 5c 6c 7c 8c 9c", "degrey Jc 2c"), WALL, "Jc");
    assert_eq!(lives(&end), (100, 90 - 7));
}

#[test]
fn the_damage_of_a_named_block_is_no_hit_and_leaves_no_time_stop() {
    for (block, damage) in [(VINES, 5), (WALL, 9)] {
        let setup = with_ongoing(duel("rook 3c 5c", "geiger Jc 9c"), B, "4s");
        let mut table = clash(setup, block, "Jc");
        assert!(table.offers(B, FollowUp).is_empty());
        let end = table.end_round();
        assert_eq!((end[B].life, end[B].side.ongoing), (90 - damage, cards("4s")));
    }
}

#[test]
fn a_countered_named_block_takes_chip_and_neither_draws_nor_returns() {
    for block in [VINES, WALL] {
        let mut table = clash(duel("rook 3c 5c", "grave Qc 10s Ks"), block, "Qc");
        let end = table.choose(B, Reaction, "10s").end_round();
        assert_eq!((lives(&end), end[B].knocked_down), ((98, 90), false));
        assert_eq!((end[A].hand.len(), end[A].side.entangled_opponent), (1, false));
    }
}

#[test]
fn a_named_block_does_nothing_to_a_joker_block_or_dodge_and_is_discarded() {
    for block in [VINES, WALL] {
        for opposing in ["Gold Burst", "block 6c", "dodge 2c"] {
            let end = plain_round(duel("rook 3c 5c", "grave 2c 6c Joker"), block, opposing);
            assert_eq!((lives(&end), end[B].knocked_down), ((100, 90), false));
            assert_eq!((end[A].hand.len(), end[A].discard.len()), (1, 1));
        }
    }
}

#[test]
fn a_named_block_that_is_mixed_up_does_nothing() {
    let end = plain_round(duel("rook 3c", "grave 6c").knocked_down(A), VINES, "attack 6c");
    assert_eq!((lives(&end), end[B].knocked_down), ((94, 90), false));
}

#[test]
fn windmill_crusher_takes_a_fast_normal_attack_and_then_wins() {
    let mut table = clash(duel("rook Kc 2c", "grave 4c 5c"), "Kc", "attack 4c");
    assert!(table.offers(B, AddMove).is_empty());
    let end = table.end_round();
    assert_eq!((lives(&end), end[B].hand), ((96, 75), cards("5c")));
}

#[test]
fn windmill_crusher_loses_to_slow_normals_specials_and_supers() {
    for (opposing, damage) in [("attack 5c", 5), ("Jc", 8), ("True-Spark Arc Ac", 12)] {
        let end = plain_round(duel("rook Kc 2c", "grave 5c Jc Ac"), "Kc", opposing);
        assert_eq!(lives(&end), (100 - damage, 90));
    }
}

#[test]
fn windmill_crusher_reads_the_current_speed_and_includes_five_exactly() {
    let mut table = clash(duel("rook Kc 2c", "valerie 6c 10c"), "Kc", "attack 6c");
    assert_eq!(lives(&table.choose(B, REVEAL, "10c").end_round()), (94, 65));

    for (slowed, expected) in [(4, (96, 75)), (5, (96, 90))] {
        let setup = duel("rook Kc 2c", "grave 4c").side(B, |side| side.slowed = slowed);
        assert_eq!(lives(&plain_round(setup, "Kc", "attack 4c")), expected);
    }
}

#[test]
fn a_lethal_attack_stops_windmill_crusher() {
    let mut table = clash(duel("rook Kc 2c", "grave 4c").life(A, 4).life(B, 1), "Kc", "attack 4c");
    assert_eq!((table.end_match().winner, table.player(B).life()), (Some(B), 1));
}

#[test]
fn the_attack_that_windmill_crusher_takes_does_not_knock_him_down() {
    let setup = duel("rook Kc 2c", "grave 4c 5c").patch(B, "cards.4.attack.knockdown", "true");
    let end = plain_round(setup, "Kc", "attack 4c");
    assert_eq!((lives(&end), end[A].knocked_down), ((96, 75), false));
}

#[test]
fn a_countered_windmill_crusher_is_an_ordinary_throw() {
    let mut table = clash(duel("rook Kc 2c", "grave 4c 5c 10s Ks"), "Kc", "attack 4c");
    table.choose(B, Reaction, "10s").choose(B, AddMove, "5c");
    assert_eq!(lives(&table.end_round()), (91, 90));
}
