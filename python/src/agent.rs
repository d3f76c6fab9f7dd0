//! A Python function as a strategy. It is given batches of observations and masks.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::ndarray::{Array2, ArrayView1};
use numpy::{Element, IntoPyArray, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use yomi_sim::Error;
use yomi_sim::engine::{Action, Actions, View};
use yomi_sim::strategies::internal::Batch;
use yomi_sim::strategies::{Entrant, Spec, Strategy, Stream, observation};

use crate::errors::bad_input;

/// A strategy as an argument gives it.
#[derive(FromPyObject)]
pub(crate) enum Contender {
    Named(String),
    /// `for_matchup` takes the ids of its character and the opposing one, and gives its function.
    Agent {
        name: String,
        for_matchup: Py<PyAny>,
    },
}

/// The strategies of one call. Its agents take turns, so that none need be safe for threads.
#[derive(Default)]
pub(crate) struct Roster {
    turn: Arc<Mutex<()>>,
    agents: Vec<Spec>,
}

impl Roster {
    /// Agents of one name are one agent.
    pub(crate) fn spec(&mut self, contender: &Contender) -> Result<Spec, Error> {
        let (name, for_matchup) = match contender {
            Contender::Named(text) => return text.parse().map_err(bad_input),
            Contender::Agent { name, for_matchup } => (name, for_matchup),
        };
        if let Some(known) = self.agents.iter().find(|it| it.name() == name) {
            return Ok(known.clone());
        }
        let (turn, for_matchup) =
            (self.turn.clone(), Python::attach(|py| for_matchup.clone_ref(py)));
        let spec = Spec::seated_by(name, move |matchup, seat| {
            let ids = [seat, !seat].map(|seat| matchup.character(seat).id());
            let function =
                in_turn(&turn, |py| for_matchup.call1(py, (ids[0], ids[1])).map_err(raising));
            let (turn, function) = (turn.clone(), Arc::new(function));
            Entrant::from_fn(move || Caller {
                turn: turn.clone(),
                function: function.clone(),
                observations: Vec::new(),
                masks: Vec::new(),
                noted: Vec::new(),
                fault: None,
            })
        });
        Ok(self.agents.push_mut(spec.map_err(bad_input)?).clone())
    }

    pub(crate) fn specs(&mut self, contenders: &[Contender]) -> Result<Vec<Spec>, Error> {
        contenders.iter().map(|it| self.spec(it)).collect()
    }
}

/// The turn is taken before the GIL, so that nobody holds the GIL while waiting for it.
fn in_turn<T>(turn: &Mutex<()>, work: impl FnOnce(Python<'_>) -> T) -> T {
    let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
    Python::attach(work)
}

fn raising(error: PyErr) -> String {
    format!("raised {error}")
}

struct Caller {
    turn: Arc<Mutex<()>>,
    function: Arc<Result<Py<PyAny>, String>>,
    observations: Vec<[u8; observation::LEN]>,
    masks: Vec<[bool; Action::COUNT]>,
    /// The legal actions of each decision, and its luck: a number from 0 to just under 1.
    noted: Vec<(Actions, f32)>,
    fault: Option<String>,
}

impl Caller {
    fn call(&mut self, py: Python<'_>, actions: &mut Vec<Action>) -> Result<(), String> {
        let arrays = (rows(py, &mut self.observations), rows(py, &mut self.masks));
        let function = self.function.as_ref().as_ref().map_err(String::clone)?;
        let answer = function.bind(py).call1(arrays).map_err(raising)?;
        // The Python side has made it one of these two, of the right shape.
        if let Ok(numbers) = answer.extract::<PyReadonlyArray1<i64>>() {
            for (&number, (legal, _)) in numbers.as_array().iter().zip(&self.noted) {
                actions.push(legal_action(number, legal).ok_or_else(|| {
                    let legal = Vec::from_iter(legal.iter().map(Action::index));
                    format!("chose action {number}, which is not legal; the mask allowed {legal:?}")
                })?);
            }
            return Ok(());
        }
        let weights = answer.extract::<PyReadonlyArray2<f64>>().map_err(|it| it.to_string())?;
        for (row, (legal, luck)) in weights.as_array().rows().into_iter().zip(&self.noted) {
            actions.push(draw(row, legal, f64::from(*luck))?);
        }
        Ok(())
    }
}

/// Hands the rows over to NumPy.
fn rows<'py, T: Element, const N: usize>(
    py: Python<'py>,
    rows: &mut Vec<[T; N]>,
) -> Bound<'py, PyArray2<T>> {
    let (shape, next) = ((rows.len(), N), Vec::with_capacity(rows.len()));
    let flat = std::mem::replace(rows, next).into_flattened();
    Array2::from_shape_vec(shape, flat).expect("it has whole rows").into_pyarray(py)
}

pub(crate) fn legal_action(number: i64, legal: &Actions) -> Option<Action> {
    usize::try_from(number).ok().and_then(Action::from_index).filter(|&it| legal.contains(it))
}

/// Picks a legal action by its weight. Those of the others are not read.
fn draw(weights: ArrayView1<f64>, legal: &Actions, luck: f64) -> Result<Action, String> {
    let weighted = || legal.iter().map(|action| (action, weights[action.index()]));
    let mut total = 0.0;
    for (action, weight) in weighted() {
        if !(weight.is_finite() && weight >= 0.0) {
            let index = action.index();
            return Err(format!(
                "gave action {index} the weight {weight}; return probabilities, not logits"
            ));
        }
        total += weight;
    }
    let (mut left, mut chosen) = (luck * total, None);
    for (action, weight) in weighted().filter(|it| it.1 > 0.0) {
        (chosen, left) = (Some(action), left - weight);
        if left < 0.0 {
            break;
        }
    }
    chosen.ok_or_else(|| {
        "gave no weight to any legal action; apply the mask before normalising".into()
    })
}

impl Strategy for Caller {
    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        <dyn Batch>::choose_one(self, None, view, stream)
    }

    fn fault(&mut self) -> Option<String> {
        self.fault.take()
    }

    fn batch(&mut self) -> Option<&mut dyn Batch> {
        Some(self)
    }
}

impl Batch for Caller {
    fn add(&mut self, _: Option<u64>, view: &View, stream: &mut Stream) {
        observation::observe(view, self.observations.push_mut([0; observation::LEN]));
        let mask = self.masks.push_mut([false; Action::COUNT]);
        view.legal().iter().for_each(|action| mask[action.index()] = true);
        self.noted.push((*view.legal(), stream.fraction()));
    }

    fn answer(&mut self, actions: &mut Vec<Action>) {
        self.fault = in_turn(&self.turn.clone(), |py| self.call(py, actions)).err();
        self.noted.clear();
    }
}
