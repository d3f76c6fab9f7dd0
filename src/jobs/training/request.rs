//! What a user asks to have trained, by flags or from Python.

use std::path::Path;

use yomi_engine::Character;
use yomi_strategies::{Course, Model, Spec};

use super::Training;
use crate::base::Error;
use crate::plan::{Fighter, Lineup, Plan, Request};

/// So many matches take a few CPU minutes.
const MATCHES_PER_MATCHUP: u64 = 500_000;
/// Matchups learn from each other, so many need far fewer each.
const MOST_BY_DEFAULT: u64 = 10_000_000;

/// The flags of `yomi train` that decide a [`Course`]. `None` stands for the usual.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct CourseRequest {
    /// Only its characters, its first rules and its position count.
    pub game: Request,
    pub matches: Option<u64>,
    pub seed: Option<u64>,
    pub start: Option<Spec>,
    pub model: Model,
    pub focus: Vec<String>,
    pub variants: bool,
    pub sharpen: u8,
}

impl CourseRequest {
    /// The course for the policy file `out`, whose seed it has unless it was given one.
    ///
    /// # Errors
    /// The first fault in the request.
    pub fn course(&self, out: &Path, force: bool) -> Result<Course, Error> {
        let lineup = self.game.lineup()?;
        let matchups = lineup.matchups(self.game.rules()[0]);
        let usual = MOST_BY_DEFAULT.min(MATCHES_PER_MATCHUP * matchups.len() as u64);
        let seed = self.seed.or_else(|| Training::stored_seed(out, force));
        let mut course = Course::new(
            matchups,
            self.matches.unwrap_or(usual),
            seed.unwrap_or_else(Plan::fresh_seed),
        )
        .map_err(Error::input)?;
        let everyone = || lineup.pairings().iter().flatten().map(Fighter::character);
        let focus = self.focus.iter().map(|name| {
            Ok(Character::called(name, everyone())?.map_or(name.as_str(), Character::id))
        });
        let focus = focus.collect::<Result<Vec<_>, Error>>()?;
        course = course.focusing_on(&focus).map_err(Error::input)?.sharpened(self.sharpen);
        if self.variants {
            course = course.with_variants();
        }
        if let Some(file) = &self.game.position {
            let position = Lineup::position(course.matchups(), file)?;
            course = course.starting_from(position).map_err(Error::input)?;
        }
        let Some(spec) = &self.start else { return Ok(course.for_model(self.model)) };
        Ok(course.fine_tuning(spec.policy().cloned().ok_or_else(|| {
            Error::input(format!("`{spec}` does not learn; start from cfr, cfr:FILE or mccfr:FILE"))
        })?))
    }
}
