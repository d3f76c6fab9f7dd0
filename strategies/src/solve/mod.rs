//! Exact solvers for games that are small enough to write out as a tree.
//!
//! A game is a [`GameState`]: [`Kuhn`], [`Leduc`], [`Goofspiel`], or an [`Endgame`] of Yomi. Its
//! [`Tree`] is built once. A [`Solver`] improves a [`Profile`] on it, and [`Profile::evaluate`]
//! measures any policy against exact best responses.
//!
//! ```
//! use yomi_strategies::solve::{Algorithm, Kuhn, Solver, Tree};
//!
//! let tree = Tree::new(Kuhn::default())?;
//! let mut solver = Solver::new(&tree, Algorithm::CfrPlus, 0);
//! (0..1000).for_each(|_| solver.iterate());
//! let result = solver.average().evaluate();
//! assert!(result.exploitability() < 1e-4);
//! assert!((result.value() + 1.0 / 18.0).abs() < 1e-4);
//!
//! let always_bet = tree.policy(|_| vec![0.0, 1.0])?;
//! assert!(always_bet.evaluate().exploitability() > 0.3);
//! # Ok::<(), yomi_strategies::solve::SolveError>(())
//! ```

mod algorithm;
mod build;
mod decision;
pub(crate) mod endgame;
mod error;
mod estimate;
mod full;
mod game;
mod games;
mod profile;
mod sampled;
mod sequences;
mod solver;
mod tables;
mod tree;
mod walk;

pub use algorithm::Algorithm;
pub use decision::Decision;
pub use endgame::{Endgame, History};
pub use error::SolveError;
pub use game::{GameState, Turn};
pub use games::{Bet, Goofspiel, Kuhn, Leduc};
pub use profile::{Evaluation, Profile};
pub use solver::Solver;
pub use tree::{MAX_NODES, Tree};
pub(crate) use walk::Walk;
