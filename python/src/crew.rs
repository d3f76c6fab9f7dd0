//! The threads of an environment. They work without the GIL, which is taken now and then to let
//! Ctrl-C through.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use yomi_sim::engine::Seat;
use yomi_sim::strategies::{Fault, Needs, Spec};

use crate::arena::Setting;
use crate::errors::StrategyError;
use crate::matches::Team;
use crate::rows::Divisible;
use crate::waiting::GLANCE;

/// The quick matches between two looks at the clock.
const STRIDE: usize = 1024;
/// Fewer matches than these take less time than waking a thread does: with no strategy to think, and
/// with a quick one.
const WORTH_A_THREAD: [usize; 2] = [512, 256];

/// How long a thread that is done stays awake. To wake it would take as long as 300 matches do.
const LINGER: Duration = Duration::from_micros(300);

/// One strategy, or nobody, with a team for each thread.
pub(crate) struct Squad {
    name: String,
    teams: Vec<Team>,
    /// How many matches are played at a time.
    stride: usize,
    /// The fewest matches that are worth a thread.
    least: usize,
}

pub(crate) struct Crew {
    threads: usize,
    /// The helpers of the calling thread, and the process that started them. A fork has none.
    helpers: Option<(u32, ThreadPool)>,
    /// How often they have been given work.
    shifts: Arc<AtomicUsize>,
}

impl Crew {
    pub(crate) fn new(threads: usize) -> Crew {
        Crew { threads, helpers: None, shifts: Arc::default() }
    }

    /// The squad of `spec` for these `seats`.
    pub(crate) fn squad(&self, setting: &Setting, spec: &Spec, seats: &[Seat]) -> Squad {
        let entrants = Vec::from_iter(setting.matchups.iter().map(|matchup| {
            Seat::BOTH.map(|seat| seats.contains(&seat).then(|| spec.entrant(matchup, seat)))
        }));
        let teams = Vec::from_iter((0..self.threads).map(|_| Team::new(&entrants)));
        let (stride, least) = match teams[0].needs {
            _ if teams[0].is_batched => (usize::MAX, usize::MAX),
            Some(Needs::Game) => (1, 1),
            Some(Needs::View) => (STRIDE, WORTH_A_THREAD[1]),
            _ => (STRIDE, WORTH_A_THREAD[0]),
        };
        Squad { name: spec.to_string(), teams, stride, least }
    }

    /// Does `work` on all the `rows`, a few at a time.
    pub(crate) fn share<R: Divisible>(
        &mut self,
        py: Python<'_>,
        squad: &mut Squad,
        mut rows: R,
        work: impl Fn(R, &mut Team) -> Result<(), Fault> + Sync,
    ) -> PyResult<()> {
        let (count, stride) = ((rows.len() / squad.least).clamp(1, self.threads), squad.stride);
        let parts = (0..count).map(|lane| rows.take(rows.len() / (count - lane)));
        let mut lanes = Vec::from_iter(parts.zip(&mut squad.teams).map(|it| (it.0, it.1, None)));
        let run = |(rows, team, fault): &mut (R, &mut Team, Option<Fault>)| {
            let start = Instant::now();
            while rows.len() > 0 && fault.is_none() && start.elapsed() < GLANCE {
                *fault = work(rows.take(rows.len().min(stride)), team).err();
            }
        };
        let (shifts, busy, run) = (self.shifts.clone(), &AtomicUsize::new(0), &run);
        let helpers = if count > 1 { Some(self.helpers()?) } else { None };
        loop {
            py.detach(|| match (helpers, &mut lanes[..]) {
                (Some(helpers), [own, others @ ..]) => helpers.in_place_scope(|scope| {
                    let (shift, shifts) = (shifts.load(Relaxed) + 1, &shifts);
                    busy.store(others.len(), Relaxed);
                    for lane in others {
                        scope.spawn(move |_| {
                            run(lane);
                            let shifts = shifts.clone();
                            rayon::spawn(move || linger(|| shifts.load(Relaxed) <= shift));
                            busy.fetch_sub(1, Relaxed);
                        });
                    }
                    shifts.store(shift, Relaxed);
                    run(own);
                    linger(|| busy.load(Relaxed) > 0);
                }),
                (_, lanes) => lanes.iter_mut().for_each(run),
            });
            if let Some(fault) = lanes.iter().find_map(|lane| lane.2.as_ref()) {
                return Err(StrategyError::new_err(format!("`{}` failed: {fault}", squad.name)));
            }
            if lanes.iter().all(|lane| lane.0.len() == 0) {
                return Ok(());
            }
            py.check_signals()?;
        }
    }

    fn helpers(&mut self) -> PyResult<&ThreadPool> {
        self.disown_inherited();
        if self.helpers.is_none() {
            let pool = ThreadPoolBuilder::new().num_threads(self.threads - 1).build();
            self.helpers =
                Some((std::process::id(), pool.map_err(|it| PyOSError::new_err(it.to_string()))?));
        }
        Ok(&self.helpers.as_ref().expect("they have been started").1)
    }

    /// A parent's pool cannot even be dropped, since that would wake threads that are not there.
    fn disown_inherited(&mut self) {
        std::mem::forget(self.helpers.take_if(|(parent, _)| *parent != std::process::id()));
    }
}

fn linger(is_waiting: impl Fn() -> bool) {
    let start = Instant::now();
    while is_waiting() && start.elapsed() < LINGER {
        std::thread::yield_now();
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.disown_inherited();
    }
}
