//! What never changes in a game or an environment, and how it and they are pickled.
//!
//! A pickle has the plan, and the seed and the actions of each match, which is played again from
//! them. So it holds nothing of the engine's own state, and another results revision refuses it.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use yomi_sim::engine::{Matchup, Position};
use yomi_sim::internal::{RemoteJob, players_of};
use yomi_sim::strategies::Spec;
use yomi_sim::trials::internal::Checksummed;
use yomi_sim::{Bout, Error, Exec, FolderOptions, Plan};

use crate::errors::{bad_input, raised, unreadable_pickle};
use crate::setup::Setup;

const FORMAT: Checksummed = Checksummed::new("pickle", 1);

pub(crate) struct Setting {
    pub(crate) matchups: Vec<Matchup>,
    pub(crate) position: Option<Position>,
    /// Side A's strategy in the plan.
    pub(crate) strategy: Spec,
    plan: Plan,
    /// It is made at once, while the files that it copies are still as they were read.
    pub(crate) parcel: Vec<u8>,
}

impl Setting {
    fn new(plan: Plan, parcel: Vec<u8>) -> Arc<Setting> {
        let matchups = plan.bouts().iter().map(Bout::matchup).collect();
        let (position, strategy) = (plan.position().cloned(), players_of(&plan, 0)[0].clone());
        Arc::new(Setting { matchups, position, strategy, plan, parcel })
    }
}

#[pyclass(frozen, module = "yomi_sim._native")]
pub(crate) struct Arena(pub(crate) Arc<Setting>);

#[pymethods]
impl Arena {
    #[new]
    fn new(setup: Setup) -> PyResult<Arena> {
        let build = || {
            let plan = setup.request()?.plan()?;
            built_in(players_of(&plan, 0)[0].clone())?;
            let parcel = RemoteJob::pack(&plan, &FolderOptions::default())?;
            Ok(Arena(Setting::new(plan, parcel)))
        };
        build().map_err(raised)
    }

    #[staticmethod]
    fn fresh_seed() -> u64 {
        Plan::fresh_seed()
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.0.plan.warnings().iter().map(ToString::to_string).collect()
    }

    /// The labels of each matchup's characters.
    #[getter]
    fn matchups(&self) -> Vec<(String, String)> {
        let labels = |bout: &Bout| bout.pairing().each_ref().map(|it| it.label().to_owned()).into();
        self.0.plan.bouts().iter().map(labels).collect()
    }

    /// Games are often sent one by one, so the latest setting is kept.
    #[staticmethod]
    fn unpickle(parcel: &[u8]) -> PyResult<Arena> {
        static LATEST: Mutex<Option<Arc<Setting>>> = Mutex::new(None);
        let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = latest.as_ref().filter(|it| it.parcel == parcel) {
            return Ok(Arena(known.clone()));
        }
        let plan = RemoteJob::open(parcel, Exec::Refused).map_err(unreadable_pickle)?.into_plan();
        Ok(Arena(latest.insert(Setting::new(plan, parcel.into())).clone()))
    }

    fn __reduce__<'py>(
        it: &Bound<'py, Arena>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((it.getattr("unpickle")?, (PyBytes::new(it.py(), &it.get().0.parcel),)))
    }

    fn __deepcopy__<'py>(it: Bound<'py, Arena>, _memo: Bound<'py, PyAny>) -> Bound<'py, Arena> {
        it
    }
}

/// A program would have to be told of matches that are copied, dropped and taken up again.
pub(crate) fn built_in(spec: Spec) -> Result<Spec, Error> {
    match spec.is_outside() {
        true => Err(bad_input(format!("`{spec}` is a program; name a built-in strategy here"))),
        false => Ok(spec),
    }
}

pub(crate) fn pickled(state: &impl Serialize) -> Vec<u8> {
    FORMAT.seal(&(), &postcard::to_allocvec(state).expect("it is plain data"))
}

pub(crate) fn unpickled<T: DeserializeOwned>(bytes: &[u8]) -> PyResult<T> {
    let ((), body) = FORMAT.open(bytes).map_err(unreadable_pickle)?;
    postcard::from_bytes(body).map_err(|_| unreadable_pickle(Checksummed::DAMAGED))
}

/// The error of a pickle whose actions do not fit its match.
pub(crate) fn astray() -> PyErr {
    unreadable_pickle("its actions are not legal in this version")
}
