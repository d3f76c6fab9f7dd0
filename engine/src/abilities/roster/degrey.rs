//! DeGrey: Moral High Ground; Point, Counterpoint; Troublesome Rhetoric; and Ghost Riposte.

use super::prelude::*;

/// A hit that was reduced to 0 loses its bonuses (R5.9).
pub(crate) fn count_high_ground_hit(
    table: &mut Table<impl World>,
    seat: Seat,
    play: Play,
    has_bonuses: bool,
) {
    let kit = table.kit(seat);
    let counts = kit.has(Ability::MoralHighGround)
        && kit.printed(play).kind == Kind::Attack
        && !play.rank().is_normal();
    table.now_mut(seat).effects.high_ground_hits += u8::from(counts && has_bonuses);
}

#[inline]
pub(crate) fn moral_high_ground(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let hits = std::mem::take(&mut table.now_mut(seat).effects.high_ground_hits);
    if hits == 0 || table.hand(!seat).len() <= table.hand(seat).len() {
        return Ok(());
    }
    let difference = (table.hand(!seat).len() - table.hand(seat).len()) as u8;
    let bonus = difference + table.kit(seat).numbers().moral_high_ground.bonus;
    table.used(seat, Ability::MoralHighGround);
    table.damage(!seat, times(hits, bonus), Cause::Bonus(Ability::MoralHighGround))
}

/// The combat card, if Point, Counterpoint can rotate it.
#[inline]
pub(crate) fn counterpoint_card(game: &Game, seat: Seat) -> CardSet {
    let cards = game.kit(seat).cards_with(Ability::PointCounterpoint);
    if cards.is_empty() {
        return cards;
    }
    let card = game.now(seat).play.map(Play::card).filter(|&card| !game.is_announced(seat, card));
    (cards & card).when(game.can_pay(seat, Ability::PointCounterpoint, None))
}

pub(crate) fn point_counterpoint(table: &mut Table<impl World>, seat: Seat) {
    table.rotate(seat);
}

pub(crate) fn collect_rhetoric(table: &mut Table<impl World>, seat: Seat) {
    for _ in 0..table.correct_guesses(seat, table.now(seat).effects.rhetoric) {
        table.heal(seat, table.kit(seat).numbers().troublesome_rhetoric.heal);
    }
}

/// Whether his dodge, having avoided an attack or a Joker, earns a full combo.
#[inline]
pub(crate) fn ghost_riposte(table: &mut Table<impl World>, seat: Seat) -> bool {
    let applies = table.combat_ability(seat) == Some(Ability::GhostRiposte);
    if applies {
        table.note(seat, Ability::GhostRiposte);
    }
    applies
}

pub(crate) fn return_ghost_riposte(table: &mut Table<impl World>, seat: Seat) {
    if !table.now(seat).thrown && ghost_riposte(table, seat) {
        let turn = table.now_mut(seat);
        turn.returning |= turn.play.map(Play::card);
    }
}
