//! The limits on a character, which give the state of a match its fixed size.

/// The greatest combo limit. With [`MAX_FREE_RANKS`] it bounds a combo's length.
pub(crate) const MAX_COMBO_LIMIT: u8 = 10;

/// How many ranks may have a move that can cost no combo points, such as a Time Spiral.
pub(crate) const MAX_FREE_RANKS: usize = 3;

/// How many abilities one character may have.
pub(crate) const MAX_ABILITIES: usize = 16;

/// The most timed rules that the abilities of one character can have in all.
pub(crate) const MAX_RULES: usize = 64;

/// The most moves in a combo: every point spent singly, every free move, a first hit before a fresh
/// combo and a Can't Combo move.
pub(crate) const MAX_LINKS: usize = MAX_COMBO_LIMIT as usize + 4 * MAX_FREE_RANKS + 2;
