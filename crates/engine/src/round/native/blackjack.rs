//! Lum's Blackjack turns cards in place of a hit-back.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(
    Ability::Blackjack,
    "on hit_back if move is this, uncounted: native
     uncounterable",
);

const TARGET: NumberOf = NumberOf::new(Ability::Blackjack, "target");

pub(super) struct Blackjack;

impl Steps for Blackjack {
    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        context.report(call.seat(), call.rule.slot, Report::EachTime);
        play_blackjack(context, call.seat()).await
    }
}

#[resumable]
pub(super) async fn play_blackjack<W: World>(context: &mut Context<W>, seat: Seat) -> Flow {
    #[kept]
    let target: u8 = context.compiled(seat).number(TARGET);
    loop {
        let card = context.turn_up(seat, 1, Zone::Discard)?;
        context.state.turned |= card;
        if context.state.turned.blackjack_total(target) > target.into() {
            context.state.turned = CardSet::EMPTY;
            return Ok(());
        }
        let question = Question::new(seat, Prompt::TurnCard).by(Ability::Blackjack);
        if !context.accepts(question, !context.cards(seat)[Zone::Deck].is_empty()).await? {
            break;
        }
    }
    let cards = std::mem::take(&mut context.state.turned);
    let total = cards.blackjack_total(target);
    context.lose_life(!seat, total, Ability::Blackjack)?;
    context.shift(seat, cards.when(total == u16::from(target)), Zone::Discard, Zone::Hand);
    Ok(())
}

impl CardSet {
    /// What these cards count in Blackjack. An Ace is 11 where that stays within `target`.
    pub(crate) fn blackjack_total(self, target: u8) -> u16 {
        let value = |card: Card| match card.rank() {
            Rank::Joker => 21,
            Rank::Ace => 1,
            rank => (rank.index() as u16 + 2).min(10),
        };
        let low: u16 = self.iter().map(value).sum();
        let room = u16::from(target).saturating_sub(low) / 10;
        low + 10 * room.min((self & CardSet::ACES).len() as u16)
    }
}
