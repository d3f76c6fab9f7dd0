//! Abilities that change who wins a combat (R4.6).
//!
//! Judging starts over whenever an ability has to be announced, so nothing here may have an
//! effect that cannot be repeated.

use crate::abilities::Ability;
use crate::abilities::roster::{
    bbb, degrey, midori, onimaru, rook, setsuki, valerie, vendetta, zane,
};
use crate::game::Game;
use crate::moves::Kind;
use crate::play::Play;
use crate::round::Unannounced;
use crate::seat::Seat;
use crate::state::Stage;
use crate::table::{Table, World};

type Ruling = Result<bool, Unannounced>;

/// Whether the ability on `play` decides the matter: it `applies` and was not countered (R6.4).
fn stands(game: &Game, seat: Seat, play: Play, applies: bool) -> Ruling {
    match applies {
        true if !game.is_announced(seat, play.card()) => Err(Unannounced(seat, play.card())),
        _ => Ok(applies && !game.is_countered(seat, play.card())),
    }
}

/// The speed of a combat card, now that it matters.
#[inline]
pub(crate) fn contested_speed(
    table: &mut Table<impl World>,
    seat: Seat,
    play: Play,
) -> Result<u16, Unannounced> {
    stands(table, seat, play, vendetta::wall_dive_speed(table, seat, play).is_some())?;
    if zane::meaty_attacks(table, seat, play).is_some() {
        table.note(seat, Ability::MeatyAttacks);
    }
    Ok(super::speed(table, seat, play))
}

#[inline]
pub(crate) fn beats_any_attack(game: &Game, seat: Seat) -> bool {
    game.now(seat).effects.final_authority
}

/// Whether the slower attack, `seat`'s, has armor against the faster (R8.10).
#[inline]
pub(crate) fn has_armor(game: &Game, seat: Seat, plays: [Play; 2]) -> Ruling {
    let is_normal = plays[!seat].rank().is_normal();
    let is_gentle = !game.kit(!seat).printed(plays[!seat]).knockdown;
    if is_gentle && bbb::overdrive_armor(game, seat, plays[seat]) {
        return Ok(true);
    }
    let covers = match game.kit(seat).printed(plays[seat]).ability {
        Some(Ability::GeneralsArmor) => is_normal && is_gentle,
        Some(Ability::TroqArmor) => is_normal,
        Some(Ability::CrashBomb) => true,
        _ => false,
    };
    stands(game, seat, plays[seat], covers)
}

/// Whether `seat`'s throw takes the opposing attack's hit and beats it.
#[inline]
pub(crate) fn throw_endures(table: &mut Table<impl World>, seat: Seat, plays: [Play; 2]) -> Ruling {
    let kit = table.kit(seat);
    let slowest = match kit.printed(plays[seat]).ability {
        Some(Ability::WindmillCrusher) => kit.numbers().windmill_crusher.speed,
        Some(Ability::LockhornSkewer) => kit.numbers().lockhorn_skewer.speed,
        _ => return Ok(false),
    };
    let attack = plays[!seat];
    let covers =
        attack.rank().is_normal() && contested_speed(table, !seat, attack)? <= slowest.into();
    stands(table, seat, plays[seat], covers)
}

/// R8.11. What cannot be countered is looked at first, so that no Reaction is spent in vain.
#[inline]
pub(crate) fn block_fails(
    table: &mut Table<impl World>,
    blocker: Seat,
    plays: [Play; 2],
) -> Ruling {
    let (seat, attack, block) = (!blocker, plays[!blocker], plays[blocker]);
    if onimaru::guard_crush(table, seat, attack, block)
        || bbb::overdrive_unblockable(table, seat, attack)
    {
        return Ok(true);
    }
    stands(table, seat, attack, valerie::splash_of_color(table, seat, attack, block))
}

#[inline]
pub(crate) fn dodge_fails(table: &mut Table<impl World>, dodger: Seat, plays: [Play; 2]) -> bool {
    midori::dragon_catches_dodge(table, !dodger, plays[!dodger], plays[dodger])
}

/// Whether a block that has stopped an attack or a Joker takes no chip.
#[inline]
pub(crate) fn block_stops_chip(game: &Game, blocker: Seat, plays: [Play; 2]) -> Ruling {
    let applies = match game.kit(blocker).printed(plays[blocker]).ability {
        Some(Ability::EntanglingVines | Ability::StoneWall) => !plays[!blocker].card().is_joker(),
        Some(Ability::GloriasRemedy) => true,
        _ => false,
    };
    stands(game, blocker, plays[blocker], applies)
}

/// Whether a winning block earns the block draw.
#[inline]
pub(crate) fn block_draws(game: &Game, blocker: Seat) -> bool {
    !rook::is_single_use_block(game, blocker)
}

/// What a winning dodge earns. Against nothing it is a plain hit-back (R8.8).
#[inline]
pub(crate) fn after_dodge(table: &mut Table<impl World>, seat: Seat) -> Stage {
    if !table.combat_move(!seat).is_some_and(|face| matches!(face.kind, Kind::Attack | Kind::Joker))
    {
        Stage::HitBack
    } else if table.combat_ability(seat) == Some(Ability::Blackjack) {
        Stage::Blackjack
    } else if degrey::ghost_riposte(table, seat) || setsuki::fox_counterattacks(table, seat) {
        Stage::FullHitBack
    } else {
        Stage::HitBack
    }
}
