//! What-if changes to a character, each to be compared with the unpatched game.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use yomi_engine::Seat;
use yomi_engine::internal::CharacterExt;

use super::axis::check_points;
use super::{Axis, Fighter, Lineup, Patch};
use crate::base::{Error, MAX_MATCHES, distinct, grouped};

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

    /// What its two patches change, whether by values or by steps.
    fn keys(&self) -> Option<[String; 2]> {
        let key = |patch: &Patch| patch.key().trim_end_matches(['+', '-']).to_owned();
        Some([&self.patch, self.second.as_ref()?].map(key))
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

    /// Has both players fine-tuned at each point, and in the unpatched game.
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
        let points = self.aimed(lineup)?.points;
        points.iter().try_for_each(|point| point.applied_to(&lineup.pairings()[0]).map(drop))
    }

    /// Names each character of the sweep by its id.
    pub(super) fn aimed(&self, lineup: &Lineup) -> Result<Sweep, Error> {
        let everyone = distinct(lineup.pairings().iter().flatten().map(Fighter::character));
        let aimed = |patch: &Patch| patch.aimed(everyone.iter().copied());
        let mut sweep = Sweep { points: Vec::new(), ..*self };
        for Point { patch, second, was } in &self.points {
            let second = second.as_ref().map(aimed).transpose()?;
            let point = Point { patch: aimed(patch)?, second, was: was.clone() };
            if was.is_none() || !sweep.has(&point) {
                sweep = sweep.adding([point].into_iter())?;
            }
        }
        Ok(sweep)
    }

    /// Refuses a grid whose second axis overwrites all that its first does, in any pairing.
    ///
    /// Many paths lead to one value, so this compares the characters that come out.
    pub(super) fn check_axes(&self, lineup: &Lineup) -> Result<(), Error> {
        for grid in self.points.chunk_by(|one, next| one.keys() == next.keys()) {
            let Some([first, second]) = grid[0].keys() else { continue };
            for pairing in lineup.pairings() {
                let outcome = |patch: &Patch, second: Option<&Patch>| {
                    let point = Point { patch: patch.clone(), second: second.cloned(), was: None };
                    Some(point.applied_to(pairing).ok()?.map(|it| it.character().clone()))
                };
                let is_undone = |point: &Point| {
                    let second = point.second.as_ref();
                    outcome(&point.patch, second) == second.and_then(|it| outcome(it, None))
                };
                let unpatched = Some(pairing.each_ref().map(|it| it.character().clone()));
                let has_effect = |point: &Point| outcome(&point.patch, None) != unpatched;
                if grid.iter().all(is_undone) && grid.iter().any(has_effect) {
                    let [a, b] = pairing.each_ref().map(Fighter::label);
                    return Err(Error::input(format!(
                        "varying `{first}` would do nothing in {a} against {b}, as `{second}` \
                         overwrites it; keep one of the two"
                    )));
                }
            }
        }
        Ok(())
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
