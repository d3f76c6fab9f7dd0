//! All that decides what training gives.

use yomi_engine::{Matchup, Position, PositionError, Seat};

use crate::policy::{Model, Policy, Stage};

const MAX_MATCHES: u64 = 1_000_000_000_000;

/// A checked plan for training. The same course gives the same policy on any machine.
#[doc(alias("TrainingConfig"))]
#[derive(Clone, Debug)]
pub struct Course {
    pub(super) matchups: Vec<Matchup>,
    pub(super) position: Option<Position>,
    pub(super) matches: u64,
    pub(super) seed: u64,
    pub(super) model: Model,
    pub(super) start: Option<Policy>,
    variants: bool,
    sharpening: u8,
}

/// A course that cannot be trained.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CourseError {
    /// There are no matchups, or no matches.
    #[error("there is nothing to train on; ask for at least one match of one matchup")]
    Empty,
    /// The budget is past any that could be played.
    #[error("training takes at most {MAX_MATCHES} matches")]
    TooLong,
    /// The matchups are not all under the same rules.
    #[error("one policy is trained under one set of rules")]
    MixedRules,
    /// The character to focus on plays in none of the matchups.
    #[error("cannot focus on `{0}`: give the id of a character that is being trained")]
    Stranger(String),
    /// The position does not suit a matchup.
    #[error(transparent)]
    Position(#[from] PositionError),
}

impl Course {
    /// Trains a network from nothing, on `matches` matches shared evenly among `matchups`.
    ///
    /// # Errors
    /// If there is nothing or too much to play, or the rules differ.
    pub fn new(matchups: Vec<Matchup>, matches: u64, seed: u64) -> Result<Course, CourseError> {
        let rules = matchups.first().filter(|_| matches > 0).ok_or(CourseError::Empty)?.rules();
        if matches > MAX_MATCHES {
            return Err(CourseError::TooLong);
        }
        if matchups.iter().any(|matchup| matchup.rules() != rules) {
            return Err(CourseError::MixedRules);
        }
        let (position, start, variants) = (None, None, false);
        Ok(Course {
            matchups,
            position,
            matches,
            seed,
            model: Model::Cfr,
            start,
            variants,
            sharpening: 0,
        })
    }

    /// Trains this kind of policy, from nothing.
    #[must_use]
    pub fn for_model(self, model: Model) -> Course {
        Course { model, start: None, ..self }
    }

    /// Makes the course more training for `policy`.
    #[must_use]
    pub fn fine_tuning(self, policy: Policy) -> Course {
        Course { model: policy.model(), start: Some(policy), ..self }
    }

    /// Starts every match from `position`.
    ///
    /// # Errors
    /// If the position cannot arise in one of the matchups.
    pub fn starting_from(self, position: Position) -> Result<Course, CourseError> {
        self.matchups.iter().try_for_each(|matchup| position.check(matchup))?;
        Ok(Course { position: Some(position), ..self })
    }

    /// Gives the matchups of the characters with these `ids` twice as many of the matches as the
    /// others.
    ///
    /// # Errors
    /// If one of them does not play.
    pub fn focusing_on(mut self, ids: &[impl AsRef<str>]) -> Result<Course, CourseError> {
        let ids: Vec<_> =
            ids.iter().map(|id| id.as_ref().trim()).filter(|id| !id.is_empty()).collect();
        let plays = |matchup: &Matchup, id: &str| {
            Seat::BOTH.iter().any(|&seat| matchup.character(seat).id().eq_ignore_ascii_case(id))
        };
        if let Some(&id) = ids.iter().find(|id| !self.matchups.iter().any(|it| plays(it, id))) {
            return Err(CourseError::Stranger(id.into()));
        }
        let is_in_focus = |matchup: &&Matchup| ids.iter().any(|id| plays(matchup, id));
        let again: Vec<_> = self.matchups.iter().filter(is_in_focus).cloned().collect();
        if again.len() < self.matchups.len() {
            self.matchups.extend(again);
        }
        Ok(self)
    }

    /// Lets a network also meet patched, mixed and invented variants of the characters. That
    /// teaches it to play a new character by what is printed on the cards. A course for a table, or
    /// from a position, has no variants.
    #[must_use]
    pub fn with_variants(self) -> Course {
        Course { variants: true, ..self }
    }

    /// Raises a network's logits by this `percent` at the end, which takes back some of the mixing
    /// that training's entropy bonus leaves. It then wins more, and is a little easier to exploit.
    #[must_use]
    pub fn sharpened(self, percent: u8) -> Course {
        Course { sharpening: percent, ..self }
    }

    pub(super) fn has_variants(&self) -> bool {
        self.variants && self.model == Model::Cfr && self.position.is_none()
    }

    /// What is played. A matchup that is in focus stands twice.
    pub fn matchups(&self) -> &[Matchup] {
        &self.matchups
    }

    /// Where matches start, unless that is the deal.
    pub fn position(&self) -> Option<&Position> {
        self.position.as_ref()
    }

    /// The budget.
    pub fn matches(&self) -> u64 {
        self.matches
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether `policy` says that it came of this course.
    pub fn gave(&self, policy: &Policy) -> bool {
        policy.model() == self.model && policy.training() == self.training()
    }

    /// The stages of the starting policy, and then this one.
    pub(super) fn training(&self) -> Vec<Stage> {
        let earlier = self.start.as_ref().map_or(&[][..], Policy::training);
        let lending = if self.model == Model::Cfr { earlier } else { &[] };
        let mut stage =
            Stage::new(lending, &self.matchups, self.position.as_ref(), self.matches, self.seed);
        stage.variants = self.has_variants();
        stage.sharpening = if self.model == Model::Cfr { self.sharpening } else { 0 };
        earlier.iter().cloned().chain([stage]).collect()
    }
}
