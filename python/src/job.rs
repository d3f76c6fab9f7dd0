//! A plan and its result folder, played here or in shards elsewhere.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use pyo3::prelude::*;
use yomi_sim::internal::{
    OutputLock, RemoteJob, Request, matches_for_precision, precision_warning, seconds, write_file,
};
use yomi_sim::trials::Pool;
use yomi_sim::{
    Error, Exec, Experiment, FolderOptions, PageOptions, Plan, ResultFolder, Shard, StoredResults,
    Study, StudyFolder, write_page,
};

use crate::errors::{bad_input, in_argument, raised};
use crate::results::{Outcome, Report};
use crate::setup::{Setup, adapting, any_count, count};
use crate::study::Asked;
use crate::waiting::{for_as_long_as, interruptibly};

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
    /// A rating or a balance patch, which is carried out in place of the plan.
    study: Option<Study>,
    options: FolderOptions,
    #[pyo3(get)]
    out: Option<PathBuf>,
    /// Whether the seed was given, by the caller or by the experiment file.
    #[pyo3(get)]
    is_seeded: bool,
    wants_page: bool,
    /// The warnings about the arguments or the file. The plan has its own.
    warnings: Vec<String>,
}

impl Options {
    /// `seed` and `out` are an experiment file's own, which these outrank.
    fn job(
        self,
        (seed, out): (Option<u64>, Option<&Path>),
        mut options: FolderOptions,
        plan: impl FnOnce(u64) -> Result<Plan, Error>,
    ) -> Result<Job, Error> {
        let seed = any_count("seed", self.seed.as_deref())?.or(seed);
        let out = self.out.or(out.map(Path::to_owned));
        if self.per_match && out.is_none() {
            return Err(bad_input("per_match needs a result folder; name one with `out`"));
        }
        (options.force, options.per_match) = (self.force, options.per_match || self.per_match);
        let timeout = seconds(&self.bot_timeout).map_err(in_argument("bot_timeout"))?;
        let stored = || {
            let out = out.as_deref()?;
            ResultFolder::stored_seed(out).or_else(|| StudyFolder::stored_seed(out))
        };
        let plan = plan(seed.or_else(stored).unwrap_or_else(Plan::fresh_seed))?;
        let (plan, is_seeded) = (plan.with_bot_timeout(timeout), seed.is_some());
        Ok(Job {
            plan,
            study: None,
            options,
            out,
            is_seeded,
            wants_page: false,
            warnings: Vec::new(),
        })
    }
}

#[pymethods]
impl Job {
    #[staticmethod]
    fn of_setup(
        setup: Setup,
        matches: &str,
        precision: Option<&str>,
        adapt: Option<&str>,
        options: Options,
    ) -> PyResult<Job> {
        let plan = |seed| {
            let matches = match precision {
                Some(it) => matches_for_precision(it).map_err(in_argument("precision"))?,
                None => count("matches", matches)?,
            };
            let adapting = adapting(adapt)?;
            Ok(Request { matches, seed, adapting, ..setup.request()? }.plan()?)
        };
        let job = options.job((None, None), FolderOptions::default(), plan).map_err(raised)?;
        Ok(Job { warnings: Vec::from_iter(precision.and_then(precision_warning)), ..job })
    }

    #[staticmethod]
    fn of_experiment(path: PathBuf, allow_exec: bool, options: Options) -> PyResult<Job> {
        let file = Experiment::load(&path, Exec::allowed_if(allow_exec)).map_err(raised)?;
        let job =
            options.job((file.seed(), file.out()), file.options().clone(), |it| file.plan(it));
        let warnings = file.warnings().to_vec();
        let job = Job { wants_page: file.wants_report(), warnings, ..job.map_err(raised)? };
        if file.is_study() { job.studying(|plan| file.study(plan.seed())) } else { Ok(job) }
    }

    #[staticmethod]
    fn of_study(setup: Setup, asked: Asked, options: Options) -> PyResult<Job> {
        let plan =
            |seed| Ok(Request { matches: asked.matches()?, seed, ..setup.request()? }.plan()?);
        let job = options.job((None, None), FolderOptions::default(), plan).map_err(raised)?;
        job.studying(|plan| asked.study(plan))
    }

    #[getter]
    fn warnings(&self) -> Vec<String> {
        // A study adapts its players.
        let of_plan = self.plan.warnings().into_iter().filter(|_| self.study.is_none());
        let of_plan = of_plan.map(|it| it.to_string());
        self.warnings.iter().cloned().chain(of_plan).collect()
    }

    fn run(&self, py: Python<'_>, threads: Option<&str>) -> PyResult<Report> {
        interruptibly(py, threads, |pool| {
            if let Some(study) = &self.study {
                let open = |out| StudyFolder::open(out, study, self.options.force);
                let found = study.run(pool, self.out.as_deref().map(open).transpose()?, |_| {})?;
                return Ok(Report { outcome: Outcome::Study(found), seed: study.seed() });
            }
            let open = |out| ResultFolder::open(out, &self.plan, self.options.clone());
            let folder = self.out.as_deref().map(open).transpose()?;
            let results = yomi_sim::run(&self.plan, pool, folder, |_| {})?;
            results.is_whole().then(|| self.page()).transpose()?;
            Ok(self.report(results))
        })
    }

    /// All that a worker needs, once the result folder is known to take the results.
    fn pack(&self) -> PyResult<Vec<u8>> {
        self.check_shards()?;
        let check = |out| ResultFolder::check(out, &self.plan, &self.options);
        let checked = self.out.as_deref().map_or(Ok(()), check);
        checked.and_then(|()| RemoteJob::pack(&self.plan, &self.options)).map_err(raised)
    }

    /// Bytes that are equal for any two jobs that give the same shards, however long each waits
    /// for a bot.
    fn key(&self) -> PyResult<Vec<u8>> {
        self.check_shards()?;
        let plan = self.plan.clone().with_bot_timeout(Duration::ZERO);
        RemoteJob::pack(&plan, &self.options).map_err(raised)
    }

    /// Keeps other runs out of the folder `out`, where a cluster's shards wait to be merged.
    #[staticmethod]
    fn lock(out: PathBuf) -> PyResult<Lock> {
        Ok(Lock(Mutex::new(Some(OutputLock::folder(&out).map_err(raised)?))))
    }

    fn merge(&self, py: Python<'_>, shards: Vec<PathBuf>, out: &Lock) -> PyResult<Report> {
        let out = out.held()?;
        let results =
            py.detach(|| yomi_sim::internal::merge_locked(&shards, &out, self.options.force));
        Ok(self.report(results.map_err(raised)?))
    }

    /// Writes the page of whole results, if one is wanted. The folder must not be locked.
    fn write_page(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| self.page()).map_err(raised)
    }
}

impl Job {
    fn studying(self, study: impl FnOnce(&Plan) -> Result<Study, Error>) -> PyResult<Job> {
        if self.options.per_match {
            return Err(raised(bad_input("a study keeps no rows of matches; leave out per_match")));
        }
        Ok(Job { study: Some(study(&self.plan).map_err(raised)?), ..self })
    }

    fn check_shards(&self) -> PyResult<()> {
        let refusal = "a rating or a balance patch has no shards; run it on one machine";
        self.study.as_ref().map_or(Ok(()), |_| Err(raised(bad_input(refusal))))
    }

    fn page(&self) -> Result<(), Error> {
        let Some(out) = self.out.as_deref().filter(|_| self.wants_page) else { return Ok(()) };
        write_page(&StoredResults::open(out)?, &PageOptions::default()).map(drop)
    }

    fn report(&self, results: yomi_sim::Results) -> Report {
        let outcome = Outcome::Run(Box::new(results), self.options.sets.clone());
        Report { outcome, seed: self.plan.seed() }
    }
}

/// The lock of a result folder, until it is closed.
#[pyclass(frozen, module = "yomi_sim._native")]
pub(crate) struct Lock(Mutex<Option<OutputLock>>);

#[pymethods]
impl Lock {
    /// Writes a file under the folder, whole or not at all.
    fn write(&self, py: Python<'_>, path: PathBuf, contents: &[u8]) -> PyResult<()> {
        let _held = self.held()?;
        py.detach(|| write_file(&path, contents)).map_err(raised)
    }

    fn close(&self) {
        drop(self.0.lock().map(|mut lock| lock.take()));
    }
}

impl Lock {
    fn held(&self) -> PyResult<OutputLock> {
        let held = self.0.lock().ok().and_then(|lock| lock.clone());
        held.ok_or_else(|| raised(bad_input("the lock has been closed")))
    }
}

/// `glance` is called now and then, and stops the shard by raising.
#[pyfunction]
pub(crate) fn play_shard(
    py: Python<'_>,
    parcel: &[u8],
    allow_exec: bool,
    shard: &str,
    threads: Option<&str>,
    out: PathBuf,
    glance: Py<PyAny>,
) -> PyResult<()> {
    let work = |pool: &Pool| {
        let parcel = RemoteJob::open(parcel, Exec::allowed_if(allow_exec))?;
        parcel.play(shard.parse::<Shard>()?, pool, &out).map(drop)
    };
    for_as_long_as(py, threads, |py| glance.call0(py).map(drop), work)
}

/// Whether `folder` has the whole of `shard`, undamaged.
#[pyfunction]
pub(crate) fn has_shard(py: Python<'_>, folder: PathBuf, shard: &str) -> PyResult<bool> {
    let shard = shard.parse().map_err(raised)?;
    Ok(py.detach(|| yomi_sim::internal::has_shard(&folder, shard)))
}
