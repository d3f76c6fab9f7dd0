//! Every combo that a hand allows, by depth-first search over the rules in `moves`.

use std::cmp::Reverse;

use tinyvec::ArrayVec;

use super::Moves;
use crate::card_set::CardSet;
use crate::moves::{Pump, PumpCost};
use crate::play::{Play, PlaySet};
use crate::state::MAX_LINKS;

/// One move of a [`Line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The card and its face.
    pub play: Play,
    /// How many pump cards it takes.
    pub pumps: u8,
}

impl Default for Step {
    fn default() -> Step {
        Step { play: Play::at(0), pumps: 0 }
    }
}

type Steps = ArrayVec<[Step; MAX_LINKS]>;

/// A combo, or what is left to play of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    steps: Steps,
    tally: Tally,
}

impl Line {
    /// Its moves, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The damage of its hits and pumps, with flat bonuses.
    pub fn damage(&self) -> u16 {
        self.tally.damage
    }

    /// How many cards it takes from the hand.
    pub fn cost(&self) -> u8 {
        self.tally.cost
    }

    /// The cards of the hand that the line does not need by name. Pumps that take any card, or
    /// any face card, are still to be paid from these.
    pub fn spare(&self) -> CardSet {
        self.tally.hand
    }
}

/// Pumps that take any card are only counted, so that the search need not try every card.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Tally {
    hand: CardSet,
    damage: u16,
    cost: u8,
    points_left: u8,
    owed: u8,
    face_cards_owed: u8,
}

struct Search<'g, 'm, V> {
    moves: Moves<'g, 'm>,
    /// The cards that can pay for a pump of any card.
    fuel: CardSet,
    /// Whether moves may be added.
    continues: bool,
    steps: Steps,
    visit: V,
}

impl<V: FnMut(&Steps, Tally)> Search<'_, '_, V> {
    #[inline(always)]
    fn can_pay(&self, tally: Tally) -> bool {
        tally.owed == 0
            || (u32::from(tally.owed) <= (tally.hand & self.fuel).len()
                && u32::from(tally.face_cards_owed) <= (tally.hand & CardSet::FACE_CARDS).len())
    }

    /// Tries each of `plays` as the next move, but one suit of those that are alike.
    #[inline(always)]
    fn try_each(&mut self, plays: PlaySet, tally: Tally) {
        for play in self.moves.distinct(plays & tally.hand).iter() {
            self.add(play, tally);
        }
    }

    #[inline(never)]
    fn add(&mut self, play: Play, mut tally: Tally) {
        let cards = self.moves.printed(play).aces.max(1);
        tally.hand -= play.card();
        for _ in 1..cards {
            tally.hand -= (tally.hand & CardSet::ACES).last();
        }
        tally.cost += cards;
        tally.damage += self.moves.damage(play);
        tally.points_left = tally.points_left.saturating_sub(self.moves.points(play));
        if self.can_pay(tally) {
            self.pump_and_continue(play, self.moves.pump(play), tally);
        }
    }

    #[inline(always)]
    fn pump_and_continue(&mut self, play: Play, pump: Option<Pump>, mut tally: Tally) {
        for pumps in 0.. {
            self.steps.push(Step { play, pumps });
            (self.visit)(&self.steps, tally);
            if self.continues {
                let aces = (tally.hand & CardSet::ACES).len();
                self.try_each(self.moves.after(play, tally.points_left, aces), tally);
            }
            self.steps.pop();
            match pump.filter(|pump| pumps < pump.max).and_then(|pump| self.pumped(pump, tally)) {
                Some(pumped) => tally = pumped,
                None => break,
            }
        }
    }

    #[inline(always)]
    fn pumped(&self, pump: Pump, mut tally: Tally) -> Option<Tally> {
        match pump.cost {
            PumpCost::Rank(_) => tally.hand -= (tally.hand & self.moves.pump_cards(pump)).last()?,
            cost => {
                tally.owed += 1;
                tally.face_cards_owed += u8::from(cost == PumpCost::FaceCard);
            }
        }
        tally.cost += 1;
        tally.damage += u16::from(pump.damage);
        self.can_pay(tally).then_some(tally)
    }
}

/// Keeps the line with the most damage and then the fewest cards; of equals, the first.
fn keep_best(best: &mut Option<Line>) -> impl FnMut(&Steps, Tally) {
    let mut record = None;
    move |steps, tally| {
        let merit = Some((tally.damage, Reverse(tally.cost)));
        if merit > record {
            (record, *best) = (merit, Some(Line { steps: *steps, tally }));
        }
    }
}

impl<'g, 'm> Moves<'g, 'm> {
    fn search<V>(self, continues: bool, visit: V) -> Search<'g, 'm, V> {
        let fuel = self.pump_cards(Pump { cost: PumpCost::Any, max: 1, damage: 0 });
        Search { moves: self, fuel, continues, steps: ArrayVec::new(), visit }
    }

    fn search_from(
        self,
        openers: PlaySet,
        hand: CardSet,
        continues: bool,
        visit: impl FnMut(&Steps, Tally),
    ) {
        let openers = openers & self.strikes((hand & CardSet::ACES).len());
        let tally = Tally { hand, points_left: self.combo_limit(), ..Tally::default() };
        self.search(continues, visit).try_each(openers, tally);
    }

    /// Visits every combo out of `hand` that opens with one of `openers`, once for all suits.
    pub fn each_combo(self, openers: PlaySet, hand: CardSet, mut visit: impl FnMut(&Line)) {
        self.search_from(openers, hand, true, |steps, tally| {
            visit(&Line { steps: *steps, tally });
        });
    }

    /// The most damaging combo out of `hand` that opens with one of `openers`, if any can.
    pub fn best_combo(self, openers: PlaySet, hand: CardSet) -> Option<Line> {
        self.best_opening(openers, hand, true)
    }

    /// The same, or with `continues` false the best single move with its pumps.
    pub(crate) fn best_opening(
        self,
        openers: PlaySet,
        hand: CardSet,
        continues: bool,
    ) -> Option<Line> {
        let mut best = None;
        self.search_from(openers, hand, continues, keep_best(&mut best));
        best
    }

    /// The best way on from `last`, which has hit and may take `pump` still. It is the first step.
    pub(crate) fn best_after(
        self,
        last: Play,
        pump: Option<Pump>,
        points_left: Option<u8>,
        hand: CardSet,
    ) -> Option<Line> {
        let mut best = None;
        let tally = Tally { hand, points_left: points_left.unwrap_or(0), ..Tally::default() };
        self.search(points_left.is_some(), keep_best(&mut best))
            .pump_and_continue(last, pump, tally);
        best
    }
}
