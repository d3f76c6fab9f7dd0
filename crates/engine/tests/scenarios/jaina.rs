//! Jaina's abilities.

use crate::rules::shorthand::*;
use crate::table::Table;

/// Round 2, in which she has played the 7c as Unstable Power. Each player has drawn the 8d.
fn unstable(setup: Setup) -> Table {
    let mut table = setup.with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "Unstable Power 7c");
    table
}

/// She has hit with a 2 and a Dragonheart pumped by `pump`, and starts on Burning Vigor.
fn vigor_after_dragonheart(life: u16, pump: &str) -> Table {
    let setup = standard("7c", &format!("2c Qc {pump}")).life(B, life);
    let mut table = setup.reveal("throw 7c", "attack 2c");
    table.choose(B, AddMove, "Qc").choose(B, Pump, pump).choose(B, END_OF_COMBAT, "Burning Vigor");
    table
}

#[test]
fn her_normal_attacks_chip_only_in_red() {
    for rank in 2..=6 {
        for (suit, chip) in [('c', 0), ('d', rank - 1), ('h', rank - 1), ('s', 0)] {
            let attack = format!("{rank}{suit}");
            let end =
                standard("9c", &attack).reveal("block 9c", &format!("attack {attack}")).end_round();
            assert_eq!(end[A].life, 90 - chip, "{attack}");
        }
    }
}

#[test]
fn burning_vigor_takes_back_any_of_her_combo_cards_for_three_life_each_once() {
    for setup in both("7c", "2c 3c Jc") {
        let mut table = setup.reveal("throw 7c", "attack 2c");
        table.choose(B, AddMove, "3c, Jc").choose(B, END_OF_COMBAT, "Burning Vigor");
        assert!(!table.choose(B, TakeBack, "Jc, 2c, pass").asks(B, END_OF_COMBAT));
        let end = table.end_round();
        assert_eq!(
            (end[B].life, end[B].hand, end[B].discard),
            (79, cards("2c 8d Jc"), cards("3c"))
        );
    }
}

#[test]
fn burning_vigor_follows_an_attack_whatever_its_result() {
    for grave in ["attack 2c", "attack 4c", "block 7c", "dodge 2c", "throw 7c", "Gold Burst"] {
        let mut table = standard("2c 4c 7c Joker", "4c").reveal(grave, "attack 4c");
        let end = table.choose(B, END_OF_COMBAT, "Burning Vigor").end_round();
        assert!(end[B].hand.contains(card("4c")), "{grave}");
    }
}

#[test]
fn burning_vigor_does_not_follow_a_hit_back_a_throw_or_a_fizzle() {
    let setup = standard("4c 9c", "2c 5c 8c Ac").life(B, 30);
    let mut table = setup.reveal("attack 4c", "dodge 2c");
    assert!(!table.choose(B, HitBack, "attack 5c").asks(B, END_OF_COMBAT));
    let mut table = setup.reveal("block 9c", "throw 8c");
    assert!(!table.choose(B, AddMove, "5c").asks(B, END_OF_COMBAT));
    assert!(!setup.reveal("block 9c", "Letter J Ac").asks(B, END_OF_COMBAT));
}

#[test]
fn burning_vigor_takes_back_cancelled_moves_but_not_her_face_down_card() {
    let mut table = standard("7c Joker", "2c 3c").reveal("throw 7c", "attack 2c");
    table.choose(A, FaceDown, "Joker").choose(B, AddMove, "3c");
    assert_eq!(table.choose(B, END_OF_COMBAT, "Burning Vigor").offers(B, TakeBack), ["2c", "3c"]);
    let mut table = standard("2c", "4c 5c").reveal("attack 2c", "attack 4c");
    table.choose(B, FaceDown, "5c").choose(B, END_OF_COMBAT, "Burning Vigor");
    assert_eq!(table.end_round().discards()[B], "5c");
}

#[test]
fn queens_and_aces_come_back_only_at_35_life_or_less_and_jokers_never() {
    assert_eq!(vigor_after_dragonheart(35, "Ac").offers(B, TakeBack), ["2c", "Qc", "Ac"]);
    assert_eq!(vigor_after_dragonheart(35, "Joker").offers(B, TakeBack), ["2c", "Qc"]);
    let end = vigor_after_dragonheart(35, "Ac").choose(B, TakeBack, "2c, Qc, Ac").end_round();
    assert_eq!((end[B].life, end[B].discard), (35 - 3 - 4 - 4, cards("")));
}

#[test]
fn paying_her_way_below_35_life_does_not_unlock_burning_desperation() {
    let mut table = vigor_after_dragonheart(36, "5c");
    assert_eq!(table.choose(B, TakeBack, "2c").offers(B, TakeBack), ["5c", "pass"]);
}

#[test]
fn a_pick_that_would_take_her_last_life_is_not_offered() {
    for (life, left) in [(8, "5c Qc pass"), (7, "5c pass"), (6, "")] {
        let mut table = vigor_after_dragonheart(life, "5c");
        assert_eq!(table.choose(B, TakeBack, "2c").offers(B, TakeBack).join(" "), left);
    }
}

#[test]
fn unstable_power_stands_the_opponent_up() {
    let mut table = unstable(standard("2c", "4c 7c").knocked_down(A));
    let end = table.fight("dodge 2c", "attack 4c").end_round();
    assert_eq!(end.lives(), [90, 78]);
}

#[test]
fn unstable_power_makes_an_ace_fizzle_for_this_round_only() {
    let mut table = unstable(standard("5c", "7c Ac Ad"));
    let end = table.fight("block 5c", "Letter J Ac").end_round();
    assert_eq!((end.lives(), end[B].hand), ([90, 78], cards("8d Ad")));
    assert_eq!(table.fight("throw 8d", "Red Dragon Ad").end_round().lives(), [80, 78]);
}

#[test]
fn unstable_power_bars_aces_from_combos_hit_backs_and_pumps_but_not_from_powering_up() {
    let table = unstable(standard("4c", "2c 7c Qc Ac Ad"));
    let after = |grave, jaina| table.clone().fight(grave, jaina).clone();
    assert_eq!(after("throw 8d", "attack 2c").offers(B, AddMove), ["Dragonheart Qc", "pass"]);
    assert_eq!(
        after("attack 4c", "dodge 2c").offers(B, HitBack),
        ["throw 8d", "Dragonheart Qc", "pass"]
    );
    assert_eq!(after("throw 8d", "Qc").offers(B, Pump), ["2c", "8d", "pass"]);
    assert_eq!(after("block 8d", "block 8d").offers(B, PowerUp), ["Ac", "Ad", "pass"]);
}

#[test]
fn unstable_power_rotates_an_attack_and_the_final_face_decides_burning_vigor() {
    let mut table = unstable(standard("5c", "6c 7c"));
    table.fight("block 5c", "attack 6c").choose(B, REVEAL, "Unstable Power");
    assert!(!table.asks(B, END_OF_COMBAT));
    assert_eq!(table.end_round().lives(), [83, 85]);

    let mut table = unstable(standard("5c", "7c Jc"));
    table.fight("block 5c", "Flame Arrow Jc").choose(B, REVEAL, "Unstable Power");
    assert!(table.asks(B, END_OF_COMBAT));
    assert_eq!(table.end_round().lives(), [83, 78]);
}

#[test]
fn unstable_power_rotates_nothing_that_was_not_revealed_as_an_attack() {
    for jaina in ["dodge 2c", "Knee Bash 6c", "block 8d"] {
        let mut table = unstable(standard("5c", "2c 6c 7c"));
        assert!(!table.fight("block 5c", jaina).asks(B, REVEAL), "{jaina}");
    }
}

#[test]
fn unstable_power_pays_two_aces_for_a_hit_before_burning_vigor() {
    for setup in both("9c", "4c 7c") {
        let mut table = unstable(setup.discard(B, "Ac"));
        table.fight("throw 9c", "attack 4c").choose(B, Take, "Ac, As");
        assert_eq!(table.view().prompt(), END_OF_COMBAT);
        let end = table.end_round();
        assert_eq!((end[B].life, end[B].hand), (85, cards("8d 9d Ac As")));
    }
}

#[test]
fn for_unstable_power_a_tie_or_a_throw_is_a_hit_and_chip_is_not() {
    for (grave, jaina, life, pays) in [
        ("attack 4c", "attack 4h", 81, true),
        ("block 8d", "throw 8d", 85, true),
        ("block 8d", "attack 4h", 78, false),
        ("throw 8d", "throw 8d", 78, false),
    ] {
        let mut table = unstable(standard("4c", "4h 7c"));
        assert_eq!(table.fight(grave, jaina).asks(B, Take), pays, "{grave} against {jaina}");
        assert_eq!(table.end_round()[B].life, life, "{grave} against {jaina}");
    }
}

#[test]
fn for_unstable_power_a_hit_back_is_a_hit_unless_it_is_rewound() {
    for (laid, life) in [("8d", 85), ("Joker", 78)] {
        let mut table = unstable(standard("4c Joker", "2c 5c 7c"));
        table.fight("attack 4c", "dodge 2c").choose(A, FaceDown, laid);
        assert_eq!(table.choose(B, HitBack, "attack 5c").end_round()[B].life, life);
    }
}

#[test]
fn two_copies_of_unstable_power_settle_twice_but_rotate_once() {
    let mut table = unstable(standard("5c", "6c 7c 7d"));
    table.choose(B, DRAW_PHASE, "7d").fight("block 5c", "attack 6c");
    assert_eq!(table.clone().end_round()[B].life, 85 - 7 - 7);
    assert!(!table.choose(B, REVEAL, "Unstable Power").asks(B, REVEAL));
    assert_eq!(
        table.choose(B, Take, "Ac, Ad, Ah, As").end_round()[B].hand,
        cards("8d Ac Ad Ah As")
    );
}

#[test]
fn each_ten_in_her_discard_pile_burns_a_dodge_and_stays_there() {
    for setup in both("2c", "4c 7c Th").map(|setup| setup.discard(B, "Tc Td")) {
        for (jaina, life) in [("attack 4c", 86), ("block 7c", 86), ("throw Th", 90 - 4 - 7)] {
            let end = setup.reveal("dodge 2c", jaina).end_round();
            assert_eq!((end[A].life, end[B].discard & cards("Tc Td")), (life, cards("Tc Td")));
        }
    }
}

#[test]
fn embers_spare_other_moves_and_a_dodge_that_fizzles() {
    let setup = standard("2c 9c", "7c").discard(B, "Tc");
    for grave in ["attack 2c", "throw 9c", "block 9c"] {
        assert_eq!(setup.reveal(grave, "block 7c").end_round()[A].life, 90, "{grave}");
    }
    assert_eq!(setup.knocked_down(A).reveal("dodge 2c", "block 7c").end_round()[A].life, 90);
}

#[test]
fn embers_burn_a_card_that_was_rotated_to_a_dodge() {
    let mut table = unstable(versus(("jaina", "4c"), ("jaina", "2c 7c")).discard(A, "Tc"));
    table.fight("attack 4c", "attack 2c").choose(B, REVEAL, "Unstable Power");
    assert_eq!(table.end_round()[B].life, 85 - 2 - 7);
}

#[test]
fn embers_can_win_before_the_hit_back() {
    let setup = standard("2c Qc", "4c").discard(B, "Tc").life(A, 2).life(B, 1);
    assert_eq!(setup.reveal("dodge 2c", "attack 4c").result(), (Some(B), Ending::Knockout));
}

#[test]
fn a_counter_stops_one_ember_only() {
    let mut table = standard("2c Tc Jc", "7c").discard(B, "Tc Td").reveal("dodge 2c", "block 7c");
    let end = table.choose(A, Reaction, "Tc").end_round();
    assert_eq!((end[A].life, end[B].discard), (88, cards("Tc Td")));
}

#[test]
fn her_tens_cannot_power_up() {
    let table = standard("5c", "2c 2d 7c Tc Td").reveal("block 5c", "block 7c");
    assert_eq!(table.offers(B, PowerUp), ["2c", "2d", "pass"]);
}
