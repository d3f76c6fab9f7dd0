//! Counts of what happens in matches. Those of a run are integers, so merging them in any order is exact.

mod combos;
mod faces;
mod lines;
mod outcomes;
mod packing;
mod recorder;
mod results;
mod scouting;
mod side;
#[cfg(test)]
mod tests;
mod totals;

pub(crate) use combos::ComboCounts;
pub(crate) use faces::{all_plays, distinct_faces};
pub(crate) use lines::{LineCounts, LineTracker};
pub use outcomes::{MatchRecord, Outcomes};
pub(crate) use recorder::Recorder;
pub(crate) use results::Timing;
pub use results::{Results, Standing};
pub(crate) use scouting::{Fact, Mean, Scout, Scouting, Spot, Worth, Worths, class_of};
pub(crate) use side::{Fate, Habits, SideTally, Situation};
pub(crate) use totals::{Score, Totals};

use yomi_engine::{Ending, MAX_ROUNDS};

const ENDINGS: [Ending; 4] =
    [Ending::Knockout, Ending::DoubleKnockout, Ending::Timeout, Ending::Endless];

/// From no rounds to one past the cap.
const LENGTHS: usize = MAX_ROUNDS as usize + 2;

/// This limit is past any count of the longest run, and small enough for sums of many.
const MAX_COUNT: u64 = 1 << 52;

/// All that is counted of one matchup's matches. It takes its memory when made, and no more.
#[derive(Debug)]
pub struct Tally {
    outcomes: Outcomes,
    /// Matches by ending and number of rounds.
    lengths: [[u64; LENGTHS]; ENDINGS.len()],
    sides: [SideTally; 2],
}

impl Tally {
    /// An empty tally, boxed because it is some tens of kilobytes.
    pub fn new() -> Box<Tally> {
        Box::new(Tally {
            outcomes: Outcomes::default(),
            lengths: [[0; LENGTHS]; ENDINGS.len()],
            sides: [SideTally::new(), SideTally::new()],
        })
    }

    /// Wins, draws and totals.
    pub fn outcomes(&self) -> Outcomes {
        self.outcomes
    }

    /// Adds another tally of the same matchup.
    pub fn merge(&mut self, other: &Tally) {
        self.outcomes.merge(&other.outcomes);
        self.lengths.add(&other.lengths);
        self.sides.iter_mut().zip(&other.sides).for_each(|(side, other)| side.merge(other));
    }

    #[inline]
    pub(crate) fn count(&mut self, record: &MatchRecord) {
        self.outcomes.count(record);
        self.lengths[record.outcome.ending as usize][usize::from(record.rounds)] += 1;
    }

    pub(crate) fn sides(&self) -> &[SideTally; 2] {
        &self.sides
    }

    /// Each ending and number of rounds that occurred, and how many matches had them.
    pub(crate) fn lengths(&self) -> impl Iterator<Item = (Ending, u16, u64)> {
        ENDINGS.into_iter().flat_map(|ending| {
            let counts = (0..).zip(self.lengths[ending as usize]).filter(|&(_, count)| count > 0);
            counts.map(move |(rounds, count)| (ending, rounds, count))
        })
    }
}

/// Counters, and arrays of them to any depth.
trait Counters {
    fn add(&mut self, other: &Self);

    /// Adds every counter to `list`. Each group starts with its length, so that a later version,
    /// in which it has grown, can still read it.
    fn list(&self, list: &mut Vec<u64>);

    /// Reads back what [`Counters::list`] wrote. It gives `None` if the list is too short.
    fn fill_from(&mut self, list: &mut impl Iterator<Item = u64>) -> Option<()>;
}

impl Counters for u64 {
    fn add(&mut self, other: &u64) {
        *self += other;
    }

    fn list(&self, list: &mut Vec<u64>) {
        list.push(*self);
    }

    fn fill_from(&mut self, list: &mut impl Iterator<Item = u64>) -> Option<()> {
        list.next().filter(|&count| count < MAX_COUNT).map(|count| *self = count)
    }
}

impl<T: Counters, const N: usize> Counters for [T; N] {
    fn add(&mut self, other: &Self) {
        self.iter_mut().zip(other).for_each(|(own, other)| own.add(other));
    }

    fn list(&self, list: &mut Vec<u64>) {
        list.push(N as u64);
        self.iter().for_each(|item| item.list(list));
    }

    fn fill_from(&mut self, list: &mut impl Iterator<Item = u64>) -> Option<()> {
        let stored = self.get_mut(..list.next()?.try_into().ok()?)?;
        stored.iter_mut().try_for_each(|item| item.fill_from(list))
    }
}

/// Declares a struct of counters, so that merging cannot miss a field.
macro_rules! counters {
    ($(#[$note:meta])* $Name:ident { $($(#[$field_note:meta])* $field:ident),* $(,)? }) => {
        $(#[$note])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        pub(crate) struct $Name {
            $($(#[$field_note])* pub(crate) $field: u64,)*
        }

        impl Counters for $Name {
            fn add(&mut self, other: &Self) {
                $(self.$field += other.$field;)*
            }

            fn list(&self, list: &mut Vec<u64>) {
                [$(self.$field),*].list(list);
            }

            fn fill_from(&mut self, list: &mut impl Iterator<Item = u64>) -> Option<()> {
                let mut counts = [$(self.$field),*];
                counts.fill_from(list)?;
                [$(self.$field),*] = counts;
                Some(())
            }
        }
    };
}
use counters;
