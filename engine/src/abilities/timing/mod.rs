//! The timing points: every place where the round turns to abilities, and which abilities each
//! one calls.

mod contest;
mod decisions;
mod modifiers;
mod triggers;
mod windows;

pub(crate) use contest::*;
pub(crate) use decisions::*;
pub(crate) use modifiers::*;
pub(crate) use triggers::*;
pub(crate) use windows::*;
