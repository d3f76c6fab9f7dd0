//! Jaina's Burning Desperation has no rule of its own: it lets Burning Vigor take more.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(Ability::BurningDesperation, "");

/// What only it can take back.
pub(super) const DEAR_CARDS: CardSet =
    CardSet::from_bits(CardSet::of_rank(Rank::Queen).bits() | CardSet::ACES.bits());
pub(super) const COST: NumberOf = NumberOf::new(Ability::BurningDesperation, "cost");
const LIFE: NumberOf = NumberOf::new(Ability::BurningDesperation, "life");

pub(super) struct BurningDesperation;

impl Steps for BurningDesperation {}

pub(super) fn is_desperate(game: &Game, seat: Seat) -> bool {
    let compiled = game.compiled(seat);
    game.life(seat) <= compiled.number(LIFE).into() && compiled.has(Ability::BurningDesperation)
}
