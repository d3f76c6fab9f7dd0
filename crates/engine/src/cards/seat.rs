//! The two sides of a match.

use std::ops::{Index, IndexMut, Not};

/// One side of a match. Neither goes first (R2.5); `!seat` is the opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Seat {
    #[default]
    A,
    B,
}

impl Seat {
    /// Both seats.
    pub const BOTH: [Seat; 2] = [Seat::A, Seat::B];

    /// Its word in files and results: `a` or `b`.
    pub const fn id(self) -> &'static str {
        ["a", "b"][self as usize]
    }

    /// A value for each seat. Unlike a loop it is always unrolled, which makes the seat a constant.
    #[inline(always)]
    pub(crate) fn both<T>(mut value: impl FnMut(Seat) -> T) -> [T; 2] {
        [value(Seat::A), value(Seat::B)]
    }
}

impl Not for Seat {
    type Output = Seat;

    #[inline]
    fn not(self) -> Seat {
        match self {
            Seat::A => Seat::B,
            Seat::B => Seat::A,
        }
    }
}

/// A pair holds one value for each seat.
impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}
