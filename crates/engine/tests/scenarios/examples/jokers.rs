//! Gold Burst and Rewind Time, which only `standard` has.

use crate::rules::shorthand::*;

#[test]
fn e28_a_gold_burst_finds_only_the_aces_in_the_deck_and_shuffles() {
    let setup = standard("2c Qc", "2c Joker").discard(B, "Ac Ad Ah");
    let mut table = setup.reveal("Dragonheart Qc", "Gold Burst");
    assert_eq!(table.offers(B, Take), ["As from the deck", "pass"]);
    let end = table.choose(B, Take, "As").end_round();
    assert_eq!((end.lives(), end[B].hand), ([90, 85], cards("2c As")));
    assert!(end[B].side.top.is_empty());
}

#[test]
fn e29a_a_blocked_gold_burst_gives_the_block_its_draw() {
    let mut table = standard("5c", "2c Joker").reveal("block 5c", "Gold Burst");
    assert!(!table.asks(B, Take));
    assert_eq!(table.end_round().hands(), ["5c 8d", "2c"]);
}

#[test]
fn e29b_a_dodged_gold_burst_is_hit_back() {
    let mut table = standard("2c Ac", "2c Joker").reveal("dodge 2c", "Gold Burst");
    assert!(!table.asks(B, Take));
    let end = table.choose(A, HitBack, "True-Spark Arc Ac").end_round();
    assert_eq!((end[B].life, end[B].hand), (73, cards("2c")));
}

#[test]
fn e29c_two_gold_bursts_both_take_two_aces() {
    let mut table = standard("2c Joker", "2c Joker").reveal("Gold Burst", "Gold Burst");
    assert!(!table.choose(B, Take, "Ac, Ad").asks(B, Take));
    assert!(!table.choose(A, Take, "Ah, As").asks(A, Take));
    assert_eq!(table.end_round().hands(), ["2c Ah As", "2c Ac Ad"]);
}

#[test]
fn e30_a_face_down_joker_cancels_the_combo_and_a_bluff_does_not() {
    for (laid, life, hand) in [("Joker", 81, "2c 8d 9d"), ("2c", 62, "Joker")] {
        let mut table = standard("4c 5c 6c Jc", "2c 7c Joker").reveal("attack 4c", "throw 7c");
        table.choose(B, FaceDown, laid).choose(A, AddMove, "5c, 6c, Jc");
        assert_eq!(table.aces_earned(A), 1);
        let end = table.end_round();
        assert_eq!(end.lives(), [90, life]);
        assert_eq!(end.hands(), ["8d", hand]);
    }
}

#[test]
fn e31_a_rewound_throw_knocks_down_only_if_nothing_was_added() {
    let mut table = standard("7c Kc Kd", "7c Joker").reveal("throw 7c", "block 7c");
    let end = table.choose(B, FaceDown, "Joker").clone().end_round();
    assert_eq!((end[B].life, end[B].knocked_down), (78, true));
    assert_eq!(end.hands(), ["Kc Kd", "8d 9d"]);
    let end = table.choose(A, AddMove, "Kc").choose(A, Pump, "Kd").end_round();
    assert_eq!((end[B].life, end[B].knocked_down), (78, false));
    assert_eq!((end[B].hand, end[A].discard), (cards("8d 9d"), cards("7c Kc Kd")));
}

#[test]
fn e32_a_rewound_hit_back_deals_nothing_and_its_aces_stay_spent() {
    let mut table = standard("2c Ac Ad Ah", "Jc Joker").reveal("dodge 2c", "Flame Arrow Jc");
    table.choose(B, FaceDown, "Joker").choose(A, HitBack, "True Power of Storms Ac");
    let end = table.end_round();
    assert_eq!((end[B].life, end[B].hand), (85, cards("8d 9d")));
    assert_eq!(end[A].discard, cards("2c Ac Ad Ah"));
}

#[test]
fn e41_a_rewound_hit_back_does_not_knock_down() {
    for (laid, life, down, hand) in [("Joker", 85, false, "2c 8d 9d"), ("2c", 78, true, "Joker")] {
        let mut table = standard("2c 7c", "2c 4c Joker").reveal("dodge 2c", "attack 4c");
        let end = table.choose(B, FaceDown, laid).choose(A, HitBack, "throw 7c").end_round();
        assert_eq!((end[B].life, end[B].knocked_down, end[B].hand), (life, down, cards(hand)));
    }
}
