//! Training a policy, and exploiting a strategy.

use std::path::PathBuf;

use pyo3::prelude::*;
use yomi_sim::internal::{Approach, CourseRequest, Exploit, ExploitOptions, Request, seconds};
use yomi_sim::strategies::{Model, Spec};
use yomi_sim::{Error, Plan, StudyFolder, Table, Training};

use crate::agent::{Contender, Roster};
use crate::errors::{bad_input, in_argument, in_python_words};
use crate::results::Answer;
use crate::setup::{Setup, any_count, count, word};
use crate::waiting::interruptibly;

/// What both take.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Labour {
    matches: Option<String>,
    seed: Option<String>,
    threads: Option<String>,
    out: Option<PathBuf>,
    force: bool,
    bot_timeout: String,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Exploiting {
    method: String,
    test_matches: Option<String>,
    search_matches: Option<String>,
    dry_run: bool,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Teaching {
    start: Option<String>,
    model: String,
    focus: Vec<String>,
    variants: bool,
    sharpen: String,
    test_against: Vec<Contender>,
}

/// `tell` is given any news, as a sentence.
#[pyfunction]
pub(crate) fn exploit(
    py: Python<'_>,
    setup: Setup,
    labour: Labour,
    given: Exploiting,
    tell: Py<PyAny>,
) -> PyResult<Answer> {
    interruptibly(py, labour.threads.as_deref(), |pool| {
        let (out, force) = (labour.out.as_deref(), labour.force);
        let seed = any_count("seed", labour.seed.as_deref())?;
        let seed = seed.or_else(|| StudyFolder::stored_seed(out?)).unwrap_or_else(Plan::fresh_seed);
        let timeout = seconds(&labour.bot_timeout).map_err(in_argument("bot_timeout"))?;
        let options = ExploitOptions {
            method: word("method", &given.method, &Approach::ALL, Approach::id)?,
            matches: any_count("matches", labour.matches.as_deref())?,
            test_matches: any_count("test_matches", given.test_matches.as_deref())?,
            search_matches: any_count("search_matches", given.search_matches.as_deref())?,
        };
        let plan = Request { seed, ..setup.request()? }.plan()?.with_bot_timeout(timeout);
        let warnings = plan.warnings().iter().map(ToString::to_string).collect();
        let exploit = Exploit::new(plan, options)?;
        let (tables, summary): (Vec<(_, Table)>, _) = if given.dry_run {
            out.map_or(Ok(()), |out| exploit.check(out, force))?;
            let estimate = exploit.estimate(pool, out.is_some())?;
            (vec![("estimate", estimate.table())], estimate.to_string())
        } else {
            let folder = out.map(|out| exploit.open(out, force)).transpose()?;
            if let Some(news) = exploit.forewarning(pool, out.is_some())? {
                Python::attach(|py| drop(tell.call1(py, (in_python_words(news),))));
            }
            let found = exploit.run(pool, folder, |_| {})?;
            let tables = [found.table(), found.curve(), found.sources()];
            (["exploit", "gains", "sources"].into_iter().zip(tables).collect(), found.to_string())
        };
        Ok(Answer { tables, summary: in_python_words(summary), warnings, seed })
    })
}

#[pyfunction]
pub(crate) fn train(
    py: Python<'_>,
    setup: Setup,
    labour: Labour,
    given: Teaching,
) -> PyResult<Answer> {
    interruptibly(py, labour.threads.as_deref(), |pool| {
        let out =
            labour.out.as_deref().ok_or_else(|| bad_input("name the policy file with `out`"))?;
        let start =
            given.start.as_deref().map(|it| it.parse::<Spec>().map_err(in_argument("start")));
        let sharpen = u8::try_from(count("sharpen", &given.sharpen)?);
        let request = CourseRequest {
            game: setup.request()?,
            matches: any_count("matches", labour.matches.as_deref())?,
            seed: any_count("seed", labour.seed.as_deref())?,
            start: start.transpose()?,
            model: word("model", &given.model, &[Model::Cfr, Model::Mccfr], Model::name)?,
            focus: given.focus,
            variants: given.variants,
            sharpen: sharpen.map_err(|_| in_argument("sharpen")("it is at most 255 percent"))?,
        };
        let course = request.course(out, labour.force)?;
        let (seed, mut roster) = (course.seed(), Roster::default());
        let timeout = seconds(&labour.bot_timeout).map_err(in_argument("bot_timeout"))?;
        let testers = roster.specs(&given.test_against)?.into_iter();
        let testers = testers.map(|it| it.with_bot_timeout(timeout)).collect();
        let mut training = Training::open(course, out, labour.force)?.testing_against(testers)?;
        training.run(pool, |_| {})?;
        let curve = training.curve();
        let summary = curve.to_string();
        Ok::<_, Error>(Answer {
            tables: vec![("curve", curve)],
            summary,
            warnings: Vec::new(),
            seed,
        })
    })
}
