//! What the `yomi` binary, the Python package, the tests and the benchmarks need of this crate. Any
//! release may change it.

pub use crate::base::{matches_for_precision, precision_warning, seconds};
pub use crate::cli::main;
pub use crate::jobs::{
    Approach, CourseRequest, Exploit, ExploitOptions, RemoteJob, has_shard, merge_locked,
};
pub use crate::plan::{Cast, Field, Refusal, Request, Variation};
pub use crate::report::Board;
pub use crate::sim::{Estimate, MatchRunner, estimate};
pub use crate::stats::{MatchRecord, Tally};
pub use crate::store::{OutputLock, write_file};

/// The strategies of one of the bouts of `plan`.
pub fn players_of(plan: &crate::plan::Plan, bout: usize) -> [&yomi_strategies::Spec; 2] {
    plan.players(&plan.bouts()[bout])
}
