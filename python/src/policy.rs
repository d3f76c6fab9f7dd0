//! A built-in or trained strategy, asked about matches that it does not play.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use yomi_sim::engine::internal::Snapshot;
use yomi_sim::engine::{self, Action};
use yomi_sim::strategies::internal::{Pundit, pundit_of};
use yomi_sim::strategies::{Luck, Spec, Stream};

use crate::arena::{Setting, built_in};
use crate::batch::Batch;
use crate::errors::{bad_input, raised};
use crate::game::Game;
use crate::setup::{count, count_up_to, seat_at};
use crate::waiting::GLANCE;

/// Getting ready for a matchup takes milliseconds, so the latest few settings are kept.
const SETTINGS_KEPT: usize = 16;
const MAX_SAMPLES: usize = 1_000_000;

#[derive(FromPyObject)]
enum Subjects<'py> {
    Games(Vec<PyRef<'py, Game>>),
    Batch(PyRef<'py, Batch>),
}

/// A match, with its setting and the place of its matchup there.
type Subject = (Arc<Setting>, usize, Snapshot);

impl Subjects<'_> {
    fn copies(&self) -> PyResult<Vec<Subject>> {
        match self {
            Subjects::Games(games) => {
                let copy = |it: &PyRef<Game>| {
                    Some((it.setting.clone(), it.biography.matchup, Snapshot::of(&it.state()?)))
                };
                let copies = games.iter().map(copy).collect::<Option<_>>();
                copies.ok_or_else(|| {
                    PyValueError::new_err("it is the turn of chance; play an outcome first")
                })
            }
            Subjects::Batch(batch) => {
                let matches = batch.matches()?.iter();
                Ok(matches
                    .map(|it| (batch.setting().clone(), it.matchup, Snapshot::of(&it.game)))
                    .collect())
            }
        }
    }
}

/// For each setting, the latest last: a pundit for each of its matchups that has been asked about.
type Panel = Vec<(Arc<Setting>, Vec<Option<Pundit>>)>;

#[pyclass(frozen, module = "yomi_sim._native")]
pub(crate) struct Policy {
    spec: Spec,
    panel: Mutex<Panel>,
}

#[pymethods]
impl Policy {
    #[new]
    fn new(strategy: &str) -> PyResult<Policy> {
        let spec = strategy.parse().map_err(bad_input).and_then(built_in).map_err(raised)?;
        Ok(Policy { spec, panel: Mutex::default() })
    }

    #[getter]
    fn name(&self) -> &str {
        self.spec.name()
    }

    /// The rows, one after another. A match that is over has only a pass.
    fn probabilities<'py>(
        &self,
        py: Python<'py>,
        subjects: Subjects,
        sampling: (String, String),
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let rows = self.ask(py, &subjects, sampling, |pundit, game, samples, stream, _| {
            let passing = std::array::from_fn(|it| f64::from(it == Action::PASS.index()));
            Ok(game.view().map_or(passing, |view| pundit.odds(&view, samples, stream)))
        })?;
        Ok(rows.into_flattened().into_pyarray(py))
    }

    /// What `seat` can expect, or else whoever decides. Unless it may `peek`, each sample deals the
    /// cards that the deciding player has not seen again.
    fn values<'py>(
        &self,
        py: Python<'py>,
        subjects: Subjects,
        sampling: (String, String),
        seat: Option<usize>,
        peek: bool,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let values =
            self.ask(py, &subjects, sampling, |pundit, game, samples, stream, clock| {
                let view = game.view();
                let seat = seat.map(seat_at).or(view.map(|it| it.seat())).ok_or_else(|| {
                    PyValueError::new_err("a match is over, so nobody decides; give a `seat`")
                })?;
                let value = |_| {
                    let world = match view {
                        Some(view) if !peek => view.sample(&mut Luck::from_stream(stream)),
                        _ => game,
                    };
                    clock.heed().map(|()| f64::from(pundit.value(world, stream)))
                };
                let of_a = (0..samples).map(value).sum::<PyResult<f64>>()? / f64::from(samples);
                Ok([of_a, -of_a][seat])
            })?;
        Ok(values.into_pyarray(py))
    }
}

/// When Ctrl-C was last looked for.
struct Clock(Instant);

impl Clock {
    fn heed(&mut self) -> PyResult<()> {
        if self.0.elapsed() > GLANCE {
            Python::attach(|py| py.check_signals())?;
            self.0 = Instant::now();
        }
        Ok(())
    }
}

impl Policy {
    /// Warns of a matchup that it was not trained on, when that is first met.
    fn warn(&self, py: Python<'_>, subjects: &[Subject]) -> PyResult<()> {
        let mut panel = self.panel.lock_py_attached(py).unwrap_or_else(|it| it.into_inner());
        let untrained = subjects.iter().find_map(|(setting, place, _)| {
            let policy =
                self.spec.policy().filter(|_| pundits(&mut panel, setting)[*place].is_none())?;
            policy.untrained(&setting.matchups[*place], setting.position.as_ref())
        });
        drop(panel);
        let Some(why) = untrained else { return Ok(()) };
        let text = format!("{} may judge this matchup badly: {why}", self.spec);
        py.import("warnings")?.call_method1("warn", (text, py.None(), 2)).map(drop)
    }

    /// Each match gets the same luck, so that its answer does not depend on the others.
    fn ask<T: Send>(
        &self,
        py: Python<'_>,
        subjects: &Subjects,
        (samples, seed): (String, String),
        question: impl Fn(&mut Pundit, engine::Game, u32, &mut Stream, &mut Clock) -> PyResult<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let samples = count_up_to("samples", &samples, MAX_SAMPLES).map_err(raised)? as u32;
        let (seed, subjects) = (count("seed", &seed).map_err(raised)?, subjects.copies()?);
        self.warn(py, &subjects)?;
        let mut panel = self.panel.lock_py_attached(py).unwrap_or_else(|it| it.into_inner());
        let (panel, mut clock) = (&mut *panel, Clock(Instant::now()));
        let answer = |(setting, place, snapshot): &Subject| {
            let matchup = &setting.matchups[*place];
            let pundit = &mut pundits(panel, setting)[*place];
            let pundit = pundit.get_or_insert_with(|| pundit_of(&self.spec, matchup));
            clock.heed()?;
            question(pundit, snapshot.resume(matchup), samples, &mut Stream::new(seed), &mut clock)
        };
        py.detach(|| subjects.iter().map(answer).collect())
    }
}

fn pundits<'p>(panel: &'p mut Panel, setting: &Arc<Setting>) -> &'p mut [Option<Pundit>] {
    let is_alike = |it: &Arc<Setting>| Arc::ptr_eq(it, setting) || it.parcel == setting.parcel;
    let pundits = match panel.iter().rposition(|(known, _)| is_alike(known)) {
        Some(place) => panel.remove(place).1,
        None => setting.matchups.iter().map(|_| None).collect(),
    };
    if panel.len() == SETTINGS_KEPT {
        panel.remove(0);
    }
    &mut panel.push_mut((setting.clone(), pundits)).1
}
