//! Persephone's Bare Your Soul deals the opponent a face-up row, which interrupts their draws.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(
    Ability::BareYourSoul,
    "play draw_phase: native
     on foe draws, uncounted: native",
);

const CARDS: NumberOf = NumberOf::new(Ability::BareYourSoul, "cards");

pub(super) struct BareYourSoul;

impl Steps for BareYourSoul {
    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        #[kept]
        let seat: Seat = call.seat();
        if call.rule.point == Point::FoeDraws {
            return give_from_row(context, seat).await;
        }
        let size = context.compiled(seat).number(CARDS);
        context.turn_up(!seat, size, Zone::Row)?;
        let row = context.cards(!seat)[Zone::Row];
        let question = Question::new(seat, Prompt::TrimRow).by(Ability::BareYourSoul);
        let trimmed =
            context.pick(question.exactly((row.len() as u8).saturating_sub(size)), row).await?;
        context.discard(!seat, trimmed, Zone::Row);
        Ok(())
    }
}

#[resumable]
async fn give_from_row<W: World>(context: &mut Context<W>, seat: Seat) -> Flow {
    let question = Question::new(seat, Prompt::RowDraw).by(Ability::BareYourSoul);
    let legal = Actions::from(context.cards(!seat)[Zone::Row]) | Choice::Pass;
    match context.inquire(question, legal).await?.as_card() {
        Some(card) => {
            context.state.combat.draw_is_replaced = true;
            context.shift(!seat, card, Zone::Row, Zone::Hand);
        }
        None => context.discard(!seat, context.cards(!seat)[Zone::Row], Zone::Row),
    }
    Ok(())
}
