//! The learning curve: win rates against the strategies that do not learn.

use serde::{Deserialize, Serialize};
use yomi_engine::{Matchup, Seat, Silent};
use yomi_strategies::internal::{Trainer, play_out, players_for};
use yomi_strategies::{Course, Entrant, Fault, Seeds, Spec};
use yomi_trials::Pool;
use yomi_trials::internal::{blocks, is_stop_requested};

use crate::base::{Cell, Column, Error, Table, distinct, first_repeat};
use crate::sim::BLOCK;

const POINTS: u64 = 20;
const YARDSTICKS: [&str; 3] = ["random", "greedy", "heuristic"];
/// A larger course is measured on an even sample of its matchups.
const MAX_MATCHUPS: usize = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct CurvePoint {
    matches: u64,
    /// Against each yardstick.
    test_matches: u64,
    /// Two for a win and one for a draw.
    points: [u64; 3],
    /// The same against each further strategy, by name.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Vec<(String, u64)>,
}

/// The first after `played` of so many even `points` in `budget` matches.
pub(crate) fn next_point(played: u64, budget: u64, points: u64) -> u64 {
    (1..points).map(|point| budget * point / points).find(|&due| due > played).unwrap_or(budget)
}

/// The number of matches at which the point after `curve` is due.
pub(super) fn next_due(curve: &[CurvePoint], budget: u64) -> u64 {
    next_point(curve.last().map_or(0, |point| point.matches), budget, POINTS)
}

/// The points of `pupil` in so many `matches` in `seat`, against `tester`.
fn points(
    (course, matchup): (&Course, &Matchup),
    (pupil, seat): (&Entrant, Seat),
    tester: &Spec,
    matches: u64,
) -> Result<u64, Error> {
    let (theirs, seeds) = (tester.entrant(matchup, !seat), Seeds::new(course.seed(), matchup));
    let entrants = Seat::BOTH.map(|it| if it == seat { pupil } else { &theirs }.clone());
    let failure = |(number, cause): (u64, Fault)| {
        let [a, b] = Seat::BOTH.map(|seat| matchup.character(seat).id());
        let place = format!("test match {number} of {a} against {b}");
        Error::Strategy { name: tester.to_string(), place, cause: cause.into() }
    };
    let mut points = 0;
    for numbers in blocks(matches, BLOCK) {
        let [mut a, mut b] =
            players_for((matchup, course.position()), &entrants, &seeds, numbers.clone())
                .map_err(failure)?;
        for number in numbers {
            let mut streams = seeds.for_match(number);
            let mut game = streams.luck.deal(matchup, course.position(), &mut Silent);
            play_out(&mut game, [&mut *a, &mut *b], &mut streams, &mut Silent, |_, _, _| {})
                .map_err(|cause| failure((number, cause)))?;
            if is_stop_requested() {
                return Err(Error::Interrupted);
            }
            let winner = game.outcome().and_then(|outcome| outcome.winner);
            points += winner.map_or(1, |winner| 2 * u64::from(winner == seat));
        }
    }
    Ok(points)
}

/// Those of `testers` that the curve does not have already, once each has played a match.
pub(super) fn checked(course: &Course, mut testers: Vec<Spec>) -> Result<Vec<Spec>, Error> {
    testers.retain(|it| !YARDSTICKS.contains(&it.name()));
    if let Some(name) = first_repeat(&Vec::from_iter(testers.iter().map(Spec::name))) {
        return Err(Error::input(format!("`{name}` is tested against twice; name it once")));
    }
    let matchup = &course.matchups()[0];
    for tester in &testers {
        let pupil = Spec::default().entrant(matchup, Seat::A);
        points((course, matchup), (&pupil, Seat::A), tester, 1)?;
    }
    Ok(testers)
}

impl CurvePoint {
    /// Plays both sides of each matchup, on the same deals at every point.
    pub(super) fn measure(
        course: &Course,
        trainer: &Trainer,
        testers: &[Spec],
        pool: &Pool,
    ) -> Result<CurvePoint, Error> {
        let (policy, matchups) = (trainer.policy(), course.matchups());
        let sample = matchups.iter().step_by(matchups.len().div_ceil(MAX_MATCHUPS));
        let seats: Vec<_> = sample.flat_map(|it| Seat::BOTH.map(|seat| (it, seat))).collect();
        let each = (course.matches() / 100).clamp(100, 10_000).div_ceil(seats.len() as u64);
        let yardsticks = YARDSTICKS.map(|name| name.parse().expect("it is built in"));
        let all = [&yardsticks, testers].concat();
        let scores = pool.map(&seats, |&(matchup, seat)| {
            let pupil = policy.entrant(matchup, seat);
            let against = |tester| points((course, matchup), (&pupil, seat), tester, each);
            all.iter().map(against).collect::<Result<Vec<_>, _>>()
        });
        let scores = scores.into_iter().collect::<Result<Vec<_>, _>>()?;
        let total = |tester: usize| scores.iter().map(|it| it[tester]).sum();
        let others = (YARDSTICKS.len()..all.len()).map(|it| (all[it].to_string(), total(it)));
        Ok(CurvePoint {
            matches: trainer.played(),
            test_matches: each * seats.len() as u64,
            points: std::array::from_fn(total),
            others: others.collect(),
        })
    }

    fn win_rate(&self, points: u64) -> Cell {
        Cell::rounded(points as f64 / (2 * self.test_matches) as f64, 4)
    }
}

/// A strategy that was added when training was resumed has no figures for the earlier points.
pub(super) fn table(curve: &[CurvePoint]) -> Table {
    const COLUMNS: &[Column<CurvePoint>] = &[
        ("matches", |it| it.matches.into()),
        ("win_rate_vs_random", |it| it.win_rate(it.points[0])),
        ("win_rate_vs_greedy", |it| it.win_rate(it.points[1])),
        ("win_rate_vs_heuristic", |it| it.win_rate(it.points[2])),
        ("test_matches", |it| it.test_matches.into()),
    ];
    let names = distinct(curve.iter().flat_map(|it| &it.others).map(|(name, _)| name));
    let row = |point: &CurvePoint| {
        let cell =
            |name| point.others.iter().find(|it| it.0 == name).map(|it| point.win_rate(it.1));
        names.iter().map(|name| cell(name.as_str()).unwrap_or(Cell::Empty)).collect()
    };
    let header = names.iter().map(|name| format!("win_rate_vs_{name}"));
    Table::of(COLUMNS, curve).beside(Table::new(header, curve.iter().map(row)))
}
