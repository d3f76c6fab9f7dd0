//! What a match needs from outside.

use std::borrow::BorrowMut;

use crate::cards::{AnyProcessor, Card, CardSet, Chance, Processor, Seat};
use crate::model::{Action, Event, Position, Sink};
use crate::round::game::Game;

/// Luck, a sink and two players. The rules are compiled afresh for each kind of world.
pub trait World: Chance + Sink {
    /// Whether the match stops at each question, and `choose` is called only when it is resumed.
    const CAN_STOP: bool = false;

    /// The match, or a reference to it. To hold the match itself saves a load at each use.
    type Hold<'g, 'm: 'g>: BorrowMut<Game<'m>>;

    /// The instructions that the rules may use.
    type Processor: Processor;

    /// The proof that they exist.
    fn processor(&self) -> Self::Processor;

    /// Whether a player takes any legal action, and so only needs [`World::choose_place`].
    #[inline(always)]
    fn is_random(&self, _seat: Seat) -> bool {
        false
    }

    /// Which of so many actions a random player takes.
    fn choose_place(&mut self, _seat: Seat, _count: u32) -> u32 {
        0
    }

    /// The answer to the open question of `game`.
    fn choose(&mut self, game: &Game) -> Action;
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
    type Processor = AnyProcessor;

    #[inline(always)]
    fn processor(&self) -> AnyProcessor {
        AnyProcessor
    }

    #[inline(always)]
    fn choose(&mut self, _: &Game) -> Action {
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
