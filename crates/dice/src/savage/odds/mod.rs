//! Checks, opposed rolls, damage and whole attacks, each worked out exactly and rolled.

mod attack;
mod check;
mod damage;
mod tails;
#[cfg(test)]
mod tests;

pub use attack::{Attack, Defender};
pub use check::{Check, Opposed};
pub use damage::{Breakage, Damage};
