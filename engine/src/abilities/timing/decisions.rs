//! Takes the answers to abilities' own questions back to the ability that asked.

use crate::abilities::Ability;
use crate::abilities::roster::*;
use crate::action::{Action, Actions, Choice};
use crate::card_set::CardSet;
use crate::event::{Event, Zone};
use crate::game::Game;
use crate::moves::Kind;
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::Question;
use crate::table::{Flow, Table, World};

/// The answer to a question that takes one.
#[inline(never)]
pub(crate) fn answer(table: &mut Table<impl World>, question: Question, action: Action) -> Flow {
    let seat = question.seat;
    let choice = action.as_choice().unwrap_or(Choice::Pass);
    match (question.prompt, question.ability) {
        (Prompt::UseAbility, _) if choice == Choice::Pass => Ok(()),
        (Prompt::UseAbility, Some(Ability::RoboHeadbutt)) => bbb::announce_headbutt(table, seat),
        (Prompt::UseAbility, _) => gwen::offer_strike_cards(table, seat),
        (Prompt::NameKind, ability) => name_kind(table, seat, ability, choice.kind()),
        (Prompt::FollowUp, _) => geiger::throw_through(table, seat, action.as_play()),
        (Prompt::Reward, _) => lum::take_reward(table, question, choice),
        (Prompt::ShowHand, _) => lum::show_card(table, question, action.as_card()),
        (Prompt::TurnCard, _) if choice == Choice::Pass => lum::stand(table, seat),
        (Prompt::TurnCard, _) => lum::blackjack(table, seat),
        (Prompt::ChoosePile, _) => quince::hand_over(table, !seat, choice),
        (Prompt::Obey, _) => persephone::obey(table, seat, choice),
        (Prompt::RowDraw, _) => persephone::settle_row_draw(table, seat, action.as_card()),
        (Prompt::TurnedMove, _) => zane::play_turned(table, seat, action.as_play()),
        _ => unreachable!("nothing asks {question:?}"),
    }
}

/// Of the cards `left`, those that can join the ones picked so far.
#[inline]
pub(crate) fn narrow_pick(game: &Game, question: Question, left: CardSet) -> CardSet {
    match (question.prompt, question.ability) {
        (Prompt::TakeBack, _) => left & jaina::affordable(game, question.seat),
        (Prompt::Strike, _) => left & gwen::other_colour(game.state.picked),
        (Prompt::Offer, _) | (Prompt::Take, Some(Ability::Dominance)) => {
            left - game.state.picked.whole_ranks()
        }
        _ => left,
    }
}

/// The cards of a completed pick.
#[inline(never)]
pub(crate) fn finish_pick(
    table: &mut Table<impl World>,
    question: Question,
    cards: CardSet,
) -> Flow {
    let seat = question.seat;
    match question.prompt {
        Prompt::Mark => mark(table, seat, question.ability, cards),
        Prompt::TakeBack => return jaina::take_back(table, seat, cards),
        Prompt::TakeInstead => midori::fetch_instead(table, seat, cards),
        Prompt::Keep => return geiger::keep(table, seat, cards),
        Prompt::Search => return lum::take_searched(table, seat, cards),
        Prompt::Stake => return lum::stake(table, seat, cards),
        Prompt::Offer => return quince::add_turned_cards(table, seat, cards),
        Prompt::Split => return quince::offer_piles(table, seat, cards),
        Prompt::Attach => table.shift(seat, cards, Zone::Hand, Zone::Attached),
        Prompt::Spend => table.discard(seat, cards, Zone::Attached),
        Prompt::Strip => table.discard(!seat, cards, Zone::Hand),
        Prompt::Banish => return menelker::banish(table, seat, cards),
        Prompt::BanishOwn => return menelker::banish_own(table, seat, cards),
        Prompt::TrimRow => table.discard(!seat, cards, Zone::Row),
        Prompt::Strike => return gwen::strike_through(table, seat, cards),
        _ => unreachable!("nothing picks for {question:?}"),
    }
    Ok(())
}

/// Shows a card, which stays marked until the next reveal or until it leaves the hand.
fn mark(table: &mut Table<impl World>, seat: Seat, ability: Option<Ability>, card: CardSet) {
    if let Some(ability) = ability.filter(|_| !card.is_empty()) {
        table.used(seat, ability);
        table.show(seat, card);
        table.cards_mut(seat).marked = card;
    }
}

fn name_kind(
    table: &mut Table<impl World>,
    seat: Seat,
    ability: Option<Ability>,
    kind: Option<Kind>,
) -> Flow {
    let Some(kind) = kind else { return Ok(()) };
    table.emit(Event::Named { seat, kind });
    let effects = &mut table.now_mut(seat).effects;
    let named = match ability {
        Some(Ability::FlagstoneTax) => &mut effects.tax,
        _ => &mut effects.rhetoric,
    };
    named[kind as usize] = named[kind as usize].saturating_add(1);
    Ok(())
}

impl Game<'_> {
    /// How many of the kinds `named` the opponent revealed, before any rotation.
    pub(in crate::abilities) fn correct_guesses(&self, seat: Seat, named: [u8; 4]) -> u8 {
        let kind = self.now(!seat).revealed.map(|play| self.kit(!seat).printed(play).kind);
        kind.and_then(|kind| named.get(kind as usize).copied()).unwrap_or(0)
    }
}

impl<W: World> Table<'_, '_, W> {
    pub(super) fn ask_for_kind(&mut self, seat: Seat, ability: Ability) -> Flow {
        let kinds: Actions = Choice::KINDS.into_iter().collect();
        self.ask(Question::new(seat, Prompt::NameKind).by(ability), kinds)
    }

    pub(in crate::abilities) fn ask_to_use(&mut self, seat: Seat, ability: Ability) -> Flow {
        if self.is_frozen(seat) {
            return Ok(());
        }
        let question = Question::new(seat, Prompt::UseAbility).by(ability);
        self.ask(question, Actions::from(Choice::Accept) | Choice::Pass)
    }
}
