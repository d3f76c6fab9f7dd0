//! Midori: Aspect of the Dragon, Dragon Form, Glimpse of the Dragon, and Defense Mastery, which Rook and Troq share.

use super::prelude::*;

fn is_in_form(game: &Game, seat: Seat) -> bool {
    !game.ongoing(seat, Ability::DragonForm).is_empty()
}

pub(crate) fn locked_dragon_moves(game: &Game, seat: Seat) -> PlaySet {
    let turn = game.now(seat);
    let glimpsed: PlaySet = turn.play.filter(|_| turn.effects.glimpsed).into_iter().collect();
    game.kit(seat).tagged(Tag::Dragon).when(!is_in_form(game, seat)) - glimpsed
}

pub(crate) fn reveal_in_dragon_form(table: &mut Table<impl World>, seat: Seat) {
    if !is_in_form(table, seat) {
        return;
    }
    table.now_mut(seat).effects.revealed_in_dragon_form = true;
    let face = table.now(seat).revealed.map(|play| table.kit(seat).printed(play));
    if face.is_some_and(|face| face.kind.strikes() && !face.is(Tag::Dragon)) {
        table.end_ongoing(seat, Ability::DragonForm);
    }
}

pub(crate) fn hit_in_dragon_form(table: &mut Table<impl World>, seat: Seat, by: Play) {
    if table.kit(!seat).printed(by).kind == Kind::Throw {
        table.end_ongoing(seat, Ability::DragonForm);
    }
}

pub(crate) fn can_glimpse(game: &Game, seat: Seat) -> bool {
    let dragon_moves = game.kit(seat).tagged(Tag::Dragon);
    !game.now(seat).effects.revealed_in_dragon_form
        && game.now(seat).play.is_some_and(|play| {
            play.rank().is_face_card()
                && !dragon_moves.contains(play)
                && dragon_moves.contains(play.rotated())
        })
}

pub(crate) fn glimpse_of_the_dragon(table: &mut Table<impl World>, seat: Seat) {
    table.now_mut(seat).effects.glimpsed = true;
    table.rotate(seat);
}

/// Aspect of the Dragon (1).
#[inline]
pub(crate) fn dragon_catches_dodge(
    table: &mut Table<impl World>,
    seat: Seat,
    attack: Play,
    dodge: Play,
) -> bool {
    let kit = table.kit(seat);
    let catches = kit.has(Ability::AspectOfTheDragon)
        && kit.printed(attack).is(Tag::Dragon)
        && dodge.rank().is_normal();
    if catches {
        table.note(seat, Ability::AspectOfTheDragon);
    }
    catches
}

/// Aspect of the Dragon (2). With the block draw cancelled there is nothing to give up.
pub(crate) fn offer_dragon_fetch(table: &mut Table<impl World>, seat: Seat) -> Flow {
    if !is_in_form(table, seat) || !table.block_triggers_innates(seat) || !table.now(seat).draws {
        return Ok(());
    }
    let question = Question::new(seat, Prompt::TakeInstead).by(Ability::AspectOfTheDragon);
    table.pick(question.up_to(1), table.cards(seat)[Zone::Discard] - CardSet::JOKERS)
}

pub(crate) fn fetch_instead(table: &mut Table<impl World>, seat: Seat, card: CardSet) {
    if !card.is_empty() {
        table.used(seat, Ability::AspectOfTheDragon);
        table.now_mut(seat).draws = false;
        table.take(seat, card);
    }
}

#[inline]
pub(crate) fn defense_mastery(table: &mut Table<impl World>, seat: Seat) {
    if table.kit(seat).has(Ability::DefenseMastery) && table.now(!seat).draws {
        table.used(seat, Ability::DefenseMastery);
        table.now_mut(!seat).draws = false;
    }
}
