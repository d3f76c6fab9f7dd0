//! The choice of ruleset and time-out rule (R1, R15.4).

use super::CardSet;

/// Which game is played (R1.1).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ruleset {
    /// The full second edition.
    #[default]
    Standard,
    /// The introductory game: no Jokers, no mix-ups, and draws that may be declined.
    Beginner,
}

impl Ruleset {
    /// Every one.
    pub const ALL: &[Ruleset] = &[Ruleset::Standard, Ruleset::Beginner];

    /// Its word in files and results, such as `standard`.
    pub const fn id(self) -> &'static str {
        match self {
            Ruleset::Standard => "standard",
            Ruleset::Beginner => "beginner",
        }
    }
}

/// What happens when a deck runs out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Timeout {
    /// The match ends the moment a deck is empty, and higher life wins (R15.6).
    LastCard,
    /// A player who must draw from an empty deck loses (R15.5).
    CannotDraw,
}

impl Timeout {
    /// Every one.
    pub const ALL: &[Timeout] = &[Timeout::LastCard, Timeout::CannotDraw];

    /// Its word in files and results, such as `last-card`.
    pub const fn id(self) -> &'static str {
        match self {
            Timeout::LastCard => "last-card",
            Timeout::CannotDraw => "cannot-draw",
        }
    }
}

/// The rules of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    ruleset: Ruleset,
    timeout: Timeout,
}

impl Rules {
    /// The full game, with its usual time-out rule.
    pub const STANDARD: Rules = Rules::new(Ruleset::Standard);
    /// The introductory game, with its usual time-out rule.
    pub const BEGINNER: Rules = Rules::new(Ruleset::Beginner);

    /// A ruleset with its usual time-out rule.
    pub const fn new(ruleset: Ruleset) -> Rules {
        let timeout = match ruleset {
            Ruleset::Standard => Timeout::LastCard,
            Ruleset::Beginner => Timeout::CannotDraw,
        };
        Rules { ruleset, timeout }
    }

    /// Keeps the ruleset, and changes the time-out rule.
    #[must_use]
    pub const fn with_timeout(self, timeout: Timeout) -> Rules {
        Rules { timeout, ..self }
    }

    /// The ruleset.
    pub const fn ruleset(self) -> Ruleset {
        self.ruleset
    }

    /// The time-out rule.
    pub const fn timeout(self) -> Timeout {
        self.timeout
    }

    /// The cards that each player owns (R2.1).
    pub fn deck(self) -> CardSet {
        CardSet::ALL - CardSet::JOKERS.when(!self.is_standard())
    }

    pub(crate) const fn is_standard(self) -> bool {
        matches!(self.ruleset, Ruleset::Standard)
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::STANDARD
    }
}

/// The cards dealt to each player (R2.5).
pub const OPENING_HAND: u8 = 7;
/// The most cards that a player may keep at the end of a round (R14.1).
pub const HAND_LIMIT: u32 = 12;
/// A match that is still going after this many rounds is drawn. A deck lasts under 50.
pub const MAX_ROUNDS: u16 = 200;
/// A round that takes more decisions than this draws the match.
pub(crate) const MAX_STEPS: u16 = 1000;
