//! Bal-Bas-Beta's Robo Headbutt starts a fresh combo (R9.10).

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration {
    starts_afresh: true,
    ..Declaration::new(Ability::RoboHeadbutt, "may hit this if won, native: native")
};

pub(super) struct RoboHeadbutt;

impl Steps for RoboHeadbutt {
    fn allows(game: &Game, seat: Seat, play: PlayOrNone) -> bool {
        game.now(seat).play == play && game.state.combo.stage != Stage::Nothing
    }

    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        let limit = context.compiled(call.seat()).character.combo_limit;
        let combo = &mut context.state.combo;
        (combo.stage, combo.points_left, combo.chain) = (Stage::Fresh, limit, 0);
        Ok(())
    }
}
