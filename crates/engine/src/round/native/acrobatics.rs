//! Vendetta's Acrobatics cancels the combat.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(
    Ability::Acrobatics,
    "play combat_reveal if not leapt, pay {cost} of dodge in hand: slow self {speed}; native
     active if leapt",
);

pub(super) struct Acrobatics;

impl Steps for Acrobatics {
    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        context.state.sides[call.seat()].next.leapt = true;
        context.cancel_combat().await
    }
}
