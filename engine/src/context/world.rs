//! What a match needs from outside.

use std::borrow::BorrowMut;

use crate::action::{Action, Actions};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::chance::Chance;
use crate::event::{Event, Sink};
use crate::game::Game;
use crate::position::Position;
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::view::View;

/// Luck, a sink and two players. The rules are compiled afresh for each kind of world.
pub trait World: Chance + Sink {
    /// Whether the match stops at each question, and `choose` is called only when it is resumed.
    const CAN_STOP: bool = false;

    /// The match, or a reference to it. To hold the match itself saves a load at each use.
    type Hold<'g, 'm: 'g>: BorrowMut<Game<'m>>;

    /// A legal action, from a player who needs to know no more than this.
    #[inline(always)]
    fn choose_blindly(&mut self, _seat: Seat, _prompt: Prompt, _legal: Actions) -> Option<Action> {
        None
    }

    /// The answer to the open question.
    fn choose(&mut self, view: &View) -> Action;
}

/// The world of one call to [`Game::play`](crate::Game::play), which has one answer to give.
pub(crate) struct Stepping<'a, C, S> {
    chance: &'a mut C,
    sink: &'a mut S,
    answer: Action,
}

impl<'a, C, S> Stepping<'a, C, S> {
    #[inline(always)]
    pub(crate) fn new(chance: &'a mut C, sink: &'a mut S, answer: Action) -> Self {
        Stepping { chance, sink, answer }
    }
}

impl<C: Chance, S: Sink> World for Stepping<'_, C, S> {
    const CAN_STOP: bool = true;

    type Hold<'g, 'm: 'g> = &'g mut Game<'m>;

    #[inline(always)]
    fn choose(&mut self, _: &View) -> Action {
        self.answer
    }
}

impl<C: Chance, S> Chance for Stepping<'_, C, S> {
    #[inline(always)]
    fn pick(&mut self, seat: Seat, cards: CardSet) -> Card {
        self.chance.pick(seat, cards)
    }

    #[inline(always)]
    fn coin(&mut self) -> Seat {
        self.chance.coin()
    }
}

impl<C, S: Sink> Sink for Stepping<'_, C, S> {
    const ORDERED: bool = S::ORDERED;
    const TIMED: bool = S::TIMED;

    #[inline(always)]
    fn record(&mut self, event: Event) {
        self.sink.record(event);
    }

    #[inline(always)]
    fn position(&mut self, position: impl FnOnce() -> Position) {
        self.sink.position(position);
    }
}
