//! The learning curve: win rates against the strategies that do not learn.

use serde::{Deserialize, Serialize};
use yomi_engine::{Seat, Silent};
use yomi_strategies::internal::{Trainer, play_out};
use yomi_strategies::{Course, Seeds, Spec};
use yomi_trials::Pool;

use crate::base::{Cell, Column, Error, Table};

const POINTS: u64 = 20;
const YARDSTICKS: [&str; 3] = ["random", "greedy", "heuristic"];
/// A larger course is measured on an even sample of its matchups.
const MAX_MATCHUPS: usize = 20;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct CurvePoint {
    matches: u64,
    /// Against each yardstick.
    test_matches: u64,
    /// Two for a win and one for a draw.
    points: [u64; 3],
}

/// The first after `played` of so many even `points` in `budget` matches.
pub(crate) fn next_point(played: u64, budget: u64, points: u64) -> u64 {
    (1..points).map(|point| budget * point / points).find(|&due| due > played).unwrap_or(budget)
}

/// The number of matches at which the point after `curve` is due.
pub(super) fn next_due(curve: &[CurvePoint], budget: u64) -> u64 {
    next_point(curve.last().map_or(0, |point| point.matches), budget, POINTS)
}

impl CurvePoint {
    /// Plays both sides of each matchup, on the same deals at every point.
    pub(super) fn measure(
        course: &Course,
        trainer: &Trainer,
        pool: &Pool,
    ) -> Result<CurvePoint, Error> {
        let (policy, matchups) = (trainer.policy(), course.matchups());
        let sample = matchups.iter().step_by(matchups.len().div_ceil(MAX_MATCHUPS));
        let seats: Vec<_> = sample.flat_map(|it| Seat::BOTH.map(|seat| (it, seat))).collect();
        let each = (course.matches() / 100).clamp(100, 10_000).div_ceil(seats.len() as u64);
        let scores = pool.map(&seats, |&(matchup, seat)| {
            let (pupil, seeds) =
                (policy.entrant(matchup, seat), Seeds::new(course.seed(), matchup));
            YARDSTICKS.map(|name| {
                let yardstick = name.parse::<Spec>().map_err(Error::input)?.entrant(matchup, !seat);
                let [mut a, mut b] =
                    Seat::BOTH.map(|it| if it == seat { &pupil } else { &yardstick }.player());
                let points = |number| {
                    let mut streams = seeds.for_match(number);
                    let mut game = streams.luck.deal(matchup, course.position(), &mut Silent);
                    play_out(
                        &mut game,
                        [&mut *a, &mut *b],
                        &mut streams,
                        &mut Silent,
                        |_, _, _| {},
                    )
                    .map_err(Error::input)?;
                    let winner = game.outcome().and_then(|outcome| outcome.winner);
                    Ok(winner.map_or(1, |winner| 2 * u64::from(winner == seat)))
                };
                (0..each).map(points).sum::<Result<u64, Error>>()
            })
        });
        let mut points = [0; 3];
        for (total, score) in scores.into_iter().flat_map(|it| it.into_iter().enumerate()) {
            points[total] += score?;
        }
        Ok(CurvePoint {
            matches: trainer.played(),
            test_matches: each * seats.len() as u64,
            points,
        })
    }

    fn win_rate(&self, yardstick: usize) -> Cell {
        Cell::rounded(self.points[yardstick] as f64 / (2 * self.test_matches) as f64, 4)
    }
}

pub(super) fn table(curve: &[CurvePoint]) -> Table {
    const COLUMNS: &[Column<CurvePoint>] = &[
        ("matches", |it| it.matches.into()),
        ("win_rate_vs_random", |it| it.win_rate(0)),
        ("win_rate_vs_greedy", |it| it.win_rate(1)),
        ("win_rate_vs_heuristic", |it| it.win_rate(2)),
        ("test_matches", |it| it.test_matches.into()),
    ];
    Table::of(COLUMNS, curve.iter().copied())
}
