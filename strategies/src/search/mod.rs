//! Looking ahead with a policy: a `belief` about both hands, a `forecast` of each round, and the
//! `solver`, the exploiter and the `adviser` that use them.

mod adviser;
mod belief;
mod forecast;
mod pundit;
mod range;
pub(crate) mod solver;

pub use adviser::{Adviser, Appraisal, Basis, Candidate, Care, OpposingCard};
pub use pundit::Pundit;
pub use solver::Hunt;
pub(crate) use solver::RoundSolver;
