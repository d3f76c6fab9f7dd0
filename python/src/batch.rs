//! The matches behind every environment, stepped without the GIL.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use yomi_sim::engine::{Action, Seat};
use yomi_sim::internal::Board;
use yomi_sim::strategies::{Seeds, Spec, Strategy};
use yomi_sim::{Error, Plan};

use crate::errors::{bad_input, raised};
use crate::job::GLANCE;
use crate::matches::{Match, Opponent, Rows, Setting};
use crate::setup::{Setup, count, count_up_to};

/// Each takes about 4 KB.
const MAX_MATCHES: usize = 1 << 18;

type Matches<'m> = Vec<Match<'m>>;

self_cell::self_cell!(
    struct Hall {
        owner: Setting,
        #[covariant]
        dependent: Matches,
    }
);

/// Observations, masks, seats, rewards, ends and match numbers, each flat.
type Arrays<'py> = (
    Bound<'py, PyArray1<u8>>,
    Bound<'py, PyArray1<u8>>,
    Bound<'py, PyArray1<u8>>,
    Bound<'py, PyArray1<f32>>,
    Bound<'py, PyArray1<bool>>,
    Bound<'py, PyArray1<u64>>,
);

#[pyclass(module = "yomi_sim._native")]
pub(crate) struct Batch {
    #[pyo3(get)]
    size: usize,
    #[pyo3(get)]
    warnings: Vec<String>,
    hall: Hall,
    /// The seeds of the run in progress. There are none before a reset, or after work was cut
    /// short.
    seeds: Option<Seeds>,
    /// The mutex is never locked: a class must be `Sync`, and a strategy need not be.
    players: Mutex<Players>,
}

struct Players {
    opponent: Opponent,
    advisers: HashMap<String, [Box<dyn Strategy>; 2]>,
}

#[pymethods]
impl Batch {
    /// The strategy of `setup` plays the side that is not `seat`, if there is a `seat`.
    #[new]
    fn new(setup: Setup, size: &str, seat: Option<usize>) -> PyResult<Batch> {
        let build = || {
            let size = count_up_to("size", size, MAX_MATCHES)?;
            let spec = built_in(setup.strategy()?)?;
            let plan = setup.request()?.plan()?;
            let [bout] = plan.bouts() else {
                return Err(bad_input("an environment has one matchup; name two characters"));
            };
            let setting = Setting { matchup: bout.matchup(), position: plan.position().cloned() };
            let theirs = seat.map(|own| if own == 0 { Seat::B } else { Seat::A });
            let opponent = theirs.map(|it| (it, spec.entrant(&setting.matchup, it).player()));
            Ok(Batch {
                size,
                warnings: plan.warnings().iter().map(ToString::to_string).collect(),
                hall: Hall::new(setting, |_| Vec::new()),
                seeds: None,
                players: Mutex::new(Players { opponent, advisers: HashMap::new() }),
            })
        };
        build().map_err(raised)
    }

    #[staticmethod]
    fn fresh_seed() -> u64 {
        Plan::fresh_seed()
    }

    /// Deals the matches from number `first` of the run with this seed.
    fn reset<'py>(&mut self, py: Python<'py>, seed: &str, first: &str) -> PyResult<Arrays<'py>> {
        let (seed, first) =
            (count("seed", seed).map_err(raised)?, count("match", first).map_err(raised)?);
        let (seeds, size) = (Seeds::new(seed, &self.hall.borrow_owner().matchup), self.size);
        self.hall.with_dependent_mut(|_, matches| matches.clear());
        let mut rows = Rows::with_capacity(size);
        self.in_slices(py, seeds, |place, setting, matches, Players { opponent, .. }| {
            let dealt = Match::deal(setting, &seeds, first.wrapping_add(place as u64), opponent);
            rows.push(matches.push_mut(dealt), None, opponent);
        })?;
        Ok(arrays(py, rows))
    }

    /// A match that ends gives its place to the one whose number is `size` higher.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Arrays<'py>> {
        let (seeds, size, numbers) = (self.seeds()?, self.size, actions.as_array().to_vec());
        let actions = py.detach(|| self.checked(&numbers)).map_err(PyValueError::new_err)?;
        let mut rows = Rows::with_capacity(size);
        self.in_slices(py, seeds, |place, setting, matches, Players { opponent, .. }| {
            let it = &mut matches[place];
            let rewards = it.play(actions[place], opponent);
            if rewards.is_some() {
                *it = Match::deal(setting, &seeds, it.number().wrapping_add(size as u64), opponent);
            }
            rows.push(it, rewards, opponent);
        })?;
        Ok(arrays(py, rows))
    }

    fn actions_of<'py>(
        &mut self,
        py: Python<'py>,
        strategy: &str,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (seeds, matchup) = (self.seeds()?, &self.hall.borrow_owner().matchup);
        let advisers = &mut self.players.get_mut().unwrap_or_else(PoisonError::into_inner).advisers;
        let (name, mut players) = match advisers.remove_entry(strategy) {
            Some(known) => known,
            None => {
                let spec =
                    strategy.parse().map_err(bad_input).and_then(built_in).map_err(raised)?;
                (strategy.into(), Seat::BOTH.map(|seat| spec.entrant(matchup, seat).player()))
            }
        };
        let mut actions = Vec::with_capacity(self.size);
        self.in_slices(py, seeds, |place, _, matches, _| {
            actions.push(matches[place].ask(&mut players).index() as i64);
        })?;
        self.players
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner)
            .advisers
            .insert(name, players);
        Ok(actions.into_pyarray(py))
    }

    /// The legal actions of one match, in a player's words.
    fn describe(&self, place: usize) -> PyResult<Vec<(usize, String)>> {
        let it = self.at(place)?;
        let words = |action| it.game.view().map_or("pass".into(), |view| view.describe(action));
        Ok(it.legal().iter().map(|action| (action.index(), words(action))).collect())
    }

    fn render(&self, place: usize) -> PyResult<String> {
        Ok(self.at(place)?.game.view().map_or(String::new(), |view| Board::new(view).to_string()))
    }
}

impl Batch {
    fn seeds(&self) -> PyResult<Seeds> {
        self.seeds.ok_or_else(|| PyRuntimeError::new_err("no match is in play; call reset()"))
    }

    fn at(&self, place: usize) -> PyResult<&Match<'_>> {
        self.seeds()?;
        let missing = || PyIndexError::new_err(format!("there are just {} matches", self.size));
        self.hall.borrow_dependent().get(place).ok_or_else(missing)
    }

    /// All are checked before any is played, so that a wrong one changes nothing.
    fn checked(&self, numbers: &[i64]) -> Result<Vec<Action>, String> {
        if numbers.len() != self.size {
            return Err(format!("{} actions for {} matches", numbers.len(), self.size));
        }
        let check = |(place, (&number, it)): (usize, (&i64, &Match))| {
            let action = usize::try_from(number).ok().and_then(Action::from_index);
            action.filter(|&action| it.legal().contains(action)).ok_or_else(|| {
                let legal = Vec::from_iter(it.legal().iter().map(Action::index));
                let place =
                    if self.size > 1 { format!(" at index {place}") } else { String::new() };
                format!("action {number}{place} is not legal; choose from {legal:?}")
            })
        };
        numbers.iter().zip(self.hall.borrow_dependent()).enumerate().map(check).collect()
    }

    /// Does `work` for each place, taking the GIL now and then to let Ctrl-C through.
    fn in_slices(
        &mut self,
        py: Python<'_>,
        seeds: Seeds,
        mut work: impl for<'m> FnMut(usize, &'m Setting, &mut Matches<'m>, &mut Players) + Send,
    ) -> PyResult<()> {
        self.seeds = None;
        let (hall, size) = (&mut self.hall, self.size);
        let players = self.players.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut place = 0;
        while place < size {
            if place > 0 {
                py.check_signals()?;
            }
            py.detach(|| {
                // The clock costs as much as a quick decision, so quick ones go in longer strides.
                let (start, mut stride) = (Instant::now(), 1);
                hall.with_dependent_mut(|setting, matches| {
                    while place < size && start.elapsed() < GLANCE {
                        let end = size.min(place + stride);
                        (place..end).for_each(|place| work(place, setting, matches, players));
                        (place, stride) = (end, (2 * stride).min(16));
                    }
                });
            });
        }
        self.seeds = Some(seeds);
        Ok(())
    }
}

/// A program is told of one match at a time, which a batch cannot do.
fn built_in(spec: Spec) -> Result<Spec, Error> {
    match spec.is_outside() {
        true => Err(bad_input(format!(
            "`{spec}` is a program; an environment takes a built-in strategy"
        ))),
        false => Ok(spec),
    }
}

fn arrays(py: Python<'_>, rows: Rows) -> Arrays<'_> {
    (
        rows.observations.into_flattened().into_pyarray(py),
        rows.masks.into_flattened().into_pyarray(py),
        rows.seats.into_pyarray(py),
        rows.rewards.into_flattened().into_pyarray(py),
        rows.done.into_pyarray(py),
        rows.numbers.into_pyarray(py),
    )
}
