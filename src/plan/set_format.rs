//! The rules of a best-of-N set (R16).

use serde::{Deserialize, Serialize};
use yomi_engine::internal::id_called;
use yomi_source::internal::nearest;

use super::id_in;
use crate::base::Error;

/// The name of a format, and the characters that it bans (R16.4).
const NINETEEN_XX: (&str, [&str; 4]) = ("19xx", ["zane", "troq", "geiger", "degrey"]);

/// What a drawn game counts for (R16.3). Both players keep their characters after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum DrawRule {
    /// Nothing.
    #[default]
    Replay,
    /// A win for each player who is not one win from the set.
    BothWin,
}

/// The rules of a set. Characters are named by label, or as for [`Character::named`](yomi_engine::Character::named).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SetFormat {
    /// An odd number of games, up to 25.
    pub best_of: u32,
    /// Characters that nobody may pick. `19xx` stands for those of that format.
    pub bans: Vec<String>,
    /// The characters that each player can play; all, if it is empty.
    pub pools: [Vec<String>; 2],
    /// What a drawn game counts for.
    pub draws: DrawRule,
}

impl Default for SetFormat {
    fn default() -> SetFormat {
        SetFormat {
            best_of: 7,
            bans: Vec::new(),
            pools: Default::default(),
            draws: DrawRule::Replay,
        }
    }
}

impl SetFormat {
    pub(crate) const MAX_BEST_OF: u32 = 25;

    /// Each player's choices, as places among `labels`.
    pub(crate) fn choices(&self, labels: &[&str]) -> Result<[Vec<usize>; 2], Error> {
        if self.best_of.is_multiple_of(2) || self.best_of > SetFormat::MAX_BEST_OF {
            return Err(Error::input(format!(
                "there is no best of {}; write an odd number up to {}",
                self.best_of,
                SetFormat::MAX_BEST_OF
            )));
        }
        let by_id = |names: &[String]| -> Result<Vec<String>, Error> {
            let ids = || labels.iter().copied().map(id_in);
            let id = |name: &String| Ok(id_called(name, ids())?.unwrap_or(name).into());
            names.iter().map(id).collect()
        };
        let (bans, pools) = (by_id(&self.bans)?, [by_id(&self.pools[0])?, by_id(&self.pools[1])?]);
        let is_called = |label: &str, name: &str| {
            let id = id_in(label);
            let is_in_format =
                name.eq_ignore_ascii_case(NINETEEN_XX.0) && NINETEEN_XX.1.contains(&id);
            is_in_format || [label, id].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        let is_known = |name: &&String| {
            name.eq_ignore_ascii_case(NINETEEN_XX.0) || labels.iter().any(|it| is_called(it, name))
        };
        if let Some(name) = pools.iter().flatten().chain(&bans).find(|it| !is_known(it)) {
            let fix = nearest(name, labels.iter().copied())
                .map_or("name one that is".into(), |label| format!("did you mean `{label}`?"));
            return Err(Error::input(format!("`{name}` is not in the chart; {fix}")));
        }
        let has =
            |names: &[String], place: usize| names.iter().any(|it| is_called(labels[place], it));
        let choices = pools.each_ref().map(|pool| {
            let allowed = |&it: &usize| (pool.is_empty() || has(pool, it)) && !has(&bans, it);
            (0..labels.len()).filter(allowed).collect::<Vec<_>>()
        });
        match choices.iter().any(Vec::is_empty) {
            true => Err(Error::input("a player has nobody left to pick; ban fewer characters")),
            false => Ok(choices),
        }
    }
}
