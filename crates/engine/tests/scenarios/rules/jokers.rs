//! R12: Gold Burst, the face-down card and Rewind Time.

use super::shorthand::*;

#[test]
fn r12_1_r12_2_a_winning_gold_burst_deals_nothing_and_may_take_fewer_aces() {
    let mut table = standard("2c 7c", "2c Joker").reveal("throw 7c", "Gold Burst");
    assert!(!table.asks(A, FaceDown) && !table.asks(B, AddMove));
    let end = table.choose(B, Take, "Ah, pass").end_round();
    assert_eq!((end.lives(), end[B].hand), ([90, 85], cards("2c Ah")));
}

#[test]
fn r12_3_a_gold_burst_is_discarded_whatever_it_meets() {
    for grave in ["attack 2c", "throw 7c", "block 7c", "dodge 2c", "Gold Burst"] {
        let end = standard("2c 7c Joker", "2c Joker").reveal(grave, "Gold Burst").end_round();
        assert_eq!(end[B].discard, cards("Joker"), "{grave}");
    }
}

#[test]
fn r12_4_a_card_may_be_laid_if_the_move_allows_more_whatever_the_winner_holds() {
    for (grave, jaina, allowed) in [
        ("throw 7c", "attack 2c", true),
        ("throw 7c", "Charged Shot Jc", true),
        ("throw 7c", "Crossfire Kick Kc", true),
        ("throw 7c", "Dragonheart Qc", true),
        ("throw 7c", "Red Dragon Ac", true),
        ("attack 2c", "dodge 2c", true),
        ("throw 7c", "Flame Arrow Jc", false),
        ("attack 2c", "block 8c", false),
        ("attack 2c", "attack 2c", false),
        ("attack 2c", "Joker", false),
    ] {
        // Her one spare card is a throw, which can follow nothing.
        let hand = format!("9c {}", jaina.rsplit(' ').next().unwrap());
        let table = standard("2c 7c", &hand).reveal(grave, jaina);
        assert_eq!(table.asks(A, FaceDown), allowed, "{jaina}");
    }
}

#[test]
fn r12_5_held_damage_cannot_end_the_game_before_the_card_is_turned_up() {
    let mut table = standard("2c 3c 4c", "2c 7c").life(B, 5).reveal("attack 2c", "throw 7c");
    table.choose(B, FaceDown, "2c").choose(A, AddMove, "3c").reach(A, AddMove);
    assert_eq!(table.player(B).life(), 3);
    assert_eq!(table.result(), (Some(A), Ending::Knockout));
}

#[test]
fn r12_5_a_lethal_first_hit_leaves_no_time_to_rewind() {
    let mut table = standard("2c", "7c Joker").life(B, 2).reveal("attack 2c", "throw 7c");
    assert!(!table.asks(B, FaceDown));
    assert_eq!(table.result(), (Some(A), Ending::Knockout));
}

#[test]
fn r12_6_r12_7_rewind_time_cancels_the_pump_of_the_first_hit_and_a_bluff_does_not() {
    for (laid, life, hand) in [("Joker", 78, "8d 9d Ac"), ("Ac", 71, "Joker")] {
        let mut table = standard("Kc Kd", "7c Ac Joker").reveal("Kc", "throw 7c");
        let end = table.choose(B, FaceDown, laid).choose(A, Pump, "Kd").end_round();
        assert_eq!((end[B].life, end[B].hand), (life, cards(hand)));
        assert_eq!(end[B].discard, cards("7c") | card(laid));
    }
}

#[test]
fn r12_8_a_rewound_pump_does_not_cost_the_first_hit_its_knockdown() {
    let setup = standard("5c Joker", "2c 6c").patch(B, "6.throw.knockdown", "true");
    let mut table = setup.reveal("block 5c", "Knee Bash 6c");
    let end = table.choose(A, FaceDown, "Joker").choose(B, Pump, "2c").end_round();
    assert_eq!((end[A].life, end[A].knocked_down), (83, true));
}

#[test]
fn r12_8_a_cancelled_throw_throws_nobody() {
    // Being thrown ends Dragon Form.
    for (laid, form) in [("Joker", "2c"), ("3c", "")] {
        let setup = versus(("zane", "2c 5c"), ("midori", "3c Kc Joker"));
        let setup = setup.side(B, |side| side.ongoing = cards("2c"));
        let mut table = setup.reveal("attack 2c", "Talon Swoop Kc");
        let end = table.choose(B, FaceDown, laid).choose(A, AddMove, "throw 5c").end_round();
        assert_eq!(end[B].side.ongoing, cards(form));
    }
}
