//! A plan and its result folder, played here or in shards elsewhere.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use yomi_sim::trials::{Pool, Stop};
use yomi_sim::{
    Error, Exec, Experiment, FolderOptions, PageOptions, Parcel, Plan, ResultFolder, Shard,
    StoredResults, matches_for_precision, seconds, write_page,
};

use crate::errors::{in_argument, raised};
use crate::results::Report;
use crate::setup::{Setup, count, count_up_to};

/// How often long work lets Python see a Ctrl-C.
pub(crate) const GLANCE: Duration = Duration::from_millis(50);

/// What a run takes beside its plan.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Options {
    seed: Option<String>,
    out: Option<PathBuf>,
    force: bool,
    per_match: bool,
    bot_timeout: String,
}

#[pyclass(frozen, module = "yomi_sim._native")]
pub(crate) struct Job {
    plan: Plan,
    options: FolderOptions,
    #[pyo3(get)]
    out: Option<PathBuf>,
    /// Whether the seed was given, by the caller or by the experiment file.
    #[pyo3(get)]
    is_seeded: bool,
    wants_page: bool,
}

impl Options {
    /// `seed` and `out` are an experiment file's own, which these outrank.
    fn job(
        self,
        (seed, out): (Option<u64>, Option<&Path>),
        mut options: FolderOptions,
        plan: impl FnOnce(u64) -> Result<Plan, Error>,
    ) -> Result<Job, Error> {
        let seed = self.seed.map(|it| count("seed", &it)).transpose()?.or(seed);
        let out = self.out.or(out.map(Path::to_owned));
        if self.per_match && out.is_none() {
            return Err(Error::input("per_match needs a result folder; name one with `out`"));
        }
        (options.force, options.per_match) = (self.force, options.per_match || self.per_match);
        let timeout = seconds(&self.bot_timeout).map_err(in_argument("bot_timeout"))?;
        let stored = || ResultFolder::stored_seed(out.as_deref()?);
        let plan = plan(seed.or_else(stored).unwrap_or_else(Plan::fresh_seed))?;
        let (plan, is_seeded) = (plan.with_bot_timeout(timeout), seed.is_some());
        Ok(Job { plan, options, out, is_seeded, wants_page: false })
    }
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn of_setup(
        setup: Setup,
        matches: &str,
        precision: Option<&str>,
        options: Options,
    ) -> PyResult<Job> {
        let plan = |seed| {
            let matches = match precision {
                Some(it) => matches_for_precision(it).map_err(in_argument("precision"))?,
                None => count("matches", matches)?,
            };
            setup.plan(setup.strategies()?, matches, seed)
        };
        options.job((None, None), FolderOptions::default(), plan).map_err(raised)
    }

    #[staticmethod]
    fn of_experiment(path: PathBuf, allow_exec: bool, options: Options) -> PyResult<Job> {
        let file = Experiment::load(&path, Exec::allowed_if(allow_exec)).map_err(raised)?;
        let job =
            options.job((file.seed(), file.out()), file.options().clone(), |it| file.plan(it));
        Ok(Job { wants_page: file.wants_report(), ..job.map_err(raised)? })
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        self.plan.warnings().iter().map(ToString::to_string).collect()
    }

    fn run(&self, py: Python<'_>, threads: Option<&str>) -> PyResult<Report> {
        interruptibly(py, threads, |pool| {
            let open = |out| ResultFolder::open(out, &self.plan, self.options.clone());
            let folder = self.out.as_deref().map(open).transpose()?;
            self.finish(yomi_sim::run(&self.plan, pool, folder, |_| {})?)
        })
    }

    /// All that a worker needs, once the result folder is known to take the results.
    fn pack(&self) -> PyResult<Vec<u8>> {
        let check = |out| ResultFolder::check(out, &self.plan, &self.options);
        let checked = self.out.as_deref().map_or(Ok(()), check);
        checked.and_then(|()| Parcel::pack(&self.plan, &self.options)).map_err(raised)
    }

    /// The same for any job that gives the same shards, however long it waits for a bot.
    fn key(&self) -> PyResult<Vec<u8>> {
        let plan = self.plan.clone().with_bot_timeout(Duration::ZERO);
        Parcel::pack(&plan, &self.options).map_err(raised)
    }

    fn merge(&self, py: Python<'_>, shards: Vec<PathBuf>, out: PathBuf) -> PyResult<Report> {
        py.detach(|| self.finish(yomi_sim::merge(&shards, &out, self.options.force)?))
            .map_err(raised)
    }
}

impl Job {
    fn finish(&self, report: yomi_sim::Results) -> Result<Report, Error> {
        if let Some(out) = self.out.as_deref().filter(|_| self.wants_page && report.is_whole()) {
            write_page(&StoredResults::open(out)?, &PageOptions::default())?;
        }
        Ok(Report { report, seed: self.plan.seed(), sets: self.options.sets.clone() })
    }
}

#[pyfunction]
pub(crate) fn play_shard(
    py: Python<'_>,
    parcel: &[u8],
    allow_exec: bool,
    shard: &str,
    threads: Option<&str>,
    out: PathBuf,
) -> PyResult<()> {
    interruptibly(py, threads, |pool| {
        let parcel = Parcel::open(parcel, Exec::allowed_if(allow_exec))?;
        parcel.play(shard.parse::<Shard>()?, pool, &out).map(drop)
    })
}

/// Does `work` without the GIL. An exception from a signal handler stops the pool, and is raised
/// once the work has saved what it has.
fn interruptibly<T: Send>(
    py: Python<'_>,
    threads: Option<&str>,
    work: impl FnOnce(&Pool) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let threads = threads.map(|it| count_up_to("threads", it, Pool::MAX_THREADS)).transpose();
    let threads = threads.map_err(raised)?.and_then(NonZeroUsize::new);
    let pool = &Pool::new(threads, Stop::default()).map_err(|it| raised(it.into()))?;
    py.detach(|| {
        std::thread::scope(|scope| {
            let (sender, done) = mpsc::channel();
            std::thread::Builder::new()
                .spawn_scoped(scope, move || drop(sender.send(work(pool))))?;
            loop {
                match done.recv_timeout(GLANCE) {
                    Ok(result) => return result.map_err(raised),
                    // The work has panicked, and the scope passes that on.
                    Err(RecvTimeoutError::Disconnected) => return Err(raised(Error::Interrupted)),
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(|py| py.check_signals())
                            .inspect_err(|_| pool.stop().request())?;
                    }
                }
            }
        })
    })
}
