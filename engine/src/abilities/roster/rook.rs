//! Rook: Rock Armor, Entangling Vines and Stone Wall. Windmill Crusher is in `timing::contest`.

use super::prelude::*;
use crate::abilities::timing::{flat_damage, is_harmless};

pub(crate) fn can_use_rock_armor(game: &Game, seat: Seat) -> bool {
    let turn = game.now(seat);
    turn.outsped
        && turn.play.is_some_and(|play| play.rank().is_normal())
        && game.now(!seat).play.is_some_and(|play| play.rank() != Rank::Ace)
        && !turn.felled
        && !turn.effects.rock_armor_used
        && game.can_pay(seat, Ability::RockArmor, None)
}

pub(crate) fn rock_armor(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.now_mut(seat).effects.rock_armor_used = true;
    table.used(seat, Ability::RockArmor);
    table.later(Task::Effect(seat, Effect::RockArmor));
    table.pay_for(seat, Ability::RockArmor, None)
}

/// His attack is a first hit, for which R4.8-10 run a second time (R9.10).
pub(crate) fn strike_back(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let Some(play) = table.now(seat).play else { return Ok(()) };
    table.in_turn([
        Task::Effect(seat, Effect::FirstHitTriggers),
        Task::FaceDown,
        Task::Combo,
        Task::Settle,
        Task::Knockdown,
    ])?;
    table.first_hit(seat, play)
}

/// Whether the combat card is a named block that neither draws nor returns, even if countered.
#[inline]
pub(crate) fn is_single_use_block(game: &Game, seat: Seat) -> bool {
    match game.combat_ability(seat) {
        Some(Ability::EntanglingVines | Ability::StoneWall) => true,
        Some(Ability::GloriasRemedy) => game.now(!seat).blocked,
        _ => false,
    }
}

pub(crate) fn entangling_vines(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let damage = table.kit(seat).numbers().entangling_vines.damage;
    table.lose_life(!seat, damage, Ability::EntanglingVines)?;
    table.knock_down(!seat, seat, Some(Ability::EntanglingVines));
    table.state.sides[seat].next.entangled_foe = true;
    Ok(())
}

pub(crate) fn stone_wall(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let attack = table.now(!seat).play.filter(|&play| !is_harmless(table, !seat, play));
    let damage = attack.map_or(0, |play| flat_damage(table, !seat, play));
    table.lose_life(!seat, damage, Ability::StoneWall)
}
