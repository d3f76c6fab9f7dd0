//! Small changes to a character, one for each of its numbers and abilities.

use crate::character::Character;

/// A small change, as [`Character::patch`] takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nudge {
    /// It is text such as `K.damage`.
    pub path: String,
    /// The character's own value.
    pub was: String,
    /// The value to try.
    pub value: String,
}

impl Character {
    /// A change to each of its numbers, and one that switches off each ability. Life goes up by 5
    /// and any other number by 1, or down where up is not allowed.
    ///
    /// ```
    /// use yomi_engine::internal::CharacterExt;
    ///
    /// let nudges = yomi_engine::Character::builtin("jaina")?.nudges();
    /// let kick = nudges.iter().find(|nudge| nudge.path == "K.speed").unwrap();
    /// assert_eq!([&kick.was, &kick.value], ["2.4", "3.4"]);
    /// # Ok::<(), yomi_engine::SourceError>(())
    /// ```
    pub(crate) fn nudges(&self) -> Vec<Nudge> {
        let is_allowed = |nudge: &Nudge| self.patch(&nudge.path, &nudge.value).is_ok();
        let nudged = self.dials().into_iter().filter_map(|it| {
            let by =
                |steps| Nudge { path: it.path().into(), was: it.text(0), value: it.text(steps) };
            [1, -1].map(by).into_iter().find(is_allowed)
        });
        let off = |id: &str| Nudge { path: id.into(), was: "on".into(), value: "off".into() };
        let switched =
            self.abilities.iter().map(|held| off(held.definition.id())).filter(is_allowed);
        nudged.chain(switched).collect()
    }
}
