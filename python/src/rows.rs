//! One step of many matches, and the rows in which the caller is shown them.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use yomi_sim::engine::{Action, Actions, Seat};
use yomi_sim::strategies::{Fault, observation};

use crate::game::rewards;
use crate::matches::{Dealer, Match, Team};

/// Fewer matches than this gain nothing by being sorted.
const WORTH_SORTING: usize = 64;
const CACHE_LINE: usize = 64;

/// What the caller does in one match.
#[derive(Clone, Copy)]
pub(crate) enum Order {
    Play(Action),
    /// The deciding side loses, unless the match is over already.
    Forfeit,
    /// The match is only shown.
    Hold,
}

/// Some matches, their orders, and the rows in which the caller is shown them.
pub(crate) struct Rows<'r, 'm> {
    pub(crate) matches: &'r mut [Match<'m>],
    pub(crate) orders: &'r [Order],
    pub(crate) legal: &'r mut [Actions],
    pub(crate) observations: &'r mut [[u8; observation::LEN]],
    pub(crate) masks: &'r mut [[u8; Action::COUNT]],
    pub(crate) seats: &'r mut [u8],
    pub(crate) rewards: &'r mut [[f32; 2]],
    pub(crate) done: &'r mut [bool],
    pub(crate) numbers: &'r mut [u64],
}

/// Work on rows, which can be shared out among threads and done a part at a time.
pub(crate) trait Divisible: Send {
    fn len(&self) -> usize;

    /// Takes off the first so many rows.
    fn take(&mut self, count: usize) -> Self;
}

fn front<'r, T>(all: &mut &'r mut [T], count: usize) -> &'r mut [T] {
    all.split_off_mut(..count).expect("there are so many rows")
}

impl Divisible for Rows<'_, '_> {
    fn len(&self) -> usize {
        self.matches.len()
    }

    fn take(&mut self, count: usize) -> Self {
        Rows {
            matches: front(&mut self.matches, count),
            orders: self.orders.split_off(..count).expect("there are so many rows"),
            legal: front(&mut self.legal, count),
            observations: front(&mut self.observations, count),
            masks: front(&mut self.masks, count),
            seats: front(&mut self.seats, count),
            rewards: front(&mut self.rewards, count),
            done: front(&mut self.done, count),
            numbers: front(&mut self.numbers, count),
        }
    }
}

/// Some matches, and room for an action for each.
impl Divisible for (&mut [Match<'_>], &mut [i64]) {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn take(&mut self, count: usize) -> Self {
        (front(&mut self.0, count), front(&mut self.1, count))
    }
}

impl<'m> Rows<'_, 'm> {
    /// Carries out the orders, lets any `opponent` reply, replaces the matches that end, and fills
    /// the rows.
    pub(crate) fn step(
        mut self,
        dealer: &Dealer<'m>,
        opponent: Option<Seat>,
        team: &mut Team,
    ) -> Result<(), Fault> {
        if self.len() < WORTH_SORTING || team.is_batched {
            return self.step_together(dealer, opponent, team);
        }
        let places = by_question(self.matches);
        for (index, &row) in places.iter().enumerate() {
            if let Some(&next) = places.get(index + 1) {
                prefetch(&self.matches[next]);
                prefetch(&self.observations[next]);
                prefetch(&self.masks[next]);
            }
            self.only(row).step_together(dealer, opponent, team)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn only(&mut self, row: usize) -> Rows<'_, 'm> {
        use std::slice::{from_mut, from_ref};
        Rows {
            matches: from_mut(&mut self.matches[row]),
            orders: from_ref(&self.orders[row]),
            legal: from_mut(&mut self.legal[row]),
            observations: from_mut(&mut self.observations[row]),
            masks: from_mut(&mut self.masks[row]),
            seats: from_mut(&mut self.seats[row]),
            rewards: from_mut(&mut self.rewards[row]),
            done: from_mut(&mut self.done[row]),
            numbers: from_mut(&mut self.numbers[row]),
        }
    }

    /// Each stage is done for all the matches before the next, so that an opponent gets batches.
    #[inline(always)]
    fn step_together(
        self,
        dealer: &Dealer<'m>,
        opponent: Option<Seat>,
        team: &mut Team,
    ) -> Result<(), Fault> {
        let mut reply =
            |matches: &mut [Match]| opponent.map_or(Ok(()), |it| team.reply(it, matches));
        for (it, order) in self.matches.iter_mut().zip(self.orders) {
            if let Order::Play(action) = *order {
                it.play(action);
            }
        }
        reply(self.matches)?;
        for (row, it) in self.matches.iter_mut().enumerate() {
            let winner = match self.orders[row] {
                Order::Forfeit if let Some(view) = it.game.view() => Some(Some(!view.seat())),
                Order::Play(_) | Order::Forfeit => it.game.outcome().map(|outcome| outcome.winner),
                Order::Hold => None,
            };
            (self.done[row], self.rewards[row]) = (winner.is_some(), rewards(winner.flatten()));
            if winner.is_some() {
                dealer.replace(it);
            }
        }
        reply(self.matches)?;
        for (row, it) in self.matches.iter().enumerate() {
            let (observation, mask, view) =
                (&mut self.observations[row], &mut self.masks[row], it.game.view());
            if let Some(view) = &view {
                observation::observe(view, observation);
                observation::mask(view, mask);
            } else {
                (*observation, *mask) = ([0; observation::LEN], [0; Action::COUNT]);
                mask[Action::PASS.index()] = 1;
            }
            self.seats[row] = view.map_or(!opponent.unwrap_or(Seat::B), |view| view.seat()) as u8;
            (self.numbers[row], self.legal[row]) = (it.number(), it.legal());
        }
        Ok(())
    }
}

/// The places of the `matches`, with those that have the same question together. The processor then
/// foresees far more of the engine's branches, which saves a tenth of a step.
fn by_question(matches: &[Match]) -> Vec<usize> {
    // `Prompt::index` would cost a mispredicted jump. Two questions with one key only cost time.
    let key = |it: &Match| {
        let question =
            it.game.view().map(|view| (std::mem::discriminant(&view.prompt()), view.seat()));
        FxBuildHasher.hash_one(question) as u8
    };
    let (keys, mut ends) = (Vec::from_iter(matches.iter().map(key)), [0; 256]);
    keys.iter().for_each(|&key| ends[usize::from(key)] += 1);
    (1..ends.len()).for_each(|key| ends[key] += ends[key - 1]);
    let mut places = vec![0; keys.len()];
    for (place, &key) in keys.iter().enumerate().rev() {
        ends[usize::from(key)] -= 1;
        places[ends[usize::from(key)]] = place;
    }
    places
}

#[inline(always)]
fn prefetch<T>(it: &T) {
    let start = std::ptr::from_ref(it).cast::<u8>();
    for offset in (0..size_of::<T>()).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<u8, 0>(start.wrapping_add(offset));
    }
}
