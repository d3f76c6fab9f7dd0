//! R3: what each player can see.

use super::shorthand::*;

#[test]
fn r3_1_life_knockdown_sizes_and_discards_are_public() {
    let table = standard("5c", "2c 7c").life(B, 40).knocked_down(B).discard(B, "Qc 3h").start();
    let jaina = table.view().player(B);
    assert_eq!((table.view().seat(), jaina.life(), jaina.is_knocked_down()), (A, 40, true));
    assert_eq!((jaina.count(Zone::Hand), jaina.count(Zone::Deck)), (2, 50));
    assert_eq!(jaina.cards(Zone::Discard), cards("3h Qc"));
}

#[test]
fn r3_2_a_hand_a_chosen_card_and_the_order_of_a_deck_are_hidden() {
    let mut table = Setup::new("grave", "jaina").hand(A, "5c 6c").hand(B, "7c").start();
    let view = table.choose(A, CombatCard, "attack 5c").view();
    let grave = view.player(A);
    assert!(grave.hand().is_empty() && grave.committed().is_empty());
    assert_eq!((grave.combat_card(), grave.unseen().len()), (None, 54));
    assert_eq!([A, B].map(|seat| view.player(seat).top_of_deck()), [None, None]);
}

#[test]
fn r3_2_a_face_down_card_is_hidden_even_if_it_was_known() {
    for laid in ["2c", "Joker"] {
        let setup = standard("4c 5c", "2c 7c Joker").side(B, |side| side.known = cards("2c Joker"));
        let mut table = setup.reveal("attack 4c", "throw 7c");
        let jaina = table.choose(B, FaceDown, laid).reach(A, AddMove).view().player(B);
        assert_eq!((jaina.count(Zone::FaceDown), jaina.cards(Zone::FaceDown)), (1, cards("")));
        assert_eq!(jaina.hand(), cards("2c Joker"));
    }
}

#[test]
fn r3_3_a_card_taken_is_shown_and_only_taking_from_the_deck_shuffles_it() {
    for (ace, stacked) in [("Ac", 2), ("Ad", 0)] {
        let mut table = standard("3c 3d 5c", "7c").discard(A, "Ac").reveal("block 5c", "block 7c");
        table.power_up(A, "3c 3d");
        assert_eq!(table.offers(A, TakeAces)[..2], ["Ac", "Ad from the deck"]);
        let end = table.choose(A, TakeAces, ace).end_round();
        assert!(end[A].side.known.contains(card(ace)));
        assert_eq!(end[A].side.top.len(), stacked);
    }
}

#[test]
fn r3_4_a_returned_block_is_remembered_until_it_leaves_and_draws_are_private() {
    let mut table = standard("5c 6c", "2c 8c").reveal("attack 5c", "block 8c");
    table.end_round();
    assert_eq!(table.reach(A, CombatCard).view().player(B).hand(), cards("8c"));
    table.fight("block 6c", "throw 8c").end_round();
    assert_eq!(table.reach(A, CombatCard).view().player(B).hand(), cards(""));
}

#[test]
fn r3_5_having_no_option_looks_like_declining() {
    // With the 7 she declines Unstable Power; with the 2 she is never asked.
    let [declined, unasked] = ["7c", "2c"].map(|held| {
        let mut table = standard("5c", held).with_draw_phase().start();
        assert_eq!(table.asks(B, DRAW_PHASE), held == "7c");
        let world = table.reach(A, CombatCard).view().sample(&mut HighestFirst::default());
        format!("{world:?}")
    });
    assert_eq!(declined, unasked);
}
