//! Wins, draws and losses.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};
use yomi_engine::Seat;
use yomi_trials::Interval;

use crate::stats::Outcomes;

/// One player's results against another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
}

impl Record {
    /// It is that of side A.
    pub(crate) fn of(outcomes: Outcomes) -> Record {
        let [wins, losses] = Seat::BOTH.map(|seat| outcomes.wins(seat));
        Record { wins, draws: outcomes.draws(), losses }
    }

    /// A record with this win rate, over so many games that it is as good as exact.
    pub(crate) fn of_rate(rate: f64) -> Record {
        const GAMES: u64 = 1_000_000_000;
        let wins = ((rate * GAMES as f64).round() as u64).min(GAMES);
        Record { wins, draws: 0, losses: GAMES - wins }
    }

    /// Sees the games from the other player's side.
    pub(crate) fn reversed(self) -> Record {
        Record { wins: self.losses, losses: self.wins, ..self }
    }

    pub(crate) fn matches(self) -> u64 {
        self.wins.saturating_add(self.draws).saturating_add(self.losses)
    }

    /// For a sum of equal parts with different rates, the interval errs on the wide side.
    pub(crate) fn win_rate(self) -> Interval {
        Interval::win_rate(self.wins, self.draws, self.losses)
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Record) {
        *self = [*self, other].into_iter().sum();
    }
}

impl Sum for Record {
    fn sum<I: Iterator<Item = Record>>(records: I) -> Record {
        records.fold(Record::default(), |total, it| Record {
            wins: total.wins.saturating_add(it.wins),
            draws: total.draws.saturating_add(it.draws),
            losses: total.losses.saturating_add(it.losses),
        })
    }
}
