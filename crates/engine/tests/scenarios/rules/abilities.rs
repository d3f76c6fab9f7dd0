//! R5 and R6: playing abilities, their order, and counters.

use yomi_engine::{Action, Game, Position, Silent};

use super::shorthand::*;

#[test]
fn r5_1_a_card_ability_is_offered_only_in_its_window() {
    let mut table = standard("5c 7c", "8c").with_draw_phase().start();
    assert_eq!(table.offers(A, DRAW_PHASE), ["Martial Mastery 7c", "pass"]);
    table.fight("block 5c", "block 8c");
    assert!(!table.asks(A, REVEAL) && !table.asks(A, END_OF_COMBAT));
}

#[test]
fn r5_2_an_ability_card_is_discarded_and_is_not_a_move() {
    let mut table = standard("5c", "2c 7c").with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "7c").reach(A, CombatCard);
    assert_eq!(table.player(B).cards(Zone::Discard), cards("7c"));
    assert_eq!(table.player(B).combat_card(), None);
}

#[test]
fn r5_3_a_during_combat_ability_does_nothing_on_a_pump_card() {
    // Valerie's Aces draw a card when they hit.
    let mut table = versus(("valerie", "Qc Ac"), ("jaina", "7c")).reveal("Qc", "throw 7c");
    let end = table.choose(A, Pump, "Ac").end_round();
    assert_eq!((end[B].life, end[A].hand), (85 - 8 - 3, cards("")));
}

#[test]
fn r5_4_an_ongoing_card_is_in_neither_hand_nor_discard_pile() {
    let mut table = versus(("geiger", "4c"), ("jaina", "8c")).with_draw_phase().start();
    let end = table.choose(A, DRAW_PHASE, "4c").fight("block 8d", "block 8c").end_round();
    assert_eq!([end[A].side.ongoing, end[A].hand, end[A].discard], ["4c", "8d", ""].map(cards));
}

#[test]
fn r5_5_copies_may_be_played_in_one_window_each_resolving_in_full() {
    let mut table = standard("7c", "8c").top(A, "2c 3c 7d 4c 5c").with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "7c").choose(A, Discard, "2c");
    table.choose(A, DRAW_PHASE, "7d").choose(A, Discard, "3c");
    assert_eq!(table.player(A).hand(), cards("4c 5c"));
}

#[test]
fn r5_6_less_life_goes_first_and_a_coin_decides_between_equals() {
    for (grave, coin, first) in [(84, B, A), (86, A, B), (85, A, A), (85, B, B)] {
        let table = standard("7c", "7c").life(A, grave).coin(coin).with_draw_phase().start();
        assert_eq!((table.view().owner(), table.view().prompt()), (first, DRAW_PHASE));
    }
}

#[test]
fn r5_6_the_coin_is_tossed_once_a_round() {
    // A Jaina mirror at equal life has three windows a round that need an order.
    let (matchup, mut luck) = (matchup("jaina", "jaina", Rules::BEGINNER), HighestFirst::default());
    let mut position = Position::default();
    position.round = 2;
    position.sides.iter_mut().for_each(|side| side.hand = cards("Qc"));
    let mut game = Game::from_position(&matchup, &position, &mut luck, &mut Silent).unwrap();
    for _ in [A, B] {
        game.play(Action::card(card("Qc")), &mut luck, &mut Silent).unwrap();
    }
    assert_eq!((game.view().unwrap().prompt(), luck.tosses), (PowerUp, 1));
}

#[test]
fn r5_7_the_draw_phase_gives_each_player_one_go() {
    let mut table = standard("7c", "7c").with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "pass").choose(A, DRAW_PHASE, "7c");
    assert!(!table.asks(B, DRAW_PHASE));
}

#[test]
fn r5_7_the_combat_reveal_window_repeats_after_something_is_used() {
    let setup = versus(("valerie", "2c 7c"), ("argagarg", "2c 7c"));
    let mut table = setup.reveal("attack 2c", "dodge 2c");
    table.choose(A, REVEAL, "pass");
    assert!(!table.clone().choose(B, REVEAL, "pass").asks(A, REVEAL));
    assert!(table.choose(B, REVEAL, "7c").asks(A, REVEAL));
}

#[test]
fn r5_8_a_cost_in_life_may_not_be_lethal() {
    let usable = |life| {
        let table = standard("5c", "4c").life(B, life).reveal("block 5c", "attack 4c");
        table.asks(B, END_OF_COMBAT)
    };
    assert_eq!([3, 4].map(usable), [false, true]);
}

#[test]
fn r5_8_an_effect_does_as_much_as_it_can() {
    // Temporal Distortion fetches a Jack or Queen, and there is none.
    let mut table = versus(("geiger", "4c"), ("jaina", "8c")).with_draw_phase().start();
    assert_eq!(table.choose(A, DRAW_PHASE, "4c").player(A).cards(Zone::Ongoing), cards("4c"));
}

#[test]
fn r5_9_a_damage_bonus_counts_once_for_each_hit() {
    let mut table =
        versus(("valerie", "2c 3c 7c"), ("jaina", "7c")).reveal("attack 2c", "throw 7c");
    let end = table.choose(A, REVEAL, "7c").choose(A, AddMove, "3c").end_round();
    assert_eq!(end[B].life, 85 - 3 - 4);
}

#[test]
fn r5_9_a_hit_for_nothing_is_still_a_hit() {
    // At range her attack deals 0, and Unstable Power rewards it all the same.
    let setup = versus(("bbb", "Kc"), ("jaina", "2c 7c")).position(|p| p.ranged = true);
    let mut table = setup.with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "7c").fight("Kc", "attack 2c").choose(B, Take, "Ac");
    assert_eq!(table.end_round().lives(), [80, 85]);
}

#[test]
fn r5_9_speed_is_added_before_it_is_subtracted() {
    // 2.4 + 4.0 - 2.0 ties with 4.4. The other way round, the floor would leave her at 5.0.
    let setup = versus(("valerie", "2c Tc"), ("lum", "4c")).side(A, |side| side.slowed = 40);
    let mut table = setup.reveal("attack 2c", "attack 4c");
    assert_eq!(table.choose(A, REVEAL, "Tc").first_winner(), None);
}

#[test]
fn r5_9_a_floor_does_not_slow_a_faster_move() {
    let mut table = versus(("valerie", "Tc Qc"), ("jaina", "Ac")).reveal("Qc", "Red Dragon Ac");
    assert_eq!(table.choose(A, REVEAL, "Tc").first_winner(), Some(A));
}

#[test]
fn r6_1_a_reaction_is_open_in_round_one_and_comes_before_the_effect() {
    let mut table =
        versus(("grave", "5c Tc Jc"), ("valerie", "2c 7c")).reveal("block 5c", "dodge 2c");
    table.choose(B, REVEAL, "Bold Strokes 7c").reach(A, Reaction);
    assert_eq!(table.player(B).count(Zone::Hand), 0);
    assert_eq!(table.choose(A, Reaction, "pass").end_round()[B].hand, cards("8d"));
}

#[test]
fn r6_2_r6_5_a_countered_counter_gets_its_cost_back_and_the_first_ability_resolves() {
    let setup = versus(("grave", "7c Tc Qc"), ("grave", "Tc Jc"));
    let mut table = setup.with_draw_phase().start();
    table.choose(A, DRAW_PHASE, "7c").choose(B, Reaction, "Tc").reach(A, Reaction);
    assert_eq!(table.player(B).hand(), cards("8d"));
    table.choose(A, Reaction, "Tc").choose(A, Discard, "8d");
    assert_eq!(table.uses(A, Ability::MartialMastery), 1);
    assert_eq!(table.player(B).hand(), cards("8d Jc"));
    let discards = [A, B].map(|seat| table.player(seat).cards(Zone::Discard));
    assert_eq!(discards, ["7c 8d Tc Qc", "Tc"].map(cards));
}

#[test]
fn r6_3_an_ability_on_an_ace_cannot_be_countered() {
    let mut table =
        versus(("grave", "5c Tc Jc"), ("gloria", "2c Ac")).reveal("block 5c", "block 2c");
    assert!(!table.choose(B, END_OF_COMBAT, "Overdose Ac").asks(A, Reaction));
    assert_eq!(table.end_round().lives(), [80, 60]);
}

#[test]
fn r6_3_final_authority_cannot_be_countered() {
    let mut table =
        versus(("grave", "Tc Jc Qc"), ("onimaru", "2c 9d Kc")).top(B, "").reveal("Qc", "Kc");
    assert!(!table.choose(B, REVEAL, "9d").asks(A, Reaction));
    assert_eq!(table.end_round().lives(), [82, 90]);
}

#[test]
fn r6_4_a_countered_named_block_still_blocks_and_is_still_discarded() {
    let mut table = versus(("grave", "Tc Qc Kc"), ("rook", "5c")).reveal("Qc", "Stone Wall 5c");
    let end = table.choose(A, Reaction, "Tc").end_round();
    assert_eq!(end.lives(), [90, 98]);
    assert_eq!((end[B].hand, end[B].discard), (cards(""), cards("5c")));
}

#[test]
fn r6_5_an_ongoing_ability_can_be_countered_only_as_it_is_played() {
    let mut table = versus(("grave", "Tc Jc"), ("geiger", "4c Jc")).with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "4c").choose(A, Reaction, "pass").fight("throw 8d", "Jc");
    assert!(!table.asks(A, Reaction));
    assert_eq!(table.end_round()[A].life, 90 - 8 - 1);
}
