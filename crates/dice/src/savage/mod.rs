//! Savage Worlds, as a game master's screen for its Gentleman's Edition has it. `docs/dice.md` has
//! the rules, and says which are our conventions.

mod blow;
mod fight;
mod modifiers;
mod named;
mod odds;
pub(crate) mod powers;
pub(crate) mod reference;
mod roll;
mod tables;
mod toughness;

pub use modifiers::{Modifiers, Skill};
pub use odds::{Attack, Breakage, Check, Damage, Defender, Opposed};
pub use roll::{Die, TraitRoll};
pub use tables::Table;
pub use toughness::Toughness;

use std::path::Path;

use yomi_source::internal::Result;

use crate::battle::Battle;

/// The target number, unless a rule gives another.
const TARGET: i32 = 4;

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
