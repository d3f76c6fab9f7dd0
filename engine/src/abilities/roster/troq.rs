//! Troq: Giant Growth, War Stomp and Beast Unleashed. His armor and Lockhorn Skewer are in `timing::contest`.

use super::prelude::*;

pub(crate) fn giant_growth(table: &mut Table<impl World>, seat: Seat) {
    let kit = table.kit(seat);
    if !kit.has(Ability::GiantGrowth) || !table.block_triggers_innates(seat) {
        return;
    }
    table.used(seat, Ability::GiantGrowth);
    table.now_mut(seat).block_spent = true;
    if table.cards(seat)[Zone::Attached].len() < kit.numbers().giant_growth.blocks.into() {
        let block = table.cards(seat)[Zone::Combat] & table.now(seat).play.map(Play::card);
        table.shift(seat, block, Zone::Combat, Zone::Attached);
    }
}

pub(crate) fn growth_bonus(game: &Game, seat: Seat, play: Play) -> u16 {
    let kit = game.kit(seat);
    let blocks = game.cards(seat)[Zone::Attached].len() as u8;
    let applies = kit.has(Ability::GiantGrowth) && play.rank().is_normal();
    if applies { times(blocks, kit.numbers().giant_growth.damage) } else { 0 }
}

pub(crate) fn war_stomp(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().war_stomp;
    table.state.sides[!seat].down = true;
    table.now_mut(!seat).went_down = true;
    table.emit(Event::KnockedDown { seat: !seat, ability: Some(Ability::WarStomp) });
    table.in_turn([
        Task::Draw(seat, numbers.draw),
        Task::Discard(!seat, numbers.discard, Ability::WarStomp),
    ])
}

/// The faces with Beast Unleashed, while too few cards are attached.
pub(crate) fn leashed(game: &Game, seat: Seat) -> PlaySet {
    let kit = game.kit(seat);
    let cards = kit.cards_with(Ability::BeastUnleashed);
    if game.cards(seat)[Zone::Attached].len() >= kit.numbers().beast_unleashed.blocks.into() {
        return PlaySet::EMPTY;
    }
    (kit.conditional & cards).iter().filter(|&play| is_beast(game, seat, play)).collect()
}

#[inline]
fn is_beast(game: &Game, seat: Seat, play: Play) -> bool {
    game.kit(seat).printed(play).ability == Some(Ability::BeastUnleashed)
}

#[inline]
pub(crate) fn beast_unleashed(table: &mut Table<impl World>, seat: Seat, play: Play) {
    if is_beast(table, seat, play) {
        table.used(seat, Ability::BeastUnleashed);
        table.shift(seat, table.cards(seat)[Zone::Attached], Zone::Attached, Zone::Hand);
    }
}
