//! How two combat cards have met (R8).

use crate::cards::Seat;

/// How two combat cards meet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Clash {
    #[default]
    NoWinner,
    /// Attacks of equal speed both hit (R8.3).
    Trade,
    Hit,
    /// An attack hits because it is the faster.
    Outspeed,
    /// The winner hits, but only after taking the opposing hit (R8.10).
    Endure,
    Block,
    BlockWithoutChip,
    /// A block wins without having stopped anything (R8.8).
    Guard,
    Dodge,
    GoldBurst,
    /// The verdict is not yet known. It is a block, unless the blocker is knocked down (R11.4).
    MixUp,
    /// The verdict is not yet known, and speed decides. The table also has this for anything that
    /// an ability may change.
    Contest,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(2))]
pub(crate) struct Verdict {
    pub(crate) clash: Clash,
    /// It means nothing where nobody wins.
    pub(crate) winner: Seat,
}
