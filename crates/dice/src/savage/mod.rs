//! Savage Worlds, as a game master's screen for its Gentleman's Edition has it. `docs/dice.md` has
//! the rules, and says which are our conventions.

mod blow;
mod fight;
mod modifiers;
mod named;
mod odds;
mod powers;
mod reference;
mod roll;
mod tables;
mod toughness;

use std::path::Path;

pub use modifiers::{Modifiers, Skill};
pub use odds::{Attack, Breakage, Check, Damage, Defender, Opposed};
pub use roll::{Die, TraitRoll};
pub use tables::Table;
pub use toughness::Toughness;

// For yomi's other crates. Any release may change these.
#[doc(hidden)]
pub use {
    powers::{POWERS, Power},
    reference::{Entry, look_up},
};

use crate::{Battle, Result};

/// The target number, unless a rule gives another.
const TARGET: i32 = 4;

/// The fight in a file of at most 256 KiB.
///
/// # Errors
/// The first fault in it, with its line.
pub fn load(path: &Path) -> Result<Battle> {
    from_toml(&yomi_source::read(path)?, path)
}

/// The fight in `text`. Errors name `path`.
///
/// # Errors
/// As for [`load`].
pub fn from_toml(text: &str, path: &Path) -> Result<Battle> {
    Battle::read(text, path, fight::Fight::read)
}
