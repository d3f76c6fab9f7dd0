//! Two words of bits that let the round pass a timing point, or read a move, with one test.
//!
//! Both only rule things out: where a bit is set, the rules behind it are still tested in full.
//! Both rest on public facts alone. Seat A has the low half of each.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use crate::abilities::Window;
use crate::character::MAX_ABILITIES;
use crate::script::Point;
use crate::seat::Seat;

const HALF: usize = 32;

/// The timing points at which each player may have a rule to fire in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Live(u64);

const _: () = assert!(Point::COUNT + Window::COUNT <= HALF);

impl Live {
    #[inline(always)]
    pub(crate) const fn at(seat: Seat, point: Point) -> Live {
        Live(1 << (seat as usize * HALF + point as usize))
    }

    /// For either player.
    #[inline(always)]
    pub(crate) const fn either(point: Point) -> Live {
        Live(Live::at(Seat::A, point).0 | Live::at(Seat::B, point).0)
    }

    /// A window that has to open for another reason: for cards in hand, or to toss the coin.
    #[inline(always)]
    pub(crate) const fn window(window: Window) -> Live {
        Live(1 << (Point::COUNT + window as usize))
    }
}

/// The reasons, true at some time in this round, that rules have for applying.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Awake(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The ability in this slot is in force, or has been used.
    Slot(u8),
    /// The rule needs no reason.
    Always,
    Ranged,
    Attached,
    /// The combat card was the marked one.
    Marked,
    Slowed,
    /// Something has been left for the next round, which so has to look for its reasons.
    Carries,
}

impl Reason {
    pub(crate) const COUNT: usize = Reason::Carries.index() + 1;

    #[inline(always)]
    pub(crate) const fn index(self) -> usize {
        match self {
            Reason::Slot(slot) => slot as usize % MAX_ABILITIES,
            Reason::Always => MAX_ABILITIES,
            Reason::Ranged => MAX_ABILITIES + 1,
            Reason::Attached => MAX_ABILITIES + 2,
            Reason::Marked => MAX_ABILITIES + 3,
            Reason::Slowed => MAX_ABILITIES + 4,
            Reason::Carries => MAX_ABILITIES + 5,
        }
    }
}

impl Awake {
    pub(crate) const ALWAYS: Awake = Awake::of(Seat::A, Reason::Always);

    #[inline(always)]
    pub(crate) const fn of(seat: Seat, reason: Reason) -> Awake {
        let seat = if matches!(reason, Reason::Always) { Seat::A } else { seat };
        Awake(1 << (seat as usize * HALF + reason.index()))
    }
}

macro_rules! set_of_bits {
    ($($Name:ident),*) => {$(
        impl $Name {
            #[inline(always)]
            pub(crate) fn meets(self, other: $Name) -> bool {
                (self & other).0 != 0
            }
        }

        impl BitAnd for $Name {
            type Output = $Name;

            #[inline(always)]
            fn bitand(self, other: $Name) -> $Name {
                $Name(self.0 & other.0)
            }
        }

        impl BitOr for $Name {
            type Output = $Name;

            #[inline(always)]
            fn bitor(self, other: $Name) -> $Name {
                $Name(self.0 | other.0)
            }
        }

        impl BitOrAssign for $Name {
            #[inline(always)]
            fn bitor_assign(&mut self, other: $Name) {
                self.0 |= other.0;
            }
        }
    )*};
}

set_of_bits!(Live, Awake);
