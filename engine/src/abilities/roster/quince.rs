//! Quince: Positive Spin, Two Truths, Flagstone Tax and Patriot Mirror.

use super::prelude::*;

pub(crate) fn can_mark(game: &Game, seat: Seat) -> bool {
    let turn = game.now(seat);
    turn.took_life && !turn.effects.spin_marked && game.hand(seat).meets(CardSet::FACE_CARDS)
}

pub(crate) fn can_spin(game: &Game, seat: Seat) -> bool {
    let turn = game.now(seat);
    turn.effects.played_mark && !turn.effects.spin_used && turn.play.is_some()
}

/// Rotates the marked card in the Combat Reveal window, or marks one at End of Turn.
pub(crate) fn positive_spin(table: &mut Table<impl World>, seat: Seat) -> Flow {
    if table.state.question.prompt == Prompt::Window(crate::abilities::Window::CombatReveal) {
        table.now_mut(seat).effects.spin_used = true;
        table.rotate(seat);
        return table.draw(seat, table.kit(seat).numbers().positive_spin.draw);
    }
    table.now_mut(seat).effects.spin_marked = true;
    table.state.sides[seat].next.two_cards = false;
    let question = Question::new(seat, Prompt::Mark).by(Ability::PositiveSpin);
    table.pick(question.exactly(1), table.hand(seat) & CardSet::FACE_CARDS)
}

pub(crate) fn two_truths(table: &mut Table<impl World>, seat: Seat, card: Card) -> Flow {
    let barred = CardSet::of_rank(card.rank()) | CardSet::ACES | CardSet::JOKERS;
    let most = table.kit(seat).numbers().two_truths.discards;
    let question = Question::new(seat, Prompt::Offer).by(Ability::TwoTruths);
    table.pick(question.up_to(most), table.cards(seat)[Zone::Discard] - barred)
}

pub(crate) fn add_turned_cards(
    table: &mut Table<impl World>,
    seat: Seat,
    offered: CardSet,
) -> Flow {
    table.shift(seat, offered, Zone::Discard, Zone::Shown);
    let count = table.kit(seat).numbers().two_truths.turned;
    let lot = offered | table.turn_up(seat, count, Zone::Shown)?;
    table.state.turned = lot;
    let question = Question::new(seat, Prompt::Split).by(Ability::TwoTruths);
    table.pick(question.up_to(u8::MAX), lot)
}

pub(crate) fn offer_piles(table: &mut Table<impl World>, seat: Seat, first: CardSet) -> Flow {
    if table.state.turned.is_empty() {
        return Ok(());
    }
    table.state.picked = first;
    let question = Question::new(!seat, Prompt::ChoosePile).by(Ability::TwoTruths);
    table.ask(question, Actions::from(Choice::FirstPile) | Choice::SecondPile)
}

pub(crate) fn hand_over(table: &mut Table<impl World>, seat: Seat, pile: Choice) -> Flow {
    let lot = std::mem::take(&mut table.state.turned);
    let first = std::mem::take(&mut table.state.picked);
    let kept = if pile == Choice::FirstPile { first } else { lot - first };
    table.shift(seat, kept, Zone::Shown, Zone::Hand);
    table.discard(seat, lot - kept, Zone::Shown);
    Ok(())
}

pub(crate) fn collect_tax(table: &mut Table<impl World>, seat: Seat) -> Flow {
    let copies = table.correct_guesses(seat, table.now(seat).effects.tax);
    table.draw(seat, copies.saturating_mul(table.kit(seat).numbers().flagstone_tax.draw))
}

pub(crate) fn patriot_mirror(table: &mut Table<impl World>, seat: Seat) {
    table.state.sides[seat].next.two_cards = true;
}
