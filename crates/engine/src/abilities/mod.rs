//! What an ability is. `catalogue` names those of the roster, and `definition` holds the rules of
//! any one. `script` is the language of those rules.

mod catalogue;
mod definition;
mod spec;

pub use catalogue::Ability;
pub use definition::Definition;
pub(crate) use definition::Number;
pub use spec::{Home, Parameter, Window};
