//! Persephone: Dominance, Do As Told, Bare Your Soul and Mistress's Command.

use super::prelude::*;

fn fetchable(game: &Game, seat: Seat) -> CardSet {
    game.cards(seat)[Zone::Discard] - CardSet::JOKERS
}

pub(crate) fn can_use_dominance(game: &Game, seat: Seat) -> bool {
    game.state.sides[seat].next.floored_foe
        && !game.now(seat).effects.dominance_used
        && !fetchable(game, seat).is_empty()
}

pub(crate) fn dominance(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let numbers = table.kit(seat).numbers().dominance;
    let turn = table.now_mut(seat);
    turn.effects.dominance_used = true;
    let most = if turn.carried.floored_foe { numbers.repeat_fetch } else { numbers.fetch };
    table.used(seat, Ability::Dominance);
    let question = Question::new(seat, Prompt::Take).by(Ability::Dominance);
    table.pick(question.up_to(most).at_least(1), fetchable(table, seat))
}

pub(crate) fn do_as_told(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let survives = table.life(!seat) > table.kit(seat).numbers().do_as_told.life.into();
    let question = Question::new(!seat, Prompt::Obey).by(Ability::DoAsTold);
    table.ask(question, Actions::from(Choice::PayLife).when(survives) | Choice::Pass)
}

/// `seat` is the player whose ability is at stake.
pub(crate) fn obey(table: &mut Table<impl World>, seat: Seat, choice: Choice) -> Flow {
    if choice == Choice::Pass {
        table.counter();
        return Ok(());
    }
    table.lose_life(seat, table.kit(!seat).numbers().do_as_told.life, Ability::DoAsTold)?;
    table.let_resolve()
}

pub(crate) fn bare_your_soul(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let size = table.kit(seat).numbers().bare_your_soul.cards;
    table.turn_up(!seat, size, Zone::Row)?;
    let row = table.cards(!seat)[Zone::Row];
    let question = Question::new(seat, Prompt::TrimRow).by(Ability::BareYourSoul);
    table.pick(question.exactly((row.len() as u8).saturating_sub(size)), row)
}

pub(crate) fn offer_row_card(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let question = Question::new(seat, Prompt::RowDraw).by(Ability::BareYourSoul);
    table.ask(question, Actions::from(table.cards(!seat)[Zone::Row]) | Choice::Pass)
}

pub(crate) fn settle_row_draw(
    table: &mut Table<impl World>,
    seat: Seat,
    card: Option<Card>,
) -> Flow {
    match card {
        Some(card) => {
            table.replace_draw();
            table.shift(!seat, card, Zone::Row, Zone::Hand);
        }
        None => table.discard(!seat, table.cards(!seat)[Zone::Row], Zone::Row),
    }
    Ok(())
}

pub(crate) fn can_command(game: &Game, seat: Seat) -> bool {
    game.has_won(seat) && !Seat::BOTH.iter().any(|&seat| game.now(seat).carried.commanded)
}

pub(crate) fn mistresss_command(table: &mut Table<impl World>, seat: Seat) {
    table.state.sides[!seat].next.commanded = true;
}
