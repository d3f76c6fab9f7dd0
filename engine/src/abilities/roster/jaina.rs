//! Jaina: Burning Vigor, Burning Desperation, Unstable Power and Smoldering Embers.

use super::prelude::*;

/// What only Burning Desperation can take back.
fn dear_cards() -> CardSet {
    CardSet::of_rank(Rank::Queen) | CardSet::ACES
}

fn vigor_cost(game: &Game, seat: Seat, cards: CardSet) -> u16 {
    let numbers = game.kit(seat).numbers();
    times((cards - dear_cards()).len() as u8, numbers.burning_vigor.cost)
        + times((cards & dear_cards()).len() as u8, numbers.burning_desperation.cost)
}

/// The combo cards that could be taken back next, leaving her alive. Life is paid at the end, so
/// the test for Burning Desperation is made on the life that she started with.
pub(crate) fn affordable(game: &Game, seat: Seat) -> CardSet {
    let (kit, life) = (game.kit(seat), game.life(seat));
    let (vigor, desperation) = (kit.numbers().burning_vigor, kit.numbers().burning_desperation);
    let left = life - vigor_cost(game, seat, game.state.picked);
    let is_desperate = kit.has(Ability::BurningDesperation) && life <= desperation.life.into();
    let cheap = (CardSet::ALL - dear_cards() - CardSet::JOKERS).when(left > vigor.cost.into());
    let dear = dear_cards().when(is_desperate && left > desperation.cost.into());
    (game.cards(seat)[Zone::Combat] - game.now(seat).returning) & (cheap | dear)
}

pub(crate) fn can_use_vigor(game: &Game, seat: Seat) -> bool {
    game.combat_move(seat).is_some_and(|face| face.kind == Kind::Attack)
        && !game.now(seat).effects.vigor_used
        && !affordable(game, seat).is_empty()
}

pub(crate) fn burning_vigor(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.now_mut(seat).effects.vigor_used = true;
    let question = Question::new(seat, Prompt::TakeBack).by(Ability::BurningVigor);
    table.pick(question.up_to(u8::MAX).at_least(1), affordable(table, seat))
}

pub(crate) fn take_back(table: &mut Table<impl World>, seat: Seat, cards: CardSet) -> Flow {
    table.used(seat, Ability::BurningVigor);
    if cards.meets(dear_cards()) {
        table.used(seat, Ability::BurningDesperation);
    }
    table.now_mut(seat).returning |= cards;
    table.lose_life(seat, vigor_cost(table, seat, cards), Ability::BurningVigor)
}

pub(crate) fn unstable_power(table: &mut Table<impl World>, seat: Seat) {
    table.state.sides[!seat].down = false;
    let copies = &mut table.now_mut(seat).effects.unstable_power;
    *copies = copies.saturating_add(1);
}

#[inline]
pub(crate) fn barred_aces(game: &Game, seat: Seat) -> CardSet {
    CardSet::ACES.when(game.now(seat).effects.unstable_power > 0)
}

/// Not offered for a card whose faces are alike, where it would change nothing.
#[inline]
pub(crate) fn can_rotate(game: &Game, seat: Seat) -> bool {
    let (kit, turn) = (game.kit(seat), game.now(seat));
    turn.effects.unstable_power > 0
        && !turn.effects.unstable_rotated
        && turn.revealed.is_some_and(|play| kit.printed(play).kind == Kind::Attack)
        && turn.play.is_some_and(|play| kit.plays.contains(play.rotated()))
}

pub(crate) fn rotate(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.now_mut(seat).effects.unstable_rotated = true;
    table.rotate(seat);
    Ok(())
}

/// Each copy settles for itself.
pub(crate) fn settle_unstable_power(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().unstable_power;
    table.now_mut(seat).effects.unstable_power -= 1;
    if table.now(seat).effects.unstable_power > 0 {
        table.later(Task::Effect(seat, Effect::UnstablePower));
    }
    if table.now(seat).hits.is_empty() {
        return table.lose_life(seat, numbers.life, Ability::UnstablePower);
    }
    let question = Question::new(seat, Prompt::Take).by(Ability::UnstablePower);
    table.pick(question.up_to(numbers.aces), table.takeable(seat, CardSet::ACES))
}

#[inline]
fn embers(game: &Game, seat: Seat) -> CardSet {
    game.cards(seat)[Zone::Discard] & game.kit(seat).cards_with(Ability::SmolderingEmbers)
}

#[inline]
pub(crate) fn embers_smolder(game: &Game, seat: Seat) -> bool {
    !embers(game, seat).is_empty()
        & game.combat_move(!seat).is_some_and(|face| face.kind == Kind::Dodge)
}

/// Each copy in the discard pile fires, and can be countered, by itself (R6.4).
pub(crate) fn kindle_embers(
    table: &mut Table<impl World>,
    seat: Seat,
    after: Option<Card>,
) -> Flow {
    if let Some(card) = embers(table, seat).iter().find(|&card| Some(card) > after) {
        table.later(Task::Effect(seat, Effect::Ember(card)));
        table.announce(seat, card, Origin::Discard);
    }
    Ok(())
}

pub(crate) fn smoldering_embers(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let damage = table.kit(seat).numbers().smoldering_embers.damage;
    table.lose_life(!seat, damage, Ability::SmolderingEmbers)
}
