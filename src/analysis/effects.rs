//! What each point of a sweep does to side A's win rate, and where that comes out even.

use yomi_engine::Seat;
use yomi_trials::Interval;
use yomi_trials::internal::Differences;

use super::MatchupLine;
use crate::base::distinct;
use crate::plan::Point;
use crate::stats::{Results, Standing};

/// What stands for side B in a row about all the opponents.
const ALL: &str = "all";

/// One point of a sweep, against one opponent or all.
#[derive(Clone, Debug)]
pub(crate) struct SweepEffect<'r> {
    pub(crate) point: &'r Point,
    pub(crate) line: MatchupLine,
    /// The opponent, as in the unpatched game.
    pub(crate) opponent: String,
    /// Side A's win rate in the unpatched game.
    pub(crate) baseline: Interval,
    pub(crate) delta: Interval,
}

/// Where a run of values crosses 50%.
pub(crate) struct Even<'e, 'r> {
    /// The first effect of the run.
    pub(crate) first: &'e SweepEffect<'r>,
    pub(crate) value: Option<f64>,
    /// The values beyond which the whole interval is on one side, if the sweep goes so far.
    pub(crate) bounds: [Option<f64>; 2],
    /// Whether any of the intervals takes in 50%.
    pub(crate) is_possible: bool,
}

/// For each pair of strategies and set of rules: all the opponents together, if there are several,
/// and then each one.
pub(crate) struct SweepEffects<'r>(pub(crate) Vec<SweepEffect<'r>>);

/// The unpatched game and then each point, on the same deals.
type SharedDeals<'r> = &'r [Standing];

impl<'r> SweepEffects<'r> {
    /// `None` unless the report is of a whole sweep.
    pub(crate) fn of(results: &'r Results) -> Option<SweepEffects<'r>> {
        let summary = &results.summary;
        summary.sweep.as_ref().filter(|_| results.is_whole())?;
        let mut effects = Vec::new();
        for section in results.sections() {
            let groups: Vec<SharedDeals> = section.chunks(summary.group_size()).collect();
            let each = groups.chunk_by(|one, other| one[0].pairing() == other[0].pairing());
            // As in the tiers, a mirror match says nothing of a character's strength.
            let is_mirror = |group: &SharedDeals| {
                let [a, b] = group[0].pairing().each_ref().map(|it| it.character().id());
                a == b
            };
            let others: Vec<_> = groups.iter().copied().filter(|it| !is_mirror(it)).collect();
            let all =
                (each.clone().count() > 1 && !others.is_empty()).then_some((&others[..], true));
            for (groups, is_all) in all.into_iter().chain(each.map(|groups| (groups, false))) {
                let points = summary.points().iter().enumerate();
                let mut own: Vec<_> = points
                    .map(|(index, point)| SweepEffect::new(point, 1 + index, groups, is_all))
                    .collect();
                let size =
                    |it: &SweepEffect| it.point.was.as_ref().map_or(2.0, |_| it.delta.rate().abs());
                own.sort_by(|one, other| size(other).total_cmp(&size(one)));
                effects.extend(own);
            }
        }
        Some(SweepEffects(effects))
    }

    /// One for each run of two or more numbers, unless they change both sides of a mirror alike.
    pub(crate) fn evens(&self) -> Vec<Even<'_, 'r>> {
        let number = |effect: &SweepEffect| effect.point.patch.value().parse::<f64>().ok();
        let mut evens = Vec::new();
        for effects in self.0.chunk_by(SweepEffect::is_in_curve_of) {
            let numbered = effects.iter().map(|it| Some((number(it)?, it.line.win_rate)));
            let [a, b] = &effects[0].line.characters;
            let rates = numbered.collect::<Option<Vec<_>>>();
            if let Some(mut rates) = rates.filter(|rates| rates.len() > 1 && a != b) {
                rates.sort_by(|one, other| one.0.total_cmp(&other.0));
                let (value, bounds) = crossing(&rates);
                let is_possible = rates.iter().any(|it| it.1.contains(0.5));
                evens.push(Even { first: &effects[0], value, bounds, is_possible });
            }
        }
        evens
    }
}

impl<'r> SweepEffect<'r> {
    /// From the standing at `place` in each of `groups`.
    fn new(
        point: &'r Point,
        place: usize,
        groups: &[SharedDeals],
        is_all: bool,
    ) -> SweepEffect<'r> {
        let ((mut line, delta), (baseline, _)) = (pooled(groups, place), pooled(groups, 0));
        let seeds = distinct(groups.iter().map(|group| group[0].bout().retraining));
        let of_seed = |&seed: &Option<u32>| {
            let own = groups.iter().copied().filter(|group| group[0].bout().retraining == seed);
            let (line, delta) = pooled(&own.collect::<Vec<_>>(), place);
            (line.win_rate.rate(), delta.rate())
        };
        let (rates, deltas): (Vec<_>, Vec<_>) = seeds.iter().map(of_seed).unzip();
        line.win_rate = line.win_rate.with_spread(&rates).at_least(0.0);
        if seeds.len() > 1 {
            line.strategies =
                groups[0][0].bout().players.each_ref().map(|it| format!("{it}[retrained]"));
        }
        let mut opponent = baseline.characters[Seat::B].clone();
        if is_all {
            (opponent, line.characters[Seat::B]) = (ALL.into(), ALL.into());
        }
        SweepEffect {
            point,
            line,
            opponent,
            baseline: baseline.win_rate,
            delta: delta.with_spread(&deltas),
        }
    }

    /// Whether both have the same opponent, strategies and rules.
    pub(crate) fn is_against_same(&self, other: &SweepEffect) -> bool {
        (&self.opponent, &self.line.strategies, self.line.rules)
            == (&other.opponent, &other.line.strategies, other.line.rules)
    }

    /// Whether both differ only in the first value of a sweep.
    fn is_in_curve_of(&self, other: &SweepEffect) -> bool {
        let key = |it: &Point| (it.patch.key(), it.second.clone(), it.was.clone());
        self.is_against_same(other) && key(self.point) == key(other.point)
    }

    pub(crate) fn is_against_all(&self) -> bool {
        self.opponent == ALL
    }
}

fn pooled(groups: &[SharedDeals], place: usize) -> (MatchupLine, Interval) {
    let (mut line, mut differences) = (MatchupLine::of(&groups[0][place]), Differences::default());
    groups[1..].iter().for_each(|group| line.add(&group[place]));
    groups.iter().for_each(|group| differences.merge(&group[place].differences));
    let deals = groups
        .iter()
        .map(|it| (it[0].pairing()[Seat::B].character().id(), it[0].bout().retraining));
    line.win_rate = line.win_rate.with_shared(deals.clone()).at_least(0.0);
    (line, differences.interval().with_shared(deals))
}

/// Where straight lines between these rates, in rising order of value, pass a half; and the least
/// and greatest values at which the lines between their intervals take it in.
fn crossing(rates: &[(f64, Interval)]) -> (Option<f64>, [Option<f64>; 2]) {
    let crossings = |rate: fn(Interval) -> f64| {
        rates.windows(2).filter_map(move |pair| {
            let [(from, before), (to, after)] =
                [0, 1].map(|it| (pair[it].0, rate(pair[it].1) - 0.5));
            (before * after <= 0.0 && before != after)
                .then(|| from + (to - from) * before / (before - after))
        })
    };
    let middle = crossings(Interval::rate).next().zip(crossings(Interval::rate).next_back());
    let edges = || crossings(Interval::low).chain(crossings(Interval::high));
    let is_closed = |end: Option<&(f64, Interval)>| end.is_some_and(|it| !it.1.contains(0.5));
    let low = edges().reduce(f64::min).filter(|_| is_closed(rates.first()));
    let high = edges().reduce(f64::max).filter(|_| is_closed(rates.last()));
    (middle.map(|(first, last)| (first + last) / 2.0), [low, high])
}

#[cfg(test)]
mod tests {
    use yomi_trials::Stream;

    use super::*;

    fn of_wins(points: [(f64, u64); 3]) -> (Option<f64>, [Option<f64>; 2]) {
        crossing(&points.map(|(value, wins)| (value, Interval::win_rate(wins, 0, 1000 - wins))))
    }

    #[test]
    fn the_even_value_lies_on_the_line_between_its_neighbours() {
        let (value, bounds) = of_wins([(70.0, 300), (80.0, 450), (90.0, 650)]);
        assert!((value.unwrap() - 82.5).abs() < 1e-9);
        // Each interval is about 3.1 points either way, and the line climbs 2 points a unit.
        assert!(
            (bounds[0].unwrap() - 80.95).abs() < 0.1 && (bounds[1].unwrap() - 84.05).abs() < 0.1
        );
        assert_eq!(of_wins([(1.0, 100), (2.0, 200), (3.0, 300)]), (None, [None, None]));
        let (value, [low, high]) = of_wins([(1.0, 700), (2.0, 600), (3.0, 510)]);
        assert!(value.is_none() && low.is_some() && high.is_none());
    }

    #[test]
    fn the_bounds_cover_the_true_even_value() {
        let (mut stream, mut covered) = (Stream::new(2), 0);
        for _ in 0..1000 {
            let mut wins =
                |rate: f32| (0..1000).filter(|_| stream.fraction() < rate).count() as u64;
            let (_, [low, high]) =
                of_wins([0.0, 1.0, 2.0].map(|it| (it, wins(0.39 + 0.1 * it as f32))));
            covered += u32::from(low.unwrap() <= 1.1 && 1.1 <= high.unwrap_or(2.0));
        }
        assert!(covered >= 940, "{covered}");
    }
}
