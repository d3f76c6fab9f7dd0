//! A match in motion: the state, with chance, the sink and the players at hand, and the few
//! operations that every rule and ability is written in.
//!
//! A function that is marked `#[resumable]` may stop for a question at each `.await`, and goes on
//! from there once that is answered. In a [`World`] that answers at once, it is a plain function.

mod cards;
mod draws;
mod life;
mod picks;
mod questions;
mod stacking;
mod world;

pub(crate) use world::Stepping;
pub use world::World;

use std::borrow::{Borrow, BorrowMut};
use std::cmp::Ordering;
use std::ops::{Deref, DerefMut};

use crate::action::Actions;
use crate::event::{Ending, Event, Outcome};
use crate::game::Game;
use crate::seat::Seat;
use crate::state::{Awake, Kept, Reason};

/// The round has stopped: for a question, because it is cancelled, or because the match is over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt;

pub(crate) type Flow<T = ()> = Result<T, Halt>;

#[repr(C)]
pub(crate) struct Context<'g, 'm: 'g, W: World> {
    pub(crate) game: W::Hold<'g, 'm>,
    pub(crate) world: W,
}

impl<'m, W: World> Deref for Context<'_, 'm, W> {
    type Target = Game<'m>;

    #[inline(always)]
    fn deref(&self) -> &Game<'m> {
        self.game.borrow()
    }
}

impl<'m, W: World> DerefMut for Context<'_, 'm, W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Game<'m> {
        self.game.borrow_mut()
    }
}

/// What `#[resumable]` calls.
impl<W: World> Context<'_, '_, W> {
    #[inline(always)]
    pub(crate) fn save(&mut self, value: impl Kept) {
        if W::CAN_STOP {
            value.save(&mut self.state.path);
        }
    }

    #[inline(always)]
    pub(crate) fn restore<T: Kept>(&mut self) -> T {
        assert!(W::CAN_STOP, "a match that never stops is never resumed");
        T::restore(&mut self.state.path)
    }

    #[inline(always)]
    pub(crate) fn blank<T: Kept>(&self) -> T {
        T::BLANK
    }
}

impl<'g, 'm, W: World> Context<'g, 'm, W> {
    #[inline(always)]
    pub(crate) fn new(game: W::Hold<'g, 'm>, world: W) -> Self {
        Context { game, world }
    }

    #[inline(always)]
    pub(crate) fn emit(&mut self, event: Event) {
        self.world.record(event);
    }

    #[inline(always)]
    pub(crate) fn offer_position(&mut self) {
        self.world.position(|| crate::position::Position::of(self.game.borrow()));
    }

    /// Who goes first when both have something to do (R5.6).
    #[inline]
    pub(crate) fn order(&mut self) -> [Seat; 2] {
        let first = match self.life(Seat::A).cmp(&self.life(Seat::B)) {
            Ordering::Less => Seat::A,
            Ordering::Greater => Seat::B,
            Ordering::Equal => {
                *self.game.borrow_mut().state.combat.coin.get_or_insert_with(|| self.world.coin())
            }
        };
        [first, !first]
    }

    /// The first of the players for whom `acts` holds. That must rest on public facts, or the toss
    /// of the coin would give away what a player holds (R3.5).
    #[inline(always)]
    pub(crate) fn first_of(&mut self, acts: [bool; 2]) -> Seat {
        match acts {
            [true, true] => self.order()[0],
            [false, true] => Seat::B,
            [_, false] => Seat::A,
        }
    }

    #[cold]
    pub(crate) fn end<T>(&mut self, winner: Option<Seat>, ending: Ending) -> Flow<T> {
        let outcome = Outcome { winner, ending };
        self.state.outcome = Some(outcome);
        (self.state.legal, self.state.decider) = (Actions::NONE, None);
        self.emit(Event::Ended { outcome });
        Err(Halt)
    }
}

impl Game<'_> {
    /// Notes that rules which wait for `reason` may now apply.
    #[inline]
    pub(crate) fn wake(&mut self, seat: Seat, reason: Reason) {
        self.state.awake |= Awake::of(seat, reason);
        self.state.live |= self.compiled(seat).program.woken_by[reason.index()];
    }
}
