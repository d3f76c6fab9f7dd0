//! R9 and R10: combos and hit-backs.

use super::shorthand::*;

#[test]
fn r9_1_added_moves_hit_whatever_their_speed_and_the_winner_may_stop() {
    let mut table = standard("2c 6c Jc Kc", "3c").reveal("Whirlwind Kc", "attack 3c");
    let end = table.choose(A, AddMove, "6c, pass").end_round();
    assert_eq!((end[B].life, end[A].hand), (85 - 7 - 6, cards("2c Jc")));
}

#[test]
fn r9_2_the_limit_counts_the_first_hit_and_is_fresh_each_round() {
    let mut table = standard("2c 2d 3c Qc Qd", "8c 9c").reveal("attack 2c", "throw 8c");
    assert!(!table.choose(A, AddMove, "Qc").asks(A, AddMove));
    table.end_round();
    let end = table.fight("attack 2d", "throw 9c").choose(A, AddMove, "Qd").end_round();
    assert_eq!(end[B].life, 85 - 12 - 12);
}

#[test]
fn r9_2_a_first_hit_over_the_limit_still_hits() {
    let setup = standard("2c 7c", "8c").patch(A, "combo_limit", "1");
    let mut table = setup.reveal("throw 7c", "block 8c");
    assert!(!table.asks(A, AddMove));
    assert_eq!(table.end_round().lives(), [90, 78]);
}

#[test]
fn r9_3_the_previous_move_decides_what_may_follow() {
    // Her throws, Charged Shot and Red Dragon can only come first.
    for setup in both("7c", "2c 3c 4c 6c 7c Jc Kc Ac") {
        let after = |opener| setup.reveal("throw 7c", opener).offers(B, AddMove).join(", ");
        let normals = "attack 2c, attack 3c, attack 4c, attack 6c";
        assert_eq!(after("attack 3c"), "attack 4c, Flame Arrow Jc, Crossfire Kick Kc, pass");
        assert_eq!(after("Charged Shot Jc"), format!("{normals}, Crossfire Kick Kc, pass"));
        assert_eq!(after("Crossfire Kick Kc"), format!("{normals}, Flame Arrow Jc, pass"));
        assert_eq!(after("Flame Arrow Jc"), "");
        assert_eq!(after("Red Dragon Ac"), "");
    }
}

#[test]
fn r9_4_a_joker_is_never_a_combo_move() {
    let table = standard("2c Kc Joker", "7c").reveal("Whirlwind Kc", "throw 7c");
    assert_eq!(table.offers(A, AddMove), ["attack 2c", "pass"]);
}

#[test]
fn r9_4_a_normal_attack_with_a_printed_type_follows_that_type_and_still_chains() {
    let setup = standard("2c 3c 4c 6c", "7c").patch(A, "3.attack.combo", "linker");
    let mut table = setup.reveal("attack 6c", "throw 7c");
    assert_eq!(table.choose(A, AddMove, "3c, 2c").end_round().lives(), [90, 74]);
    let mut table = setup.reveal("attack 2c", "throw 7c");
    assert_eq!(table.choose(A, AddMove, "3c, 4c").aces_earned(A), 1);
}

#[test]
fn r9_5_a_linker_throw_may_come_in_mid_combo() {
    let mut table = versus(("zane", "2c 5c 9c"), ("jaina", "7c")).reveal("attack 2c", "throw 7c");
    assert_eq!(table.choose(A, AddMove, "throw 5c, attack 9c").end_round()[B].life, 85 - 17);
}

#[test]
fn r9_5_an_ender_throw_may_close_a_combo_that_a_throw_opened() {
    let mut table = versus(("setsuki", "8c Kc"), ("jaina", "7c")).reveal("throw 8c", "block 7c");
    let end = table.choose(A, AddMove, "Starlight Tumbler Kc").end_round();
    assert_eq!((end[B].life, end[B].knocked_down), (85 - 12, true));
}

#[test]
fn r9_6_a_later_move_pays_its_aces_which_use_no_points() {
    for setup in both("2c Ac Ad Ah", "7c") {
        let mut table = setup.reveal("attack 2c", "throw 7c");
        let end = table.choose(A, AddMove, "True Power of Storms Ac").end_round();
        assert_eq!((end[B].life, end[A].discard), (85 - 2 - 45, cards("2c Ac Ad Ah")));
    }
}

#[test]
fn r9_7_a_pump_asks_for_a_rank_a_face_card_or_any_card() {
    let fuel = |character, opener| {
        let setup = versus((character, "2c Jc Qc Kc Kd Ac Joker"), ("grave", "7c"));
        setup.reveal(opener, "throw 7c").offers(A, Pump).join(" ")
    };
    assert_eq!(fuel("jaina", "Crossfire Kick Kc"), "Kd pass");
    assert_eq!(fuel("valerie", "Three Colors Jc"), "Qc Kc Kd pass");
    assert_eq!(fuel("jaina", "Dragonheart Qc"), "2c Jc Kc Kd Ac Joker pass");
}

#[test]
fn r9_7_a_move_cannot_be_pumped_once_the_next_is_played() {
    let mut table = standard("2c Kc Kd", "7c").reveal("Whirlwind Kc", "throw 7c");
    assert!(!table.choose(A, AddMove, "2c").asks(A, Pump));
}

#[test]
fn r9_8_extra_aces_are_combo_cards_in_standard_and_discarded_at_once_in_beginner() {
    let areas = both("7c", "Ac Ad").map(|setup| {
        let mut table = setup.life(B, 30).reveal("throw 7c", "Letter J Ac");
        let jaina = table.reach(B, END_OF_COMBAT).player(B);
        [Zone::Combat, Zone::Discard].map(|zone| jaina.cards(zone))
    });
    assert_eq!(areas, [["Ac Ad", ""].map(cards), ["Ac", "Ad"].map(cards)]);
}

#[test]
fn r9_9_damage_is_dealt_move_by_move() {
    let mut table = standard("2c 3c 4c", "7c").life(B, 5).reveal("attack 2c", "throw 7c");
    assert_eq!(table.choose(A, AddMove, "3c").result(), (Some(A), Ending::Knockout));
    assert!(table.player(A).hand().contains(card("4c")));
}

#[test]
fn r9_9_the_trigger_of_a_first_hit_comes_before_the_face_down_card() {
    // Valerie's Aces draw a card when they hit.
    let setup = versus(("valerie", "Ac Ad"), ("jaina", "2c 7c"));
    let mut table =
        setup.patch(A, "A.masterpiece.combo", "starter").reveal("Masterpiece Ac", "throw 7c");
    assert_eq!(table.reach(B, FaceDown).player(A).hand(), cards("8d"));
}

#[test]
fn r9_9_the_trigger_of_an_added_move_waits_for_the_end_of_the_combo() {
    let setup = versus(("valerie", "2c Kc Ac Ad"), ("jaina", "2c 7c Joker")).patch(
        A,
        "A.masterpiece.combo",
        "linker",
    );
    for (laid, hand) in [("pass", "2c 8d"), ("2c", "2c 8d"), ("Joker", "2c")] {
        let mut table = setup.reveal("Kc", "throw 7c");
        table.choose(B, FaceDown, laid).choose(A, AddMove, "Ac").reach(A, AddMove);
        assert_eq!(table.player(A).hand(), cards("2c"));
        assert_eq!(table.end_round()[A].hand, cards(hand));
    }
}

#[test]
fn r9_10_a_time_stop_throw_is_a_first_hit() {
    for (laid, life) in [("Joker", 85 - 2 - 8), ("2c", 85 - 2 - 8 - 10)] {
        let setup = versus(("geiger", "9c Jc Kc"), ("jaina", "2c 7c Joker"));
        let mut table = setup.reveal("Jc", "block 7c");
        table.choose(A, FollowUp, "throw 9c").choose(B, FaceDown, laid).choose(A, AddMove, "Kc");
        assert_eq!(table.end_round()[B].life, life);
    }
}

#[test]
fn r9_10_rock_armor_opens_a_second_combo_with_its_own_face_down_card() {
    for (laid, life) in [("Joker", 85 - 4), ("2c", 85 - 4 - 5)] {
        let setup = versus(("rook", "2c 4c 5h 9c"), ("jaina", "2c Jc Joker"));
        let mut table = setup.reveal("attack 4c", "Flame Arrow Jc");
        table.choose(A, AFTER_COMBO, "Rock Armor").choose(B, FaceDown, laid);
        assert_eq!(table.choose(A, AddMove, "5h").end_round().lives(), [94, life]);
    }
}

#[test]
fn r9_10_every_move_after_robo_headbutt_is_an_added_move() {
    for (laid, life) in [("Joker", 85 - 10), ("2c", 85 - 10 - 2 - 3)] {
        let setup = versus(("bbb", "2c 3c 7c"), ("jaina", "2c 7c Joker"));
        let mut table = setup.reveal("Robo Headbutt 7c", "throw 7c");
        table.choose(A, UseAbility, "yes").choose(B, FaceDown, laid).choose(A, AddMove, "2c, 3c");
        assert_eq!(table.end_round()[B].life, life);
    }
}

#[test]
fn r10_1_r10_2_any_attack_or_throw_may_hit_back_but_no_joker() {
    let mut table = standard("4c", "2c 6c 7c Ac Joker").reveal("attack 4c", "dodge 2c");
    let blows = ["attack 6c", "throw 7c", "Red Dragon Ac", "Knee Bash 6c", "pass"];
    assert_eq!(table.offers(B, HitBack), blows);
    let end = table.choose(B, HitBack, "Knee Bash 6c").choose(B, Pump, "7c, Joker").end_round();
    assert_eq!((end[A].life, end[B].discard), (90 - 7 - 8, cards("2c 6c 7c Joker")));
}

#[test]
fn r10_3_a_full_combo_hit_back_has_the_whole_limit_and_chains_but_is_no_first_hit() {
    for (laid, life) in [("2c", 85 - 3 - 4 - 5 - 5), ("Joker", 85)] {
        let setup = versus(("setsuki", "2c"), ("jaina", "2c 4c Joker")).top(A, "3c 4c 5c Qc Jc");
        let mut table = setup.with_draw_phase().reveal("dodge 2c", "attack 4c");
        table.choose(B, FaceDown, laid).choose(A, HitBack, "3c").choose(A, AddMove, "4c, 5c");
        assert_eq!(table.view().combo_points_left(), 3);
        assert_eq!(table.choose(A, AddMove, "Jc").aces_earned(A), 1);
        let end = table.end_round();
        assert_eq!((end[B].life, end[A].hand), (life, cards("Qc")));
    }
}
