//! Geiger: Time Stop, Temporal Distortion, and Research and Development.

use super::prelude::*;

fn jacks_and_queens() -> CardSet {
    CardSet::of_rank(Rank::Jack) | CardSet::of_rank(Rank::Queen)
}

pub(crate) fn time_stop(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let kit = table.kit(seat);
    let chip = table.now(seat).untriggered.filter(|blocked| blocked.took_life);
    if !chip.is_some_and(|chip| kit.printed(chip.play).is(Tag::TimeSpiral)) {
        return Ok(());
    }
    table.used(seat, Ability::TimeStop);
    table.now_mut(!seat).effects.time_stopped = true;
    let hand = table.hand(seat);
    let throws = table.moves(seat).strikes((hand & CardSet::ACES).len()) & kit.of_kind(Kind::Throw);
    let question = Question::new(seat, Prompt::FollowUp).by(Ability::TimeStop);
    table.ask(question, Actions::from(throws & hand) | Choice::Pass)
}

/// The throw is a first hit, and makes him the winner (R9.10).
pub(crate) fn throw_through(
    table: &mut Table<impl World>,
    seat: Seat,
    throw: Option<Play>,
) -> Flow {
    let Some(throw) = throw else { return Ok(()) };
    table.now_mut(!seat).draws = false;
    table.declare_winner(Some(seat));
    table.lay(seat, throw.card(), Zone::Hand);
    table.later(Task::Effect(seat, Effect::TimeStopThrow(throw)));
    table.pay_aces(seat, throw)
}

pub(crate) fn temporal_distortion(table: &mut Table<impl World>, seat: Seat, card: Card) -> Flow {
    table.shift(seat, card, Zone::Shown, Zone::Ongoing);
    let fetch = table.kit(seat).numbers().temporal_distortion.fetch;
    let question = Question::new(seat, Prompt::Take).by(Ability::TemporalDistortion);
    table.pick(question.exactly(fetch), table.cards(seat)[Zone::Discard] & jacks_and_queens())
}

#[inline]
pub(crate) fn distorted_spirals(game: &Game, seat: Seat) -> PlaySet {
    if game.cards(seat)[Zone::Ongoing].is_empty() {
        return PlaySet::EMPTY;
    }
    let is_distorted = !game.ongoing(seat, Ability::TemporalDistortion).is_empty();
    game.kit(seat).tagged(Tag::TimeSpiral).when(is_distorted)
}

pub(crate) fn distortion_bonus(game: &Game, seat: Seat, play: Play) -> u16 {
    let copies = game.ongoing(seat, Ability::TemporalDistortion).len() as u8;
    let bonus = times(copies, game.kit(seat).numbers().temporal_distortion.damage);
    if game.kit(seat).printed(play).is(Tag::TimeSpiral) { bonus } else { 0 }
}

pub(crate) fn end_distortion(table: &mut Table<impl World>, seat: Seat) {
    table.end_ongoing(seat, Ability::TemporalDistortion);
}

pub(crate) fn research_and_development(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let counted = table.cards(seat)[Zone::Discard] & (jacks_and_queens() | CardSet::ACES);
    let seen = table.look_at_top(seat, counted.len());
    table.state.turned = seen;
    let keep = table.kit(seat).numbers().research_and_development.keep;
    let question = Question::new(seat, Prompt::Keep).by(Ability::ResearchAndDevelopment);
    table.pick(question.exactly(keep), seen)
}

/// Keeping a card is not a draw.
pub(crate) fn keep(table: &mut Table<impl World>, seat: Seat, cards: CardSet) -> Flow {
    cards.iter().for_each(|card| table.take_unseen(seat, card));
    table.check_decks()?;
    table.state.turned -= cards;
    let rest = table.state.turned;
    let question = Question::new(seat, Prompt::Stack).by(Ability::ResearchAndDevelopment);
    table.offer_stack(question.exactly(rest.len() as u8), rest)
}
