//! Onimaru's Clockwork Formation spends an attached Ace on each face card. A hit claims its Ace at
//! once, and which one is asked when its triggers resolve. The ability's note counts those claims.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration {
    only_rank: Some(Rank::Ace),
    ..Declaration::new(
        Ability::ClockworkFormation,
        "on hit face_card, uncounted: native
         on blocked face_card, uncounted: native
         on hit this in scored if won: attach this; attach up to {aces} of A in hand
         on lands face_card if count attached > 0, native, uncounted: native
         while count attached > 0, native uncounted: face_card damage + {damage}",
    )
};

pub(super) struct ClockworkFormation;

impl Steps for ClockworkFormation {
    fn allows(game: &Game, seat: Seat, _: PlayOrNone) -> bool {
        game.cards(seat)[Zone::Attached].len() > game.note(seat, Ability::ClockworkFormation).into()
    }

    fn act_quietly<W: World>(context: &mut Context<W>, call: Call) {
        let claims = context.note(call.seat(), Ability::ClockworkFormation);
        context.set_note(call, claims + 1);
    }

    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        #[kept]
        let seat: Seat = call.seat();
        let claims = context.note(seat, Ability::ClockworkFormation);
        let aces = u8::from(claims > 0 || call.rule.point == Point::Blocked);
        context.set_note(call, claims.saturating_sub(1));
        let question = Question::new(seat, Prompt::Spend).by(Ability::ClockworkFormation);
        let spent =
            context.pick(question.exactly(aces), context.cards(seat)[Zone::Attached]).await?;
        context.discard(seat, spent, Zone::Attached);
        Ok(())
    }
}
