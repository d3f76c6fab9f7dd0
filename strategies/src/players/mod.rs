//! The built-in players, one to a module. `solver` needs a policy, so it is in `search`.

mod bot;
mod cfr;
pub(crate) mod greedy;
pub(crate) mod heuristic;
pub(crate) mod ismcts;
mod mccfr;
pub(crate) mod random;
mod stand_in;

pub use bot::BOT_TIMEOUT;
pub(crate) use bot::{Bots, Program};
pub(crate) use cfr::Cfr;
pub(crate) use mccfr::{Mccfr, PLANS, PlanMix, Situation, Tables};
pub use stand_in::{Department, stand_in};
