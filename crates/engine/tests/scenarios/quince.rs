//! Quince's abilities and rulings.

use yomi_engine::Prompt::{
    ChoosePile, CombatCard, HitBack, KeepCard, Mark, NameKind, Offer, Reaction, SecondCard, Split,
};
use yomi_engine::Seat::{A, B};
use yomi_engine::{Kind, Zone};

use crate::duel::*;
use crate::table::{Setup, Table, card, cards};

const MIRROR: &str = "Patriot Mirror Ac";

fn marked(setup: Setup, text: &str) -> Setup {
    setup.side(A, |side| side.marked = Some(card(text)))
}

fn mirrored(hand: &str, opponent: &str) -> Setup {
    duel(&format!("quince {hand}"), opponent).side(A, |side| side.two_cards = true)
}

/// He draws the 5, and will turn up an Ace and a Joker.
fn telling_two_truths(discard: &str) -> Table {
    let setup = duel("quince 2c 6c", "grave 6c").with_draw_phase().top(A, "5c As Joker2");
    let mut table = setup.discard(A, discard).start();
    table.choose(A, DRAW_PHASE, "2c");
    table
}

fn taxing(kinds: &[&str], opponent: &str) -> Table {
    let mut table = duel("quince 10c 10d 6c", opponent).with_draw_phase().top(A, "5c").start();
    for (copy, kind) in ["10c", "10d"].into_iter().zip(kinds) {
        table.choose(A, DRAW_PHASE, copy).choose(A, NameKind, kind);
    }
    table
}

#[test]
fn taking_life_by_hit_or_chip_lets_him_show_and_mark_one_face_card() {
    for opposing in ["throw 8c", "block 8c"] {
        let mut table =
            clash(duel("quince Jc Qc Kc Ac 5c", "grave 8c"), "Truth Geyser Jc", opposing);
        assert_eq!(table.choose(A, END_OF_TURN, "Positive Spin").offers(A, Mark), ["Qc", "Kc"]);
        assert!(table.choose(A, Mark, "Kc").offers(A, END_OF_TURN).is_empty());
        table.end_round();
        let table = at_opposing_choice(&table);
        let seen = table.view().player(A);
        assert_eq!((seen.marked(), seen.hand()), (Some(card("Kc")), cards("Kc")));
    }
}

#[test]
fn there_is_no_mark_without_life_taken() {
    let table = clash(duel("quince 5c Jc", "grave 8c"), "attack 5c", "block 8c");
    assert!(table.offers(A, END_OF_TURN).is_empty());
}

#[test]
fn the_marked_card_may_rotate_once_and_draws_only_then() {
    let setup = marked(duel("quince Kc", "grave 8c"), "Kc").top(A, "9d");
    let mut table = clash(setup, "dodge Kc", "block 8c");
    assert_eq!(table.clone().end_round()[A].hand, cards(""));
    assert!(table.choose(A, REVEAL, "Positive Spin").offers(A, REVEAL).is_empty());
    let end = table.end_round();
    assert_eq!((end[B].life, end[A].hand), (81, cards("9d")));
}

#[test]
fn the_mark_is_on_one_card_for_one_combat() {
    let mut table = clash(marked(duel("quince Kc Kd", "grave 8c"), "Kc"), "dodge Kd", "block 8c");
    assert!(table.offers(A, REVEAL).is_empty());
    table.end_round();
    assert!(table.fight("dodge Kc", "block 8c").offers(A, REVEAL).is_empty());
}

#[test]
fn a_marked_dodge_may_rotate_before_it_fizzles() {
    let setup = marked(duel("quince Jc", "grave 6c"), "Jc").knocked_down(A);
    let mut table = clash(setup, "dodge Jc", "attack 6c");
    assert_eq!(lives(&table.clone().end_round()), (84, 90));
    assert_eq!(lives(&table.choose(A, REVEAL, "Positive Spin").end_round()), (90, 81));
}

#[test]
fn two_truths_offers_three_discards_of_different_ranks_and_no_two_ace_or_joker() {
    let mut table = telling_two_truths("2d 3c 7c 7d Jc Kc Ac Joker");
    assert_eq!(table.offers(A, Offer), ["3c", "7c", "7d", "Jc", "Kc", "pass"]);
    assert_eq!(table.choose(A, Offer, "7c").offers(A, Offer), ["3c", "Jc", "Kc", "pass"]);
    assert!(table.choose(A, Offer, "Jc, Kc").offers(A, Offer).is_empty());
}

#[test]
fn the_opponent_sees_both_piles_and_picks_the_one_that_he_keeps() {
    for (kept, lost) in [("Jc As", "Kc Joker2"), ("Kc Joker2", "Jc As")] {
        let mut table = telling_two_truths("Jc Kc");
        table.choose(A, Offer, "Jc, Kc").choose(A, Split, "Jc, As");
        table.choose(B, ChoosePile, &format!("the pile [{kept}]"));
        assert_eq!(table.player(A).hand(), cards("5c 6c") | cards(kept));
        assert_eq!(table.player(A).cards(Zone::Discard), cards("2c") | cards(lost));
        assert_eq!(at_opposing_choice(&table).view().player(A).hand(), cards(kept));
    }
}

#[test]
fn a_pile_may_be_empty_and_no_discard_need_be_offered() {
    let table = telling_two_truths("Jc");
    assert_eq!(table.offers(B, ChoosePile), ["the pile []", "the pile [As Joker2]"]);
}

#[test]
fn a_countered_two_truths_turns_up_nothing() {
    let mut table = duel("quince 2c", "grave 10s Ks").with_draw_phase().top(A, "5c As").start();
    table.choose(A, DRAW_PHASE, "2c").choose(B, Reaction, "10s");
    assert_eq!(table.player(A).top_of_deck(), Some(card("As")));
}

#[test]
fn flagstone_tax_draws_two_for_each_copy_that_named_the_revealed_kind() {
    for (kinds, drawn) in [(["throw", "dodge"], 0), (["dodge", "block"], 2), (["block"; 2], 4)] {
        let end = taxing(&kinds, "grave 6c").fight("block 6c", "block 6c").end_round();
        assert_eq!(end[A].hand.len(), 2 + drawn);
    }
}

#[test]
fn flagstone_tax_is_announced_and_counts_a_fizzle_but_no_joker() {
    let table = taxing(&["attack"], "grave Ac Joker");
    assert!(at_opposing_choice(&table).view().player(A).has_named(Kind::Attack));
    for (opposing, drawn) in [("True Power of Storms Ac", 2), ("Gold Burst", 0)] {
        // The block wins and draws in both cases.
        assert_eq!(table.clone().fight("block 6c", opposing).end_round()[A].hand.len(), 4 + drawn);
    }
}

#[test]
fn flagstone_tax_looks_at_the_face_before_any_rotation() {
    for (kind, drawn) in [("throw", 2), ("attack", 0)] {
        let mut table = taxing(&[kind], "degrey 7c");
        table.fight("block 6c", "throw 7c").choose(B, REVEAL, "7c");
        assert_eq!(table.end_round()[A].hand.len(), 4 + drawn);
    }
}

#[test]
fn patriot_mirror_must_take_life_to_allow_a_second_card() {
    for (own, opposing, earned) in [
        (MIRROR, "throw 8c", true),
        (MIRROR, "block 8c", true),
        (MIRROR, "dodge 2c", false),
        ("Consent of the Governed Ac", "throw 8c", false),
    ] {
        let mut table = clash(duel("quince Ac Ad 5c 6c", "grave 2c 8c"), own, opposing);
        table.end_round();
        table.choose(A, CombatCard, "block 5c");
        assert_eq!(!table.offers(A, SecondCard).is_empty(), earned, "{own} against {opposing}");
    }
}

#[test]
fn patriot_mirror_works_as_a_hit_back() {
    let mut table = clash(duel("quince 3c Ac", "grave 6c"), "dodge 3c", "attack 6c");
    assert!(table.choose(A, HitBack, MIRROR).end_round()[A].side.two_cards);
}

#[test]
fn marking_a_card_gives_up_the_second_card() {
    let mut table = clash(duel("quince Ac Jc", "grave 8c"), MIRROR, "throw 8c");
    let end = table.choose(A, END_OF_TURN, "Positive Spin").end_round();
    assert_eq!((end[A].side.marked, end[A].side.two_cards), (Some(card("Jc")), false));
}

#[test]
fn he_commits_two_cards_unseen_and_keeps_one_after_seeing_the_opposing_card() {
    let mut table = mirrored("5c 8c 9c", "grave 6c").start();
    table.choose(A, CombatCard, "attack 5c").choose(A, SecondCard, "throw 8c");
    let seen = table.reach(B, CombatCard).view().player(A);
    assert!(seen.committed().is_empty() && seen.hand().is_empty());
    table.choose(B, CombatCard, "block 6c").reach(A, KeepCard);
    assert_eq!(table.view().player(B).committed().cards(), cards("6c"));
    assert_eq!(table.offers(A, KeepCard), ["attack 5c", "throw 8c"]);
    let end = table.choose(A, KeepCard, "8c").end_round();
    assert_eq!((end[B].life, end[A].discard), (83, cards("5c 8c")));
    assert!(!end[A].side.two_cards);
}

#[test]
fn only_the_kept_card_pays_its_aces() {
    for (kept, hand, life) in [("8c", "Ad", 83), ("Ac", "", 86)] {
        let mut table = mirrored("Ac Ad 8c", "grave 6c").start();
        table.choose(A, CombatCard, "Consent of the Governed Ac").choose(A, SecondCard, "throw 8c");
        let end = table.choose(B, CombatCard, "block 6c").choose(A, KeepCard, kept).end_round();
        assert_eq!((end[A].hand, end[B].life), (cards(hand), life));
    }
}

#[test]
fn only_the_kept_card_counts_as_revealed() {
    for (kept, life) in [("5c", 62), ("6c", 50)] {
        let mut table = mirrored("5c 6c", "degrey 4c 6c").life(B, 50).with_draw_phase().start();
        table.choose(B, DRAW_PHASE, "4c").choose(B, NameKind, "attack");
        table.choose(A, CombatCard, "attack 5c").choose(A, SecondCard, "block 6c");
        table.choose(B, CombatCard, "block 6c").choose(A, KeepCard, kept);
        assert_eq!(table.end_round()[B].life, life);
    }
}
