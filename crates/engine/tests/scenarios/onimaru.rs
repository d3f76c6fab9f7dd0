//! Onimaru's abilities and rulings.

use yomi_engine::Prompt::{
    AddMove, Attach, Cost, FaceDown, HitBack, PowerUp, Pump, Reaction, Spend, TakeAces,
};
use yomi_engine::Seat::{A, B};
use yomi_engine::Zone;

use crate::duel::{
    AFTER_COMBO, REVEAL, assert_never_asked, assert_offers, at_opposing_choice, at_range, attached,
    duel, lives, shielded,
};
use crate::table::{Setup, cards};

fn against_grave(hand: &str, grave: &str) -> Setup {
    duel(&format!("onimaru {hand}"), &format!("grave {grave}"))
}

#[test]
fn guard_crush_breaks_a_block_of_the_same_rank_or_lower() {
    for block in ["5c", "6c"] {
        let mut table = against_grave("6c", block).top(A, "9d").start();
        let end = table.fight("attack 6c", &format!("block {block}")).end_round();
        assert_eq!(lives(&end), (90, 80));
        assert_eq!((end[A].hand, end[B].hand), (cards("9d"), cards("")));
        assert_eq!(end[B].discard, cards(block));
    }
}

#[test]
fn a_higher_block_holds_and_face_cards_crush_nothing() {
    let setup = against_grave("6c Kc", "5c 7c");
    assert_eq!(setup.clone().start().fight("attack 6c", "block 7c").end_round()[B].life, 90);
    assert_eq!(setup.start().fight("Kc", "block 5c").end_round()[B].life, 87);
}

#[test]
fn named_blocks_are_not_crushed() {
    for (id, hand, block, life) in [
        ("rook", "3c", "Entangling Vines 3c", 100),
        ("rook", "5c", "Stone Wall 5c", 100),
        ("gwen", "Tc", "Gloria's Remedy Tc", 85),
        ("argagarg", "Ac", "Bubble Shield Ac", 85),
    ] {
        let end = duel("onimaru Tc", &format!("{id} {hand}"))
            .start()
            .fight("attack Tc", block)
            .end_round();
        assert_eq!(end[B].life, life, "{block}");
    }
}

#[test]
fn a_knocked_down_block_must_pass_both_the_mix_up_and_guard_crush() {
    for (block, life) in [("block 6c", 80), ("block 7c", 80), ("block 8c", 90)] {
        let mut table = against_grave("6c", "6c 7c 8c").knocked_down(B).start();
        assert_eq!(table.fight("attack 6c", block).end_round()[B].life, life, "{block}");
    }
}

#[test]
fn generals_armor_takes_one_hit_then_wins_and_may_pump() {
    let mut table = against_grave("5c 7d", "2c 3c").start();
    table.fight("attack 5c", "attack 2c");
    assert_never_asked(&table, B, AddMove);
    let end = table.choose(A, Pump, "7d").end_round();
    assert_eq!(lives(&end), (88, 75));
    assert_eq!((end[A].hand.len(), end[B].hand), (1, cards("3c")));
}

#[test]
fn generals_armor_gives_way_to_specials_and_knockdown_attacks() {
    let end = against_grave("5c", "Jc 2c").start().fight("attack 5c", "Jc").end_round();
    assert_eq!(lives(&end), (82, 90));
    let mut table = duel("onimaru 5c", "vendetta 7c").start();
    let end = table.fight("attack 5c", "Claw Trip 7c").end_round();
    assert_eq!((lives(&end), end[A].knocked_down), ((83, 75), true));
}

#[test]
fn countered_armor_leaves_the_5_to_lose() {
    let mut table = against_grave("5c", "2c Tc Jc").start();
    let end = table.fight("attack 5c", "attack 2c").choose(B, Reaction, "Tc").end_round();
    assert_eq!(lives(&end), (88, 90));
}

#[test]
fn a_lethal_hit_ends_the_match_before_the_armored_5_lands() {
    let mut table = against_grave("5c", "2c").life(A, 2).life(B, 1).start();
    assert_eq!(table.fight("attack 5c", "attack 2c").end_match().winner, Some(B));
}

#[test]
fn final_authority_beats_a_faster_attack_knocks_down_and_cannot_be_countered() {
    let mut table = against_grave("Kc 9h 3c 5c 4d", "Qc Tc Jc").start();
    table.fight("Kc", "Qc").choose(A, REVEAL, "9h");
    assert_offers(&table, A, Cost, "3c, 5c");
    assert_never_asked(table.choose(A, Cost, "3c"), B, Reaction);
    let end = table.end_round();
    assert_eq!((lives(&end), end[B].knocked_down), ((90, 82), true));
    assert_eq!(end[A].discard, cards("Kc 9h 3c"));
}

#[test]
fn final_authority_needs_a_face_card_and_another_card_of_its_suit() {
    for (hand, play) in
        [("Kc 9c 4d Joker", "Kc"), ("6c 9h 3c", "attack 6c"), ("Ac 9h 3c", "Clockwork Soldiers Ac")]
    {
        let mut table = against_grave(hand, "2c").start();
        assert_never_asked(table.fight(play, "attack 2c"), A, REVEAL);
    }
}

#[test]
fn blocks_dodges_and_jokers_stop_final_authority_as_usual() {
    for (play, life) in [("block 5c", 87), ("dodge 2c", 90), ("Joker", 90)] {
        let mut table = against_grave("Kc 9h 3c", "5c 2c Joker").start();
        let end = table.fight("Kc", play).choose(A, REVEAL, "9h").end_round();
        assert_eq!((end[B].life, end[B].knocked_down), (life, false), "{play}");
    }
}

#[test]
fn two_final_authorities_tie() {
    let mut table = duel("onimaru Kc 9h 3c", "onimaru Qc 9h 3c").start();
    table.fight("Kc", "Qc").choose(A, REVEAL, "9h").choose(B, REVEAL, "9h");
    let end = table.end_round();
    assert_eq!(lives(&end), (80, 82));
    assert!(!end[A].knocked_down && !end[B].knocked_down);
}

#[test]
fn final_authority_beats_armor_outright() {
    let mut table = duel("onimaru Qc 9h 3c", "zane Kc 2c").start();
    let end = table.fight("Qc", "Kc").choose(A, REVEAL, "9h").end_round();
    assert_eq!(lives(&end), (90, 75));
}

#[test]
fn final_authority_rules_out_rock_armor() {
    let mut table = duel("onimaru Qc 9h 3c", "rook 4c 6c 7c").start();
    assert_offers(table.fight("Qc", "attack 4c"), B, AFTER_COMBO, "Rock Armor, pass");
    assert_never_asked(table.choose(A, REVEAL, "9h"), B, AFTER_COMBO);
}

#[test]
fn clockwork_soldiers_attach_with_any_aces_from_hand_in_full_view() {
    for (answers, aces) in [("pass", "Ac"), ("Ad, pass", "Ac Ad"), ("Ad, Ah, As", "Ac Ad Ah As")] {
        let mut table = against_grave("Ac Ad Ah As", "8c Tc Jc").start();
        assert_never_asked(table.fight("Clockwork Soldiers Ac", "throw 8c"), B, Reaction);
        let end = table.choose(A, Attach, answers).end_round();
        assert_eq!((end[B].life, end[A].discard), (89, cards("")));
        let seen = at_opposing_choice(&table).view().player(A).cards(Zone::Attached);
        assert_eq!(seen, cards(aces));
    }
}

#[test]
fn clockwork_soldiers_attach_as_a_hit_back_unless_rewound() {
    for (face_down, aces) in [("pass", "Ac"), ("Joker", "")] {
        let mut table = against_grave("2c Ac", "4c Joker").start();
        table.fight("dodge 2c", "attack 4c").choose(B, FaceDown, face_down);
        let end = table.choose(A, HitBack, "Clockwork Soldiers Ac").end_round();
        assert_eq!(end[A].side.attached, cards(aces));
    }
}

#[test]
fn clockwork_soldiers_do_not_attach_on_a_tie_against_armor_or_for_no_damage() {
    for (setup, play) in [
        (against_grave("Ac", "Ac"), "True-Spark Arc Ac"),
        (duel("onimaru Ac", "zane Kc 2c"), "Kc"),
        (shielded(duel("onimaru Ac", "argagarg 8c")), "throw 8c"),
    ] {
        let end = setup.start().fight("Clockwork Soldiers Ac", play).end_round();
        assert_eq!((end[A].side.attached, end[A].discard), (cards(""), cards("Ac")), "{play}");
    }
}

#[test]
fn a_face_card_that_hits_spends_one_ace_for_15_whatever_its_pumps() {
    let mut table = attached(against_grave("Kc Kd Kh", "8c"), "Ac Ad").start();
    table.fight("Kc", "throw 8c");
    assert_offers(&table, A, Spend, "Ac, Ad");
    let end = table.choose(A, Spend, "Ad").choose(A, Pump, "Kd, Kh").end_round();
    assert_eq!(end[B].life, 90 - 8 - 15 - 18);
    assert_eq!((end[A].side.attached, end[A].discard), (cards("Ac"), cards("Ad Kc Kd Kh")));
}

#[test]
fn only_face_cards_that_hit_or_are_blocked_spend_an_ace() {
    for (own, opposing, life, left) in [
        ("Kc", "block 8c", 87, ""),
        ("Kc", "dodge 2c", 90, "Ac"),
        ("Kc", "attack 2c", 90, "Ac"),
        ("attack 6c", "throw 8c", 80, "Ac"),
    ] {
        let mut table = attached(against_grave("Kc 6c", "2c 8c"), "Ac").start();
        let end = table.fight(own, opposing).end_round();
        assert_eq!((end[B].life, end[A].side.attached), (life, cards(left)), "{opposing}");
    }
}

#[test]
fn a_hit_back_spends_an_ace_unless_it_is_rewound() {
    for (face_down, life, left) in [("5c", 65, ""), ("Joker", 90, "Ac")] {
        let mut table = attached(against_grave("2c Qc", "4c 5c Joker"), "Ac").start();
        table.fight("dodge 2c", "attack 4c").choose(B, FaceDown, face_down);
        let end = table.choose(A, HitBack, "Qc").end_round();
        assert_eq!((end[B].life, end[A].side.attached), (life, cards(left)));
    }
}

#[test]
fn a_hit_reduced_to_0_loses_the_15_and_the_ace() {
    for (setup, play, life) in [
        (shielded(duel("onimaru Qc 2c", "argagarg 2c")), "attack 2c", 85),
        (at_range(duel("onimaru Qc 2c", "bbb 2c")), "attack 2c", 80),
    ] {
        let end = attached(setup, "Ac").start().fight("Qc", play).end_round();
        assert_eq!((end[B].life, end[A].side.attached), (life, cards("")));
    }
}

#[test]
fn powering_up_cannot_reach_attached_aces() {
    let mut table = attached(against_grave("2c 3c 3d", "5c"), "Ac Ad Ah").start();
    table.fight("block 2c", "block 5c").choose(A, PowerUp, "3c");
    assert_offers(&table, A, TakeAces, "As from the deck, pass");
}
