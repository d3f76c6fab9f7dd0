//! Gloria: Healing Touch, Healing Sphere, Bathed in Moonlight and Overdose.

use super::prelude::*;

const HEARTS: CardSet = CardSet::of_suit(Suit::Hearts);
/// What can pay for Healing Touch, Jokers included.
pub(crate) const FUEL: CardSet = CardSet::from_bits(CardSet::ALL.bits() & !HEARTS.bits());

pub(crate) fn can_use_healing_touch(game: &Game, seat: Seat) -> bool {
    !game.is_down(seat)
        && !game.now(seat).effects.touch_used
        && game.can_pay(seat, Ability::HealingTouch, None)
}

pub(crate) fn healing_touch(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.now_mut(seat).effects.touch_used = true;
    table.used(seat, Ability::HealingTouch);
    table.later(Task::Effect(seat, Effect::HealingTouch));
    table.pay_for(seat, Ability::HealingTouch, None)
}

pub(crate) fn mend(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().healing_touch;
    table.heal(seat, numbers.heal);
    let question = Question::new(seat, Prompt::Take).by(Ability::HealingTouch);
    table.pick(question.exactly(numbers.fetch), table.cards(seat)[Zone::Discard] & HEARTS)
}

pub(crate) fn check_healing_spheres(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let spheres = table.ongoing(seat, Ability::HealingSphere).len() as u8;
    let (healed, thrown) = (table.now(seat).healed, table.now(seat).thrown);
    if !healed || thrown {
        table.end_ongoing(seat, Ability::HealingSphere);
    }
    table.draw(seat, u8::from(healed) * spheres * table.kit(seat).numbers().healing_sphere.draw)
}

/// The cards in combat that Bathed in Moonlight can take back.
#[inline]
pub(crate) fn moonlit_cards(game: &Game, seat: Seat) -> CardSet {
    let (kit, turn) = (game.kit(seat), game.now(seat));
    let hits = turn.hits & (kit.cards_with(Ability::BathedInMoonlight) - turn.returning);
    let usable =
        |play: &Play| kit.printed(*play).ability.is_some() && !game.is_countered(seat, play.card());
    hits.iter().filter(usable).map(Play::card).collect::<CardSet>() & game.cards(seat)[Zone::Combat]
}

pub(crate) fn bathed_in_moonlight(table: &mut Table<impl World>, seat: Seat, card: Card) {
    let heal = table.kit(seat).numbers().bathed_in_moonlight.heal;
    table.now_mut(seat).returning |= card;
    table.heal(seat, heal);
    table.heal(!seat, heal);
}

pub(crate) fn overdose(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().overdose;
    table.now_mut(seat).effects.overdosed = true;
    table.lose_life(seat, numbers.life, Ability::Overdose)?;
    table.lose_life(!seat, numbers.damage, Ability::Overdose)?;
    table.draw(seat, if table.has_won(seat) { numbers.draw } else { 0 })
}
