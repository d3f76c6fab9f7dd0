//! What an ability is called, and where it is printed. Its rules are in `script`.

mod catalogue;
mod spec;

pub use catalogue::Ability;
pub(crate) use spec::is_speed;
pub use spec::{Home, Parameter, Window};
