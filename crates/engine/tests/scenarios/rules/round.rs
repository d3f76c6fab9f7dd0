//! R1, R2 and R4: the rulesets, the cards, and the order of a round.

use yomi_engine::{CardSet, Game, Silent};

use super::shorthand::*;

#[test]
fn r1_1_each_ruleset_has_its_own_deck_and_time_out_rule() {
    let facts = |rules: Rules| (rules.deck().len(), rules.timeout());
    assert_eq!(facts(Rules::STANDARD), (54, Timeout::LastCard));
    assert_eq!(facts(Rules::BEGINNER), (52, Timeout::CannotDraw));
}

#[test]
fn r1_1_only_standard_has_a_face_down_card() {
    let tables = both("4c 5c", "2c 7c").map(|setup| setup.reveal("attack 4c", "throw 7c"));
    assert_eq!(tables.map(|table| table.asks(B, FaceDown)), [true, false]);
}

#[test]
fn r1_2_a_card_prevails_over_the_rules() {
    // Windmill Crusher is a throw that beats a fast normal attack.
    let mut table = versus(("rook", "2c Kc"), ("jaina", "3c")).reveal("Kc", "attack 3c");
    assert_eq!(table.end_round().lives(), [97, 70]);
}

#[test]
fn r1_3_any_character_may_play_by_beginner_rules() {
    let setup = versus(("rook", "2c"), ("valerie", "5c")).rules(Rules::BEGINNER);
    let end = setup.reveal("throw 2c", "block 5c").end_round();
    assert_eq!((end.lives(), end.down()), ([100, 70], [false, true]));
}

#[test]
fn r2_1_a_deck_is_thirteen_ranks_in_four_suits_and_two_jokers() {
    assert_eq!(Rules::STANDARD.deck() - Rules::BEGINNER.deck(), cards("Joker Joker2"));
    assert_eq!((Rules::BEGINNER.deck().ranks(), Rules::BEGINNER.deck().len()), (13, 52));
}

#[test]
fn r2_2_an_ace_is_no_face_card_and_a_joker_has_no_colour() {
    let sample = cards("Tc Jd Qh Ks Ac Joker");
    assert_eq!(sample & CardSet::NORMALS, cards("Tc"));
    assert_eq!(sample & CardSet::FACE_CARDS, cards("Jd Qh Ks"));
    assert_eq!(sample & CardSet::RED, cards("Jd Qh"));
    assert_eq!(sample & CardSet::BLACK, cards("Tc Ks Ac"));
}

#[test]
fn r2_3_each_card_is_offered_on_each_face_that_differs() {
    let mut faces = standard("2c 2d Kc Joker", "7c").start().offers(A, CombatCard);
    faces.sort();
    assert_eq!(
        faces,
        ["Gold Burst", "Whirlwind Kc", "attack 2c", "attack 2d", "dodge 2c", "dodge 2d"]
    );
}

#[test]
fn r2_3_a_named_attack_on_a_low_rank_is_a_normal_attack() {
    let setup = versus(("bbb", "7c"), ("jaina", "8c"));
    assert_eq!(setup.reveal("Robo Headbutt 7c", "block 8c").end_round()[A].hand, cards("8d"));
}

#[test]
fn r2_4_a_lower_speed_is_faster() {
    // 0.0 against 0.2.
    assert_eq!(standard("2c Qc", "2c Qc").reveal("Qc", "Qc").end_round().lives(), [90, 75]);
}

#[test]
fn r2_5_a_mirror_match_deals_each_player_seven_cards_of_their_own_deck() {
    let matchup = matchup("jaina", "jaina", Rules::STANDARD);
    let game = Game::new(&matchup, &mut HighestFirst::default(), &mut Silent);
    for player in [A, B].map(|seat| game.player(seat)) {
        assert_eq!(player.hand(), cards("Ks Ac Ad Ah As Joker Joker2"));
        assert_eq!((player.life(), player.count(Zone::Deck)), (85, 47));
    }
}

#[test]
fn r2_6_the_discard_pile_is_never_shuffled_back() {
    let mut table = beginner("5c", "7c").deck(A, "").with_draw_phase().start();
    assert_eq!(table.result(), (Some(B), Ending::Timeout));
    assert_eq!(table.player(A).count(Zone::Discard), 51);
}

#[test]
fn r2_7_combat_cards_are_discarded_as_played_and_one_pump_lowest_first() {
    let mut table = standard("5c", "2c 3c 7c Kd Kh Ks").reveal("block 5c", "throw 7c");
    table.choose(B, AddMove, "Kh").choose(B, Pump, "Ks, Kd").choose(B, AddMove, "2c");
    assert_eq!(table.end_round().piles()[B], "7c Kh Kd Ks 2c");
}

#[test]
fn r2_7_lum_orders_his_discards_only_while_he_holds_a_ten() {
    let discard_pair = |hand| {
        let mut table = versus(("lum", hand), ("jaina", "7c")).reveal("block 2c", "block 7c");
        table.power_up(A, "3c 3d");
        table
    };
    assert!(!discard_pair("2c 3c 3d 9c").asks(A, DiscardOrder));
    let mut table = discard_pair("2c 3c 3d Tc");
    assert_eq!(table.choose(A, DiscardOrder, "3c").end_round().piles()[A], "3d 3c");
}

#[test]
fn r4_1_both_draw_one_card_in_every_round_but_the_first() {
    for setup in both("5c", "8c") {
        let mut table = setup.reveal("block 5c", "block 8c");
        assert_eq!(table.end_round().hands(), ["5c", "8c"]);
        assert_eq!(table.fight("block 5c", "block 8c").end_round().hands(), ["5c 8d", "8c 8d"]);
    }
}

#[test]
fn r4_2_a_card_just_drawn_can_be_used_in_the_draw_phase() {
    let table = standard("5c", "8c").top(A, "7h").with_draw_phase().start();
    assert_eq!(table.offers(A, DRAW_PHASE), ["Martial Mastery 7h", "pass"]);
}

#[test]
fn r4_3_to_r4_14_the_decisions_of_a_round_come_in_order() {
    let hand = "2c 2d 3c 4c 4d 5c 6c 7c 8c 9c Jc Qc Kc Kd Ac Ad";
    let mut table = standard("2c 9c", hand).with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "7c").fight("throw 9c", "Crossfire Kick Kc");
    let mut asked = Vec::new();
    while table.view().round() == 2 {
        let (seat, prompt) = (table.view().owner(), table.view().prompt());
        asked.push(prompt);
        let last = table.offers(seat, prompt).pop().unwrap();
        table.choose(seat, prompt, &last);
    }
    asked.dedup();
    assert_eq!(asked, [FaceDown, Pump, AddMove, Take, END_OF_COMBAT, PowerUp, HandLimit]);
}

#[test]
fn r4_4_aces_are_paid_before_the_combat_reveal_window() {
    let mut table = versus(("grave", "Ac Ad Ah"), ("valerie", "2c 7c"))
        .reveal("True Power of Storms Ac", "dodge 2c");
    assert_eq!(table.reach(B, REVEAL).player(A).count(Zone::Hand), 0);
}

#[test]
fn r4_5_r4_6_a_card_is_judged_on_the_face_that_it_shows_when_the_window_closes() {
    let mut table = standard("6c", "2c 7c").knocked_down(B).with_draw_phase().start();
    table.choose(B, DRAW_PHASE, "7c").fight("attack 6c", "attack 2c");
    // Her attack would have won. As a dodge it fizzles, so she is hit and has not hit.
    let end = table.choose(B, REVEAL, "Unstable Power").end_round();
    assert_eq!(end.lives(), [90, 85 - 6 - 7]);
}

#[test]
fn r4_7_the_card_drawn_for_a_normal_attack_can_join_its_combo() {
    for setup in both("4c", "7c") {
        let mut table = setup.top(A, "5h").reveal("attack 4c", "throw 7c");
        assert_eq!(table.choose(A, AddMove, "5h").end_round().lives(), [90, 76]);
    }
}

#[test]
fn r4_8_the_face_down_card_comes_after_the_draw() {
    let mut table = standard("4c", "2c 7c").reveal("attack 4c", "throw 7c");
    assert_eq!(table.reach(B, FaceDown).player(A).hand(), cards("8d"));
}

#[test]
fn r4_11_combat_cards_stay_in_place_until_the_end_of_combat_window_closes() {
    let mut table = standard("5c", "4c").reveal("block 5c", "attack 4c");
    table.reach(B, END_OF_COMBAT);
    assert_eq!([A, B].map(|seat| table.player(seat).cards(Zone::Combat)), ["5c", "4c"].map(cards));
}

#[test]
fn r4_12_a_returned_block_can_be_used_to_power_up() {
    let mut table = standard("5c 5d", "7c").reveal("block 5c", "block 7c");
    assert_eq!(table.power_up(A, "5c 5d").aces_earned(A), 1);
}

#[test]
fn r4_13_an_ability_after_power_up_comes_before_the_hand_limit() {
    let hand = "2h 3c 3h 4c 4h 5h 6h 7h 8h 9h Jh Qh Kh";
    let mut table = versus(("gloria", hand), ("jaina", "7c")).reveal("block 2h", "block 7c");
    assert!(table.asks(A, HandLimit));
    assert!(!table.choose(A, AFTER_POWER_UP, "Healing Touch").asks(A, HandLimit));
}

#[test]
fn nothing_of_a_combat_outlasts_its_round_but_the_memory_of_the_cards() {
    let mut table = standard("2c 3c 5c", "7c 8c 9c").reveal("attack 2c", "throw 7c");
    table.end_round();
    let view = table.reach(A, CombatCard).view();
    assert_eq!((view.combat_winner(), view.combo().count()), (None, 0));
    let last = [A, B].map(|seat| view.player(seat).last_reveal().map(|play| play.card()));
    assert_eq!(last, [Some(card("2c")), Some(card("7c"))]);
    table.fight("block 5c", "block 8c");
    assert!(!table.asks(B, FaceDown) && !table.asks(A, AddMove));
}
