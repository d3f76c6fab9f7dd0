//! The combo being played (R9, R10).

use tinyvec::ArrayVec;

use crate::cards::{Play, PlayOrNone, Seat};
use crate::model::MAX_LINKS;

/// One move of a combo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link {
    pub(crate) play: Play,
    pub(crate) pumps: u8,
}

impl Link {
    pub(crate) const fn new(play: Play) -> Link {
        Link { play, pumps: 0 }
    }
}

impl Default for Link {
    fn default() -> Link {
        Link::new(Play::at(0))
    }
}

/// What the winner of the combat may do next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Nothing,
    /// Pump the last move, and add what may follow it.
    Continue,
    /// Pump the last move, and no more.
    PumpOnly,
    /// Hit back with one move.
    HitBack,
    /// Hit back and continue (R10.3).
    FullHitBack,
    /// Open with any move, after a first hit (R9.10).
    Fresh,
    /// An ability acts in place of a hit-back.
    Replaced,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ComboState {
    pub(crate) by: Seat,
    pub(crate) stage: Stage,
    pub(crate) links: ArrayVec<[Link; MAX_LINKS]>,
    /// The move of the last link.
    pub(crate) last: PlayOrNone,
    /// Whether the first link is a first hit, which stands whatever is laid face down.
    pub(crate) has_first_hit: bool,
    pub(crate) points_left: u8,
    /// The length of the chain that ends with the last move (R13.3).
    pub(crate) chain: u8,
    /// The next move, if an ability has turned one up in place of a move from the hand.
    pub(crate) supplied: PlayOrNone,
}

impl ComboState {
    /// The last move. Before the first, it is a Joker's face that no card has.
    #[inline(always)]
    pub(crate) fn last(&self) -> Play {
        Play::at(self.last.0)
    }

    /// Starts over, without the cost of clearing the links.
    #[inline(always)]
    pub(crate) fn open(&mut self, by: Seat, stage: Stage, limit: u8) {
        self.links.set_len(0);
        (self.by, self.stage, self.points_left) = (by, stage, limit);
        (self.has_first_hit, self.chain, self.last) = (false, 0, PlayOrNone::NONE);
    }
}
