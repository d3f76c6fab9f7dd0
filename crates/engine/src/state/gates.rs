//! Words of bits that let the round pass a timing point, or read a move, with one test.
//!
//! They only rule things out: where a bit is set, the rules behind it are still tested in full.
//! They rest on public facts alone.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use crate::cards::Seat;
use crate::model::{MAX_ABILITIES, MAX_RULES};
use crate::script::{Aspect, Point};

/// What abilities may do in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gates {
    pub(crate) live: Live,
    pub(crate) changing: Changing,
    pub(crate) awake: Awake,
    /// Indexed by seat, it holds the rules whose reason has come.
    pub(crate) woken: [RuleSet; 2],
}

impl BitOrAssign<&Gates> for Gates {
    #[inline(always)]
    fn bitor_assign(&mut self, other: &Gates) {
        self.live |= other.live;
        self.changing |= other.changing;
        self.awake |= other.awake;
        self.woken = Seat::both(|seat| self.woken[seat] | other.woken[seat]);
    }
}

/// Some of one player's rules, a bit for each place.
pub(crate) type RuleSet = u64;

const _: () = assert!(MAX_RULES <= RuleSet::BITS as usize);

/// Timing points: by seat, those at which the player may have a rule to fire, and then those at
/// which the round stops. It also stops for cards in hand, and to toss the coin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Live([u32; 4]);

const STOPS: usize = 2;
const _: () = assert!(Point::COUNT <= u32::BITS as usize);

impl Live {
    pub(crate) fn at(seat: Seat, point: Point) -> Live {
        let mut live = Live::stop_at(point);
        live.0[seat as usize] = 1 << point as u32;
        live
    }

    pub(crate) fn stop_at(point: Point) -> Live {
        let mut live = Live::default();
        live.0[STOPS] = 1 << point as u32;
        live
    }

    #[inline(always)]
    pub(crate) fn has(&self, seat: Seat, point: Point) -> bool {
        self.0[seat as usize] & 1 << point as u32 != 0
    }

    #[inline(always)]
    pub(crate) fn stops_at<const N: usize>(&self, points: [Point; N]) -> bool {
        self.0[STOPS] & points.into_iter().fold(0, |all, point| all | 1 << point as u32) != 0
    }
}

/// Indexed by seat, it holds the aspects of the player's moves that a modifier may be changing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Changing([u32; 2]);

impl Changing {
    /// After the aspects: that a hit may do anything but what is printed.
    const HITS: u32 = 1 << Aspect::COUNT;

    pub(crate) fn of(seat: Seat, aspect: Aspect) -> Changing {
        let mut changing = match aspect {
            Aspect::Absorb => Changing::hits_of(!seat),
            Aspect::Bar | Aspect::Allow | Aspect::NoPump => Changing::default(),
            _ if aspect <= Aspect::Damage || aspect == Aspect::Knockdown => Changing::hits_of(seat),
            _ => Changing::default(),
        };
        changing.0[seat] |= 1 << aspect as u32;
        changing
    }

    pub(crate) fn hits_of(seat: Seat) -> Changing {
        Changing(Seat::BOTH.map(|it| if it == seat { Changing::HITS } else { 0 }))
    }

    #[inline(always)]
    pub(crate) fn has(&self, seat: Seat, aspect: Aspect) -> bool {
        self.0[seat] & 1 << aspect as u32 != 0
    }

    #[inline(always)]
    pub(crate) fn has_combos(&self, seat: Seat) -> bool {
        self.0[seat] & ((1 << Aspect::OF_COMBOS) - 1) != 0
    }

    #[inline(always)]
    pub(crate) fn has_hits(&self, seat: Seat) -> bool {
        self.0[seat] & Changing::HITS != 0
    }
}

/// The reasons, true at some time in this round, that rules have for applying. Seat A has the low
/// half.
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

    pub(crate) fn all() -> impl Iterator<Item = Reason> {
        use Reason::*;
        (0..MAX_ABILITIES as u8)
            .map(Slot)
            .chain([Always, Ranged, Attached, Marked, Slowed, Carries])
    }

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
        Awake(1 << (seat as usize * 32 + reason.index()))
    }

    #[inline(always)]
    pub(crate) fn meets(self, other: Awake) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOrAssign for Awake {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Awake) {
        self.0 |= other.0;
    }
}

macro_rules! wordwise {
    ($($Name:ident $Op:ident $op:ident),*) => {$(
        impl $Op for $Name {
            type Output = $Name;

            #[inline(always)]
            fn $op(self, other: $Name) -> $Name {
                $Name(std::array::from_fn(|index| self.0[index].$op(other.0[index])))
            }
        }
    )*};
}

wordwise!(Live BitAnd bitand, Live BitOr bitor, Changing BitOr bitor);

impl BitOrAssign for Live {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Live) {
        *self = *self | other;
    }
}

impl BitOrAssign for Changing {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Changing) {
        *self = *self | other;
    }
}
