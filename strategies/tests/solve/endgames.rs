//! Yomi endgames: their chance, their equilibria and their size.

use std::collections::HashMap;

use yomi_engine::{CardSet, Position, Seat};
use yomi_strategies::solve::{Algorithm, Endgame, GameState, SolveError, Tree, Turn};

use crate::{assert_near, setting, solved};

/// With one card in each deck, the next draw ends the match and the higher life wins (R15.6).
///
/// | Grave, 5 life | Jaina, 7 life, throws         | Jaina blocks                         |
/// |---------------|-------------------------------|--------------------------------------|
/// | Dragonheart   | 10 damage: +1                 | 2 chip and the block draw, 5 to 5: 0 |
/// | throw         | her 8 is faster, 7 damage: -1 | 7 damage: +1                         |
/// | block         | 7 damage: -1                  | the round's draw, 5 to 7: -1         |
///
/// Grave never blocks. If he attacks with probability p, Jaina is indifferent at 2p - 1 = 1 - p,
/// so p = 2/3. If she throws with probability q, he is at q = 1 - 2q, so q = 1/3, the value.
#[test]
fn every_algorithm_finds_the_equilibrium_that_the_rules_give_on_paper() {
    let (matchup, position) = setting(
        r#"a = { character = "grave", life = 5, hand = "Qs 9h", deck = "2c" }
           b = { character = "jaina", life = 7, hand = "8d", deck = "2c" }"#,
    );
    let expected = HashMap::from([
        ("Dragonheart Qs", 2.0 / 3.0),
        ("throw 9h", 1.0 / 3.0),
        ("block 9h", 0.0),
        ("throw 8d", 1.0 / 3.0),
        ("block 8d", 2.0 / 3.0),
    ]);
    let tree = Tree::new(Endgame::new(&matchup, &position).unwrap()).unwrap();
    for name in ["cfr", "cfr+", "dcfr", "external", "outcome"] {
        let algorithm: Algorithm = name.parse().unwrap();
        let tolerance = if algorithm.is_sampled() { 0.02 } else { 1e-3 };
        let policy = solved(&tree, algorithm, 50_000);
        assert_near(policy.evaluate().value(), 1.0 / 3.0, tolerance);
        for seat in Seat::BOTH {
            let decision = &policy.decisions(seat)[0];
            let state = decision.state();
            for (action, &odds) in state.actions().zip(decision.probabilities()) {
                assert_near(odds, expected[&*state.view().unwrap().describe(action)], tolerance);
            }
        }
    }

    // From the table: Jaina's answer to a sure Dragonheart is to block, and his to her block wins.
    let pure = tree.policy(|state| {
        let words = state.actions().map(|action| state.view().unwrap().describe(action));
        words.map(|it| f64::from(it == "Dragonheart Qs" || it == "block 8d")).collect()
    });
    let result = pure.unwrap().evaluate();
    assert_eq!(Seat::BOTH.map(|seat| result.best_response(seat)), [1.0, 0.0]);
    assert_eq!((result.value(), result.exploitability()), (0.0, 0.5));
}

/// Both hands at each first decision, with its probability.
fn openings(state: &Endgame, luck: f64) -> Vec<([CardSet; 2], f64)> {
    let Turn::Chance(probabilities) = state.turn() else {
        return vec![(Seat::BOTH.map(|seat| state.game().unwrap().player(seat).hand()), luck)];
    };
    let outcomes = probabilities.into_iter().enumerate();
    outcomes.flat_map(|(outcome, odds)| openings(&state.after(outcome), luck * odds)).collect()
}

#[test]
fn every_deal_comes_once_and_as_often_as_any_other() {
    let sides = r#"a = { character = "rook", hand = "2d", hand_size = 4, deck = "2c 3c 4c 5c 6c" }
                   b = { character = "jaina", hand_size = 2, deck = "2h 3h 4h 5h" }"#;
    // Three of five and two of four. Round 2 then draws one of the two cards left in each deck.
    for (round, deals, hands) in [(1, 10 * 6, 10 * 6), (2, 10 * 6 * 2 * 2, 5 * 4)] {
        let (matchup, position) = setting(&format!("round = {round}\n{sides}"));
        let openings = openings(&Endgame::new(&matchup, &position).unwrap(), 1.0);
        assert_eq!(openings.len(), deals);
        openings.iter().for_each(|&(_, luck)| assert_near(luck, 1.0 / deals as f64, 1e-15));
        assert_eq!(openings.into_iter().collect::<HashMap<_, _>>().len(), hands);
    }
}

#[test]
fn a_whole_match_is_refused() {
    let (matchup, _) = setting("a.character = 'grave'\nb.character = 'jaina'");
    let error = Tree::new(Endgame::new(&matchup, &Position::default()).unwrap()).unwrap_err();
    // The opening hands alone can be dealt in 3e16 ways.
    assert!(matches!(error, SolveError::TooLarge { estimate, .. } if estimate > 3e16), "{error}");
}
