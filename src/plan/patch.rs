//! A change to one value of a character, or of whoever plays a side.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use yomi_engine::{Character, Seat};
use yomi_source::internal::{nearest, split_step, with_sign_in_value};

use super::Fighter;
use crate::base::Error;

/// A change to one value, written `jaina.life=90`, or `a.life=90` for whoever plays side A.
/// `jaina.life+=5` and `jaina.life-=5` are steps from the value that the character has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patch {
    target: String,
    path: String,
    /// A step is kept here whole, as in `+=5`.
    value: String,
    /// Whether it has a sign that counts. Stored sweeps lack this if they are from the release in
    /// which `life+=5` and `life=+5` set life to 5, and they must go on meaning that.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    signed: bool,
}

impl Patch {
    pub(super) fn new(target: &str, path: &str, value: &str) -> Patch {
        let (path, value) = with_sign_in_value(path, value);
        let has_operator = path.ends_with(|last: char| !last.is_alphanumeric());
        let signed = has_operator || value.contains('+') || value.contains("-=");
        Patch { target: target.to_lowercase(), path: path.into(), value, signed }
    }

    /// The character or the side that it names.
    pub(super) fn target(&self) -> &str {
        &self.target
    }

    /// All that comes before its `=`, such as `jaina.life`, or `jaina.life+` for a step.
    pub(crate) fn key(&self) -> String {
        let sign = self.step().map_or("", |(operator, _)| operator.trim_end_matches('='));
        format!("{}.{}{sign}", self.target, self.path)
    }

    /// All that comes after it.
    pub(crate) fn value(&self) -> &str {
        self.step().map_or(&self.value, |(_, amount)| amount)
    }

    /// Its `+=` or `-=` and its amount, if it is a step.
    pub(super) fn step(&self) -> Option<(&str, &str)> {
        split_step(&self.value).filter(|_| self.signed)
    }

    /// The patch without its target, such as `life+=5`.
    pub(super) fn change(&self) -> String {
        let equals = if self.step().is_some() { "" } else { "=" };
        format!("{}{equals}{}", self.path, self.value)
    }

    pub(super) fn with_value(&self, value: &str) -> Patch {
        Patch::new(&self.target, &self.path, value)
    }

    /// Gives the patch the id of whichever of `characters` it names in another way.
    pub(super) fn aimed<'c>(
        &self,
        characters: impl IntoIterator<Item = &'c Character>,
    ) -> Result<Patch, Error> {
        let called = Character::called(&self.target, characters)
            .map_err(|error| Error::input(format!("`{self}`: {error}")))?;
        Ok(Patch { target: called.map_or(&*self.target, Character::id).into(), ..self.clone() })
    }

    /// `character` with this change, whichever character or side the patch names.
    pub(super) fn applied_to(&self, character: &Character) -> Result<Character, Error> {
        if self.signed {
            return Ok(character.patch(&self.path, &self.value)?);
        }
        let path = self.path.trim_end_matches(|last: char| !last.is_alphanumeric());
        Ok(character.patch(path, &self.value.replace('+', "").replace("-=", "="))?)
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
    pub(crate) fn applies_to(&self, id: &str, seat: Seat) -> bool {
        self.side().map_or(self.target == id, |own| own == seat)
    }

    pub(super) fn side(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|seat| seat.id() == self.target)
    }
}

impl fmt::Display for Patch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.target, self.change())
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
                 jaina.life=90, a.life=90 or a.life+=5"
            ))),
        }
    }
}

pub(super) fn check_target(patch: &Patch, everyone: &[Character]) -> Result<(), Error> {
    let target = &patch.target;
    if patch.side().is_some() || everyone.iter().any(|character| character.id() == target) {
        return Ok(());
    }
    let fix = match nearest(target, everyone.iter().map(Character::id)) {
        Some(id) => format!("did you mean `{id}`?"),
        None => "start with the id of a character that plays, or with `a` or `b` for a side".into(),
    };
    Err(Error::input(format!("`{patch}`: `{target}` is not in this run; {fix}")))
}
