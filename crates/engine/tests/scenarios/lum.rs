//! Lum's abilities and rulings.

use yomi_engine::Prompt::{
    AddMove, DiscardOrder, FaceDown, HitBack, PowerUp, Pump, Reaction, Reward, Search, ShowHand,
    Stake, TurnCard,
};
use yomi_engine::Seat::{A, B};
use yomi_engine::Zone;

use crate::duel::*;
use crate::table::{Setup, Table, card, cards};

const ROLL: &str = "Roll the Dice";
const BLACKJACK: &str = "Blackjack Ac";

/// At 50 life he hits for 6 with a King, and rolls the first card of `top`.
fn rolled(top: &str) -> Table {
    let setup = duel("lum Kc 9c", "grave 8c").life(A, 50).top(A, top);
    let setup = setup.side(A, |side| side.bottom = vec![cards("Qs")]);
    let mut table = clash(setup, "Kc", "throw 8c");
    table.choose(A, END_OF_COMBAT, ROLL);
    table
}

/// He blocks a block with the 10, and reaches End of Turn with the discard pile untouched.
pub(crate) fn flourishing(setup: Setup, discard: &str) -> Table {
    clash(setup.discard(A, discard), "block Tc", "block 6c")
}

fn flourish(hand: &str, discard: &str) -> Table {
    let setup = duel(&format!("lum 10c {hand}"), "grave 6c").top(A, "9s 8s 7s");
    let mut table = flourishing(setup, discard);
    table.choose(A, END_OF_TURN, "10c");
    while table.view().prompt() == ShowHand {
        let next = table.offers(A, ShowHand).remove(0);
        table.choose(A, ShowHand, &next);
    }
    table
}

#[test]
fn an_attack_that_takes_life_by_hit_or_chip_earns_one_roll() {
    for opposing in ["throw 8c", "block 8c"] {
        let mut table = clash(duel("lum Jc 9c", "grave 8c").top(A, "Kd"), "Jc", opposing);
        assert_eq!(table.clone().end_round()[A].discard, cards("Jc"));
        assert!(table.choose(A, END_OF_COMBAT, ROLL).offers(A, END_OF_COMBAT).is_empty());
        assert_eq!(table.end_round()[A].side.discard, ["Kd", "Jc"].map(card));
    }
}

#[test]
fn a_blocked_queen_a_throw_and_blackjack_earn_no_roll() {
    for (own, opposing) in [("Qc", "block 6c"), ("throw 9c", "block 6c"), (BLACKJACK, "attack 6c")]
    {
        let table = clash(duel("lum Qc 9c Ac", "grave 6c"), own, opposing);
        assert!(table.offers(A, END_OF_COMBAT).is_empty());
    }
}

#[test]
fn a_two_or_three_heals_four_or_draws_the_bottom_card() {
    for top in ["2d", "3d"] {
        let healed = rolled(top).choose(A, Reward, "heal").end_round();
        assert_eq!((healed[A].life, healed[A].hand), (54, cards("9c")));
        let drew = rolled(top).choose(A, Reward, "draw the bottom card").end_round();
        assert_eq!((drew[A].life, drew[A].hand), (50, cards("9c Qs")));
    }
}

#[test]
fn a_four_to_ten_knocks_down_or_takes_back_face_cards() {
    for top in ["4d", "10d"] {
        let down = rolled(top).choose(A, Reward, "knock down").end_round();
        assert_eq!((down[B].knocked_down, down[A].hand), (true, cards("9c")));
        let back = rolled(top).choose(A, Reward, "take back the face cards").end_round();
        assert_eq!((back[B].knocked_down, back[A].hand), (false, cards("9c Kc")));
    }
}

#[test]
fn face_cards_spent_on_pumps_come_back_only_in_standard() {
    let rulesets = duel("lum 3c Kc Kd", "grave 8c").top(A, "9c 5d").in_both_rulesets();
    for (setup, hand) in rulesets.into_iter().zip(["9c Kc Kd", "9c Kc"]) {
        let mut table = clash(setup, "attack 3c", "throw 8c");
        table.choose(A, AddMove, "Kc").choose(A, Pump, "Kd").choose(A, END_OF_COMBAT, ROLL);
        let end = table.choose(A, Reward, "take back the face cards").end_round();
        assert_eq!(end[A].hand, cards(hand));
    }
}

#[test]
fn a_face_card_slows_the_opponent_by_four_for_one_round() {
    for top in ["Jd 6d", "Qd 6d", "Kd 6d"] {
        let mut table = rolled(top);
        assert_eq!(table.end_round()[B].side.slowed, 40);
        let end = table.fight("attack 6d", "attack 2c").end_round();
        assert_eq!((lives(&end), end[B].side.slowed), ((50, 78), 0));
    }
}

#[test]
fn an_ace_draws_three_and_shows_the_bottom_card_to_him_alone() {
    let mut table = clash(duel("lum Kc 9c", "grave 8c").top(A, "Ad 3d 4d 5d"), "Kc", "throw 8c");
    let end = table.choose(A, END_OF_COMBAT, ROLL).end_round();
    assert_eq!(end[A].hand, cards("3d 4d 5d 9c"));
    assert!(table.player(A).bottom_of_deck().is_some());
    let table = at_opposing_choice(&table);
    let seen = table.view().player(A);
    assert_eq!((seen.bottom_of_deck(), seen.hand()), (None, cards("")));
}

#[test]
fn a_joker_costs_him_one_life() {
    assert_eq!(rolled("Joker").end_round()[A].life, 49);
}

#[test]
fn jackpot_draws_and_shows_a_random_opposing_card_that_stays_in_hand() {
    for (picked, expected, hand) in
        [("Ac", (90, 83), "3d 4d 5d"), ("Joker", (88, 90), "3d 4d"), ("6c", (90, 90), "3d 4d")]
    {
        let setup = duel("lum 7c", "grave 6c Ac Joker").with_draw_phase().top(A, "3d 4d 5d");
        let mut table = setup.top(B, "9d").favour(B, picked).start();
        let view = table.choose(A, DRAW_PHASE, "7c").view();
        assert_eq!((view.player(A).life(), view.player(B).life()), expected);
        assert_eq!((view.player(A).hand(), view.player(B).hand()), (cards(hand), cards(picked)));
        assert_eq!(view.player(B).count(Zone::Hand), 4);
    }
}

#[test]
fn jackpot_against_an_empty_hand_only_draws() {
    let setup = duel("lum 7c", "midori").life(B, 50).with_draw_phase().top(A, "3d 4d");
    let mut table = setup.top(B, "2s").start();
    table.choose(B, DRAW_PHASE, "2s").choose(A, DRAW_PHASE, "7c");
    assert_eq!((table.player(A).hand(), table.player(B).life()), (cards("3d 4d"), 50));
}

#[test]
fn a_straight_takes_any_card_of_the_deck_unseen_and_shown_cards_stay_in_hand() {
    let mut table = flourish("4d 5s 6s 9d", "Ks 2h 3c");
    let end = table.choose(A, Search, "As").end_round();
    assert_eq!((end[A].hand, end[A].discard), (cards("4d 5s 6s 9d As"), cards("Ks 2h 3c 10c")));
    assert!(end[A].side.top.is_empty());
    assert_eq!(at_opposing_choice(&table).view().player(A).hand(), cards("4d 5s 6s"));
}

#[test]
fn a_flush_draws_three_and_the_ten_may_be_part_of_it() {
    assert_eq!(flourish("5c Kc", "2c 3c").end_round()[A].hand, cards("5c Kc 7s 8s 9s"));
}

#[test]
fn a_full_house_deals_seven() {
    assert_eq!(flourish("2h 3d 3h", "2c 3c").end_round()[B].life, 83);
}

#[test]
fn four_of_a_kind_may_stake_an_ace_on_blackjack() {
    let mut table = flourish("2h 2s Ac", "2c 2d");
    assert_eq!(table.clone().end_round()[B].life, 90);
    let end = table.choose(A, Stake, "Ac").choose(A, TurnCard, "yes").end_round();
    assert_eq!((end[B].life, end[A].hand), (90 - 17, cards("2h 2s")));
}

#[test]
fn a_straight_flush_gives_two_different_rewards() {
    let mut table = flourish("4h 5h 6h", "2h 3h");
    assert_eq!(table.offers(A, Reward).len(), 4);
    table.choose(A, Reward, "deal damage");
    assert_eq!(table.offers(A, Reward), ["take a card from the deck", "draw", "play Blackjack"]);
    let end = table.choose(A, Reward, "draw").end_round();
    assert_eq!((end[B].life, end[A].hand.len()), (83, 6));
}

#[test]
fn poker_flourish_reads_the_top_two_discards_and_needs_both() {
    for (discard, usable) in [("5c 6d 2c 2d", true), ("2c 2d 5c 6d", false)] {
        let table = flourishing(duel("lum 10c 2h 2s", "grave 6c"), discard);
        assert_eq!(!table.offers(A, END_OF_TURN).is_empty(), usable, "{discard}");
    }
    let table = flourishing(duel("lum 10c 2d 2h 2s", "grave 6c"), "2c");
    assert!(table.offers(A, END_OF_TURN).is_empty());
}

#[test]
fn a_second_flourish_reads_the_pile_that_the_first_left() {
    assert!(flourish("10d 2h 2s 3d", "2c 3c").offers(A, END_OF_TURN).is_empty());
    let mut table = flourish("10d 2h 3d 3h", "2c 3c");
    table.choose(A, END_OF_TURN, "10d");
    assert_eq!(table.end_round()[B].life, 90 - 14);
}

#[test]
fn a_countered_flourish_has_shown_its_cards_and_gives_nothing() {
    let mut table = flourishing(duel("lum 10c 2h 2s Ac", "grave 6c 10s Ks"), "2c 2d");
    table.choose(A, END_OF_TURN, "10c").reach(B, Reaction);
    assert_eq!(table.view().player(A).hand(), cards("2h 2s"));
    assert!(table.choose(B, Reaction, "10s").offers(A, Stake).is_empty());
}

#[test]
fn he_orders_cards_discarded_together_only_while_he_holds_a_ten() {
    let power_up = |hand| {
        let mut table = clash(duel(hand, "grave 6c"), "block 5c", "block 6c");
        table.choose(A, PowerUp, "3c, 4c");
        table
    };
    assert!(power_up("lum 5c 3c 3d 4c 4d").offers(A, DiscardOrder).is_empty());
    let end = power_up("lum 5c 3c 3d 4c 4d 10c").choose(A, DiscardOrder, "3c, 4c").end_round();
    assert_eq!(end[A].side.discard, ["3d", "4d", "4c", "3c"].map(card));
}

#[test]
fn blackjack_deals_its_total_keeps_the_cards_on_21_and_busts_above() {
    for (turned, damage) in [
        ("7d", 7),
        ("10d Jd", 20),
        ("Qd Kd 2d", 0),
        ("Ad", 11),
        ("Ad Ah", 12),
        ("Ad 9d 5d", 15),
        ("Ad Kd", 21),
        ("5d 6d Qd", 21),
        ("Joker", 21),
        ("Ad Joker", 0),
    ] {
        let mut table = clash(duel("lum Ac", "grave 6c").top(A, turned), BLACKJACK, "attack 6c");
        for _ in 1..cards(turned).len() {
            table.choose(A, TurnCard, "yes");
        }
        assert_eq!(table.offers(A, TurnCard).is_empty(), damage == 0, "{turned}");
        let end = table.end_round();
        assert_eq!((end[B].life, end[A].hand), (90 - damage, cards(turned).when(damage == 21)));
    }
}

#[test]
fn blackjack_replaces_the_hit_back_and_meets_no_face_down_card() {
    for opposing in ["attack 6c", "Gold Burst"] {
        let setup = duel("lum Ac 5c", "grave 6c 2c Joker").top(A, "7d");
        let mut table = clash(setup, BLACKJACK, opposing);
        assert!(table.offers(B, FaceDown).is_empty() && table.offers(A, HitBack).is_empty());
        assert_eq!(table.end_round()[B].life, 83);
    }
}

#[test]
fn blackjack_against_nothing_is_a_plain_dodge() {
    let table = clash(duel("lum Ac 5c", "grave"), BLACKJACK, "-");
    assert_eq!(table.offers(A, HitBack), ["attack 5c", "pass"]);
}

#[test]
fn blackjack_is_no_hit_and_passes_a_bubble_shield() {
    let setup = with_ongoing(duel("lum Ac", "argagarg 6c").top(A, "7d"), B, "As");
    let end = plain_round(setup, BLACKJACK, "attack 6c");
    assert_eq!((end[B].life, end[B].side.ongoing), (78, cards("As")));
}

#[test]
fn a_pump_that_takes_life_lets_him_roll_only_if_it_is_of_an_attack() {
    for (face, play, opposing, rolls) in
        [("4.attack", "attack 4c", "throw 8c", true), ("8.throw", "throw 8c", "block 8c", false)]
    {
        let setup = duel("lum 4c 8c 9c", "grave 8c").patch(A, &format!("{face}.damage"), "0");
        let setup =
            setup.patch(A, &format!("{face}.pump"), "{ cost = 'any', max = 1, damage = 3 }");
        let mut table = clash(setup, play, opposing);
        assert_never_asked(table.clone().choose(A, Pump, "pass"), A, END_OF_COMBAT);
        assert_eq!(!table.choose(A, Pump, "9c").offers(A, END_OF_COMBAT).is_empty(), rolls);
    }
}

#[test]
fn of_two_who_order_their_discards_the_one_with_less_life_goes_first() {
    for first in [A, B] {
        let setup = duel("lum 5c 3c 3d Tc", "lum 5c 3c 3d Tc").life(first, 20);
        let mut table = clash(setup, "block 5c", "block 5c");
        table.choose(A, PowerUp, "3c").choose(B, PowerUp, "3c").choose(first, DiscardOrder, "3c");
        table.reach(!first, DiscardOrder);
    }
}
