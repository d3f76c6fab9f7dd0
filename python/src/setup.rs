//! Arguments, as the command line would have them, made into a plan.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned};
use yomi_sim::engine::{PositionFile, Rules};
use yomi_sim::strategies::Spec;
use yomi_sim::trials::parse_count;
use yomi_sim::{Error, Lineup, Patch, Plan, find_characters};

use crate::errors::in_argument;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Setup {
    a: Vec<String>,
    /// `None` for every pair of `a`.
    b: Option<Vec<String>>,
    strategy: String,
    vs: Option<String>,
    rules: String,
    timeout: Option<String>,
    patches: Vec<String>,
    position: Option<PathBuf>,
}

impl Setup {
    pub(crate) fn strategies(&self) -> Result<[Spec; 2], Error> {
        let a: Spec = self.strategy.parse().map_err(Error::input)?;
        let b = self.vs.as_deref().map(str::parse).transpose().map_err(Error::input)?;
        Ok([a.clone(), b.unwrap_or(a)])
    }

    pub(crate) fn plan(
        &self,
        strategies: [Spec; 2],
        matches: u64,
        seed: u64,
    ) -> Result<Plan, Error> {
        let patches: Vec<Patch> =
            self.patches.iter().map(|it| it.parse()).collect::<Result<_, _>>()?;
        let a = find_characters(&self.a)?;
        let lineup = match &self.b {
            Some(b) => Lineup::versus(&a, &find_characters(b)?, &patches)?,
            None => Lineup::matrix(&a, &patches, strategies[0] != strategies[1])?,
        };
        let mut rules = Rules::new(word("rules", &self.rules)?);
        if let Some(timeout) = &self.timeout {
            rules = rules.with_timeout(word("timeout", timeout)?);
        }
        let plan = Plan::new(lineup, strategies, rules, matches, seed)?;
        match &self.position {
            Some(path) => plan.starting_from(&PositionFile::load(path)?),
            None => Ok(plan),
        }
    }
}

fn word<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    let text = text.trim().to_lowercase().replace('_', "-");
    T::deserialize(StrDeserializer::<de::value::Error>::new(&text)).map_err(in_argument(name))
}

/// A whole number, which came as text so that one of any size gets a message.
pub(crate) fn count(name: &str, text: &str) -> Result<u64, Error> {
    parse_count(text).map_err(in_argument(name))
}

/// The same, from 1 to `most`.
pub(crate) fn count_up_to(name: &str, text: &str, most: usize) -> Result<usize, Error> {
    let fitting = parse_count(text).ok().filter(|count| (1..=most as u64).contains(count));
    let fitting = fitting.ok_or_else(|| format!("`{text}` is not a number from 1 to {most}"));
    fitting.map(|count| count as usize).map_err(in_argument(name))
}
