//! A match in motion: the state, with chance, the sink and the players at hand, and the few
//! operations that every rule and ability is written in.
//!
//! A function that is marked `#[resumable]` may stop for a question at each `.await`, and goes on
//! from there once that is answered. In a [`World`] that answers at once, it is a plain function.

mod cards;
mod draws;
mod kept;
mod life;
mod offers;
mod picks;
mod questions;
mod stacking;
mod world;

pub(crate) use kept::{Call, Kept};
pub(crate) use offers::{CardOrPass, PlayOrPass};
pub(crate) use world::Stepping;
pub use world::World;

use std::borrow::{Borrow, BorrowMut};
use std::ops::{Deref, DerefMut};

use super::Game;
use crate::cards::{CardSet, Processor, Seat};
use crate::model::{Actions, Ending, Event, Outcome, Position};
use crate::state::Reason;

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
impl<'m, W: World> Context<'_, 'm, W> {
    #[inline(always)]
    pub(crate) fn save(&mut self, value: impl Kept<'m>) {
        if W::CAN_STOP {
            self.state.path.edit(
                #[inline(always)]
                |path| value.save(path),
            );
        }
    }

    #[inline(always)]
    pub(crate) fn restore<T: Kept<'m>>(&mut self) -> T {
        assert!(W::CAN_STOP, "a match that never stops is never resumed");
        let matchup = self.matchup;
        self.state.path.edit(
            #[inline(always)]
            |path| T::restore(path, matchup),
        )
    }

    #[inline(always)]
    pub(crate) fn blank<T: Kept<'m>>(&self) -> T {
        T::BLANK
    }

    /// Runs `body` as a function of its own, compiled for the world's processor.
    #[inline(always)]
    pub(crate) fn apart<A, R>(&mut self, arguments: A, body: impl FnOnce(&mut Self, A) -> R) -> R {
        self.world.processor().apart(self, arguments, body)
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

    /// [`CardSet::len`], on the world's processor.
    #[inline(always)]
    pub(crate) fn count(&self, cards: CardSet) -> u32 {
        self.world.processor().count(cards.bits())
    }

    #[inline(always)]
    pub(crate) fn offer_position(&mut self) {
        self.world.position(|| Position::of(self.game.borrow()));
    }

    /// Who goes first when both have something to do (R5.6).
    #[inline(always)]
    pub(crate) fn first_to_act(&mut self) -> Seat {
        let (a, b) = (self.life(Seat::A), self.life(Seat::B));
        if a == b { self.toss_coin() } else { Seat::BOTH[usize::from(b < a)] }
    }

    /// One toss serves the whole round.
    #[inline(never)]
    pub(crate) fn toss_coin(&mut self) -> Seat {
        *self.game.borrow_mut().state.combat.coin.get_or_insert_with(|| self.world.coin())
    }

    /// The first of the players for whom `acts` holds. That must rest on public facts, or the toss
    /// of the coin would give away what a player holds (R3.5).
    #[inline(always)]
    pub(crate) fn first_of(&mut self, acts: [bool; 2]) -> Seat {
        match acts {
            [true, true] => self.first_to_act(),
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
    #[inline(always)]
    pub(crate) fn wake(&mut self, seat: Seat, reason: Reason) {
        self.state.gates |= self.matchup.gating.woken_by(seat, reason);
    }
}
