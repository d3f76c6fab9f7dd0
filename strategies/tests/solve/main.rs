//! The exact solvers, on standard games and on Yomi endgames.

mod endgames;
mod information;
mod references;
mod trees;

use yomi_engine::{Character, Matchup, Position, PositionFile, Rules};
use yomi_strategies::solve::{Algorithm, Profile, Solver, Tree};

/// The matchup and the position of a position file.
fn setting(text: &str) -> (Matchup, Position) {
    let file = PositionFile::from_toml(text, "test.toml").unwrap();
    let [a, b] = file.characters().map(|id| Character::builtin(id).unwrap());
    let matchup = Matchup::new(a, b, Rules::STANDARD);
    let position = file.position(&matchup).unwrap();
    (matchup, position)
}

fn solved<S>(tree: &Tree<S>, algorithm: Algorithm, iterations: u32) -> Profile<'_, S> {
    let mut solver = Solver::new(tree, algorithm, 1);
    (0..iterations).for_each(|_| solver.iterate());
    solver.average()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}
