//! R11: knockdown.

use super::shorthand::*;

#[test]
fn r11_1_pumping_does_not_give_up_a_knockdown() {
    let setup = standard("5c", "2c 6c").patch(B, "6.throw.knockdown", "true");
    let end = setup.reveal("block 5c", "Knee Bash 6c").choose(B, Pump, "2c").end_round();
    assert_eq!((end[A].life, end[A].knocked_down), (79, true));
}

#[test]
fn r11_1_an_added_move_knocks_down_if_it_is_the_last() {
    let mut table = versus(("geiger", "2c Kc"), ("jaina", "7c")).reveal("attack 2c", "throw 7c");
    assert_eq!(table.choose(A, AddMove, "Kc").end_round().down(), [false, true]);
}

#[test]
fn r11_2_a_knockdown_lasts_one_combat_unless_it_is_renewed() {
    for setup in both("5c 8c 9c", "8c 9c Tc") {
        let mut table = setup.reveal("throw 8c", "block 8c");
        assert_eq!(table.end_round().down(), [false, true]);
        assert_eq!(table.fight("throw 9c", "block 9c").end_round().down(), [false, true]);
        assert_eq!(table.fight("block 5c", "block Tc").end_round().down(), [false, false]);
    }
}

#[test]
fn r11_3_a_knocked_down_player_can_do_anything_but_dodge() {
    let setup = standard("4c 9c", "2c 8c Joker").knocked_down(B);
    for (grave, jaina, winner) in [
        ("attack 4c", "attack 2c", B),
        ("throw 9c", "throw 8c", B),
        ("attack 4c", "block 8c", B),
        ("attack 4c", "Gold Burst", B),
        ("attack 4c", "dodge 2c", A),
    ] {
        assert_eq!(setup.reveal(grave, jaina).first_winner(), Some(winner), "{jaina}");
    }
    assert!(setup.reveal("throw 9c", "block 8c").offers(B, FaceDown).contains(&"Joker".into()));
}

#[test]
fn r11_4_a_block_stops_a_mix_up_of_its_own_parity_and_an_ace_is_odd() {
    let setup = versus(("grave", "4c 5c"), ("argagarg", "9c Tc Ac")).knocked_down(B);
    for (block, against_4, against_5) in
        [("block 9c", A, B), ("block Tc", B, A), ("Bubble Shield Ac", A, B)]
    {
        let winners =
            ["attack 4c", "attack 5c"].map(|attack| setup.reveal(attack, block).first_winner());
        assert_eq!(winners, [Some(against_4), Some(against_5)], "{block}");
    }
}

#[test]
fn r11_5_two_knockdowns_in_one_combat_cancel() {
    let end = versus(("geiger", "2c Kc"), ("geiger", "2c Kc")).reveal("Kc", "Kc").end_round();
    assert_eq!((end.lives(), end.down()), ([80, 80], [false, false]));
}

#[test]
fn r11_5_an_expiring_knockdown_does_not_cancel_a_new_one() {
    for setup in both("5c", "8c") {
        let end = setup.knocked_down(B).reveal("block 5c", "throw 8c").end_round();
        assert_eq!(end.down(), [true, false]);
    }
}
