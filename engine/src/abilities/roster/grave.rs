//! Grave: Knowing the Opponent, Martial Mastery and Lightning Trap. Mental Toughness is a plain counter.

use super::prelude::*;

/// Knowing the Opponent. A blocked Joker does not qualify.
pub(crate) fn offer_mark(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let stopped_attack = table.combat_move(!seat).is_some_and(|face| face.kind == Kind::Attack);
    if !stopped_attack || !table.block_triggers_innates(seat) || table.is_frozen(seat) {
        return Ok(());
    }
    let question = Question::new(seat, Prompt::Mark).by(Ability::KnowingTheOpponent);
    table.pick(question.up_to(1), table.hand(seat))
}

pub(crate) fn marked_card_pays(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().knowing_the_opponent;
    if !table.has_won(seat) {
        return table.draw(seat, numbers.draw);
    }
    let question = Question::new(seat, Prompt::Take).by(Ability::KnowingTheOpponent);
    table
        .pick(question.exactly(numbers.queens), table.takeable(seat, CardSet::of_rank(Rank::Queen)))
}

pub(crate) fn martial_mastery(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().martial_mastery;
    table.in_turn([
        Task::Draw(seat, numbers.draw),
        Task::Discard(seat, numbers.discard, Ability::MartialMastery),
        Task::Effect(seat, Effect::SeeHand),
    ])
}

pub(crate) fn spring_lightning_trap(table: &mut Table<impl World>, seat: Seat) {
    if let Some(chip) = table.now(seat).untriggered.filter(|blocked| blocked.took_life)
        && table.combat_ability(seat) == Some(Ability::LightningTrap)
    {
        table.announce(seat, chip.play.card(), Origin::Combat);
    }
}

pub(crate) fn lightning_trap(table: &mut Table<impl World>, seat: Seat, card: Card) {
    table.now_mut(seat).returning |= card;
    table.now_mut(!seat).draws = false;
}
