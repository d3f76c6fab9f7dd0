//! Quince's Two Truths splits cards into two piles, of which the opponent picks the one that he keeps.

use super::prelude::*;

pub(super) const DECLARATION: Declaration =
    Declaration::new(Ability::TwoTruths, "play draw_phase: native");

const DISCARDS: NumberOf = NumberOf::new(Ability::TwoTruths, "discards");
const TURNED: NumberOf = NumberOf::new(Ability::TwoTruths, "turned");

fn question(seat: Seat, prompt: Prompt) -> Question {
    Question::new(seat, prompt).by(Ability::TwoTruths)
}

pub(super) struct TwoTruths;

impl Steps for TwoTruths {
    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        #[kept]
        let seat: Seat = call.seat();
        let barred = call.rule.cards | CardSet::ACES | CardSet::JOKERS;
        let offering = question(seat, Prompt::Offer).up_to(context.compiled(seat).number(DISCARDS));
        let offered = context
            .pick(offering.distinct_if(true), context.cards(seat)[Zone::Discard] - barred)
            .await?;
        context.shift(seat, offered, Zone::Discard, Zone::Shown);
        let lot =
            offered | context.turn_up(seat, context.compiled(seat).number(TURNED), Zone::Shown)?;
        if lot.is_empty() {
            return Ok(());
        }
        context.state.turned = lot;
        let first = context.pick(question(seat, Prompt::Split).up_to(u8::MAX), lot).await?;
        context.state.picked = first;

        let piles = Actions::from(Choice::FirstPile) | Choice::SecondPile;
        let pile = context.inquire(question(!seat, Prompt::ChoosePile), piles).await?.as_choice();
        let (lot, first) =
            (std::mem::take(&mut context.state.turned), std::mem::take(&mut context.state.picked));
        let kept = if pile == Some(Choice::FirstPile) { first } else { lot - first };
        context.shift(seat, kept, Zone::Shown, Zone::Hand);
        context.discard(seat, lot - kept, Zone::Shown);
        Ok(())
    }
}
