//! Jaina's Burning Vigor takes combo cards back for life.

use super::burning_desperation::{self, DEAR_CARDS, is_desperate};
use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration::new(
    Ability::BurningVigor,
    "may end_of_combat if move is attack, native, uncounted: native",
);

const COST: NumberOf = NumberOf::new(Ability::BurningVigor, "cost");

pub(super) struct BurningVigor;

impl Steps for BurningVigor {
    fn allows(game: &Game, seat: Seat, _: PlayOrNone) -> bool {
        !affordable(game, seat).is_empty()
    }

    #[resumable(apart)]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        #[kept]
        let seat: Seat = call.seat();
        let question = Question::new(seat, Prompt::TakeBack).by(Ability::BurningVigor);
        let cards = affordable(context, seat);
        context.begin_pick(question.up_to(u8::MAX).at_least(1), cards);
        while context.pick_one().await? {
            let left = affordable(context, seat);
            context.state.on_offer &= left;
        }
        let cards = context.end_pick();
        let slot = context.compiled(seat).slot(Ability::BurningVigor);
        slot.inspect(|&slot| context.report(seat, slot, Report::EachTime));
        if let Some(slot) = context
            .compiled(seat)
            .slot(Ability::BurningDesperation)
            .filter(|_| cards.meets(DEAR_CARDS))
        {
            context.report(seat, slot, Report::EachTime);
        }
        context.now_mut(seat).returning |= cards;
        context.lose_life(seat, price(context, seat, cards), Ability::BurningVigor)
    }
}

#[inline]
fn price(game: &Game, seat: Seat, cards: CardSet) -> u16 {
    let each =
        |cards: CardSet, cost| cards.len() as u16 * u16::from(game.compiled(seat).number(cost));
    if cards.is_empty() {
        0
    } else {
        each(cards - DEAR_CARDS, COST) + each(cards & DEAR_CARDS, burning_desperation::COST)
    }
}

/// The combo cards that could be taken back next, leaving her alive. Life is paid at the end, so
/// the test for Burning Desperation is made on the life that she started with.
#[inline]
fn affordable(game: &Game, seat: Seat) -> CardSet {
    let left = game.life(seat) - price(game, seat, game.state.picked);
    let can_pay = |cost| left > game.compiled(seat).number(cost).into();
    let cheap = (CardSet::ALL - DEAR_CARDS - CardSet::JOKERS).when(can_pay(COST));
    let dear = DEAR_CARDS.when(is_desperate(game, seat) && can_pay(burning_desperation::COST));
    (game.cards(seat)[Zone::Combat] - game.now(seat).returning) & (cheap | dear)
}
