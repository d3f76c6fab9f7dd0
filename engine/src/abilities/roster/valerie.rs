//! Valerie: Agile Hands, Bold Strokes, Burst of Speed, Splash of Color and Unbounded Creativity.

use super::prelude::*;

/// Whether she may chain a normal attack out of order, which she is doing.
#[inline]
pub(crate) fn agile_hands(table: &mut Table<impl World>, seat: Seat) -> bool {
    let applies = table.kit(seat).has(Ability::AgileHands);
    if applies {
        table.note(seat, Ability::AgileHands);
    }
    applies
}

pub(crate) fn bold_strokes(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let copies = &mut table.now_mut(seat).effects.bold_strokes;
    *copies = copies.saturating_add(1);
    table.draw(seat, table.kit(seat).numbers().bold_strokes.draw)
}

pub(crate) fn bold_strokes_bonus(game: &Game, seat: Seat, play: Play) -> u16 {
    let kit = game.kit(seat);
    let bonus = times(game.now(seat).effects.bold_strokes, kit.numbers().bold_strokes.damage);
    if kit.normal_attacks.contains(play) { bonus } else { 0 }
}

pub(crate) fn burst_of_speed(table: &mut Table<impl World>, seat: Seat) {
    let copies = &mut table.now_mut(seat).effects.burst_of_speed;
    *copies = copies.saturating_add(1);
}

#[inline]
pub(crate) fn splash_of_color(game: &Game, seat: Seat, attack: Play, block: Play) -> bool {
    game.kit(seat).printed(attack).ability == Some(Ability::SplashOfColor)
        && CardSet::RED.contains(attack.card()) != CardSet::RED.contains(block.card())
}

pub(crate) fn unbounded_creativity(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.draw(seat, table.kit(seat).numbers().unbounded_creativity.draw)
}
