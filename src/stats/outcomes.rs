//! How matches ended.

use yomi_engine::{Ending, Outcome, Seat};
use yomi_trials::Interval;

use super::{Counters, counters};

/// How one match went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MatchRecord {
    /// Its number in its matchup, from 0.
    pub number: u64,
    /// Who won, and how it ended.
    pub outcome: Outcome,
    /// The round in which it ended.
    pub rounds: u16,
    /// How many decisions the two strategies made.
    pub decisions: u32,
    /// The life that each side had left.
    pub lives: [u16; 2],
}

impl MatchRecord {
    /// What `seat` scores: 2 for a win and 1 for a draw.
    pub(crate) fn points(&self, seat: Seat) -> u8 {
        self.outcome.winner.map_or(1, |winner| 2 * u8::from(winner == seat))
    }
}

counters! {
    OutcomeCounts { draws, timeouts, rounds, decisions }
}

/// The results of some matches of one matchup.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    wins: [u64; 2],
    totals: OutcomeCounts,
}

impl Outcomes {
    /// How many matches there were.
    pub fn matches(&self) -> u64 {
        self.wins[Seat::A] + self.wins[Seat::B] + self.totals.draws
    }

    /// How many one side won.
    pub fn wins(&self, seat: Seat) -> u64 {
        self.wins[seat]
    }

    /// How many nobody won.
    pub fn draws(&self) -> u64 {
        self.totals.draws
    }

    /// How many ended because a deck ran out.
    pub fn timeouts(&self) -> u64 {
        self.totals.timeouts
    }

    /// The rounds of all the matches together.
    pub fn rounds(&self) -> u64 {
        self.totals.rounds
    }

    /// The decisions of all the matches together.
    pub fn decisions(&self) -> u64 {
        self.totals.decisions
    }

    /// One side's win rate, in which a draw counts half.
    pub fn win_rate(&self, seat: Seat) -> Interval {
        Interval::win_rate(self.wins[seat], self.draws(), self.wins[!seat])
    }

    /// The share of time-outs.
    pub fn timeout_rate(&self) -> Interval {
        Interval::exact(self.timeouts(), self.matches())
    }

    #[inline]
    pub(super) fn count(&mut self, record: &MatchRecord) {
        match record.outcome.winner {
            Some(seat) => self.wins[seat] += 1,
            None => self.totals.draws += 1,
        }
        self.totals.timeouts += u64::from(record.outcome.ending == Ending::Timeout);
        self.totals.rounds += u64::from(record.rounds);
        self.totals.decisions += u64::from(record.decisions);
    }

    pub(crate) fn merge(&mut self, other: &Outcomes) {
        self.wins.add(&other.wins);
        self.totals.add(&other.totals);
    }

    pub(super) fn list(&self, list: &mut Vec<u64>) {
        self.wins.list(list);
        self.totals.list(list);
    }

    pub(super) fn fill_from(&mut self, list: &mut impl Iterator<Item = u64>) -> Option<()> {
        self.wins.fill_from(list).and_then(|()| self.totals.fill_from(list))
    }
}
