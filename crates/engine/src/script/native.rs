//! What the compiler knows of an ability that is written in Rust. `round/native` has their code.

use crate::cards::{CardSet, Rank};
use crate::model::Ability;

/// The rules of an ability in Rust, and what its code depends on.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Declaration {
    pub(crate) ability: Ability,
    pub(crate) rules: &'static str,
    /// Sets of its owner's cards that its code treats differently from the rest.
    pub(crate) tells_apart: &'static [CardSet],
    /// Whether it matters how many cards of a suit or a colour are in the hand.
    pub(crate) counts_suits: bool,
    pub(crate) reads_pile_order: bool,
    /// Whether a first hit with its move may be followed by a whole new combo.
    pub(crate) starts_afresh: bool,
    pub(crate) only_rank: Option<Rank>,
}

impl Declaration {
    pub(crate) const fn new(ability: Ability, rules: &'static str) -> Declaration {
        Declaration {
            ability,
            rules,
            tells_apart: &[],
            counts_suits: false,
            reads_pile_order: false,
            starts_afresh: false,
            only_rank: None,
        }
    }
}
