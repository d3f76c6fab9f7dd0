//! Onimaru: Guard Crush, Final Authority and Clockwork Formation. General's Armor is in `timing::contest`.

use super::prelude::*;

#[inline]
pub(crate) fn guard_crush(
    table: &mut Table<impl World>,
    seat: Seat,
    attack: Play,
    block: Play,
) -> bool {
    let crushes = table.kit(seat).has(Ability::GuardCrush)
        && attack.rank().is_normal()
        && block.rank() <= attack.rank()
        && !table.kit(!seat).printed(block).is_named_block();
    if crushes {
        table.note(seat, Ability::GuardCrush);
    }
    crushes
}

pub(crate) fn can_use_final_authority(game: &Game, seat: Seat) -> bool {
    let attacks = game.kit(seat).of_kind(Kind::Attack) & CardSet::FACE_CARDS;
    game.now(seat).play.is_some_and(|play| attacks.contains(play))
}

pub(crate) fn final_authority(table: &mut Table<impl World>, seat: Seat) {
    table.now_mut(seat).effects.final_authority = true;
}

pub(crate) fn clockwork_formation(table: &mut Table<impl World>, seat: Seat, card: Card) -> Flow {
    table.shift(seat, card, Zone::Combat, Zone::Attached);
    let most = table.kit(seat).numbers().clockwork_formation.aces;
    let question = Question::new(seat, Prompt::Attach).by(Ability::ClockworkFormation);
    table.pick(question.up_to(most), table.hand(seat) & CardSet::ACES)
}

/// Whether the move is a face card with an attached Ace left for it.
fn has_clockwork(game: &Game, seat: Seat, play: Play) -> bool {
    game.kit(seat).has(Ability::ClockworkFormation)
        && play.rank().is_face_card()
        && game.cards(seat)[Zone::Attached].len() > game.now(seat).effects.clockwork_owed.into()
}

pub(crate) fn clockwork_bonus(game: &Game, seat: Seat, play: Play) -> u16 {
    let bonus = game.kit(seat).numbers().clockwork_formation.damage;
    if has_clockwork(game, seat, play) { bonus.into() } else { 0 }
}

/// The hit claims an Ace at once; which one is asked when its triggers resolve.
pub(crate) fn owe_clockwork(table: &mut Table<impl World>, seat: Seat, play: Play) {
    table.now_mut(seat).effects.clockwork_owed += u8::from(has_clockwork(table, seat, play));
}

pub(crate) fn wind_clockwork(table: &mut Table<impl World>, seat: Seat, play: Play, hit: bool) {
    if table.kit(seat).has(Ability::ClockworkFormation) && play.rank().is_face_card() {
        table.later(Task::Effect(seat, Effect::ClockworkSpend(hit)));
    }
}

pub(crate) fn spend_clockwork(table: &mut Table<impl World>, seat: Seat, hit: bool) -> Flow {
    let owed = &mut table.now_mut(seat).effects.clockwork_owed;
    let aces = u8::from(!hit || *owed > 0);
    *owed = owed.saturating_sub(1);
    let question = Question::new(seat, Prompt::Spend).by(Ability::ClockworkFormation);
    table.pick(question.exactly(aces), table.cards(seat)[Zone::Attached])
}
