//! Arguments, as the command line would have them, made into a request.

use std::path::PathBuf;

use pyo3::prelude::*;
use yomi_sim::engine::{PositionFile, Rules, Ruleset, Seat, Timeout};
use yomi_sim::internal::{Cast, Request};
use yomi_sim::trials::internal::parse_count;
use yomi_sim::{ADAPTING_MATCHES, Error, PatchFile, find_characters};

use crate::agent::{Contender, Roster};
use crate::errors::in_argument;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Setup {
    a: Vec<String>,
    b: Option<Vec<String>>,
    /// Without `b`: `matrix` or `ring` for those of `a`, or `position` for the two that the position
    /// names. With `b`, each of `a` meets all of those, unless this is `pairs`.
    pairing: String,
    strategy: Contender,
    vs: Option<Contender>,
    round_robin: Option<Vec<Contender>>,
    rules: String,
    timeout: Option<String>,
    patches: Patches,
    position: Option<PathBuf>,
    /// In place of a file.
    position_text: Option<String>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Patches {
    files: Vec<PathBuf>,
    texts: Vec<String>,
}

impl Patches {
    pub(crate) fn request(&self, cast: Cast) -> Result<Request, Error> {
        let patches = self.texts.iter().map(|it| it.parse()).collect::<Result<_, _>>()?;
        Ok(Request { patch_file: PatchFile::load_all(&self.files)?, patches, ..Request::new(cast) })
    }
}

impl Setup {
    pub(crate) fn request(&self) -> Result<Request, Error> {
        let rules = rules(&self.rules, self.timeout.as_deref())?;
        let position = match (&self.position_text, &self.position) {
            (Some(text), _) => Some(PositionFile::from_toml(text, "position")?),
            (None, path) => path.as_ref().map(PositionFile::load).transpose()?,
        };
        let cast = match (&self.b, self.pairing.as_str(), &position) {
            (Some(b), "pairs", _) => Cast::Pairs(find_characters(&self.a)?, find_characters(b)?),
            (Some(b), ..) => Cast::versus(&self.a, b)?,
            (None, "position", Some(file)) => Cast::of_position(file, &self.a)?,
            (None, "ring", _) => Cast::Ring(find_characters(&self.a)?),
            (None, ..) => Cast::Matrix(find_characters(&self.a)?),
        };
        let mut roster = Roster::default();
        Ok(Request {
            strategies: Some(vec![roster.spec(&self.strategy)?]),
            vs: self.vs.as_ref().map(|it| roster.specs(std::slice::from_ref(it))).transpose()?,
            round_robin: self.round_robin.as_ref().map(|it| roster.specs(it)).transpose()?,
            rulesets: vec![rules.ruleset()],
            timeouts: Some(vec![rules.timeout()]),
            position,
            ..self.patches.request(cast)?
        })
    }
}

pub(crate) fn rules(ruleset: &str, timeout: Option<&str>) -> Result<Rules, Error> {
    let rules = Rules::new(word("rules", ruleset, Ruleset::ALL, Ruleset::id)?);
    let timeout = timeout.map(|it| word("timeout", it, Timeout::ALL, Timeout::id)).transpose()?;
    Ok(rules.with_timeout(timeout.unwrap_or(rules.timeout())))
}

/// The matches that `adapt` asks for: a flag or a count, as text.
pub(crate) fn adapting(adapt: Option<&str>) -> Result<Option<u64>, Error> {
    match adapt {
        None | Some("False") => Ok(None),
        Some("True") => Ok(Some(ADAPTING_MATCHES)),
        Some(matches) => count("adapt", matches).map(Some),
    }
}

/// The one of `all` that `text` names, as the argument called `name`.
pub(crate) fn word<T: Copy>(
    name: &str,
    text: &str,
    all: &[T],
    id: fn(T) -> &'static str,
) -> Result<T, Error> {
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

/// As [`count`], for an argument that may be left out.
pub(crate) fn any_count(name: &str, text: Option<&str>) -> Result<Option<u64>, Error> {
    text.map(|it| count(name, it)).transpose()
}

/// Side A for 0, and otherwise side B.
pub(crate) fn seat_at(index: usize) -> Seat {
    Seat::BOTH[index.min(1)]
}
