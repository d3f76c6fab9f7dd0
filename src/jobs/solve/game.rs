//! The games that can be solved.

use std::fmt;

use yomi_engine::{Matchup, Position, PositionFile, Rules};

use crate::base::{Error, rules_in_words};
use crate::plan::{Fighter, matchup};
use crate::report::Narrator;

/// A standard test game, or an endgame of Yomi.
#[derive(Clone, Debug)]
pub(crate) struct SmallGame(pub(super) GameKind);

#[derive(Clone, Debug)]
pub(super) enum GameKind {
    Kuhn,
    Leduc,
    Goofspiel,
    Endgame(Box<EndgameSetting>),
}

#[derive(Clone, Debug)]
pub(super) struct EndgameSetting {
    pub(super) pairing: [Fighter; 2],
    pub(super) matchup: Matchup,
    pub(super) position: Position,
}

impl SmallGame {
    /// The names of the standard games.
    pub(crate) const NAMES: [&str; 3] = ["kuhn", "leduc", "goofspiel"];

    /// A standard game, by its name or another usual one, such as `Leduc_poker` or `goofspiel-4`.
    pub(crate) fn named(name: &str) -> Option<SmallGame> {
        Some(SmallGame(match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "kuhn" | "kuhnpoker" => GameKind::Kuhn,
            "leduc" | "leducpoker" | "leducholdem" => GameKind::Leduc,
            "goofspiel" | "goofspiel4" => GameKind::Goofspiel,
            _ => return None,
        }))
    }

    /// The position in `file`, played by this `pairing`.
    ///
    /// # Errors
    /// If the position cannot arise.
    pub(crate) fn endgame(
        file: &PositionFile,
        pairing: [Fighter; 2],
        rules: Rules,
    ) -> Result<SmallGame, Error> {
        let matchup = matchup(&pairing, rules);
        let position = file.position(&matchup)?;
        Ok(SmallGame(GameKind::Endgame(Box::new(EndgameSetting { pairing, matchup, position }))))
    }
}

impl fmt::Display for SmallGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            GameKind::Kuhn => f.write_str("Kuhn poker"),
            GameKind::Leduc => f.write_str("Leduc poker"),
            GameKind::Goofspiel => f.write_str("Goofspiel with four cards"),
            GameKind::Endgame(it) => {
                let [a, b] = Narrator::new(&it.pairing).names;
                let (rules, round) = (rules_in_words(it.matchup.rules()), it.position.round);
                write!(f, "{a} (A) against {b} (B) from round {round}; {rules}")
            }
        }
    }
}
