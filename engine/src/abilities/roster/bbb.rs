//! Bal-Bas-Beta: Long Range, Robo Headbutt and Overdrive.

use super::prelude::*;

/// Long Range (1).
#[inline]
pub(crate) fn is_out_of_reach(game: &Game, seat: Seat, play: Play) -> bool {
    game.state.ranged && {
        let face = game.kit(seat).printed(play);
        face.kind == Kind::Attack && !face.is(Tag::RangeLegal)
    }
}

/// Long Range (2), and the moves that need one distance.
pub(crate) fn barred_by_distance(game: &Game, seat: Seat) -> PlaySet {
    let kit = game.kit(seat);
    if game.state.ranged {
        (kit.of_kind(Kind::Throw) - kit.tagged(Tag::RangeLegal)) | kit.tagged(Tag::CloseOnly)
    } else {
        kit.tagged(Tag::RangedOnly)
    }
}

#[inline]
fn is_at_range(game: &Game, seat: Seat) -> bool {
    game.state.ranged && game.kit(seat).has(Ability::LongRange)
}

/// Long Range (3).
#[inline]
pub(crate) fn return_first_face_card(table: &mut Table<impl World>, seat: Seat, play: Play) {
    if is_at_range(table, seat) && play.rank().is_face_card() {
        let turn = table.now_mut(seat);
        turn.returning |= CardSet::from(play.card()).when(!turn.effects.ranged_card_chosen);
        turn.effects.ranged_card_chosen = true;
    }
}

/// Long Range (4).
#[inline]
pub(crate) fn long_range_speed(game: &Game, seat: Seat, play: Play) -> Option<u8> {
    let kit = game.kit(seat);
    (is_at_range(game, seat) && kit.normal_attacks.contains(play))
        .then_some(kit.numbers().long_range.speed)
}

pub(crate) fn lose_range_to_hit(table: &mut Table<impl World>, seat: Seat, by: Play) {
    table.state.combat.range_lost |= table.kit(seat).has(Ability::LongRange)
        && !table.kit(!seat).printed(by).is(Tag::RangeLegal);
}

/// What the combat cards mean for the distance of the next round.
pub(crate) fn judge_range(table: &mut Table<impl World>, seat: Seat) {
    if !table.kit(seat).has(Ability::LongRange) {
        return;
    }
    let [own, other] = [seat, !seat].map(|seat| table.combat_move(seat).map(|face| face.kind));
    table.state.combat.range_lost |= (own == Some(Kind::Block) && other == own)
        || (other == Some(Kind::Joker) && table.has_won(!seat));
    if table.combat_move(seat).is_some_and(|face| face.is(Tag::GivesRange))
        && (table.has_won(seat) || table.now(seat).blocked)
    {
        gain_range(table, seat);
    }
}

fn gain_range(table: &mut Table<impl World>, seat: Seat) {
    table.note(seat, Ability::LongRange);
    table.state.combat.range_gained = true;
}

pub(crate) fn offer_headbutt(table: &mut Table<impl World>, seat: Seat) -> Flow {
    if !table.has_won(seat) || table.state.combo.stage == Stage::Nothing {
        return Ok(());
    }
    table.ask_to_use(seat, Ability::RoboHeadbutt)
}

pub(crate) fn announce_headbutt(table: &mut Table<impl World>, seat: Seat) -> Flow {
    if let Some(play) = table.now(seat).play {
        table.announce(seat, play.card(), Origin::Combat);
    }
    Ok(())
}

pub(crate) fn robo_headbutt(table: &mut Table<impl World>, seat: Seat) {
    let limit = table.kit(seat).character.combo_limit;
    let combo = &mut table.state.combo;
    (combo.stage, combo.points_left, combo.chain) = (Stage::Fresh, limit, 0);
}

pub(crate) fn overdrive(table: &mut Table<impl World>, seat: Seat) {
    let copies = &mut table.now_mut(seat).effects.overdrive;
    *copies = copies.saturating_add(1);
}

/// Overdrive (1).
pub(crate) fn overdrive_bonus(game: &Game, seat: Seat, play: Play) -> u16 {
    let bonus = times(game.now(seat).effects.overdrive, game.kit(seat).numbers().overdrive.damage);
    if play.rank().is_face_card() { bonus } else { 0 }
}

#[inline]
fn is_overdriven(game: &Game, seat: Seat, play: Play, tag: Tag) -> bool {
    game.now(seat).effects.overdrive > 0 && game.kit(seat).printed(play).is(tag)
}

/// Overdrive (2).
#[inline]
pub(crate) fn overdrive_armor(game: &Game, seat: Seat, play: Play) -> bool {
    is_overdriven(game, seat, play, Tag::OverdriveArmor)
}

/// Overdrive (3).
#[inline]
pub(crate) fn overdrive_unblockable(game: &Game, seat: Seat, play: Play) -> bool {
    is_overdriven(game, seat, play, Tag::OverdriveUnblockable)
}

/// Overdrive (4).
pub(crate) fn gain_range_by_hit_back(table: &mut Table<impl World>, seat: Seat, play: Play) {
    let kit = table.kit(seat);
    if is_overdriven(table, seat, play, Tag::GivesRange)
        && kit.has(Ability::LongRange)
        && kit.printed(play).kind == Kind::Throw
        && table.combat_move(seat).is_some_and(|face| face.kind == Kind::Dodge)
    {
        gain_range(table, seat);
    }
}
