//! The numbered rules, R1 to R15.

pub(crate) mod shorthand;

mod abilities;
mod combat;
mod combos;
mod ending;
mod events;
mod information;
mod jokers;
mod knockdown;
mod positions;
mod power_up;
mod round;
