//! Looking ahead with a policy: a `belief` about both hands, a `forecast` of each round, and the
//! `solver` and the exploiter that use them.

mod belief;
mod forecast;
pub(crate) mod solver;

pub use solver::Hunt;
pub(crate) use solver::RoundSolver;
