//! Whole pieces of work, as a command or a library call asks for them. Each joins the layers above.

mod exploit;
mod merge;
mod person;
mod remote;
mod replay;
mod run;
mod sets;
mod solve;
mod training;

pub use exploit::{exploit, exploit_by_search};
pub use merge::{merge, merge_locked};
pub(crate) use person::HumanMatch;
pub use remote::RemoteJob;
pub use run::run;
pub(crate) use solve::{SmallGame, SolvePlan};
pub use training::Training;
