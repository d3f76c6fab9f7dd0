//! Menelker: Bleeding Wounds, Bonecracker and Into Oblivion.

use super::prelude::*;

pub(crate) fn bleeding_wounds(table: &mut Table<impl World>, seat: Seat, play: Play) {
    let kit = table.kit(seat);
    let black_attacks = kit.of_kind(Kind::Attack) & (CardSet::FACE_CARDS & CardSet::BLACK);
    if kit.has(Ability::BleedingWounds) && black_attacks.contains(play) {
        let numbers = kit.numbers().bleeding_wounds;
        table.used(seat, Ability::BleedingWounds);
        table.later(Task::Discard(!seat, numbers.discard, Ability::BleedingWounds));
        table.later(Task::Draw(seat, numbers.draw));
    }
}

pub(crate) fn bonecracker(table: &mut Table<impl World>, seat: Seat) -> Flow {
    table.show(!seat, table.hand(!seat));
    let discard = table.kit(seat).numbers().bonecracker.discard;
    let question = Question::new(seat, Prompt::Strip).by(Ability::Bonecracker);
    table.pick(question.exactly(discard), table.hand(!seat))
}

pub(crate) fn into_oblivion(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let question = Question::new(seat, Prompt::Banish).by(Ability::IntoOblivion);
    table.pick(question.exactly(1), table.cards(!seat)[Zone::Discard])
}

pub(crate) fn banish(table: &mut Table<impl World>, seat: Seat, card: CardSet) -> Flow {
    table.shift(!seat, card, Zone::Discard, Zone::Banished);
    let same_rank = (table.hand(!seat) | table.cards(!seat)[Zone::Deck]) & card.whole_ranks();
    let question = Question::new(!seat, Prompt::BanishOwn).by(Ability::IntoOblivion);
    table.pick(question.exactly(1), same_rank)
}

pub(crate) fn banish_own(table: &mut Table<impl World>, seat: Seat, card: CardSet) -> Flow {
    let from = if table.hand(seat).meets(card) { Zone::Hand } else { Zone::Deck };
    table.shift(seat, card, from, Zone::Banished);
    table.shuffle(seat);
    table.check_decks()
}
