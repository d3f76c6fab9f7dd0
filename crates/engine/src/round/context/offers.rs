//! The shapes that a question's answers come in. A random player picks from a narrow one with less
//! work than from all [`Actions`], and gives the same answer.

use crate::cards::{Card, CardSet, Face, Play, PlaySet, Processor};
use crate::model::{Action, Actions, Choice};

/// Passing comes after every card, in a bit that none has.
const PASS: u32 = 63;

pub(crate) trait Offer: Copy {
    type Answer;

    fn actions(self) -> Actions;

    /// What one of those actions means.
    fn read(action: Action) -> Self::Answer;

    /// The answer at the place among the actions that `place` picks, given how many there are.
    fn select(self, processor: impl Processor, place: impl FnOnce(u32) -> u32) -> Self::Answer;
}

impl Offer for Actions {
    type Answer = Action;

    #[inline(always)]
    fn actions(self) -> Actions {
        self
    }

    #[inline(always)]
    fn read(action: Action) -> Action {
        action
    }

    #[inline(always)]
    fn select(self, processor: impl Processor, place: impl FnOnce(u32) -> u32) -> Action {
        Action::at(processor.select(self.bits(), place))
    }
}

impl Offer for PlaySet {
    type Answer = Play;

    #[inline(always)]
    fn actions(self) -> Actions {
        self.into()
    }

    #[inline(always)]
    fn read(action: Action) -> Play {
        action.into_play()
    }

    #[inline(always)]
    fn select(self, processor: impl Processor, place: impl FnOnce(u32) -> u32) -> Play {
        let words = [self.with_face(Face::First).bits(), self.with_face(Face::Second).bits()];
        Play::at(processor.select(words, place) as u8)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct PlayOrPass(pub(crate) PlaySet);

impl Offer for PlayOrPass {
    type Answer = Option<Play>;

    #[inline(always)]
    fn actions(self) -> Actions {
        Actions::from(self.0) | Choice::Pass
    }

    #[inline(always)]
    fn read(action: Action) -> Option<Play> {
        action.as_play()
    }

    #[inline(always)]
    fn select(self, processor: impl Processor, place: impl FnOnce(u32) -> u32) -> Option<Play> {
        let pass = Play::new(Card::at(PASS), Face::Second);
        Some((self.0 | pass).select(processor, place)).filter(|&play| play != pass)
    }
}

/// Cards, and perhaps passing.
#[derive(Clone, Copy)]
pub(crate) struct CardOrPass(CardSet);

impl CardOrPass {
    #[inline(always)]
    pub(crate) fn new(cards: CardSet, may_pass: bool) -> CardOrPass {
        CardOrPass(cards | CardSet::from_bits(u64::from(may_pass) << PASS))
    }
}

impl Offer for CardOrPass {
    type Answer = Option<Card>;

    #[inline(always)]
    fn actions(self) -> Actions {
        Actions::from(Choice::Pass).when(self.0.contains(Card::at(PASS))) | (self.0 & CardSet::ALL)
    }

    #[inline(always)]
    fn read(action: Action) -> Option<Card> {
        action.as_card()
    }

    #[inline(always)]
    fn select(self, processor: impl Processor, place: impl FnOnce(u32) -> u32) -> Option<Card> {
        Some(self.0.select_on(processor, place)).filter(|&card| card != Card::at(PASS))
    }
}
