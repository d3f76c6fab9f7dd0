//! Ratings, balance patches and comparisons.

use std::path::PathBuf;

use pyo3::prelude::*;
use yomi_sim::{BalanceOptions, Comparison, Error, MatchupChart, Plan, RATING_BUDGET, Study};

use crate::errors::{in_argument, raised};
use crate::results::Answer;
use crate::setup::{count, count_up_to};

/// What a study takes beside its plan. It is a rating unless it has `balance`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Asked {
    matches: Option<String>,
    budget: Option<String>,
    balance: Option<Balancing>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Balancing {
    within: String,
    allow: Vec<String>,
    freeze: Vec<String>,
    max_changes: String,
    effort: String,
}

impl Asked {
    pub(crate) fn matches(&self) -> Result<u64, Error> {
        self.matches.as_deref().map_or(Ok(Study::MATCHES), |it| count("matches", it))
    }

    pub(crate) fn study(&self, plan: &Plan) -> Result<Study, Error> {
        let Some(given) = &self.balance else {
            let budget = self.budget.as_deref().map_or(Ok(RATING_BUDGET), |it| count("budget", it));
            return Study::rating(plan, budget?);
        };
        let allowances = |texts: &[String]| -> Result<Vec<_>, Error> {
            texts.iter().flat_map(|it| it.split(',')).map(str::parse).collect()
        };
        let small = |name, text| Ok::<_, Error>(count(name, text)?.try_into().unwrap_or(u32::MAX));
        let mut options = BalanceOptions::default();
        options.within = given.within.parse().map_err(in_argument("within"))?;
        (options.allow, options.freeze) = (allowances(&given.allow)?, allowances(&given.freeze)?);
        options.max_changes = small("max_changes", &given.max_changes)?;
        options.effort = small("effort", &given.effort)?;
        Study::balancing(plan, options)
    }
}

#[pyfunction]
pub(crate) fn compare(
    py: Python<'_>,
    charts: [(PathBuf, String); 2],
    within: &str,
    out: Option<PathBuf>,
    force: bool,
) -> PyResult<Answer> {
    let work = || {
        let open = |(path, chart): &(PathBuf, String)| {
            MatchupChart::open(path, count_up_to("chart", chart, u16::MAX.into())? - 1)
        };
        let band = within.parse().map_err(in_argument("within"))?;
        let comparison = open(&charts[0])?.compare(&open(&charts[1])?, band)?;
        let page = out.map(|out| Comparison::destination(&out, force)).transpose()?;
        page.map(|page| comparison.write_to(&page)).transpose()?;
        Ok(Answer {
            tables: vec![("matchups", comparison.table())],
            summary: comparison.to_string(),
            warnings: Vec::new(),
            seed: 0,
        })
    };
    py.detach(work).map_err(raised)
}
