//! Arguments, as the command line would have them, made into a request.

use std::path::PathBuf;

use pyo3::prelude::*;
use yomi_sim::engine::{PositionFile, Ruleset, Timeout};
use yomi_sim::internal::{Cast, Request};
use yomi_sim::strategies::Spec;
use yomi_sim::trials::internal::parse_count;
use yomi_sim::{Error, find_characters};

use crate::errors::{bad_input, in_argument};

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
    pub(crate) fn request(&self) -> Result<Request, Error> {
        let spec = |text: &String| text.parse().map(|spec: Spec| vec![spec]).map_err(bad_input);
        let timeout = |text| word("timeout", text, Timeout::ALL, Timeout::id).map(|it| vec![it]);
        let cast = match &self.b {
            Some(b) => Cast::versus(&self.a, b)?,
            None => Cast::Matrix(find_characters(&self.a)?),
        };
        Ok(Request {
            strategies: Some(spec(&self.strategy)?),
            vs: self.vs.as_ref().map(spec).transpose()?,
            patches: self.patches.iter().map(|it| it.parse()).collect::<Result<_, _>>()?,
            rulesets: vec![word("rules", &self.rules, Ruleset::ALL, Ruleset::id)?],
            timeouts: self.timeout.as_deref().map(timeout).transpose()?,
            position: self.position.as_ref().map(PositionFile::load).transpose()?,
            ..Request::new(cast)
        })
    }

    /// Side A's strategy.
    pub(crate) fn strategy(&self) -> Result<Spec, Error> {
        self.strategy.parse().map_err(bad_input)
    }
}

/// The one of `all` that `text` names, as the argument called `name`.
fn word<T: Copy>(name: &str, text: &str, all: &[T], id: fn(T) -> &'static str) -> Result<T, Error> {
    let wanted = text.trim().to_lowercase().replace('_', "-");
    all.iter().copied().find(|&it| id(it) == wanted).ok_or_else(|| {
        let known = Vec::from_iter(all.iter().map(|&it| format!("`{}`", id(it)))).join(" or ");
        in_argument(name)(format!("`{wanted}` is not known; write {known}"))
    })
}

/// A whole number, which came as text so that one of any size gets a message.
pub(crate) fn count(name: &str, text: &str) -> Result<u64, Error> {
    parse_count(text).map_err(in_argument(name))
}

/// A whole number from 1 to `most`.
pub(crate) fn count_up_to(name: &str, text: &str, most: usize) -> Result<usize, Error> {
    let fitting = parse_count(text).ok().filter(|count| (1..=most as u64).contains(count));
    let fitting = fitting.ok_or_else(|| format!("`{text}` is not a number from 1 to {most}"));
    fitting.map(|count| count as usize).map_err(in_argument(name))
}
