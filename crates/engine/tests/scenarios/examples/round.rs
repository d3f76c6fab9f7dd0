//! Abilities, powering up, and the end of the game.

use crate::rules::shorthand::*;

#[test]
fn e33ab_a_pair_and_a_triple_or_four_of_a_kind_earn_three_aces() {
    for sets in ["3c 3d 9c 9h 9s", "8c 8d 8h 8s"] {
        for setup in both(&format!("5c {sets}"), "7c") {
            let mut table = setup.top(A, "").reveal("block 5c", "block 7c");
            assert_eq!(table.power_up(A, sets).aces_earned(A), 3);
            let end = table.choose(A, TakeAces, "Ac, Ad, Ah").end_round();
            assert_eq!((end[A].hand, end[A].discard), (cards("5c Ac Ad Ah"), cards(sets)));
        }
    }
}

#[test]
fn e33c_two_jokers_earn_one_ace() {
    let mut table = standard("5c Joker Joker2", "7c").reveal("block 5c", "block 7c");
    assert_eq!(table.power_up(A, "Joker Joker2").aces_earned(A), 1);
}

#[test]
fn e33d_two_aces_earn_one_which_may_be_one_of_them() {
    for setup in both("5c Ac Ad", "7c") {
        let mut table = setup.reveal("block 5c", "block 7c");
        assert_eq!(table.power_up(A, "Ac Ad").aces_earned(A), 1);
        let end = table.choose(A, TakeAces, "Ad").end_round();
        assert_eq!((end[A].hand, end[A].discard), (cards("5c Ad"), cards("Ac")));
    }
}

#[test]
fn e34_the_hand_limit_comes_after_powering_up() {
    for setup in both("2c 2d 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Kd", "7c") {
        let mut table = setup.reveal("block 5c", "block 7c");
        table.power_up(A, "2c 2d").choose(A, TakeAces, "Ac").reach(A, HandLimit);
        assert_eq!(table.player(A).count(Zone::Hand), 13);
        let end = table.choose(A, HandLimit, "Qc").end_round();
        assert_eq!((end[A].hand.len(), end[A].discard), (12, cards("2c 2d Qc")));
    }
}

#[test]
fn e35_mental_toughness_counters_unstable_power() {
    for setup in both("7c Tc Jc", "7c Ac") {
        let mut table = setup.with_draw_phase().start();
        assert_eq!((table.view().owner(), table.view().prompt()), (B, DRAW_PHASE));
        table.choose(B, DRAW_PHASE, "7c").choose(A, Reaction, "Tc");
        // Her Ace is not barred, so it chips; and she loses no life for failing to hit.
        let end = table.fight("block 8d", "Red Dragon Ac").end_round();
        assert_eq!(end.lives(), [88, 85]);
        assert_eq!(end.discards(), ["Tc Jc", "7c Ac"]);
    }
}

#[test]
fn e36_burning_vigor_takes_a_pump_card_back_in_standard_only() {
    let [full, booklet] = both("7c Tc Jc", "Kc Kd").map(|setup| {
        let mut table = setup.reveal("throw 7c", "Crossfire Kick Kc");
        table.choose(B, Pump, "Kd").choose(B, END_OF_COMBAT, "Burning Vigor");
        assert!(!table.asks(A, Reaction));
        while table.asks(B, TakeBack) {
            let first = table.offers(B, TakeBack).remove(0);
            table.choose(B, TakeBack, &first);
        }
        table.end_round()
    });
    assert_eq!((full.lives(), full[B].hand), ([77, 79], cards("Kc Kd")));
    assert_eq!((booklet.lives(), booklet[B].hand), ([77, 82], cards("Kc")));
}

#[test]
fn e37a_a_tie_that_takes_both_to_zero_is_a_draw() {
    for setup in both("2c Jc", "2c Kc") {
        let mut table = setup.life(A, 6).life(B, 8).reveal("Jc", "Kc");
        assert_eq!(table.result(), (None, Ending::DoubleKnockout));
    }
}

#[test]
fn e37b_lethal_chip_comes_before_the_block_draw() {
    for setup in both("5c", "Jc") {
        let mut table = setup.life(A, 5).reveal("block 5c", "Flame Arrow Jc");
        assert_eq!(table.result(), (Some(B), Ending::Knockout));
        assert_eq!(table.player(A).count(Zone::Hand), 0);
    }
}

#[test]
fn e38_the_last_card_wins_on_life_under_one_rule_and_loses_under_the_other() {
    for rules in [Rules::STANDARD, Rules::BEGINNER] {
        let start = |timeout| {
            let setup = standard("9c", "9c").rules(rules.with_timeout(timeout)).with_draw_phase();
            let setup = setup.deck(A, "2c 2d 2h 2s 3c 3d 3h 3s 4c 4d").deck(B, "2c");
            setup.life(A, 20).life(B, 60).start()
        };
        assert_eq!(start(Timeout::LastCard).result(), (Some(B), Ending::Timeout));
        let mut table = start(Timeout::CannotDraw);
        table.fight("block 9c", "block 9c").end_round();
        assert_eq!(table.result(), (Some(A), Ending::Timeout));
    }
}

#[test]
fn e39_blocking_for_ever_ends_in_round_48_or_47() {
    for (setup, (round, winner)) in both("9s", "9s").into_iter().zip([(48, Some(A)), (47, None)]) {
        let dealt = setup.position(|p| p.sides.iter_mut().for_each(|s| s.hand_size = Some(7)));
        let mut table = dealt.start();
        for _ in 1..round {
            table.fight("block 9s", "block 9s");
            for seat in [A, B] {
                if let Some(spare) = table.offers(seat, HandLimit).iter().find(|&c| c != "9s") {
                    table.choose(seat, HandLimit, spare);
                }
            }
            assert_eq!(table.end_round().lives(), [90, 85]);
        }
        assert_eq!(table.result(), (winner, Ending::Timeout));
    }
}

#[test]
fn e42_the_discard_pile_has_a_fixed_order() {
    let piles = ["6c Kc Kd 3h 3s 9h 9s", "Kd 6c Kc 3h 3s 9h 9s"];
    for (setup, pile) in both("3h 3s 6c 9h 9s Tc Kc Kd", "7c").into_iter().zip(piles) {
        let mut table = setup.reveal("attack 6c", "throw 7c");
        table.choose(A, AddMove, "Kc").choose(A, Pump, "Kd");
        assert!(!table.asks(A, DiscardOrder));
        table.power_up(A, "9s 9h 3s 3h").choose(A, TakeAces, "Ac, Ad");
        assert!(!table.asks(A, DiscardOrder));
        assert_eq!(table.end_round().piles()[A], pile);
    }
}
