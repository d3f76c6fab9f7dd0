//! Gwen's Relentless Strikes hits through a block.

use super::prelude::*;

pub(super) const DECLARATION: Declaration = Declaration {
    tells_apart: &[CardSet::from_bits(CardSet::RED.bits() & CardSet::NORMALS.bits())],
    counts_suits: true,
    ..Declaration::new(
        Ability::RelentlessStrikes,
        "on overturn if move is attack, foe move is plain, native, uncounted: native",
    )
};

const DRAW: NumberOf = NumberOf::new(Ability::RelentlessStrikes, "draw");

fn normal_attacks_in_hand(game: &Game, seat: Seat) -> CardSet {
    game.compiled(seat).normal_attacks.cards() & game.hand(seat)
}

pub(super) struct RelentlessStrikes;

impl Steps for RelentlessStrikes {
    fn allows(game: &Game, seat: Seat, _: PlayOrNone) -> bool {
        game.now(seat)
            .play
            .get()
            .is_some_and(|play| game.moves(seat).combo_type(play) != ComboType::Ender)
    }

    #[resumable]
    async fn act<'m, W: World>(context: &mut Context<'_, 'm, W>, call: Call<'m>) -> Flow {
        #[kept]
        let seat: Seat = call.seat();
        // Her normal-attack draw comes first, so that the card can be used.
        if !context.rules().is_standard() {
            context.offer_draw(seat, Some(Ability::RelentlessStrikes)).await?;
        }
        let early = context.claim_draw(seat);
        context.draw(seat, early.into()).await?;

        let held = normal_attacks_in_hand(context, seat);
        let can_strike =
            held.meets(CardSet::RED) && held.meets(CardSet::BLACK) && !context.is_frozen(seat);
        if !context
            .accepts(
                Question::new(seat, Prompt::UseAbility).by(Ability::RelentlessStrikes),
                can_strike,
            )
            .await?
        {
            return Ok(());
        }
        let held = normal_attacks_in_hand(context, seat);
        context.begin_pick(
            Question::new(seat, Prompt::Strike).by(Ability::RelentlessStrikes).exactly(2),
            held,
        );
        while context.pick_one().await? {
            let has_red = context.state.picked.meets(CardSet::RED);
            context.state.on_offer &= if has_red { CardSet::BLACK } else { CardSet::RED };
        }

        let cards = context.end_pick();
        context.report(seat, call.rule.slot, Report::EachTime);
        context.discard(seat, cards, Zone::Hand);
        context.declare_winner(Some(seat));
        context.now_mut(!seat).draws = false;
        if let Some(attack) =
            (context.compiled(seat).normal_attacks & (cards & CardSet::BLACK)).iter().next()
        {
            context.hit_alone(seat, attack);
            // A card spent as a cost has no During Combat ability (R5.3).
            context.now_mut(seat).untriggered = PlayOrNone::NONE;
        }
        context.check_knockout()?;
        context.draw(!seat, context.compiled(seat).number(DRAW)).await
    }
}
