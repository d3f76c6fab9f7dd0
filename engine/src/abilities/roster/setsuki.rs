//! Setsuki: Speed of the Fox and Bag of Tricks. Smoke Bomb is a plain counter.

use super::prelude::*;

/// The size of her draw, if the ability applies this round.
#[inline]
pub(crate) fn speed_of_the_fox(table: &mut Table<impl World>, seat: Seat) -> Option<u8> {
    let kit = table.kit(seat);
    let numbers = kit.numbers().speed_of_the_fox;
    if !kit.has(Ability::SpeedOfTheFox) || table.hand(seat).len() > numbers.hand.into() {
        return None;
    }
    table.used(seat, Ability::SpeedOfTheFox);
    table.now_mut(seat).effects.speed_of_the_fox = true;
    Some(numbers.draw)
}

#[inline]
pub(crate) fn fox_counterattacks(game: &Game, seat: Seat) -> bool {
    game.now(seat).effects.speed_of_the_fox
}

pub(crate) fn bag_of_tricks(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let cards = table.kit(seat).numbers().bag_of_tricks.cards;
    let question = Question::new(seat, Prompt::Stack).by(Ability::BagOfTricks).up_to(cards);
    table.offer_stack(question, table.cards(seat)[Zone::Discard] - CardSet::JOKERS)
}
