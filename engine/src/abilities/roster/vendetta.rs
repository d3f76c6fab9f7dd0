//! Vendetta: Carrion Reach, Acrobatics and Wall Dive Loop.

use super::prelude::*;

pub(crate) fn carrion_reach(table: &mut Table<impl World>, seat: Seat) {
    let kit = table.kit(seat);
    if let Some(play) = table.now(seat).play.filter(|&play| kit.normal_attacks.contains(play))
        && kit.has(Ability::CarrionReach)
        && (table.has_won(seat) || table.now(seat).blocked)
    {
        table.used(seat, Ability::CarrionReach);
        table.now_mut(seat).returning |= play.card();
    }
}

pub(crate) fn acrobatics(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let speed = table.kit(seat).numbers().acrobatics.speed;
    table.state.sides[seat].next.leapt = true;
    table.slow(seat, speed, Ability::Acrobatics);
    table.cancel_combat()
}

/// Wall Dive Loop (1).
#[inline]
pub(crate) fn wall_dive_speed(game: &Game, seat: Seat, play: Play) -> Option<u8> {
    let kit = game.kit(seat);
    let applies = kit.printed(play).ability == Some(Ability::WallDiveLoop)
        && game.is_down(!seat)
        && !game.is_countered(seat, play.card());
    applies.then_some(kit.numbers().wall_dive_loop.speed)
}

/// Wall Dive Loop (2).
pub(crate) fn wall_dive_loop(table: &mut Table<impl World>, seat: Seat, card: Card) {
    table.now_mut(seat).returning |= card;
}
