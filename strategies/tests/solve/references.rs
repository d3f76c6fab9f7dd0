//! The solvers against figures from OpenSpiel 2.0.2, and game values from a linear program.

use yomi_engine::Seat;
use yomi_strategies::solve::Algorithm::{Cfr, CfrPlus, Discounted, External, Outcome};
use yomi_strategies::solve::{Bet, GameState, Goofspiel, Kuhn, Leduc, Solver, Tree};

use crate::{assert_near, solved};

struct Reference {
    /// Information sets, nodes and terminals.
    size: [usize; 3],
    value: f64,
    uniform: f64,
    /// Exploitability after 10 and 100 iterations.
    cfr: [f64; 2],
    cfr_plus: [f64; 2],
    /// After 1000 iterations rounding moves the figure, so this is only a bound.
    cfr_plus_bound: f64,
    /// Iterations that Discounted CFR takes to reach 1e-3, in an independent solver. Rounding
    /// moves this too.
    discounted: f64,
}

fn check(game: impl GameState, reference: &Reference) {
    let tree = Tree::new(game).unwrap();
    let size = [tree.information_set_count(), tree.node_count(), tree.terminal_count()];
    assert_eq!(size, reference.size);
    assert_near(tree.uniform_policy().evaluate().exploitability(), reference.uniform, 1e-9);
    for (algorithm, figures) in [(Cfr, reference.cfr), (CfrPlus, reference.cfr_plus)] {
        for (iterations, expected) in [10, 100].into_iter().zip(figures) {
            let found = solved(&tree, algorithm, iterations).evaluate().exploitability();
            assert_near(found, expected, 1e-9);
        }
    }

    let result = solved(&tree, CfrPlus, 1000).evaluate();
    assert!(result.exploitability() < reference.cfr_plus_bound, "{result:?}");
    assert_near(result.value(), reference.value, 2.0 * result.exploitability());
    let bracket = -result.best_response(Seat::B)..=result.best_response(Seat::A);
    assert!(bracket.contains(&reference.value), "{result:?}");

    let mut solver = Solver::new(&tree, Discounted, 0);
    while solver.average().evaluate().exploitability() > 1e-3 && solver.iterations() < 1000 {
        solver.iterate();
    }
    assert_near(solver.iterations() as f64, reference.discounted, 0.1 * reference.discounted);
}

#[test]
fn kuhn_poker_matches_its_reference() {
    let reference = Reference {
        size: [12, 58, 30],
        value: -1.0 / 18.0,
        uniform: 0.458333333333,
        cfr: [0.068698793817, 0.008225977316],
        cfr_plus: [0.032687090668, 0.001194404101],
        cfr_plus_bound: 1e-4,
        discounted: 136.0,
    };
    check(Kuhn::default(), &reference);
}

#[test]
fn leduc_poker_matches_its_reference() {
    let reference = Reference {
        size: [936, 9457, 5520],
        value: -0.085606424078,
        uniform: 2.373611111111,
        cfr: [0.888578983169, 0.095716353005],
        cfr_plus: [0.610438901590, 0.013415994971],
        cfr_plus_bound: 3e-4,
        discounted: 281.0,
    };
    check(Leduc::default(), &reference);
}

#[test]
fn goofspiel_matches_its_reference() {
    let reference = Reference {
        size: [162, 1077, 576],
        value: 0.0,
        uniform: 0.708333333333,
        cfr: [0.149654829468, 0.032588948341],
        cfr_plus: [0.142996878332, 0.011129852271],
        cfr_plus_bound: 4e-4,
        discounted: 165.0,
    };
    check(Goofspiel::default(), &reference);
}

#[test]
fn both_samplers_approach_an_equilibrium() {
    let (kuhn, leduc) = (Tree::new(Kuhn::default()).unwrap(), Tree::new(Leduc::default()).unwrap());
    for (algorithm, bound) in [(External, 0.06), (Outcome, 0.4)] {
        let result = solved(&kuhn, algorithm, 200_000).evaluate();
        assert!(result.exploitability() < 0.01, "{algorithm}: {result:?}");
        let result = solved(&leduc, algorithm, 200_000).evaluate();
        assert!(result.exploitability() < bound, "{algorithm}: {result:?}");
    }
}

#[test]
fn a_policy_can_be_written_from_what_the_state_shows() {
    let tree = Tree::new(Leduc::default()).unwrap();
    // A raises once and B folds to it, for the ante. Anywhere else, both call.
    let policy = tree.policy(|state| {
        let wanted = match (state.round(), state.bets()[0]) {
            (0, []) => Bet::Raise,
            (0, [Bet::Raise]) => Bet::Fold,
            _ => Bet::Call,
        };
        state.legal().iter().map(|&bet| if bet == wanted { 7.0 } else { 0.0 }).collect()
    });
    let policy = policy.unwrap();
    assert_near(policy.evaluate().value(), 1.0, 1e-12);
    for (seat, value) in [(Seat::A, 1.0), (Seat::B, -1.0)] {
        let decisions = policy.decisions(seat);
        let cards: Vec<_> = decisions.iter().flat_map(|it| it.state().private_card(seat)).collect();
        assert_eq!(cards.iter().map(|card| 1 << card).sum::<u32>(), 0b111111);
        for decision in decisions {
            assert_near(decision.reach(), 1.0 / 6.0, 1e-12);
            assert_near(decision.value(), value, 1e-12);
        }
    }
}
