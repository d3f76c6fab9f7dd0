//! What-if changes to a character, each to be compared with the unpatched game.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use yomi_engine::Seat;

use super::{Fighter, Lineup, Patch};
use crate::lists::first_repeat;
use crate::{Error, MAX_MATCHES, grouped};

const MAX_POINTS: usize = 1000;
/// A range is counted in millionths, so that its steps add up exactly.
const MILLION: f64 = 1e6;

/// The values to try for one path, written `jaina.life=75..95:5` or `jaina.life=75,80,90`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis(Vec<Patch>);

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Axis, Error> {
        let refuse = |cause: &str| {
            Error::input(format!(
                "`{text}` {cause}; write a range like jaina.life=75..95:5, or a list like \
                 jaina.life=75,80,90"
            ))
        };
        let patch: Patch = text.parse().map_err(|_| refuse("is not a path with values"))?;
        let mut values = Vec::new();
        for item in split_list(patch.value()) {
            match item.contains("..") {
                true => values.extend(range(item).map_err(|cause| refuse(&cause))?),
                false => values.push(item.to_owned()),
            }
            check_points(values.len())?;
        }
        if let Some(value) = first_repeat(&values) {
            return Err(Error::input(format!("`{text}` has {value} twice; list it once")));
        }
        match values.is_empty() {
            true => Err(refuse("has no values")),
            false => Ok(Axis(values.into_iter().map(|value| patch.with_value(value)).collect())),
        }
    }
}

/// Splits at the commas that are not inside a value such as `{red=1,black=0}`.
fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_comma = move |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    };
    text.trim_matches(['[', ']']).split(is_comma).map(str::trim).filter(|item| !item.is_empty())
}

/// Both ends count, and the step is 1 unless it is given.
fn range(text: &str) -> Result<Vec<String>, String> {
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (first, last) = ends.split_once("..").unwrap_or_default();
    let millionths = |text: &str| {
        let number = text.trim().parse::<f64>().ok().filter(|it| it.abs() < MILLION)?;
        Some((number * MILLION).round() as i64)
    };
    // `75...95` would otherwise run down to .95.
    let last = if last.starts_with(['.', '=']) { &last[1..] } else { last };
    let [Some(first), Some(last), Some(step)] = [first, last, step].map(millionths) else {
        return Err("has a range that is not of numbers".into());
    };
    let steps = (last - first).abs().checked_div(step.abs()).ok_or("has a step of 0")?;
    if steps >= MAX_POINTS as i64 {
        return Err(format!("has over {} values", grouped(MAX_POINTS as u64)));
    }
    let value =
        |index: i64| (first + index * step.abs() * (last - first).signum()) as f64 / MILLION;
    Ok((0..=steps).map(|index| value(index).to_string()).collect())
}

fn check_points(count: usize) -> Result<(), Error> {
    if count <= MAX_POINTS {
        return Ok(());
    }
    let most = grouped(MAX_POINTS as u64);
    Err(Error::input(format!(
        "a sweep has at most {most} points; use fewer values or longer steps"
    )))
}

/// One or two patches that are tried together.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Point {
    pub(crate) patch: Patch,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) second: Option<Patch>,
    /// For a nudge, the character's own value.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) was: Option<String>,
}

impl Point {
    pub(super) fn applied_to(&self, pairing: &[Fighter; 2]) -> Result<[Fighter; 2], Error> {
        let mut patched = pairing.clone();
        for patch in [&self.patch].into_iter().chain(&self.second) {
            let applies = |seat: &Seat| patch.applies_to(pairing[*seat].character().id(), *seat);
            if !Seat::BOTH.iter().any(applies) {
                return Err(patch.missing_from(pairing));
            }
            for seat in Seat::BOTH.into_iter().filter(applies) {
                patched[seat] = patched[seat].patched(patch)?;
            }
        }
        Ok(patched)
    }
}

/// How both players are fine-tuned at each point of a sweep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Retraining {
    /// The budget of each fine-tuning.
    pub matches: u64,
    /// How often each is repeated, since training has luck of its own.
    pub seeds: u32,
}

impl Retraining {
    pub(crate) const SEEDS: RangeInclusive<u32> = 2..=100;
}

impl Default for Retraining {
    fn default() -> Retraining {
        Retraining { matches: 50_000, seeds: 5 }
    }
}

/// The points at which a plan is played, beside its unpatched game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sweep {
    points: Vec<Point>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    retraining: Option<Retraining>,
}

impl Sweep {
    /// Adds a point for each value of one axis, or for each pair of values of two.
    ///
    /// # Errors
    /// If there are not one or two different axes, or that makes over 1,000 points.
    pub fn varying(self, axes: &[Axis]) -> Result<Sweep, Error> {
        let (first, seconds): (_, Vec<_>) = match axes {
            [Axis(first)] => (first, vec![None]),
            [Axis(first), Axis(second)] if first[0].key() != second[0].key() => {
                (first, second.iter().cloned().map(Some).collect())
            }
            _ => {
                return Err(Error::input("a sweep varies one or two different values; name those"));
            }
        };
        check_points(first.len() * seconds.len())?;
        self.adding(seconds.iter().flat_map(|second| {
            first.iter().map(|it| Point { patch: it.clone(), second: second.clone(), was: None })
        }))
    }

    /// Adds a point for a small change to each number of the character on side A, and one that
    /// switches off each of its abilities.
    ///
    /// # Errors
    /// If side A has several characters, or that makes over 1,000 points.
    pub fn nudging(self, lineup: &Lineup) -> Result<Sweep, Error> {
        let character = champion(lineup)?.character();
        // In a mirror match, changing both sides would show nothing.
        let is_mirror =
            lineup.only_fighter(Seat::B).is_some_and(|it| it.character().id() == character.id());
        let target = if is_mirror { "a" } else { character.id() };
        let nudges = character.nudges().into_iter().map(|nudge| Point {
            patch: Patch::new(target, &nudge.path, &nudge.value),
            second: None,
            was: Some(nudge.was),
        });
        let new: Vec<_> = nudges.filter(|point| !self.has(point)).collect();
        self.adding(new.into_iter())
    }

    /// The same points, with both players fine-tuned at each of them and in the unpatched game.
    #[must_use]
    pub fn retrained(self, retraining: Retraining) -> Sweep {
        Sweep { retraining: Some(retraining), ..self }
    }

    fn has(&self, point: &Point) -> bool {
        self.points.iter().any(|it| (&it.patch, &it.second) == (&point.patch, &point.second))
    }

    fn adding(mut self, points: impl Iterator<Item = Point>) -> Result<Sweep, Error> {
        for point in points {
            if self.has(&point) {
                return Err(Error::input(format!("`{}` is in two sweeps; keep one", point.patch)));
            }
            self.points.push(point);
        }
        check_points(self.points.len()).map(|()| self)
    }

    pub(crate) fn points(&self) -> &[Point] {
        &self.points
    }

    pub(crate) fn retraining(&self) -> Option<Retraining> {
        self.retraining
    }

    /// Whether each point suits the first pairing.
    pub(crate) fn check_values(&self, lineup: &Lineup) -> Result<(), Error> {
        self.points.iter().try_for_each(|point| point.applied_to(&lineup.pairings()[0]).map(drop))
    }

    pub(super) fn check(&self, lineup: &Lineup, has_position: bool) -> Result<(), Error> {
        champion(lineup)?;
        let Retraining { matches, seeds } = self.retraining.unwrap_or_default();
        let fault = if self.points.is_empty() {
            "the sweep varies nothing; name a value to vary".into()
        } else if has_position {
            "a sweep plays whole matches; leave out the position".into()
        } else if !Retraining::SEEDS.contains(&seeds) {
            format!("retraining needs a spread of seeds; ask for 2 to {}", Retraining::SEEDS.end())
        } else if !(1..=MAX_MATCHES).contains(&matches) {
            format!("cannot retrain on {matches} matches; ask for 1 to {}", grouped(MAX_MATCHES))
        } else {
            return Ok(());
        };
        Err(Error::Input(fault))
    }
}

fn champion(lineup: &Lineup) -> Result<&Fighter, Error> {
    lineup.only_fighter(Seat::A).ok_or_else(|| {
        Error::input("a sweep has one character on side A; put it there, against one or `all`")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> String {
        let Axis(patches) = format!("jaina.life={text}").parse().unwrap();
        patches.iter().map(Patch::value).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_axis_is_ranges_and_values_with_both_ends_included() {
        assert_eq!(values("75..95:5"), "75 80 85 90 95");
        assert_eq!(values("0.1 .. 0.7 : 0.2"), "0.1 0.3 0.5 0.7");
        assert_eq!(values("5..3, 9, 10...12:2, 20..=21"), "5 4 3 9 10 12 20 21");
        assert_eq!(values("[on, off, {red=1,black=0}]"), "on off {red=1,black=0}");
    }

    #[test]
    fn a_faulty_axis_is_refused() {
        for text in ["1..5:0", "1..x", "1..5000", "1..1e300", "3,3", ",", "..", "1..5:NaN"] {
            assert!(format!("jaina.life={text}").parse::<Axis>().is_err(), "{text}");
        }
    }
}
