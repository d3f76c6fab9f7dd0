//! Advice, reviews and guides.

use std::path::PathBuf;

use pyo3::prelude::*;
use yomi_sim::engine::{PositionFile, Seat};
use yomi_sim::internal::{Cast, Request};
use yomi_sim::{Advice, Coach, Error, GUIDE_MATCHES, Guide, Plan, Replay, Review};

use crate::errors::{bad_input, in_argument};
use crate::results::Answer;
use crate::setup::{Patches, Setup, adapting, any_count, count, rules, word};
use crate::waiting::interruptibly;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Coaching {
    strategy: String,
    seed: String,
    exact: bool,
}

impl Coaching {
    fn coach(&self) -> Result<(Coach, u64), Error> {
        let seed = count("seed", &self.seed)?;
        let coach = Coach::new(self.strategy.parse().map_err(bad_input)?, seed)?;
        Ok((if self.exact { coach } else { coach.always_sampling() }, seed))
    }
}

/// A log, or one match of a result folder.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct StoredMatch {
    path: PathBuf,
    characters: Vec<String>,
    number: Option<String>,
}

impl StoredMatch {
    fn replay(&self) -> Result<Replay, Error> {
        if ![0, 2].contains(&self.characters.len()) {
            return Err(in_argument("characters")("name the two of one matchup"));
        }
        let number = any_count("match", self.number.as_deref())?;
        Replay::stored(&self.path, &self.characters, number)
    }
}

/// A position file, and who plays it under which rules.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct GivenPosition {
    path: PathBuf,
    characters: Vec<String>,
    rules: String,
    timeout: Option<String>,
    patches: Patches,
}

fn seat(side: &str) -> Result<Seat, Error> {
    word("side", side, &Seat::BOTH, Seat::id)
}

fn of_advice(advice: &Advice, seed: u64) -> Answer {
    Answer {
        tables: vec![
            ("options", advice.table()),
            ("range", advice.range()),
            ("payoffs", advice.payoffs()),
        ],
        summary: advice.to_string(),
        warnings: Vec::from_iter(advice.warning().map(String::from)),
        seed,
    }
}

#[pyfunction]
pub(crate) fn advise(
    py: Python<'_>,
    given: GivenPosition,
    side: &str,
    coaching: Coaching,
) -> PyResult<Answer> {
    interruptibly(py, Some("1"), |pool| {
        let ((coach, seed), file) = (coaching.coach()?, PositionFile::load(&given.path)?);
        let lineup =
            given.patches.request(Cast::of_position(&file, &given.characters)?)?.lineup()?;
        let (rules, seat) = (rules(&given.rules, given.timeout.as_deref())?, seat(side)?);
        let advice = pool.enter(|| coach.advise(&file, &lineup.pairings()[0], rules, seat))?;
        Ok(of_advice(&advice, seed))
    })
}

#[pyfunction]
pub(crate) fn advise_round(
    py: Python<'_>,
    stored: StoredMatch,
    round: &str,
    side: &str,
    coaching: Coaching,
) -> PyResult<Answer> {
    interruptibly(py, Some("1"), |pool| {
        let ((coach, seed), replay) = (coaching.coach()?, stored.replay()?);
        let (round, seat) = (count("round", round)?, seat(side)?);
        Ok(of_advice(&pool.enter(|| coach.advise_round(&replay, round, seat))?, seed))
    })
}

#[pyfunction]
pub(crate) fn review(
    py: Python<'_>,
    stored: StoredMatch,
    side: Option<&str>,
    coaching: Coaching,
    out: Option<PathBuf>,
    force: bool,
) -> PyResult<Answer> {
    interruptibly(py, Some("2"), |pool| {
        let ((coach, seed), replay) = (coaching.coach()?, stored.replay()?);
        let seats = match side {
            None => replay.reviewed_seats().into(),
            Some(both) if both.eq_ignore_ascii_case("both") => Seat::BOTH.into(),
            Some(side) => vec![seat(side)?],
        };
        let page = out.map(|out| Review::destination(&out, force)).transpose()?;
        let review = coach.review(&replay, &seats, pool)?;
        page.map(|page| review.write_to(&page)).transpose()?;
        let warnings = Vec::from_iter(review.warning().map(String::from));
        Ok(Answer {
            tables: vec![("decisions", review.table())],
            summary: review.to_string(),
            warnings,
            seed,
        })
    })
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct GuideOptions {
    matches: Option<String>,
    adapt: Option<String>,
    seed: Option<String>,
    threads: Option<String>,
    out: Option<PathBuf>,
    force: bool,
}

#[pyfunction]
pub(crate) fn guide(py: Python<'_>, setup: Setup, options: GuideOptions) -> PyResult<Answer> {
    let GuideOptions { matches, adapt, seed, threads, out, force } = options;
    interruptibly(py, threads.as_deref(), |pool| {
        let matches = matches.map_or(Ok(GUIDE_MATCHES), |it| count("matches", &it))?;
        let seed = seed.map_or_else(|| Ok(Plan::fresh_seed()), |it| count("seed", &it))?;
        let adapting = adapting(adapt.as_deref())?;
        let plan = Request { matches, seed, adapting, ..setup.request()? }.plan()?;
        let folder = out.map(|out| Guide::destination(&out, force)).transpose()?;
        let guide = yomi_sim::guide(&plan, pool, |_| {})?;
        folder.map(|folder| guide.write_to(&folder)).transpose()?;
        let warnings = plan.warnings().iter().map(ToString::to_string).collect();
        Ok(Answer {
            tables: vec![("figures", guide.table())],
            summary: guide.to_string(),
            warnings,
            seed,
        })
    })
}
