//! The 3d6 stunt system. `docs/dice.md` has its rules.

mod check;
mod fight;
mod odds;
#[cfg(test)]
mod tests;

pub use odds::{Check, Group, Opposed};

use std::path::Path;

use yomi_source::internal::Result;

use crate::battle::Battle;

/// What defending adds to Defence.
pub const DEFENDING: i32 = 2;

/// The fight in a file of at most 256 KiB.
///
/// # Errors
/// The first fault in it, with its line.
pub fn load(path: &Path) -> Result<Battle> {
    from_toml(&yomi_source::internal::read(path)?, path)
}

/// The fight in `text`. Errors name `path`.
///
/// # Errors
/// As for [`load`].
pub fn from_toml(text: &str, path: &Path) -> Result<Battle> {
    Battle::read(text, path, fight::Fight::read)
}
