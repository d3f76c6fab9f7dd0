//! Games and policies that are refused.

use std::cell::Cell;

use yomi_engine::Seat;
use yomi_strategies::solve::{GameState, Kuhn, Leduc, SolveError, Tree, Turn};
use yomi_trials::Stop;

use crate::assert_near;

/// A picks one of ten actions again and again. The first ends the game.
#[derive(Clone, Debug)]
struct Ladder<'a> {
    path: u64,
    depth_left: u32,
    remembers: bool,
    states_made: &'a Cell<u64>,
}

impl GameState for Ladder<'_> {
    type Information = u64;

    fn turn(&self) -> Turn {
        match self.depth_left {
            0 => Turn::End(0.0),
            _ => Turn::Player { seat: Seat::A, actions: 10 },
        }
    }

    fn after(&self, branch: usize) -> Self {
        self.states_made.set(self.states_made.get() + 1);
        let depth_left = if branch == 0 { 0 } else { self.depth_left - 1 };
        Ladder { path: 10 * self.path + branch as u64, depth_left, ..*self }
    }

    fn information(&self) -> u64 {
        if self.remembers { self.path } else { self.depth_left.into() }
    }
}

#[test]
fn a_game_too_large_for_memory_is_refused_with_its_size_before_it_is_built() {
    let states_made = &Cell::new(0);
    let error = Tree::new(Ladder { path: 0, depth_left: 12, remembers: true, states_made });
    let error = error.unwrap_err();
    let SolveError::TooLarge { estimate, .. } = error else { panic!("{error}") };
    let nodes = 1.0 + 10.0 * (9f64.powi(12) - 1.0) / 8.0;
    assert_near(estimate / nodes, 1.0, 0.1);
    assert!(error.to_string().contains("e11 nodes, and the limit is 1e7"), "{error}");
    assert!(states_made.get() < 20_000, "{states_made:?}");
}

#[test]
fn the_limit_holds_to_the_node() {
    let stop = Stop::default();
    assert!(Tree::within(Kuhn::default(), 58, &stop).is_ok());
    assert!(Tree::within(Kuhn::default(), 57, &stop).is_err());
    // Here the estimate is not exact, so the count has to decide.
    for limit in (9000..9457).step_by(19) {
        let tree = Tree::within(Leduc::default(), limit, &stop);
        assert!(matches!(tree, Err(SolveError::TooLarge { .. })), "{limit}");
    }
}

#[test]
fn building_can_be_stopped() {
    let stop = Stop::default();
    stop.request();
    assert_eq!(Tree::within(Kuhn::default(), 100, &stop).unwrap_err(), SolveError::Interrupted);
}

#[test]
fn a_game_without_perfect_recall_is_refused() {
    let states_made = &Cell::new(0);
    let tree = |remembers| Tree::new(Ladder { path: 0, depth_left: 2, remembers, states_made });
    assert!(tree(true).is_ok());
    assert!(matches!(tree(false), Err(SolveError::Inconsistent(_))));
}

#[test]
fn weights_that_are_no_odds_are_refused() {
    let tree = Tree::new(Kuhn::default()).unwrap();
    let bad: [&[f64]; 5] =
        [&[1.0], &[0.0, 0.0], &[2.0, -1.0], &[f64::NAN, 1.0], &[f64::INFINITY, 1.0]];
    for weights in bad {
        let policy = tree.policy(|_| weights.to_vec());
        assert!(matches!(policy, Err(SolveError::BadWeights { .. })), "{weights:?}");
    }
}
