//! Combos, chains and hit-backs.

use crate::rules::shorthand::*;

#[test]
fn e13_whirlwind_takes_one_pump_and_no_more() {
    for setup in both("Kc Kd Kh", "7c") {
        let mut table = setup.reveal("Whirlwind Kc", "throw 7c");
        table.choose(A, Pump, "Kd");
        assert_eq!(table.view().prompt(), AddMove);
        assert_eq!(table.end_round().lives(), [90, 71]);
    }
}

#[test]
fn e14_a_combo_may_use_the_whole_limit_but_no_more() {
    for setup in both("2c 3c Qc", "7c") {
        let mut table = setup.reveal("attack 2c", "throw 7c");
        assert_eq!(table.clone().choose(A, AddMove, "Qc").end_round().lives(), [90, 73]);
        assert!(!table.choose(A, AddMove, "3c").asks(A, AddMove));
    }
}

#[test]
fn e15_skipped_falling_and_equal_ranks_a_late_starter_and_anything_after_an_ender_are_illegal() {
    for (hand, opener) in [
        ("2c 4c", "attack 2c"),
        ("4c 3c", "attack 4c"),
        ("4c 4d", "attack 4c"),
        ("5c 7c", "attack 5c"),
        ("Qc 2c", "Dragonheart Qc"),
        ("Jc Kc", "Lightning Cloud Jc"),
    ] {
        for setup in both(hand, "2c 7c") {
            let table = setup.reveal(opener, "throw 7c");
            assert_eq!(table.first_winner(), Some(A));
            assert!(!table.asks(A, AddMove), "{hand}");
        }
    }
}

#[test]
fn e16_a_chain_of_three_earns_one_ace_and_of_four_two() {
    for setup in both("2c 3c 4c 5c Jc", "7c") {
        for (moves, life, aces, hand) in [
            ("3c, 4c", 76, 1, "5c 8d Jc"),
            ("3c, 4c, 5c", 71, 2, "8d Jc"),
            ("3c, 4c, Jc", 68, 1, "5c 8d"),
        ] {
            let mut table = setup.reveal("attack 2c", "throw 7c");
            assert_eq!(table.choose(A, AddMove, moves).aces_earned(A), aces);
            let end = table.end_round();
            assert_eq!((end[B].life, end[A].hand), (life, cards(hand)));
        }
    }
}

#[test]
fn e17_a_linker_frees_the_rank() {
    for setup in both("2c 6c Kc Kd", "7c") {
        let mut table = setup.reveal("attack 6c", "throw 7c");
        table.choose(A, AddMove, "Kc").choose(A, Pump, "Kd").choose(A, AddMove, "2c");
        assert_eq!(table.end_round().lives(), [90, 63]);
    }
}

#[test]
fn e18_normal_attacks_parted_by_a_linker_are_no_chain() {
    for setup in both("7c", "2c 4c 5c Kc") {
        let mut table = setup.reveal("throw 7c", "attack 2c");
        assert_eq!(table.choose(B, AddMove, "Kc, 4c, 5c").aces_earned(B), 0);
        assert_eq!(table.end_round().lives(), [73, 85]);
    }
}

#[test]
fn e19_a_chain_of_five_earns_three_aces() {
    for setup in both("7c", "2c 3c 4c 5c 6c") {
        let mut table = setup.reveal("throw 7c", "attack 2c");
        assert_eq!(table.choose(B, AddMove, "3c, 4c, 5c, 6c").aces_earned(B), 3);
        assert_eq!(table.end_round().lives(), [70, 85]);
    }
}

#[test]
fn e20_a_throw_opens_a_combo_with_three_pumps() {
    for setup in both("5c", "6c 7c Kc Kd Kh Ks") {
        let mut table = setup.reveal("block 5c", "throw 7c");
        let end = table.choose(B, AddMove, "6c, Kc").choose(B, Pump, "Kd, Kh, Ks").end_round();
        assert_eq!((end.lives(), end.down()), ([50, 85], [false, false]));
        assert_eq!(end.hands(), ["", ""]);
    }
}

#[test]
fn e21_a_chain_after_a_starter_earns_an_ace_but_no_draw() {
    for setup in both("7c", "4c 5c 6c Jc") {
        let mut table = setup.reveal("throw 7c", "Charged Shot Jc");
        assert_eq!(table.choose(B, AddMove, "4c, 5c, 6c").aces_earned(B), 1);
        let end = table.end_round();
        assert_eq!((end[A].life, end[B].hand), (67, cards("")));
    }
}

#[test]
fn e22a_red_dragon_is_pumped_but_nothing_follows_it() {
    for setup in both("7c", "2c Kc Ac Ad Ah") {
        let mut table = setup.reveal("throw 7c", "Red Dragon Ac");
        assert!(!table.choose(B, Pump, "Ad, Ah").asks(B, AddMove));
        assert_eq!(table.end_round().lives(), [62, 85]);
    }
}

#[test]
fn e22b_letter_j_ends_a_chain_and_red_dragon_cannot() {
    for setup in both("7c", "4c 5c 6c Ac Ad") {
        let mut table = setup.reveal("throw 7c", "attack 4c");
        table.choose(B, AddMove, "5c, 6c");
        assert_eq!(table.offers(B, AddMove), ["Letter J Ac", "Letter J Ad", "pass"]);
        assert_eq!(table.choose(B, AddMove, "Ac").aces_earned(B), 1);
        assert_eq!(table.end_round().lives(), [57, 85]);
    }
}

#[test]
fn e23_a_dodge_takes_no_chip_and_hits_back_with_a_super() {
    for setup in both("2c Ac Ad Ah", "Jc") {
        let mut table = setup.reveal("dodge 2c", "Flame Arrow Jc");
        table.choose(A, HitBack, "True Power of Storms Ac");
        assert_eq!(table.end_round().lives(), [90, 40]);
    }
}

#[test]
fn e24_a_hit_back_is_one_move_with_its_pump_or_knockdown_and_no_draw() {
    for setup in both("2c 6c 7c Jc Kc Kd", "4c") {
        for (blow, pump, life, down, hand) in [
            ("throw 7c", None, 78, true, "6c Jc Kc Kd"),
            ("Whirlwind Kc", Some("Kd"), 71, false, "6c 7c Jc"),
            ("attack 6c", None, 79, false, "7c Jc Kc Kd"),
        ] {
            let mut table = setup.reveal("dodge 2c", "attack 4c");
            table.choose(A, HitBack, blow);
            if let Some(pump) = pump {
                table.choose(A, Pump, pump);
            }
            assert!(!table.asks(A, AddMove) && !table.asks(A, HitBack));
            let end = table.end_round();
            assert_eq!((end[B].life, end[B].knocked_down), (life, down));
            assert_eq!(end.hands(), [hand, ""]);
        }
    }
}
