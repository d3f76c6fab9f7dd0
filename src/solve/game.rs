//! The games that can be solved.

use std::fmt;

use yomi_engine::{Character, Matchup, Position, PositionFile, Rules};

use crate::replay::Narrator;
use crate::words::rules_in_words;
use crate::{Error, Fighter, Lineup, Patch};

/// A standard test game, or an endgame of Yomi.
#[derive(Clone, Debug)]
pub struct SmallGame(pub(super) Kind);

#[derive(Clone, Debug)]
pub(super) enum Kind {
    Kuhn,
    Leduc,
    Goofspiel,
    Endgame(Box<Setting>),
}

#[derive(Clone, Debug)]
pub(super) struct Setting {
    pub(super) pairing: [Fighter; 2],
    pub(super) matchup: Matchup,
    pub(super) position: Position,
}

impl SmallGame {
    /// The names of the standard games.
    pub const NAMES: [&str; 3] = ["kuhn", "leduc", "goofspiel"];

    /// A standard game, by its name or another usual one, such as `Leduc_poker` or `goofspiel-4`.
    pub fn named(name: &str) -> Option<SmallGame> {
        Some(SmallGame(match name.to_lowercase().replace(['-', '_', ' '], "").as_str() {
            "kuhn" | "kuhnpoker" => Kind::Kuhn,
            "leduc" | "leducpoker" | "leducholdem" => Kind::Leduc,
            "goofspiel" | "goofspiel4" => Kind::Goofspiel,
            _ => return None,
        }))
    }

    /// The position in `file`, played by the built-in characters that it names, patched.
    ///
    /// # Errors
    /// If a character is not built in, a patch does not fit, or the position cannot arise.
    pub fn endgame(
        file: &PositionFile,
        rules: Rules,
        patches: &[Patch],
    ) -> Result<SmallGame, Error> {
        let [a, b] = file.characters().map(Character::named);
        let pairing = Lineup::versus(&[a?], &[b?], patches)?.pairings()[0].clone();
        let matchup = crate::plan::matchup(&pairing, rules);
        let position = file.position(&matchup)?;
        Ok(SmallGame(Kind::Endgame(Box::new(Setting { pairing, matchup, position }))))
    }
}

impl fmt::Display for SmallGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Kuhn => f.write_str("Kuhn poker"),
            Kind::Leduc => f.write_str("Leduc poker"),
            Kind::Goofspiel => f.write_str("Goofspiel with four cards"),
            Kind::Endgame(it) => {
                let [a, b] = Narrator::new(&it.pairing).names;
                let (rules, round) = (rules_in_words(it.matchup.rules()), it.position.round);
                write!(f, "{a} (A) against {b} (B) from round {round}; {rules}")
            }
        }
    }
}
