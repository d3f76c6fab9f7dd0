//! Abilities.

mod catalogue;
mod spec;

pub use catalogue::Ability;
pub(crate) use catalogue::Numbers;
pub use spec::{Home, Parameter, Window};
