//! BBB's abilities and rulings.

use yomi_engine::Prompt::{AddMove, FaceDown, HitBack, Pump, Reaction, UseAbility};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Ability, Rules};

use crate::duel::{
    AFTER_COMBO, DRAW_PHASE, REVEAL, assert_never_asked, assert_offers, at_opposing_choice,
    at_range, duel, hand_seen_by, lives, shielded,
};
use crate::table::{Setup, Table, card, cards};

fn close(hand: &str, grave: &str) -> Setup {
    duel(&format!("bbb {hand}"), &format!("grave {grave}"))
}

fn ranged(hand: &str, grave: &str) -> Setup {
    at_range(close(hand, grave))
}

/// The round after he has played the 8 of spades in the Draw Phase.
fn overdriven(setup: Setup) -> Table {
    let setup = setup.side(A, |side| side.hand |= card("8s"));
    let mut table = setup.with_draw_phase().top(A, "9s").top(B, "9s").start();
    table.choose(A, DRAW_PHASE, "8s");
    table
}

fn ends_ranged(table: &mut Table) -> bool {
    table.end_round();
    table.position().ranged
}

#[test]
fn a_move_gives_range_when_it_wins_or_is_blocked() {
    for (own, opposing, is_ranged) in [
        ("attack 3c", "throw 8c", true),
        ("attack 3c", "block 8c", true),
        ("Kc", "block 8c", true),
        ("attack 3c", "dodge 2c", false),
        ("attack 3c", "attack 2c", false),
        ("Long Arm Jc", "throw 8c", false),
        ("Robo Headbutt 7c", "throw 8c", false),
        ("throw 7c", "block 8c", false),
    ] {
        let mut table = close("3c 7c Jc Kc", "2c 8c").start();
        assert_eq!(ends_ranged(table.fight(own, opposing)), is_ranged, "{own}, {opposing}");
        assert_eq!(at_opposing_choice(&table).view().is_ranged(), is_ranged);
    }
}

#[test]
fn added_moves_and_hit_backs_give_no_range() {
    let mut table = close("Jc 3c", "8c").start();
    assert!(!ends_ranged(table.fight("Long Arm Jc", "throw 8c").choose(A, AddMove, "3c")));
    let mut table = close("5c Kc", "4c").start();
    assert!(!ends_ranged(table.fight("dodge 5c", "attack 4c").choose(A, HitBack, "Kc")));
}

#[test]
fn his_normal_attacks_chip_for_2_and_his_normal_throws_leave_the_opponent_standing() {
    assert_eq!(close("3c", "8c").start().fight("attack 3c", "block 8c").end_round()[B].life, 88);
    let end = close("9c", "8c").start().fight("throw 9c", "block 8c").end_round();
    assert_eq!((end[B].life, end[B].knocked_down), (83, false));
}

#[test]
fn an_opposing_attack_at_range_wins_for_0_allows_nothing_more_and_ends_range() {
    let mut table = ranged("Kc 5c", "Kc Kd 2c").start();
    table.fight("Kc", "Kc");
    for (seat, prompt) in [(A, FaceDown), (B, Pump), (B, AddMove)] {
        assert_never_asked(&table, seat, prompt);
    }
    assert_eq!(lives(&table.end_round()), (80, 90));
    assert!(!table.position().ranged);
}

#[test]
fn an_opposing_attack_at_range_has_no_chip() {
    let mut table = ranged("5c", "Qc 2c").start();
    assert_eq!(table.fight("block 5c", "Qc").end_round()[A].life, 80);
    assert!(table.position().ranged);
}

#[test]
fn a_harmless_attack_still_knocks_down() {
    let mut table = at_range(duel("bbb Kc 5c", "vendetta 7c")).start();
    let end = table.fight("Kc", "Claw Trip 7c").end_round();
    assert_eq!((end[A].life, end[A].knocked_down), (80, true));
}

#[test]
fn an_opposing_throw_fizzles_at_range_and_cannot_hit_back() {
    let mut table = ranged("5c", "8c").start();
    let end = table.fight("block 5c", "throw 8c").end_round();
    assert_eq!((end[A].life, end[A].hand.len(), table.position().ranged), (80, 2, true));
    let mut table = ranged("3c", "2c 4c 8c").start();
    assert_offers(table.fight("attack 3c", "dodge 2c"), B, HitBack, "attack 4c, pass");
}

#[test]
fn a_move_of_the_other_distance_fizzles_and_does_not_come_back() {
    for (setup, play, lost) in [
        (ranged("7c", "8c"), "Robo Headbutt 7c", "7c"),
        (ranged("7c", "8c"), "throw 7c", "7c"),
        (ranged("Qc", "8c"), "Gyro Spin Qc", "Qc"),
        (ranged("Ac Ad", "8c"), "Piston Hurricane Ac", "Ac"),
        (close("Qc", "8c"), "Junk Shot Qc", "Qc"),
    ] {
        let end = setup.start().fight(play, "block 8c").end_round();
        assert_eq!((end[B].life, end[A].discard), (90, cards(lost)), "{play}");
    }
}

#[test]
fn a_move_of_the_other_distance_is_not_offered_later() {
    for (setup, hit_backs) in [
        (ranged("5c 7c Qc", "4c"), "Junk Shot Qc, pass"),
        (close("5c 7c Qc", "4c"), "Robo Headbutt 7c, throw 7c, Gyro Spin Qc, pass"),
    ] {
        assert_offers(setup.start().fight("dodge 5c", "attack 4c"), A, HitBack, hit_backs);
    }
    assert_never_asked(ranged("3c Qc", "8c").start().fight("attack 3c", "throw 8c"), A, AddMove);
}

#[test]
fn only_the_first_face_card_played_at_range_comes_back() {
    for rules in [Rules::STANDARD, Rules::BEGINNER] {
        let mut table = ranged("Jc Jd", "6c").rules(rules).start();
        let end =
            table.fight("Cog Shot Jc", "attack 6c").choose(A, AddMove, "Long Arm Jd").end_round();
        assert_eq!((end[B].life, end[A].hand, end[A].discard), (75, cards("Jc"), cards("Jd")));
        assert_eq!(hand_seen_by(&table, B), cards("Jc"));
    }
}

#[test]
fn the_face_card_comes_back_whatever_the_result_but_not_when_close() {
    for (setup, hand) in [(ranged("Jc", "Qc 2c"), "Jc"), (close("Jc", "Qc 2c"), "")] {
        assert_eq!(setup.start().fight("Long Arm Jc", "Qc").end_round()[A].hand, cards(hand));
    }
    let mut table = ranged("5c Kc", "4c Joker").start();
    table.fight("dodge 5c", "attack 4c").choose(B, FaceDown, "Joker").choose(A, HitBack, "Kc");
    assert_eq!(table.end_round()[A].hand, cards("Kc"));
}

#[test]
fn his_normal_attacks_have_speed_1_at_range() {
    assert_eq!(
        lives(&ranged("6c", "Kc 2c").start().fight("attack 6c", "Kc").end_round()),
        (80, 84)
    );
    let mut table = ranged("6c", "Ac").start();
    assert_eq!(lives(&table.fight("attack 6c", "True-Spark Arc Ac").end_round()), (80, 84));
    assert!(!table.position().ranged, "a tie is a hit on him");
}

#[test]
fn range_ends_on_two_blocks_or_a_winning_gold_burst() {
    for (own, opposing, is_ranged) in [
        ("block 5c", "block 8c", false),
        ("attack 3c", "Joker", false),
        ("block 5c", "Joker", true),
        ("block 5c", "dodge 2c", true),
        ("dodge 5c", "block 8c", true),
        ("Joker", "Joker", true),
    ] {
        let mut table = ranged("3c 5c Joker", "2c 8c Joker").start();
        assert_eq!(ends_ranged(table.fight(own, opposing)), is_ranged, "{own}, {opposing}");
    }
}

#[test]
fn a_hit_back_ends_range_unless_it_is_rewound() {
    for (face_down, is_ranged) in [("pass", false), ("Joker", true)] {
        let mut table = ranged("3c Joker", "2c 4c").start();
        table.fight("attack 3c", "dodge 2c").choose(A, FaceDown, face_down);
        assert_eq!(ends_ranged(table.choose(B, HitBack, "4c")), is_ranged);
    }
}

#[test]
fn range_gained_and_lost_in_one_round_is_lost() {
    let mut table = duel("bbb 2c", "rook 4c 6c 7c").start();
    table.fight("attack 2c", "attack 4c");
    assert!(ends_ranged(&mut table.clone()));
    assert!(!ends_ranged(table.choose(B, AFTER_COMBO, "Rock Armor")));
}

#[test]
fn mix_ups_and_ability_damage_work_at_range() {
    let mut table = ranged("3c", "8c").knocked_down(B).start();
    assert_eq!(table.fight("attack 3c", "block 8c").end_round()[B].life, 87);
    let mut table = at_range(duel("bbb 5c", "argagarg 2c")).start();
    assert_eq!(table.fight("block 5c", "dodge 2c").end_round()[A].life, 78);
    assert!(table.position().ranged);
}

#[test]
fn junk_shot_chips_for_13_except_against_glorias_remedy() {
    for (block, life) in [("block 9c", 72), ("Gloria's Remedy Tc", 85)] {
        let mut table = at_range(duel("bbb Qc", "gwen 9c Tc")).start();
        assert_eq!(table.fight("Junk Shot Qc", block).end_round()[B].life, life);
    }
}

#[test]
fn in_a_mirror_both_share_the_range_and_its_gifts() {
    let mut table = at_range(duel("bbb Jc", "bbb 6c Jc")).start();
    let end = table.fight("Cog Shot Jc", "attack 6c").choose(B, AddMove, "Long Arm Jc").end_round();
    assert_eq!(lives(&end), (67, 80));
    assert!(end.iter().all(|side| side.hand.contains(card("Jc"))) && table.position().ranged);
}

#[test]
fn robo_headbutt_draws_and_opens_a_fresh_combo_with_any_move() {
    let mut table = close("7c 9c Ac 4c", "8c").top(A, "5d").start();
    table.fight("Robo Headbutt 7c", "throw 8c").choose(A, UseAbility, "yes");
    table.choose(A, AddMove, "throw 9c, attack 4c");
    assert_never_asked(&table, A, AddMove);
    let end = table.end_round();
    assert_eq!((end[B].life, end[A].hand), (90 - 10 - 7 - 4, cards("5d Ac")));
}

#[test]
fn rewind_time_cancels_the_whole_second_combo() {
    let mut table = close("7c Kc", "8c Joker").start();
    table.fight("Robo Headbutt 7c", "throw 8c").choose(A, UseAbility, "yes");
    let end = table.choose(B, FaceDown, "Joker").choose(A, AddMove, "Kc").end_round();
    assert_eq!((end[B].life, end[B].knocked_down), (80, false));
}

#[test]
fn a_declined_or_countered_headbutt_just_hits() {
    let mut table = close("7c Kc", "8c Tc Jc").start();
    table.fight("Robo Headbutt 7c", "throw 8c");
    let mut countered = table.clone();
    table.choose(A, UseAbility, "pass");
    countered.choose(A, UseAbility, "yes").choose(B, Reaction, "Tc");
    for mut table in [table, countered] {
        assert_never_asked(&table, B, FaceDown);
        assert_never_asked(&table, A, AddMove);
        assert_eq!(table.end_round()[B].life, 80);
    }
}

#[test]
fn no_second_combo_follows_a_hit_back_a_tie_windmill_crusher_or_a_shield() {
    let mut table = close("5c 7c Kc", "4c").start();
    table.fight("dodge 5c", "attack 4c").choose(A, HitBack, "Robo Headbutt 7c");
    assert_never_asked(&table, A, UseAbility);
    for (setup, play, expected) in [
        (duel("bbb 7c Kc", "gloria 2c"), "attack 2c", (78, 60)),
        (duel("bbb 7c Kc", "rook Kc 2c"), "Kc", (65, 90)),
        (shielded(duel("bbb 7c Kc", "argagarg 8c")), "throw 8c", (78, 85)),
    ] {
        let mut table = setup.start();
        assert_never_asked(table.fight("Robo Headbutt 7c", play), A, UseAbility);
        assert_eq!(lives(&table.end_round()), expected, "{play}");
    }
}

#[test]
fn protective_ward_cuts_the_second_combo_to_one_move() {
    let mut table = duel("bbb 7c Jc 4c", "argagarg 8c 7c").start();
    table.fight("Robo Headbutt 7c", "throw 8c").choose(B, REVEAL, "7c");
    table.choose(A, UseAbility, "yes").choose(A, AddMove, "Long Arm Jc");
    assert_never_asked(&table, A, AddMove);
}

#[test]
fn overdrive_adds_3_to_each_face_card_move_but_not_to_pumps_or_chip() {
    let mut table = overdriven(close("Jc Qc 3c", "8c"));
    assert_eq!(table.clone().fight("Long Arm Jc", "block 8c").end_round()[B].life, 88);
    assert_eq!(table.clone().fight("attack 3c", "throw 8c").end_round()[B].life, 87);
    table.fight("Long Arm Jc", "throw 8c").choose(A, AddMove, "Qc").choose(A, Pump, "3c");
    assert_eq!(table.end_round()[B].life, 90 - 10 - 8 - 5);
}

#[test]
fn overdrives_add_up_and_last_one_round() {
    let mut table = overdriven(close("8h Jc Jd", "8c 8d"));
    table.choose(A, DRAW_PHASE, "8h");
    assert_eq!(at_opposing_choice(&table).view().player(A).in_force(Ability::Overdrive), 2);
    assert_eq!(table.fight("Long Arm Jc", "throw 8c").end_round()[B].life, 77);
    assert_eq!(table.fight("Long Arm Jd", "throw 8d").end_round()[B].life, 70);
}

#[test]
fn overdrive_armors_long_arm_against_attacks_that_do_not_knock_down() {
    let table = overdriven(close("Jc", "Qc"));
    assert_eq!(lives(&table.clone().fight("Long Arm Jc", "Qc").end_round()), (70, 80));
    assert_eq!(lives(&table.clone().fight("Cog Shot Jc", "Qc").end_round()), (70, 90));
    let mut table = overdriven(duel("bbb Jc", "zane Jc"));
    assert_eq!(lives(&table.fight("Long Arm Jc", "Jc").end_round()), (71, 85));
}

#[test]
fn overdrive_makes_every_block_fail_against_junk_shot() {
    for block in ["block 9c", "Gloria's Remedy Tc"] {
        let mut table = overdriven(at_range(duel("bbb Qc", "gwen 9c Tc")));
        assert_eq!(table.fight("Junk Shot Qc", block).end_round()[B].life, 85 - 2 - 16);
    }
}

#[test]
fn under_overdrive_only_extensor_grab_gives_range_as_a_hit_back() {
    for (face_down, hit_back, is_ranged) in
        [("pass", "Kc", true), ("pass", "3c", false), ("Joker", "Kc", false)]
    {
        let mut table = overdriven(close("5c 3c Kc", "4c Joker"));
        table.fight("dodge 5c", "attack 4c").choose(B, FaceDown, face_down);
        assert_eq!(ends_ranged(table.choose(A, HitBack, hit_back)), is_ranged);
    }
}

#[test]
fn a_countered_overdrive_adds_nothing() {
    let mut table = overdriven(close("Jc", "8c Tc Jc"));
    let end = table.choose(B, Reaction, "Tc").fight("Long Arm Jc", "throw 8c").end_round();
    assert_eq!((end[B].life, end[A].discard), (83, cards("8s Jc")));
}
