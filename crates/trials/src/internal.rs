//! What yomi's other crates need of this one. Any release may change it.

pub use crate::atomic_file::AtomicFile;
pub use crate::blocks::{blocks, pool_spawned_by};
pub use crate::checksummed::Checksummed;
pub use crate::count::{CountError, parse_count};
pub use crate::interval::trials_for_precision;
pub use crate::paired::Differences;
pub use crate::stop::{is_stop_requested, obey};
