//! Whole pieces of work, as a command or a library call asks for them. Each joins the layers above.

mod coach;
mod diary;
mod exploit;
mod guide;
mod merge;
mod person;
mod remote;
mod replay;
mod run;
mod sets;
mod solve;
mod study;
mod training;

pub use coach::Coach;
pub use exploit::{Approach, Exploit, ExploitOptions, exploit, exploit_by_search};
pub use guide::{GUIDE_MATCHES, guide};
pub use merge::{has_shard, merge, merge_locked};
pub(crate) use person::{HumanMatch, Keyboard};
pub use remote::RemoteJob;
pub(crate) use replay::find_bout;
pub use run::run;
pub(crate) use solve::{SmallGame, SolvePlan};
pub use study::Headway;
pub use training::{CourseRequest, Training};
