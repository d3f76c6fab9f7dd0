//! How a designer names the numbers that a balance patch may move.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;
use yomi_engine::Character;
use yomi_engine::internal::{Dial, Printing};
use yomi_source::internal::same_word;

use crate::base::Error;

const MAX_REACH: f64 = 100.0;
/// Numbers that change how a move works more than how well. They move only if they are named.
const STRUCTURAL: [&str; 4] = ["combo_limit", "points", "aces", "max"];

/// Some numbers of some characters, and perhaps how far they may move: `damage`, `life=20`, `grave`,
/// `jaina.K.speed` or `abilities`. It stands for the numbers that fit all of its words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(into = "String")]
pub struct Allowance {
    words: Vec<String>,
    pub(super) reach: Option<f64>,
}

impl Allowance {
    /// The one that stands for all the usual numbers.
    pub(super) const USUAL: Allowance = Allowance { words: Vec::new(), reach: None };

    /// Whether `dial`, of this one of `everyone`, fits all of its words.
    pub(super) fn covers(&self, owner: &Character, dial: &Dial, everyone: &[&Character]) -> bool {
        let mut own = Vec::from_iter(dial.path().split('.'));
        match dial.printing() {
            Printing::Ability => {
                // `life` alone is not the life that some ability costs.
                own.truncate(if self.has(own[0]) || self.has("abilities") { 2 } else { 1 });
                own.push("abilities");
            }
            Printing::NormalAttack => own.extend(["normals", "attack"]),
            Printing::CharacterCard | Printing::OtherMove => {}
        }
        // Neither a rank nor `max`, which is Geiger's first name too, stands for a character.
        let is_owner = |word: &str| {
            let called = Character::called(word, everyone.iter().copied()).ok().flatten();
            same_word(word, owner.id())
                || word.len() > 1 && !STRUCTURAL.contains(&word) && called == Some(owner)
        };
        self.words.iter().all(|word| own.iter().any(|it| same_word(it, word)) || is_owner(word))
    }

    /// Whether it names `dial` clearly enough, if that is not among the usual numbers.
    pub(super) fn opens(&self, dial: &Dial) -> bool {
        let words = Vec::from_iter(dial.path().split('.'));
        let (first, last) = (words[0], words[words.len() - 1]);
        match dial.printing() {
            Printing::Ability => true,
            Printing::NormalAttack if !self.has("normals") && !self.has(first) => false,
            _ => !STRUCTURAL.contains(&last) || self.has(last),
        }
    }

    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|it| same_word(it, word))
    }
}

impl FromStr for Allowance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Allowance, Error> {
        let refuse = |cause: &str| {
            Error::input(format!(
                "`{text}` {cause}; write it like damage, life=20 or jaina.K.speed"
            ))
        };
        let (path, reach) = text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1)));
        let reach = reach.map(|reach| {
            let reach = reach.trim().trim_start_matches(['±', '+']).parse().ok();
            let reach = reach.filter(|it| (1.0..=MAX_REACH).contains(it));
            reach.ok_or_else(|| refuse(&format!("has no distance from 1 to {MAX_REACH}")))
        });
        let words = path.split('.').map(|word| word.trim().to_lowercase());
        let words = words.filter(|word| !["*", "all"].contains(&word.as_str()));
        let words = Vec::from_iter(words.map(|word| if word == "10" { "t".into() } else { word }));
        match words.iter().any(String::is_empty) {
            true => Err(refuse("names no numbers")),
            false => Ok(Allowance { words, reach: reach.transpose()? }),
        }
    }
}

impl fmt::Display for Allowance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&if self.words.is_empty() { "all".into() } else { self.words.join(".") })?;
        self.reach.map_or(Ok(()), |reach| write!(f, "={reach}"))
    }
}

impl From<Allowance> for String {
    fn from(allowance: Allowance) -> String {
        allowance.to_string()
    }
}
