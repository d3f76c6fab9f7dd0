//! Three standard test games, as OpenSpiel defines them.

mod goofspiel;
mod kuhn;
mod leduc;

pub use goofspiel::Goofspiel;
pub use kuhn::Kuhn;
pub use leduc::{Bet, Leduc};

use std::cmp::Ordering;

/// The card at `place` among those from 0 up that are not `gone`.
fn remaining(gone: &[u8], place: usize) -> u8 {
    (0..=u8::MAX).filter(|card| !gone.contains(card)).nth(place).expect("few cards are gone")
}

/// 1 if A's is the greater, -1 if B's is, and else 0.
fn showdown<T: Ord>([a, b]: [T; 2]) -> f64 {
    match a.cmp(&b) {
        Ordering::Greater => 1.0,
        Ordering::Equal => 0.0,
        Ordering::Less => -1.0,
    }
}
