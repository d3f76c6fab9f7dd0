//! An ability as a file declares it.

use std::ops::RangeInclusive;

use super::{Aspect, Declaration, Moment, Point, Script, Verb};
use crate::model::{Ability, is_speed};

/// The name and the rules of an ability, apart from any character's numbers for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Definition {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) rules: String,
    pub(crate) numbers: Vec<Number>,
    pub(crate) script: Script,
    /// Which of the roster's it is, unless a user wrote it.
    pub(crate) printed: Option<Ability>,
    pub(crate) native: Option<&'static Declaration>,
}

/// A number in an ability's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Number {
    pub(crate) name: String,
    pub(crate) range: RangeInclusive<u8>,
}

impl Number {
    /// Whether it is held in tenths.
    pub(crate) fn is_speed(&self) -> bool {
        is_speed(&self.name)
    }
}

impl Definition {
    /// Its key in files and results, such as `martial_mastery`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Its printed name, such as `Martial Mastery`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its rules as a file writes them, unless it is written in Rust.
    pub fn rules(&self) -> Option<&str> {
        self.native.is_none().then_some(&self.rules)
    }

    /// Whether it can be in force for a while; see [`Player::in_force`](crate::Player::in_force).
    pub fn lasts(&self) -> bool {
        self.script.lasts()
    }

    /// The parts of the game that it needs to itself, so that a character can have only one such
    /// ability. Each finishes a sentence that starts with "both".
    pub(crate) fn claims(&self) -> impl Iterator<Item = &'static str> {
        let (triggers, modifiers) = (&self.script.triggers, &self.script.modifiers);
        let uses = |verb| triggers.iter().any(|it| it.uses(verb));
        let claims = [
            (triggers.iter().any(|it| it.point.moment() == Moment::Reaction), "are Reactions"),
            (uses(Verb::Mark), "mark a card"),
            (modifiers.iter().any(|it| it.aspect == Aspect::RoundDraw), "replace the round's draw"),
            (uses(Verb::Attach), "attach cards"),
            (triggers.iter().any(|it| it.point == Point::Overturn), "overturn a block"),
        ];
        claims.into_iter().filter_map(|(holds, claim)| holds.then_some(claim))
    }
}
