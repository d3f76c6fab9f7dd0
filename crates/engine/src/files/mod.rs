//! Character files, patches and position files: reading, checking and writing them.

mod character;
mod position;

pub use character::{Dial, Nudge, Printing, id_called};
pub use position::PositionFile;
