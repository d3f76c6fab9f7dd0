//! Gloria's abilities and rulings.

use yomi_engine::Prompt::{
    AddMove, CombatCard, Cost, FaceDown, HandLimit, HitBack, Pump, Reaction, Take,
};
use yomi_engine::Seat::{A, B};
use yomi_engine::Zone;

use crate::duel::{
    AFTER_POWER_UP, DRAW_PHASE, END_OF_COMBAT, assert_never_asked, assert_offers,
    at_opposing_choice, duel, hand_seen_by, lives,
};
use crate::table::{Setup, Table, card, cards};

/// She starts on 50 life, and Grave on 60.
fn wounded(hand: &str, grave: &str) -> Setup {
    duel(&format!("gloria {hand}"), &format!("grave {grave}")).life(A, 50).life(B, 60)
}

fn with_spheres(setup: Setup, spheres: &str) -> Setup {
    setup.side(A, |side| side.ongoing = cards(spheres)).top(A, "8d 8s")
}

#[test]
fn healing_touch_trades_two_cards_that_are_not_hearts_for_4_life_and_a_heart() {
    let mut table = wounded("2c 3d 4s 5h Joker", "5c Tc Jc").discard(A, "Qh Kh Qs Joker2").start();
    table.fight("block 2c", "block 5c").choose(A, AFTER_POWER_UP, "Healing Touch");
    assert_offers(&table, A, Cost, "2c, 3d, 4s, Joker");
    assert_never_asked(table.choose(A, Cost, "3d, Joker"), B, Reaction);
    assert_offers(&table, A, Take, "Qh, Kh");
    assert_never_asked(table.choose(A, Take, "Kh"), A, AFTER_POWER_UP);
    let end = table.end_round();
    assert_eq!((end[A].life, end[A].hand), (54, cards("2c 4s 5h Kh")));
    assert_eq!(hand_seen_by(&table, B), cards("2c Kh"));
}

#[test]
fn healing_touch_needs_two_such_cards() {
    let mut table = wounded("2c 3h 4h", "5c").start();
    assert_never_asked(table.fight("block 2c", "block 5c"), A, AFTER_POWER_UP);
}

#[test]
fn healing_touch_takes_back_this_rounds_heart_and_works_without_one() {
    for (dodge, hand) in [("5h", "5h"), ("5s", "")] {
        let mut table = wounded(&format!("3c 4c {dodge}"), "5c").start();
        table.fight(&format!("dodge {dodge}"), "block 5c");
        let end = table.choose(A, AFTER_POWER_UP, "Healing Touch").end_round();
        assert_eq!((end[A].life, end[A].hand), (54, cards(hand)));
    }
}

#[test]
fn only_a_knockdown_of_this_combat_bars_healing_touch() {
    let mut table = wounded("2c 3c 4c", "8c").knocked_down(A).start();
    assert_never_asked(table.clone().fight("block 2c", "throw 8c"), A, AFTER_POWER_UP);
    assert_offers(table.fight("block 2c", "block 8c"), A, AFTER_POWER_UP, "Healing Touch, pass");
}

#[test]
fn a_sphere_draws_in_its_first_round_even_for_healing_at_full_life() {
    let setup = duel("gloria Tc 2h 3c", "grave 5c").top(A, "4c 8d");
    let mut table = setup.with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "Tc").fight("block 2h", "block 5c");
    let end = table.choose(A, AFTER_POWER_UP, "Healing Touch").end_round();
    assert_eq!((end[A].life, end[A].hand), (70, cards("2h 8d")));
    assert_eq!(at_opposing_choice(&table).view().player(A).cards(Zone::Ongoing), cards("Tc"));
}

#[test]
fn a_round_without_healing_discards_the_sphere() {
    let mut table = with_spheres(wounded("2c", "5c"), "Tc").start();
    let end = table.fight("block 2c", "block 5c").end_round();
    assert_eq!((end[A].hand, end[A].discard), (cards("2c"), cards("Tc")));
}

#[test]
fn a_throw_discards_the_sphere_after_it_draws_but_an_attack_does_not() {
    for (play, left) in [("throw 8c", ""), ("attack 2c", "Tc")] {
        let mut table = with_spheres(duel("gloria 9h 3c 4c", "zane 2c 8c"), "Tc").start();
        table.fight("throw 9h", play).choose(A, AFTER_POWER_UP, "Healing Touch");
        let end = table.end_round();
        assert_eq!((end[A].hand, end[A].side.ongoing), (cards("9h 8d"), cards(left)));
    }
}

#[test]
fn each_sphere_draws_once_however_often_she_heals() {
    let mut table = with_spheres(wounded("Jh 3c 4c", "8c"), "Tc Td").start();
    table.fight("Ray of Moonlight Jh", "throw 8c").choose(A, END_OF_COMBAT, "Jh");
    let end = table.choose(A, AFTER_POWER_UP, "Healing Touch").end_round();
    assert_eq!((end[A].life, end[A].hand), (58, cards("Jh 8d 8s")));
}

#[test]
fn the_sphere_draws_before_the_hand_limit() {
    let hand = "Jh 2c 2d 2h 2s 3c 3d 3h 3s 4c 4d 4h";
    let mut table = with_spheres(wounded(hand, "8c"), "Tc").start();
    table.fight("Ray of Moonlight Jh", "throw 8c").choose(A, END_OF_COMBAT, "Jh");
    assert_eq!(table.choose(A, HandLimit, "8d").end_round()[A].hand, cards(hand));
}

#[test]
fn healing_from_the_opponents_jack_feeds_her_sphere() {
    let mut table = with_spheres(duel("gloria 9c", "gloria Jc"), "Tc").start();
    table.fight("throw 9c", "Ray of Moonlight Jc").choose(B, END_OF_COMBAT, "Jc");
    let end = table.end_round();
    assert_eq!((end[A].life, end[A].hand, end[A].side.ongoing), (65, cards("8d"), cards("Tc")));
}

#[test]
fn a_countered_sphere_never_enters_play() {
    let mut table = wounded("Tc", "Tc Jc").with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "Tc").choose(B, Reaction, "Tc").reach(A, CombatCard);
    assert_eq!(table.player(A).cards(Zone::Discard), cards("Tc"));
}

/// Both Jacks have hit, which leaves Grave on 46.
fn two_jacks(grave: &str) -> Table {
    let mut table = wounded("Jc Jd", grave).start();
    table.fight("Ray of Moonlight Jc", "throw 8c").choose(A, AddMove, "Moonlight Sphere Jd");
    table
}

#[test]
fn each_jack_that_hit_may_return_and_heals_both_players() {
    for (answers, expected, hand) in
        [("pass", (50, 46), ""), ("Jd", (54, 50), "Jd"), ("Jd, Jc", (58, 54), "Jc Jd")]
    {
        let mut table = two_jacks("8c");
        let end = table.choose(A, END_OF_COMBAT, answers).end_round();
        assert_eq!((lives(&end), end[A].hand), (expected, cards(hand)));
        assert_eq!(hand_seen_by(&table, B), cards(hand));
    }
}

#[test]
fn a_counter_stops_one_jack_and_leaves_the_other() {
    let mut table = two_jacks("8c Tc Kc");
    table.choose(A, END_OF_COMBAT, "Jc").choose(B, Reaction, "Tc");
    assert_offers(&table, A, END_OF_COMBAT, "Bathed in Moonlight Jd, pass");
    let end = table.choose(A, END_OF_COMBAT, "Jd").end_round();
    assert_eq!((lives(&end), end[A].hand), ((54, 50), cards("Jd")));
}

#[test]
fn letting_one_jack_go_leaves_the_other_open_to_a_counter() {
    let mut table = two_jacks("8c Tc Kc");
    table.choose(A, END_OF_COMBAT, "Jc").choose(B, Reaction, "pass");
    let end = table.choose(A, END_OF_COMBAT, "Jd").choose(B, Reaction, "Tc").end_round();
    assert_eq!((lives(&end), end[A].hand), ((54, 50), cards("Jc")));
}

#[test]
fn a_jack_that_was_blocked_rewound_or_a_pump_card_stays_spent() {
    let table = wounded("Jc Qc 5c", "8c 4c Joker").start();
    let [mut blocked, mut rewound, mut pumped] = [table.clone(), table.clone(), table];
    blocked.fight("Ray of Moonlight Jc", "block 8c");
    rewound.fight("dodge 5c", "attack 4c").choose(B, FaceDown, "Joker");
    rewound.choose(A, HitBack, "Ray of Moonlight Jc");
    pumped.fight("Sunburst Qc", "throw 8c").choose(A, Pump, "Jc");
    for table in [blocked, rewound, pumped] {
        assert_never_asked(&table, A, END_OF_COMBAT);
    }
}

#[test]
fn overdose_costs_both_10_and_draws_2_only_for_a_winner() {
    for (own, opposing, expected, drawn) in [
        ("dodge 5c", "attack 4c", (40, 50), 2),
        ("block 2c", "attack 4c", (40, 50), 2),
        ("block 2c", "block 8c", (40, 50), 0),
        ("attack 5c", "attack 4c", (36, 50), 0),
    ] {
        let mut table = wounded("2c 5c Ac Ad", "4c 8c Tc Jc").top(A, "6d 7d 8d").start();
        table.fight(own, opposing).reach(A, END_OF_COMBAT);
        let before = table.player(A).hand();
        table.choose(A, END_OF_COMBAT, "Ac");
        assert_never_asked(&table, B, Reaction);
        assert_never_asked(&table, A, END_OF_COMBAT);
        let end = table.end_round();
        let new_cards = (end[A].hand - before - card("2c")).len();
        assert_eq!((lives(&end), new_cards), (expected, drawn), "{own}, {opposing}");
    }
}

#[test]
fn a_fatal_overdose_kills_her_first() {
    for (life, winner) in [(10, B), (11, A)] {
        let mut table = wounded("2c Ac", "5c").life(A, life).life(B, 10).start();
        table.fight("block 2c", "block 5c").choose(A, END_OF_COMBAT, "Ac");
        assert_eq!(table.end_match().winner, Some(winner));
    }
}

#[test]
fn she_orders_her_jack_and_overdose_as_she_likes() {
    for (order, life) in [("Jc, Ac", 60), ("Ac, Jc", 64)] {
        let mut table = wounded("Jc Ac", "8c").life(A, 70).start();
        table.fight("Ray of Moonlight Jc", "throw 8c").choose(A, END_OF_COMBAT, order);
        assert_eq!(table.end_round()[A].life, life);
    }
}
