//! The learner on games whose exploitability can be worked out.

use yomi_engine::Seat;
use yomi_strategies::internal::{BestResponse, Network, hunt_of};
use yomi_strategies::solve::{Endgame, Evaluation, Leduc, Tree};
use yomi_strategies::{Entrant, Spec, Stream};

use crate::{endgame, pool};

/// A strategy that cannot state its odds is sampled.
pub(crate) fn evaluate(tree: &Tree<Endgame>, entrants: &[Entrant; 2]) -> Evaluation {
    let mut players = entrants.each_ref().map(Entrant::player);
    let policy = tree.policy(|state| {
        let view = state.view().unwrap();
        let (player, mut stream) = (&mut players[view.seat()], Stream::new(1));
        let odds = player.probabilities(&view);
        let sampled = || (0..1000).map(|_| (player.choose(&view, &mut stream), 1.0)).collect();
        state.in_order(&odds.unwrap_or_else(sampled))
    });
    policy.unwrap().evaluate()
}

#[test]
fn the_network_learns_leduc() {
    let (tree, mut network) = (Tree::new(Leduc::default()).unwrap(), Network::leduc(1_000_000, 1));
    let exploitability =
        |network: &Network<_>| network.policy(&tree).unwrap().evaluate().exploitability();
    // It starts at the uniform policy, whose figure is OpenSpiel's.
    assert!((exploitability(&network) - 2.373_611_111_111).abs() < 1e-9);
    network.play_until(u64::MAX, &pool(2));
    assert!(exploitability(&network) <= 0.06, "{}", exploitability(&network));
}

#[test]
fn the_network_learns_to_mix_in_an_endgame() {
    let (matchup, position) = endgame("wake-up");
    let tree = Tree::new(Endgame::new(&matchup, &position).unwrap()).unwrap();
    let mut network = Network::endgame(&matchup, &position, 40_000, 1).unwrap();
    network.play_until(u64::MAX, &pool(2));
    let result = network.policy(&tree).unwrap().evaluate();
    assert!(result.exploitability() < 0.08 && (result.value() + 0.2).abs() < 0.05, "{result:?}");
}

#[test]
fn the_network_learns_to_bluff_a_joker() {
    let (matchup, position) = endgame("joker-bluff");
    let tree = Tree::new(Endgame::new(&matchup, &position).unwrap()).unwrap();
    let mut network = Network::endgame(&matchup, &position, 200_000, 1).unwrap();
    network.play_until(u64::MAX, &pool(2));
    let result = network.policy(&tree).unwrap().evaluate();
    assert!(result.exploitability() <= 0.06, "{result:?}");
}

#[test]
fn a_learned_best_response_finds_most_of_what_an_exact_one_does() {
    let (matchup, position) = endgame("joker-bluff");
    let tree = Tree::new(Endgame::new(&matchup, &position).unwrap()).unwrap();
    for name in ["random", "heuristic", "cfr"] {
        let spec: Spec = name.parse().unwrap();
        let usual = Seat::BOTH.map(|seat| spec.entrant(&matchup, seat));
        let [a, b] = Seat::BOTH.map(|seat| {
            let mut response = BestResponse::new(
                &matchup,
                Some(&position),
                seat,
                (usual[!seat].clone(), spec.policy()),
                20_000,
                1,
            )
            .unwrap();
            response.play_until(u64::MAX, &pool(2)).unwrap();
            let mut entrants = usual.clone();
            entrants[seat] = response.entrant();
            evaluate(&tree, &entrants).value()
        });
        let (found, exact) = ((a - b) / 2.0, evaluate(&tree, &usual).exploitability());
        assert!(found >= 0.8 * exact && found <= exact + 1e-9, "{name}: {found} of {exact}");
    }
}

#[test]
fn solving_the_round_lowers_the_exact_exploitability_of_an_endgame() {
    let (matchup, position) = endgame("wake-up");
    let tree = Tree::new(Endgame::new(&matchup, &position).unwrap()).unwrap();
    let [network, solver] = ["cfr", "solver:200"].map(|name| {
        let spec: Spec = name.parse().unwrap();
        evaluate(&tree, &Seat::BOTH.map(|seat| spec.entrant(&matchup, seat))).exploitability()
    });
    assert!(solver < network / 2.0, "{solver} against {network}");
}

#[test]
fn a_search_finds_most_of_what_an_exact_best_response_does_also_if_it_can_only_ask() {
    let (matchup, position) = endgame("wake-up");
    let tree = Tree::new(Endgame::new(&matchup, &position).unwrap()).unwrap();
    let spec: Spec = "cfr".parse().unwrap();
    let exact = evaluate(&tree, &Seat::BOTH.map(|seat| spec.entrant(&matchup, seat)));
    let hidden = spec.clone();
    let outsider = Spec::seated_by("outsider", move |matchup, seat| hidden.entrant(matchup, seat));
    for spec in [spec, outsider.unwrap()] {
        let hunt = hunt_of([&spec; 2], &matchup, Some(&position), 1);
        let [a, b, usual] = [Some(Seat::A), Some(Seat::B), None].map(|searcher| {
            let chance =
                (0..100).map(|number| hunt.play(searcher, number).unwrap()).sum::<f64>() / 100.0;
            2.0 * chance - 1.0
        });
        assert!((usual - exact.value()).abs() < 0.02, "{spec}: {usual} for {exact:?}");
        let share = (a - b) / 2.0 / exact.exploitability();
        assert!((0.8..1.1).contains(&share), "{spec}: {a} and {b} for {exact:?}");
    }
}
