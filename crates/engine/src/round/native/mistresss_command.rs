//! Persephone's Mistress's Command hands her the opponent's decisions.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(
    Ability::MistresssCommand,
    "on hit this in scored if won, not commanded, not foe commanded: native
     active if foe commanded
     uncounterable",
);

pub(super) struct MistresssCommand;

impl Steps for MistresssCommand {
    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        context.state.sides[!call.seat()].next.commanded = true;
        context.wake(call.seat(), Reason::Carries);
        Ok(())
    }
}
