//! Gwen's abilities and rulings.

use yomi_engine::Prompt::{
    AddMove, FaceDown, HandLimit, HitBack, Mark, PowerUp, Pump, Reaction, Strike, UseAbility,
};
use yomi_engine::Rules;
use yomi_engine::Seat::{A, B};

use crate::duel::{
    AFTER_COMBO, AFTER_POWER_UP, DRAW_PHASE, END_OF_COMBAT, REVEAL, assert_never_asked,
    assert_offers, at_opposing_choice, at_range, duel, hand_seen_by, lives,
};
use crate::table::{Setup, cards};

const REMEDY: &str = "Gloria's Remedy Tc";
const CHAINS: &str = "Chains of Ice Jc";

fn against_grave(hand: &str, grave: &str) -> Setup {
    duel(&format!("gwen {hand}"), &format!("grave {grave}"))
}

#[test]
fn shadow_plague_draws_2_for_2_life_from_the_second_round() {
    let mut table = against_grave("2c", "5c").top(A, "8d 9d").start();
    let end = table.fight("block 2c", "block 5c").end_round();
    assert_eq!((end[A].life, end[A].hand), (85, cards("2c")));
    assert_eq!(hand_seen_by(&table, B), cards("2c"));
    assert_eq!((table.player(A).life(), table.player(A).hand()), (83, cards("2c 8d 9d")));
}

#[test]
fn shadow_plague_kills_before_the_opponent_fails_to_draw() {
    let setup = against_grave("2c", "5c").rules(Rules::BEGINNER).deck(B, "").with_draw_phase();
    assert_eq!(setup.clone().life(A, 2).start().end_match().winner, Some(B));
    assert_eq!(setup.life(A, 3).start().end_match().winner, Some(A));
}

#[test]
fn in_a_mirror_the_plague_takes_the_weaker_gwen_first() {
    let setup = duel("gwen 2c", "gwen 2c").life(A, 2).life(B, 1);
    assert_eq!(setup.with_draw_phase().start().end_match().winner, Some(A));
}

#[test]
fn at_equal_life_the_coin_decides_whom_the_plague_takes() {
    for first in [A, B] {
        let setup = duel("gwen 2c", "gwen 2c").life(A, 2).life(B, 2).coin(first);
        assert_eq!(setup.with_draw_phase().start().end_match().winner, Some(!first));
    }
}

#[test]
fn relentless_strikes_hits_with_the_black_card_on_top_of_the_chip_and_stops() {
    let mut table = against_grave("Kc 3h 4d 5s 6c 7c", "8c 9c").top(B, "9s").start();
    table.fight("Kc", "block 8c").choose(A, UseAbility, "yes");
    assert_offers(&table, A, Strike, "3h, 4d, 5s, 6c");
    assert_offers(table.choose(A, Strike, "3h"), A, Strike, "5s, 6c");
    table.choose(A, Strike, "5s");
    for (seat, prompt) in [(B, Mark), (B, FaceDown), (A, Pump), (A, AddMove)] {
        assert_never_asked(&table, seat, prompt);
    }
    let end = table.end_round();
    assert_eq!((end[B].life, end[B].hand, end[B].discard), (82, cards("9c 9s"), cards("8c")));
    assert_eq!((end[A].hand, end[A].discard), (cards("4d 6c 7c"), cards("Kc 3h 5s")));
}

#[test]
fn declining_relentless_strikes_leaves_an_ordinary_block() {
    let mut table = against_grave("2c 3h 5s", "8c").top(A, "9d").top(B, "9s").start();
    let end = table.fight("attack 2c", "block 8c").choose(A, UseAbility, "pass").end_round();
    assert_eq!((end[A].hand, end[B].hand), (cards("3h 5s 9d"), cards("8c 9s")));
}

#[test]
fn relentless_strikes_needs_both_colours_a_normal_block_and_no_ender() {
    for (setup, own, opposing) in [
        (against_grave("Kc 3h 4h 7c", "8c"), "Kc", "block 8c"),
        (against_grave("Qc 3h 5s", "8c"), "Qc", "block 8c"),
        (against_grave("Joker 3h 5s", "8c"), "Joker", "block 8c"),
        (duel("gwen Kc 3h 5s", "gwen Tc"), "Kc", REMEDY),
        (duel("gwen Kc 3h 5s", "rook 5c"), "Kc", "Stone Wall 5c"),
        (at_range(duel("gwen Kc 3h 5s", "bbb 5c")), "Kc", "block 5c"),
    ] {
        assert_never_asked(setup.start().fight(own, opposing), A, UseAbility);
    }
}

#[test]
fn her_normal_attack_draws_once_and_in_time_to_pay_for_the_strike() {
    for rules in [Rules::STANDARD, Rules::BEGINNER] {
        let mut table = against_grave("2c 3h", "8c").rules(rules).top(A, "6s").start();
        let end = table.fight("attack 2c", "block 8c").choose(A, UseAbility, "yes").end_round();
        assert_eq!((end[B].life, end[A].hand, end[B].hand.len()), (84, cards(""), 1));
    }
}

#[test]
fn troq_denies_her_draw_but_does_not_grow() {
    let mut table = duel("gwen 2c 3h 5s", "troq 8c").start();
    let end = table.fight("attack 2c", "block 8c").choose(A, UseAbility, "yes").end_round();
    assert_eq!((end[A].hand, end[B].life), (cards(""), 90));
    assert_eq!((end[B].side.attached, end[B].discard), (cards(""), cards("8c")));
}

#[test]
fn glorias_remedy_heals_6_without_chip_draw_or_return() {
    for play in ["Charged Shot Jc", "Joker"] {
        let mut table = duel("gwen Tc", "jaina Jc Joker").life(A, 50).start();
        let end = table.fight(REMEDY, play).end_round();
        assert_eq!((end[A].life, end[A].hand, end[A].discard), (56, cards(""), cards("Tc")));
    }
}

#[test]
fn glorias_remedy_is_a_plain_block_when_it_stops_nothing() {
    for (hand, play) in [("5c", "block 5c"), ("2c", "dodge 2c"), ("", "-")] {
        let end = against_grave("Tc", hand).life(A, 50).start().fight(REMEDY, play).end_round();
        assert_eq!((end[A].life, end[A].discard), (50, cards("")), "{play}");
    }
}

#[test]
fn a_countered_remedy_takes_chip_and_still_neither_draws_nor_returns() {
    let mut table = against_grave("Tc", "Qc Tc Kc").life(A, 50).start();
    let end = table.fight(REMEDY, "Qc").choose(B, Reaction, "Tc").end_round();
    assert_eq!((end[A].life, end[A].hand, end[A].discard), (48, cards(""), cards("Tc")));
}

#[test]
fn a_mixed_up_remedy_heals_nothing() {
    let mut table = against_grave("Tc", "5c").life(A, 50).knocked_down(A).start();
    assert_eq!(table.fight(REMEDY, "attack 5c").end_round()[A].life, 45);
}

#[test]
fn chillbane_leaves_no_face_down_card_ability_or_power_up() {
    let mut table = duel("gwen Jc 2c", "gloria 9c 3c 3d Ac Joker").start();
    let mut warm = table.clone();
    warm.fight("Links of Ice Jc", "throw 9c");
    table.fight(CHAINS, "throw 9c");
    for prompt in [FaceDown, END_OF_COMBAT, PowerUp, AFTER_POWER_UP] {
        assert!(!warm.offers(B, prompt).is_empty(), "{prompt:?}");
        assert_never_asked(&table, B, prompt);
    }
    assert_eq!(warm.end_round()[B].side.slowed, 0);
}

#[test]
fn chillbane_slows_attacks_and_throws_by_2_for_one_round() {
    let mut table = against_grave("Jc 4c 4d 9c", "8c 8d 2h 2s").start();
    table.fight(CHAINS, "throw 8c").end_round();
    assert_eq!(at_opposing_choice(&table).view().player(B).slowed(), 20);
    assert_eq!(lives(&table.clone().fight("throw 9c", "throw 8d").end_round()), (83, 77));
    assert_eq!(lives(&table.fight("attack 4c", "attack 2h").end_round()), (83, 79));
    assert_eq!(lives(&table.fight("attack 4d", "attack 2s").end_round()), (79, 79));
}

#[test]
fn chains_of_ice_freezes_on_a_tie_but_not_when_blocked() {
    for (play, slowed) in [("attack 3c", 20), ("block 8c", 0)] {
        let end = against_grave("Jc", "3c 8c").start().fight(CHAINS, play).end_round();
        assert_eq!(end[B].side.slowed, slowed);
    }
}

#[test]
fn a_hit_back_freezes_only_after_the_face_down_card() {
    for (face_down, is_frozen) in [("5c", true), ("Joker", false)] {
        let mut table = against_grave("5c Jc", "4c 5c 6c 6d Joker").start();
        table.fight("dodge 5c", "attack 4c").choose(B, FaceDown, face_down);
        assert_eq!(table.choose(A, HitBack, CHAINS).offers(B, PowerUp).is_empty(), is_frozen);
        assert_eq!(table.end_round()[B].side.slowed > 0, is_frozen);
    }
}

#[test]
fn chillbane_can_be_countered_before_it_freezes() {
    let mut table = against_grave("Jc", "8c Tc Kc Joker").start();
    table.fight(CHAINS, "throw 8c").choose(B, Reaction, "Tc");
    assert_offers(&table, B, FaceDown, "Joker, pass");
    let end = table.end_round();
    assert_eq!((end[B].life, end[B].side.slowed), (83, 0));
}

#[test]
fn a_frozen_player_still_hexes_and_chooses_discards_for_the_hand_limit() {
    let hand = "8c 2c 2d 2h 2s 3c 3d 3h 3s 4c 4d 4h 4s 5c";
    let mut table = duel("gwen Jc", &format!("argagarg {hand}")).start();
    let end = table.fight(CHAINS, "throw 8c").choose(B, HandLimit, "5c").end_round();
    assert_eq!((end[A].life, end[B].discard), (83, cards("8c 5c")));
}

#[test]
fn a_frozen_rook_has_no_rock_armor() {
    let mut table = duel("gwen Jc", "rook 4c 6c 7c").start();
    assert_never_asked(table.fight(CHAINS, "attack 4c"), B, AFTER_COMBO);
}

#[test]
fn a_frozen_player_who_wins_through_armor_adds_nothing() {
    let setup = duel("gwen Jc", "bbb 8c Jc 3c").side(B, |side| side.slowed = 20);
    let mut table = setup.with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "8c").fight(CHAINS, "Long Arm Jc");
    assert_never_asked(&table, B, AddMove);
    assert_eq!(lives(&table.end_round()), (85 - 2 - 10, 73));
}

#[test]
fn protective_ward_rules_out_relentless_strikes() {
    let mut table = duel("gwen Kc 3h 5s", "argagarg 8c 7c").start();
    assert_offers(table.fight("Kc", "block 8c"), A, UseAbility, "yes, pass");
    assert_never_asked(table.choose(B, REVEAL, "7c"), A, UseAbility);
}

#[test]
fn a_frozen_player_cannot_counter() {
    let setup = duel("gwen Jc 2c", "grave 8c Tc Kc")
        .patch(A, "bag_of_tricks.rank", "2")
        .discard(A, "3c")
        .start();
    for (play, counters) in [("Links of Ice Jc", true), (CHAINS, false)] {
        let mut table = setup.clone();
        table.fight(play, "throw 8c");
        if !counters {
            table.choose(B, Reaction, "pass");
        }
        table.choose(A, crate::duel::END_OF_TURN, "2c");
        assert_eq!(!table.offers(B, Reaction).is_empty(), counters);
    }
}

#[test]
fn a_frozen_player_does_not_order_discards() {
    let setup = duel("gwen Jc", "lum 8c Tc 2c 2d 2h 2s 3c 3d 3h 3s 4c 4d 4h 4s 5c").start();
    for (play, orders) in [("Links of Ice Jc", true), (CHAINS, false)] {
        let mut table = setup.clone();
        table.fight(play, "throw 8c").choose(B, HandLimit, "2c, 5c");
        assert_eq!(!table.offers(B, yomi_engine::Prompt::DiscardOrder).is_empty(), orders);
    }
}
