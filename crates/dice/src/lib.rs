//! Exact odds and seeded fights for two tabletop dice systems: [`savage`], which follows the
//! Gentleman's Edition of Savage Worlds, and [`stunt`], the 3d6 system of Vanilla Alpaca. Unofficial.
//!
//! ```
//! use yomi_dice::Trial;
//! use yomi_dice::savage::{Check, Modifiers, TraitRoll};
//!
//! let roll = TraitRoll::new("d4".parse()?, true);
//! let check = Check::new(roll, 4, &Modifiers::read(&["medium cover"], &[])?)?;
//! assert_eq!(check.odds()[0].to_string(), "success 31/96");
//! # Ok::<(), yomi_dice::Error>(())
//! ```

mod number;
mod tray;
mod expression;
mod trial;
mod sum;
mod totals;
mod sheet;
mod battle;
pub mod savage;
pub mod stunt;
#[doc(hidden)]
pub mod internal;

pub use battle::{Battle, Figure, Results};
pub use expression::Dice;
pub use totals::Total;
pub use tray::Line;
pub use trial::{Chance, Roll, Trial};
pub use yomi_source::SourceError as Error;
