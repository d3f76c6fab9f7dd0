//! A match in motion: the state, with chance and the sink at hand, and the few operations that
//! every rule and ability is written in.
//!
//! A function that returns [`Flow`] may stop the match to ask a question, and is not resumed
//! afterwards. So whatever must follow a question is put on the agenda first.

mod cards;
mod draws;
mod life;
mod picks;
mod stacking;

use std::ops::{Deref, DerefMut};

use crate::abilities::{Ability, Effect};
use crate::action::Actions;
use crate::chance::Chance;
use crate::event::{Ending, Event, Outcome, Sink, Zone};
use crate::game::Game;
use crate::matchup::Kit;
use crate::seat::Seat;
use crate::state::{Question, Task};

/// The match has stopped, to wait for a decision or because it is over.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt;

pub(crate) type Flow = Result<(), Halt>;

/// What a match needs from outside, as one type parameter.
pub(crate) trait World {
    type Chance: Chance;
    type Sink: Sink;
}

impl<C: Chance, S: Sink> World for (C, S) {
    type Chance = C;
    type Sink = S;
}

pub(crate) struct Table<'a, 'm, W: World> {
    /// By value, so that the whole state is at a fixed offset from one pointer.
    pub(crate) game: Game<'m>,
    pub(crate) chance: &'a mut W::Chance,
    pub(crate) sink: &'a mut W::Sink,
}

impl<'m, W: World> Deref for Table<'_, 'm, W> {
    type Target = Game<'m>;

    #[inline(always)]
    fn deref(&self) -> &Game<'m> {
        &self.game
    }
}

impl<'m, W: World> DerefMut for Table<'_, 'm, W> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Game<'m> {
        &mut self.game
    }
}

impl<W: World> Table<'_, '_, W> {
    #[inline(always)]
    pub(crate) fn emit(&mut self, event: Event) {
        self.sink.record(event);
    }

    /// Reports that an ability took effect.
    #[inline]
    pub(crate) fn used(&mut self, seat: Seat, ability: Ability) {
        self.emit(Event::Used { seat, ability });
    }

    /// The same for an ability that is always on: at most once a round.
    pub(crate) fn note(&mut self, seat: Seat, ability: Ability) {
        let bit = self.kit(seat).slot(ability).map_or(0, |slot| 1 << slot);
        if self.now(seat).noted & bit == 0 {
            self.now_mut(seat).noted |= bit;
            self.used(seat, ability);
        }
    }

    /// Puts a task ahead of all that is waiting.
    #[inline(always)]
    pub(crate) fn later(&mut self, task: Task) {
        self.state.agenda.push(task);
    }

    /// Puts tasks ahead of all that is waiting, to be done in the order given.
    #[inline]
    pub(crate) fn in_turn<const N: usize>(&mut self, tasks: [Task; N]) -> Flow {
        for task in tasks.into_iter().rev() {
            self.later(task);
        }
        Ok(())
    }

    /// Who goes first when both have something to do (R5.6).
    pub(crate) fn order(&mut self) -> [Seat; 2] {
        let first = match self.life(Seat::A).cmp(&self.life(Seat::B)) {
            std::cmp::Ordering::Less => Seat::A,
            std::cmp::Ordering::Greater => Seat::B,
            std::cmp::Ordering::Equal => {
                *self.game.state.combat.coin.get_or_insert_with(|| self.chance.coin())
            }
        };
        [first, !first]
    }

    /// Gives each player for whom `acts` holds a task, in the order of R5.6. It must rest on public
    /// facts, or the toss of the coin would give away what a player holds (R3.5).
    #[inline(always)]
    pub(crate) fn each(&mut self, acts: [bool; 2], task: impl Fn(Seat) -> Task) -> Flow {
        match acts {
            [false, false] => Ok(()),
            [true, true] => {
                let [first, second] = self.order();
                self.in_turn([task(first), task(second)])
            }
            [a, _] => self.in_turn([task(if a { Seat::A } else { Seat::B })]),
        }
    }

    /// The same for a timing point that only some characters use.
    #[inline(always)]
    pub(crate) fn each_kit(&mut self, acts: impl Fn(&Kit) -> bool, effect: Effect) -> Flow {
        self.each(Seat::both(|seat| acts(self.kit(seat))), |seat| Task::Effect(seat, effect))
    }

    /// Waits for one of `legal`, which is not empty. A lone action is taken at once.
    #[inline(always)]
    pub(crate) fn ask(&mut self, question: Question, legal: impl Into<Actions>) -> Flow {
        let legal = legal.into();
        let halt = self.wait_for(question, legal);
        legal.only().map_or(halt, |action| self.answer(action))
    }

    /// Waits for one of `legal`, of which there are at least two unless the caller answers.
    #[inline(always)]
    pub(crate) fn wait_for(&mut self, question: Question, legal: Actions) -> Flow {
        debug_assert!(!legal.is_empty(), "{question:?} has no answer");
        self.state.question = question;
        self.state.legal = legal;
        self.state.decider = Some(question.seat);
        if let Some(commanded) = self.state.combat.commanded {
            self.state.decider = Some(!commanded);
            self.show_commanded_hand(commanded);
        }
        Err(Halt)
    }

    /// Keeps a commanded player's hand in the opponent's sight.
    #[inline(always)]
    pub(crate) fn show_commanded_hand(&mut self, seat: Seat) {
        std::hint::cold_path();
        let cards = self.cards_mut(seat);
        cards.known |= cards[Zone::Hand];
    }

    #[cold]
    pub(crate) fn end(&mut self, winner: Option<Seat>, ending: Ending) -> Flow {
        let outcome = Outcome { winner, ending };
        self.state.outcome = Some(outcome);
        (self.state.legal, self.state.decider) = (Actions::NONE, None);
        self.emit(Event::Ended { outcome });
        Err(Halt)
    }
}
