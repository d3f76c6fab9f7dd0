//! The matches behind every environment.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadwriteArray1, PyReadwriteArray2};
use pyo3::exceptions::{PyIndexError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use yomi_sim::engine::{Action, Actions, Seat};
use yomi_sim::internal::Board;

use crate::agent::{Contender, Roster, legal_action};
use crate::arena::{Arena, Setting, astray, built_in, pickled, unpickled};
use crate::crew::{Crew, Squad};
use crate::errors::{bad_input, raised};
use crate::game::{self, Biography, Deed, Game};
use crate::matches::{Dealer, Match, StoredDeal};
use crate::rows::{Order, Rows};
use crate::setup::{count, count_up_to, seat_at};
use crate::waiting::thread_count;

/// Each takes about 4 KB.
const MAX_MATCHES: usize = 1 << 18;

/// The matches of the run in progress.
struct Floor<'m> {
    seed: u64,
    dealer: Dealer<'m>,
    matches: Vec<Match<'m>>,
    /// The legal actions of each. To check them in the matches would take those from the caches of
    /// the threads that play them.
    legal: Vec<Actions>,
}

impl<'m> Floor<'m> {
    fn new(seed: u64, dealer: Dealer<'m>, matches: Vec<Match<'m>>) -> Floor<'m> {
        Floor { seed, dealer, legal: matches.iter().map(Match::legal).collect(), matches }
    }
}

/// There is none before a reset, or after work was cut short.
type AnyFloor<'m> = Option<Floor<'m>>;

self_cell::self_cell!(
    struct Hall {
        owner: Arc<Setting>,
        #[covariant]
        dependent: AnyFloor,
    }
);

/// Room for observations, masks, seats, rewards, ends and match numbers. NumPy makes it, since it
/// need not clear it first.
type Arrays<'py> = (
    PyReadwriteArray2<'py, u8>,
    PyReadwriteArray2<'py, u8>,
    PyReadwriteArray1<'py, u8>,
    PyReadwriteArray2<'py, f32>,
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, u64>,
);

#[pyclass(module = "yomi_sim._native")]
pub(crate) struct Batch {
    #[pyo3(get)]
    size: usize,
    hall: Hall,
    /// The seat that the caller does not play.
    theirs: Option<Seat>,
    /// The mutex is never locked: a class must be `Sync`, and a strategy need not be.
    staff: Mutex<Staff>,
}

struct Staff {
    crew: Crew,
    opponent: Squad,
    advisers: HashMap<String, Squad>,
}

#[pymethods]
impl Batch {
    /// If there is a `seat`, the other is played by the `agent`, or else by the arena's strategy.
    #[new]
    fn new(
        py: Python<'_>,
        arena: &Arena,
        size: &str,
        seat: Option<usize>,
        agent: Option<Contender>,
        threads: Option<&str>,
    ) -> PyResult<Batch> {
        let (size, setting) = (count_up_to("size", size, MAX_MATCHES).map_err(raised)?, &arena.0);
        if size < setting.matchups.len() {
            let count = setting.matchups.len();
            return Err(PyValueError::new_err(format!(
                "{count} matchups need a batch of at least that size; name fewer characters"
            )));
        }
        let threads = thread_count(threads)?.or_else(|| std::thread::available_parallelism().ok());
        let (crew, theirs) =
            (Crew::new(threads.map_or(1, usize::from).min(size)), seat.map(|it| !seat_at(it)));
        let spec = agent.map_or(Ok(setting.strategy.clone()), |it| Roster::default().spec(&it));
        let spec = spec.map_err(raised)?;
        let opponent = py.detach(|| crew.squad(setting, &spec, theirs.as_slice()));
        let staff = Mutex::new(Staff { crew, opponent, advisers: HashMap::new() });
        Ok(Batch { size, hall: Hall::new(setting.clone(), |_| None), theirs, staff })
    }

    /// Deals the matches from number `first` of the run with this seed.
    fn reset(&mut self, py: Python<'_>, seed: &str, first: &str, arrays: Arrays) -> PyResult<()> {
        let (seed, first) =
            (count("seed", seed).map_err(raised)?, count("match", first).map_err(raised)?);
        let size = self.size;
        py.detach(|| {
            self.hall.with_dependent_mut(|setting, floor| {
                let dealer = Dealer::new(setting, seed, size);
                let matches = (0..size).map(|row| dealer.first(row, first)).collect();
                *floor = Some(Floor::new(seed, dealer, matches));
            });
        });
        self.carry_out(py, &vec![Order::Hold; size], arrays)
    }

    /// A match that is `held` takes no action. With `forfeits`, an action that is not legal loses.
    fn step(
        &mut self,
        py: Python<'_>,
        actions: PyReadonlyArray1<i64>,
        held: Option<PyReadonlyArray1<bool>>,
        forfeits: bool,
        arrays: Arrays,
    ) -> PyResult<()> {
        let held = held.as_ref().map(PyReadonlyArray1::as_slice).transpose()?.unwrap_or_default();
        let orders = self.checked(actions.as_slice()?, held, forfeits)?;
        self.carry_out(py, &orders, arrays)
    }

    fn actions_of<'py>(
        &mut self,
        py: Python<'py>,
        strategy: &str,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        self.floor()?;
        let Staff { crew, advisers, .. } =
            self.staff.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !advisers.contains_key(strategy) {
            let spec = strategy.parse().map_err(bad_input).and_then(built_in).map_err(raised)?;
            advisers
                .insert(strategy.into(), crew.squad(self.hall.borrow_owner(), &spec, &Seat::BOTH));
        }
        let squad = advisers.get_mut(strategy).expect("it has been added");
        let mut actions = vec![0; self.size];
        on_floor(&mut self.hall, |floor| {
            crew.share(
                py,
                squad,
                (&mut floor.matches[..], &mut actions[..]),
                |(matches, actions), team| {
                    matches
                        .iter_mut()
                        .zip(actions)
                        .for_each(|(it, action)| *action = it.ask(team).index() as i64);
                    Ok(())
                },
            )
        })?;
        Ok(actions.into_pyarray(py))
    }

    /// The legal actions of one match, in a player's words.
    fn describe(&self, row: usize) -> PyResult<Vec<(usize, String)>> {
        let view = self.at(row)?.game.view();
        Ok(view
            .as_ref()
            .map_or_else(|| vec![(Action::PASS.index(), "pass".into())], game::describe))
    }

    fn render(&self, row: usize) -> PyResult<String> {
        Ok(self.at(row)?.game.view().map_or(String::new(), |view| Board::new(view).to_string()))
    }

    fn game(&self, row: usize) -> PyResult<Game> {
        let it = self.at(row)?;
        let (deal, deeds) =
            (Some((self.floor()?.seed, it.number())), it.actions.iter().copied().map(Deed::Play));
        let biography = Biography { matchup: it.matchup, deal, deeds: deeds.collect() };
        Ok(Game::relive(self.setting(), biography).expect("it has been played"))
    }

    fn pickle(&self) -> Vec<u8> {
        let stored =
            |floor: &Floor| (floor.seed, Vec::from_iter(floor.matches.iter().map(Match::stored)));
        pickled(&self.hall.borrow_dependent().as_ref().map(stored))
    }

    fn unpickle(&mut self, bytes: &[u8]) -> PyResult<()> {
        let Some((seed, stored)) = unpickled::<Option<(u64, Vec<StoredDeal>)>>(bytes)? else {
            return Ok(());
        };
        let size = self.size;
        self.hall.with_dependent_mut(|setting, floor| {
            let dealer = Dealer::new(setting, seed, size);
            let matches = stored.into_iter().enumerate().map(|(row, it)| dealer.restore(row, it));
            let matches = matches.collect::<Option<Vec<_>>>().filter(|it| it.len() == size);
            *floor = Some(Floor::new(seed, dealer, matches.ok_or_else(astray)?));
            Ok(())
        })
    }
}

fn not_in_play() -> PyErr {
    PyRuntimeError::new_err("no match is in play; call reset()")
}

/// If `work` fails, the matches are left half played, and so are dropped.
fn on_floor(hall: &mut Hall, work: impl FnOnce(&mut Floor) -> PyResult<()>) -> PyResult<()> {
    hall.with_dependent_mut(|_, floor| {
        work(floor.as_mut().ok_or_else(not_in_play)?).inspect_err(|_| *floor = None)
    })
}

impl Batch {
    pub(crate) fn setting(&self) -> &Arc<Setting> {
        self.hall.borrow_owner()
    }

    pub(crate) fn matches(&self) -> PyResult<&[Match<'_>]> {
        Ok(&self.floor()?.matches)
    }

    fn floor(&self) -> PyResult<&Floor<'_>> {
        self.hall.borrow_dependent().as_ref().ok_or_else(not_in_play)
    }

    fn at(&self, row: usize) -> PyResult<&Match<'_>> {
        let missing = || PyIndexError::new_err(format!("there are just {} matches", self.size));
        self.matches()?.get(row).ok_or_else(missing)
    }

    /// All are checked before any is played, so that a wrong one changes nothing.
    fn checked(&self, numbers: &[i64], held: &[bool], forfeits: bool) -> PyResult<Vec<Order>> {
        let mut orders = Vec::with_capacity(self.size);
        for (row, (&number, legal)) in numbers.iter().zip(&self.floor()?.legal).enumerate() {
            let may_forfeit = forfeits && (0..Action::COUNT as i64).contains(&number);
            orders.push(match legal_action(number, legal) {
                _ if held.get(row) == Some(&true) => Order::Hold,
                Some(action) => Order::Play(action),
                None if may_forfeit => Order::Forfeit,
                None => {
                    let legal = Vec::from_iter(legal.iter().map(Action::index));
                    let place =
                        if self.size > 1 { format!(" at index {row}") } else { String::new() };
                    let message =
                        format!("action {number}{place} is not legal; choose from {legal:?}");
                    return Err(PyValueError::new_err(message));
                }
            });
        }
        Ok(orders)
    }

    fn carry_out(&mut self, py: Python<'_>, orders: &[Order], mut arrays: Arrays) -> PyResult<()> {
        let Staff { crew, opponent, .. } =
            self.staff.get_mut().unwrap_or_else(PoisonError::into_inner);
        let theirs = self.theirs;
        on_floor(&mut self.hall, |Floor { dealer, matches, legal, .. }| {
            let rows = Rows {
                matches,
                orders,
                legal,
                observations: arrays.0.as_slice_mut()?.as_chunks_mut().0,
                masks: arrays.1.as_slice_mut()?.as_chunks_mut().0,
                seats: arrays.2.as_slice_mut()?,
                rewards: arrays.3.as_slice_mut()?.as_chunks_mut().0,
                done: arrays.4.as_slice_mut()?,
                numbers: arrays.5.as_slice_mut()?,
            };
            crew.share(py, opponent, rows, |rows, team| rows.step(dealer, theirs, team))
        })
    }
}
