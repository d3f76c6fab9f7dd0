//! Rook's Rock Armor hits with an attack that lost on speed.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(
    Ability::RockArmor,
    "may after_combo if move is normal attack, foe move is attack - A, outsped, not falling, \
     pay {cost} of suit of move in hand: native",
);

pub(super) struct RockArmor;

impl Steps for RockArmor {
    /// His attack is a first hit, for which R4.8-10 run a second time (R9.10).
    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        let Some(play) = context.now(call.seat()).play.get() else { return Ok(()) };
        context.first_hit(call.seat(), play)?;
        context.fire_on_first_move(call.seat()).await?;
        context.play_combo().await?;
        context.apply_knockdowns();
        Ok(())
    }
}
