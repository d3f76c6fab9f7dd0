//! What yomi's other crates need of this one. Any release may change it.

pub use crate::number::parse_number;
pub use crate::savage::powers::{POWERS, Power};
pub use crate::savage::reference::{Entry, look_up};
