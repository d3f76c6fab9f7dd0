//! Zane: Shenanigans, Meaty Attacks, Creator and Destroyer, and Crash Bomb.

use super::prelude::*;

pub(crate) fn can_use_shenanigans(game: &Game, seat: Seat) -> bool {
    !game.now(seat).effects.shenanigans_used
        && game.state.combo.points_left > 0
        && !game.cards(seat)[Zone::Deck].is_empty()
}

pub(crate) fn shenanigans(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.now_mut(seat).effects.shenanigans_used = true;
    table.used(seat, Ability::Shenanigans);
    let count = table.kit(seat).numbers().shenanigans.cards;
    let turned = table.turn_up(seat, count, Zone::Shown)?;
    table.state.turned = turned;
    // A turned-up Ace counts toward its own cost; the others come from the hand.
    let plays = table.next_moves((table.hand(seat) & CardSet::ACES).len() + 1) & turned;
    let question = Question::new(seat, Prompt::TurnedMove).by(Ability::Shenanigans);
    table.ask(question, Actions::from(plays) | Choice::Pass)
}

pub(crate) fn play_turned(table: &mut Table<impl World>, seat: Seat, play: Option<Play>) -> Flow {
    let unplayed = std::mem::take(&mut table.state.turned) - play.map(Play::card);
    if play.is_none() {
        table.later(Task::AddMove);
    }
    table.discard(seat, unplayed, Zone::Shown);
    play.map_or(Ok(()), |play| table.add_move(play, Zone::Shown))
}

#[inline]
pub(crate) fn meaty_attacks(game: &Game, seat: Seat, play: Play) -> Option<u8> {
    let kit = game.kit(seat);
    (kit.has(Ability::MeatyAttacks) && game.is_down(!seat) && kit.normal_attacks.contains(play))
        .then_some(kit.numbers().meaty_attacks.speed)
}

pub(crate) fn creator_and_destroyer(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let hand = table.hand(!seat);
    table.put_under_deck(!seat, hand, Zone::Hand);
    table.draw(!seat, hand.len() as u8)
}

/// Crash Bomb (2). Its armor is in `timing::contest`.
pub(crate) fn crash_bomb(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.lose_life(seat, table.kit(seat).numbers().crash_bomb.life, Ability::CrashBomb)?;
    table.knock_down(seat, seat, Some(Ability::CrashBomb));
    Ok(())
}
