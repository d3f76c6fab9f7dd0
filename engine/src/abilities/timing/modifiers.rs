//! How abilities change moves and powering up. These only read the state.

use crate::abilities::Ability;
use crate::abilities::roster::{
    bbb, geiger, jaina, midori, onimaru, troq, valerie, vendetta, zane,
};
use crate::card_set::CardSet;
use crate::game::Game;
use crate::matchup::{Abilities, Kit};
use crate::moves::{Move, Tag};
use crate::play::{Play, PlaySet};
use crate::seat::Seat;

/// Set speeds first, then additions, then subtractions (R5.9).
#[inline]
pub(crate) fn speed(game: &Game, seat: Seat, play: Play) -> u16 {
    let (turn, numbers) = (game.now(seat), game.kit(seat).numbers());
    let set = bbb::long_range_speed(game, seat, play)
        .or_else(|| zane::meaty_attacks(game, seat, play))
        .or_else(|| vendetta::wall_dive_speed(game, seat, play));
    let base = set.unwrap_or(game.kit(seat).printed(play).speed);
    let mut speed = u16::from(base) + u16::from(turn.carried.slowed);
    let mut hasten = |copies: u8, by: u8, floor: u8| {
        if copies > 0 {
            speed = speed.saturating_sub(times(copies, by)).max(speed.min(floor.into()));
        }
    };
    let (vines, burst) = (numbers.entangling_vines, numbers.burst_of_speed);
    hasten(turn.carried.entangled_foe.into(), vines.speed, vines.min_speed);
    hasten(turn.effects.burst_of_speed, burst.speed, burst.min_speed);
    speed
}

pub(in crate::abilities) fn times(copies: u8, each: u8) -> u16 {
    u16::from(copies) * u16::from(each)
}

/// Whether a character has bonuses, or faces that are not always playable.
pub(crate) fn has_changing_moves(kit: &Kit) -> bool {
    use Ability::*;
    let bonuses = [BoldStrokes, TemporalDistortion, Overdrive, GiantGrowth, ClockworkFormation];
    kit.has_any(Abilities::of(&bonuses)) || !kit.conditional.is_empty()
}

/// False only if `damage`, `is_cut_short`, `free_links` and `barred` would all change nothing.
#[inline(always)]
pub(crate) fn may_change_moves(game: &Game, seat: Seat) -> bool {
    let effects = &game.now(seat).effects;
    game.kit(seat).has_changing_moves
        | game.state.ranged
        | effects.warded
        | (effects.unstable_power > 0)
}

/// What a hit deals, unless a Bubble Shield absorbs it.
#[inline(never)]
pub(crate) fn damage(game: &Game, seat: Seat, play: Play) -> u16 {
    if is_harmless(game, seat, play) {
        return 0;
    }
    flat_damage(game, seat, play) + onimaru::clockwork_bonus(game, seat, play)
}

/// A move's damage with the bonuses that cost nothing to apply.
#[inline]
pub(in crate::abilities) fn flat_damage(game: &Game, seat: Seat, play: Play) -> u16 {
    u16::from(game.kit(seat).printed(play).damage)
        + valerie::bold_strokes_bonus(game, seat, play)
        + geiger::distortion_bonus(game, seat, play)
        + bbb::overdrive_bonus(game, seat, play)
        + troq::growth_bonus(game, seat, play)
}

/// Whether the move has no damage and no chip.
#[inline]
pub(crate) fn is_harmless(game: &Game, seat: Seat, play: Play) -> bool {
    bbb::is_out_of_reach(game, seat, play)
}

/// Whether the move counts as an Ender and accepts no pump.
#[inline]
pub(crate) fn is_cut_short(game: &Game, seat: Seat, play: Play) -> bool {
    game.now(seat).effects.warded || bbb::is_out_of_reach(game, seat, play)
}

#[inline]
pub(crate) fn gains_knockdown(game: &Game, seat: Seat, play: Play) -> bool {
    game.now(seat).effects.final_authority && game.now(seat).play == Some(play)
}

/// The moves that are Linkers costing no points, whatever is printed.
#[inline]
pub(crate) fn free_links(game: &Game, seat: Seat) -> PlaySet {
    geiger::distorted_spirals(game, seat)
}

#[inline]
pub(crate) fn survives_rewind(game: &Game, seat: Seat, play: Play) -> bool {
    geiger::distorted_spirals(game, seat).contains(play)
}

#[inline]
pub(crate) fn combos_in_any_order(kit: &Kit) -> bool {
    kit.has(Ability::AgileHands)
}

/// Whether the next hit on `seat` ends the combo.
#[inline]
pub(crate) fn stops_combos(game: &Game, seat: Seat) -> bool {
    !game.ongoing(seat, Ability::BubbleShield).is_empty()
}

/// Whether a face needs a form, a distance or attached cards.
pub(crate) fn is_conditional(face: &Move) -> bool {
    face.is(Tag::Dragon)
        || face.is(Tag::RangedOnly)
        || face.ability == Some(Ability::BeastUnleashed)
}

/// Whether anything can bar one of the player's moves, Aces aside, or follow from playing one.
#[inline(always)]
pub(crate) fn has_conditions(game: &Game, seat: Seat) -> bool {
    !game.kit(seat).conditional.is_empty() | game.state.ranged
}

/// The cards that can be neither played nor spent on pumps.
#[inline]
pub(crate) fn barred_cards(game: &Game, seat: Seat) -> CardSet {
    jaina::barred_aces(game, seat)
}

/// The faces that fizzle as a combat card and cannot be played later in a combo (R7.4-5).
#[inline(never)]
pub(crate) fn barred(game: &Game, seat: Seat) -> PlaySet {
    let cards = PlaySet::from(barred_cards(game, seat));
    if !has_conditions(game, seat) {
        return cards;
    }
    cards | barred_by_conditions(game, seat)
}

fn barred_by_conditions(game: &Game, seat: Seat) -> PlaySet {
    midori::locked_dragon_moves(game, seat)
        | bbb::barred_by_distance(game, seat)
        | troq::leashed(game, seat)
}

#[inline]
pub(crate) fn unfit_for_power_up(kit: &Kit) -> CardSet {
    kit.cards_with(Ability::SmolderingEmbers)
}

/// The cards that powering up can take.
#[inline]
pub(crate) fn power_up_prizes(kit: &Kit) -> CardSet {
    CardSet::ACES | (CardSet::FACE_CARDS & CardSet::BLACK).when(kit.has(Ability::BleedingWounds))
}

#[inline]
pub(crate) fn reads_pile_order(kit: &Kit) -> bool {
    kit.has(Ability::PokerFlourish)
}

/// R2.7.
pub(crate) fn may_order_pile(game: &Game, seat: Seat) -> bool {
    game.hand(seat).meets(game.kit(seat).cards_with(Ability::PokerFlourish))
}
