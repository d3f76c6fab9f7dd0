//! Zane's Shenanigans plays a move off the top of the deck.

use super::prelude::*;

pub(super) const DECLARATION: Declaration =
    Declaration::new(Ability::Shenanigans, "may add_move if count deck > 0, native: native");

const CARDS: NumberOf = NumberOf::new(Ability::Shenanigans, "cards");

pub(super) struct Shenanigans;

impl Steps for Shenanigans {
    fn allows(game: &Game, _: Seat, _: PlayOrNone) -> bool {
        game.state.combo.points_left > 0
    }

    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        #[kept]
        let seat: Seat = call.seat();
        let turned = context.turn_up(seat, context.compiled(seat).number(CARDS), Zone::Shown)?;
        context.state.turned = turned;
        // A turned-up Ace counts toward its own cost; the others come from the hand.
        let plays = context.next_moves((context.hand(seat) & CardSet::ACES).len() + 1) & turned;
        let question = Question::new(seat, Prompt::TurnedMove).by(Ability::Shenanigans);
        let play = context.inquire(question, Actions::from(plays) | Choice::Pass).await?.as_play();
        let unplayed = std::mem::take(&mut context.state.turned) - play.map(Play::card);
        context.discard(seat, unplayed, Zone::Shown);
        context.state.combo.supplied = play.into();
        Ok(())
    }
}
