//! Gwen: Shadow Plague, Relentless Strikes, Gloria's Remedy and Chillbane.

use super::prelude::*;
use crate::abilities::timing::is_cut_short;

pub(crate) fn shadow_plague(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.used(seat, Ability::ShadowPlague);
    table.lose_life(seat, table.kit(seat).numbers().shadow_plague.life, Ability::ShadowPlague)
}

/// Her normal-attack draw comes first, so that the card can be used.
pub(crate) fn relentless_strikes(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let is_open = |play: Play| {
        let face = table.kit(seat).printed(play);
        face.kind == Kind::Attack
            && face.combo != ComboType::Ender
            && !is_cut_short(table, seat, play)
    };
    let is_normal_block = table.combat_move(!seat).is_some_and(|face| !face.is_named_block());
    if !is_normal_block || !table.now(seat).play.is_some_and(is_open) {
        return Ok(());
    }
    table.in_turn([
        Task::Effect(seat, Effect::EarlyDraw),
        Task::Effect(seat, Effect::OfferRelentless),
    ])?;
    if table.rules().is_standard() {
        return Ok(());
    }
    table.offer_draw(Question::new(seat, Prompt::OptionalDraw).by(Ability::RelentlessStrikes))
}

pub(crate) fn draw_early(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let cards = table.claim_draw(seat);
    table.draw(seat, cards)
}

fn normal_attacks_in_hand(game: &Game, seat: Seat) -> CardSet {
    game.kit(seat).normal_attacks.cards() & game.hand(seat)
}

pub(crate) fn offer_relentless_strikes(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let cards = normal_attacks_in_hand(table, seat);
    if !cards.meets(CardSet::RED) || !cards.meets(CardSet::BLACK) {
        return Ok(());
    }
    table.ask_to_use(seat, Ability::RelentlessStrikes)
}

pub(crate) fn offer_strike_cards(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let question = Question::new(seat, Prompt::Strike).by(Ability::RelentlessStrikes);
    table.pick(question.exactly(2), normal_attacks_in_hand(table, seat))
}

pub(crate) fn other_colour(picked: CardSet) -> CardSet {
    if picked.meets(CardSet::RED) { CardSet::BLACK } else { CardSet::RED }
}

pub(crate) fn strike_through(table: &mut Table<impl World>, seat: Seat, cards: CardSet) -> Flow {
    let kit = table.kit(seat);
    table.used(seat, Ability::RelentlessStrikes);
    table.discard(seat, cards, Zone::Hand);
    table.declare_winner(Some(seat));
    table.now_mut(!seat).draws = false;
    if let Some(attack) = (kit.normal_attacks & (cards & CardSet::BLACK)).iter().next() {
        table.hit_alone(seat, attack);
        // A card spent as a cost has no During Combat ability (R5.3).
        table.now_mut(seat).untriggered = None;
    }
    table.check_knockout()?;
    table.draw(!seat, kit.numbers().relentless_strikes.draw)
}

pub(crate) fn glorias_remedy(table: &mut Table<impl World>, seat: Seat) {
    table.heal(seat, table.kit(seat).numbers().glorias_remedy.heal);
}

pub(crate) fn chillbane(table: &mut Table<impl World>, seat: Seat) {
    let speed = table.kit(seat).numbers().chillbane.speed;
    table.now_mut(!seat).effects.frozen = true;
    table.slow(!seat, speed, Ability::Chillbane);
}
