//! A change to one value of a character, or of whoever plays a side.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use yomi_engine::{Character, Seat};
use yomi_source::nearest;

use super::Fighter;
use crate::Error;

/// A change to one value, written `jaina.life=90`, or `a.life=90` for whoever plays side A.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    target: String,
    pub(super) path: String,
    pub(super) value: String,
}

impl Patch {
    pub(super) fn new(target: &str, path: &str, value: &str) -> Patch {
        Patch { target: target.to_lowercase(), path: path.into(), value: value.into() }
    }

    /// What it changes, such as `jaina.life`.
    pub(crate) fn key(&self) -> String {
        format!("{}.{}", self.target, self.path)
    }

    pub(crate) fn value(&self) -> &str {
        &self.value
    }

    pub(super) fn with_value(&self, value: String) -> Patch {
        Patch { value, ..self.clone() }
    }

    /// The error for a sweep of this patch, which changes neither of `pairing`.
    pub(super) fn missing_from(&self, pairing: &[Fighter; 2]) -> Error {
        let [a, b] = pairing.each_ref().map(|fighter| fighter.character().id());
        let fix = match nearest(&self.target, [a, b]) {
            Some(id) => format!("did you mean `{id}`?"),
            None => "vary a character that is in every matchup, or `a` or `b` for a side".into(),
        };
        Error::input(format!("`{self}`: `{}` is not in {a} against {b}; {fix}", self.target))
    }

    /// Whether this changes the character `id` when it plays `seat`.
    #[doc(hidden)]
    pub fn applies_to(&self, id: &str, seat: Seat) -> bool {
        self.side().map_or(self.target == id, |own| own == seat)
    }

    pub(super) fn side(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| seat.id() == self.target)
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}={}", self.target, self.path, self.value)
    }
}

impl FromStr for Patch {
    type Err = Error;

    fn from_str(text: &str) -> Result<Patch, Error> {
        let parts = text.split_once('=').and_then(|(path, value)| {
            let (target, path) = path.split_once('.')?;
            Some([target, path, value].map(str::trim))
        });
        match parts.filter(|parts| !parts.contains(&"")) {
            Some([target, path, value]) => Ok(Patch::new(target, path, value)),
            None => Err(Error::input(format!(
                "`{text}` is not a patch; write a character or a side, a path and a value, like \
                 jaina.life=90 or a.life=90"
            ))),
        }
    }
}

pub(super) fn check_target(patch: &Patch, everyone: &[Character]) -> Result<(), Error> {
    let Patch { target, path, value } = patch;
    if patch.side().is_some() || everyone.iter().any(|character| character.id() == target) {
        return Ok(());
    }
    let fix = match nearest(target, everyone.iter().map(Character::id)) {
        Some(id) => format!("did you mean `{id}`?"),
        None => "start with the id of a character that plays, or with `a` or `b` for a side".into(),
    };
    Err(Error::input(format!("`{target}.{path}={value}`: `{target}` is not in this run; {fix}")))
}
