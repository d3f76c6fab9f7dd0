//! R13 and R14: powering up, and the hand limit.

use super::shorthand::*;

#[test]
fn r13_1_a_set_earns_one_ace_fewer_than_it_has_cards() {
    for setup in both("3c 3d 3h 3s 5c", "7c") {
        for (set, aces) in [("", 0), ("3c 3s", 1), ("3c 3d 3s", 2), ("3c 3d 3h 3s", 3)] {
            assert_eq!(setup.reveal("block 5c", "block 7c").power_up(A, set).aces_earned(A), aces);
        }
    }
}

#[test]
fn r13_1_a_set_that_is_begun_must_be_finished() {
    let mut table = standard("3c 3d 3h 4c 4d 5c", "7c").reveal("block 5c", "block 7c");
    assert_eq!(table.choose(A, PowerUp, "3d").offers(A, PowerUp), ["3c", "3h"]);
}

#[test]
fn r13_2_a_joker_is_not_wild() {
    let table = standard("3c 4c 4d 5c Joker", "7c").reveal("block 5c", "block 7c");
    assert_eq!(table.offers(A, PowerUp), ["4c", "4d", "pass"]);
}

#[test]
fn r13_3_two_attacks_are_no_chain_and_valerie_alone_can_chain_six() {
    let mut table = standard("2c 3c", "7c").reveal("attack 2c", "throw 7c");
    assert_eq!(table.choose(A, AddMove, "3c").aces_earned(A), 0);
    let setup = versus(("valerie", "2c 2d 3c 4c 5c 6c"), ("jaina", "7c"));
    let mut table = setup.reveal("attack 6c", "throw 7c");
    assert_eq!(table.choose(A, AddMove, "2c, 2d, 5c, 4c, 3c").aces_earned(A), 4);
}

#[test]
fn r13_4_chains_and_sets_add_up_and_the_aces_taken_cannot_be_traded_again() {
    let mut table = standard("2c 3c 4c 6c 6d", "7c").reveal("attack 2c", "throw 7c");
    assert_eq!(table.choose(A, AddMove, "3c, 4c").power_up(A, "6c 6d").aces_earned(A), 2);
    assert!(!table.choose(A, TakeAces, "Ac, Ad").asks(A, PowerUp));
}

#[test]
fn r13_5_an_ace_just_played_can_be_taken_and_what_is_not_taken_is_lost() {
    let mut table = standard("3c 3d 3h Ac", "8c").reveal("True-Spark Arc Ac", "block 8c");
    table.power_up(A, "3c 3d 3h").choose(A, TakeAces, "Ac, pass");
    assert_eq!(table.end_round()[A].hand, cards("Ac"));
    assert_eq!(table.fight("block 8d", "block 8c").aces_earned(A), 0);
}

#[test]
fn r13_5_a_set_may_be_discarded_with_no_ace_left_to_take() {
    let mut table = standard("3c 3d 5c Ac Ad Ah As", "7c").reveal("block 5c", "block 7c");
    assert_eq!(table.power_up(A, "3c 3d").end_round()[A].discard, cards("3c 3d"));
}

#[test]
fn r13_6_neither_player_sees_the_other_power_up_before_deciding() {
    let mut table = standard("3c 3d 5c", "2c 2d 7c").reveal("block 5c", "block 7c");
    let view = table.power_up(A, "3c 3d").choose(A, TakeAces, "Ac").reach(B, PowerUp).view();
    let grave = view.player(A);
    assert_eq!((grave.count(Zone::Hand), grave.count(Zone::Deck)), (3, 51));
    assert!((grave.cards(Zone::Discard) | grave.powering_up_with() | view.picked()).is_empty());
}

#[test]
fn r14_1_both_discard_down_to_twelve_unseen() {
    let twelve = "2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc";
    assert!(!standard(twelve, "9c").reveal("block 9c", "block 9c").asks(A, HandLimit));
    for setup in both(&format!("{twelve} Ac Ad"), &format!("{twelve} Ac")) {
        let mut table = setup.reveal("block 9c", "block 9c");
        table.choose(A, HandLimit, "Kc, 2c").reach(B, HandLimit);
        assert_eq!(table.view().player(A).count(Zone::Discard), 0);
        assert_eq!(table.choose(B, HandLimit, "Ac").end_round().discards(), ["2c Kc", "Ac"]);
    }
}
