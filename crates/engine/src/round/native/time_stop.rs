//! Geiger's Time Stop throws through a block.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(
    Ability::TimeStop,
    "on overturn if move is time_spiral, move is scored: native",
);

pub(super) struct TimeStop;

impl Steps for TimeStop {
    /// The throw is a first hit, and makes him the winner (R9.10).
    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        #[kept]
        let seat: Seat = call.seat();
        context.now_mut(!seat).silenced = true;
        let hand = context.hand(seat);
        let strikes = context.moves(seat).strikes((hand & CardSet::ACES).len());
        let throws = Actions::from(strikes & context.compiled(seat).of_kind(Kind::Throw) & hand);
        let question = Question::new(seat, Prompt::FollowUp).by(Ability::TimeStop);
        let Some(chosen) = context.inquire(question, throws | Choice::Pass).await?.as_play() else {
            return Ok(());
        };
        #[kept]
        let throw: Play = chosen;
        context.now_mut(!seat).draws = false;
        context.declare_winner(Some(seat));
        context.lay(seat, throw.card(), Zone::Hand);
        context.put_in_play(seat, throw).await?;
        context.first_hit(seat, throw)
    }
}
