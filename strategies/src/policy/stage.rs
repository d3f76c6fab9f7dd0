//! What a policy was trained on.

use serde::{Deserialize, Serialize};
use yomi_engine::internal::CharacterExt;
use yomi_engine::{Character, Matchup, Position, Rules, Ruleset, Seat, Timeout};

use crate::features::{Lender, Lenders, likeness};

/// One run of training.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub(crate) matches: u64,
    pub(crate) seed: u64,
    rules: Ruleset,
    timeout: Timeout,
    characters: Vec<Identity>,
    /// The characters are named by their place in `characters`.
    matchups: Vec<[usize; 2]>,
    /// The position file that every match started from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    position: Option<String>,
    /// Whether variants of the characters had a share of the matches.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) variants: bool,
    /// The percentage by which the logits were raised at its end.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub(crate) sharpening: u8,
    /// Whether it learned a best response, which always takes its likeliest action.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) response: bool,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Identity {
    id: String,
    sha256: String,
    /// Its rows were learned as corrections to those of these characters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    like: Vec<Lender>,
}

/// Whose rows a network that had these stages of `training` adds to those of `character`.
fn lenders_of(training: &[Stage], character: &Character) -> Vec<Lender> {
    let known = |id: &str| training.iter().flat_map(|it| &it.characters).find(|it| it.id == id);
    match known(character.id()) {
        Some(identity) => identity.like.clone(),
        None => likeness::lenders(character, |id| known(id).is_some()),
    }
}

/// The lenders of both characters of `matchup`, for a network that had this `training`.
pub(crate) fn lenders(training: &[Stage], matchup: &Matchup) -> Lenders {
    Lenders(Seat::BOTH.map(|seat| lenders_of(training, matchup.character(seat))))
}

/// The matches of the stages just before the last, for as long as they trained on the same.
pub(crate) fn matches_before(training: &[Stage]) -> u64 {
    let Some((last, earlier)) = training.split_last() else { return 0 };
    let is_alike = |it: &&Stage| {
        Stage {
            matches: last.matches,
            seed: last.seed,
            sharpening: last.sharpening,
            ..(*it).clone()
        } == *last
    };
    earlier.iter().rev().take_while(is_alike).fold(0, |sum, it| sum.saturating_add(it.matches))
}

/// The points by which a win rate can be off in any untrained matchup, under other rules, and for
/// each unit of a character's distance from the nearest known one. docs/learning.md has the method.
const LEAST_DOUBT: f32 = 2.0;
const RULES_DOUBT: f32 = 4.0;
const DOUBT_PER_DISTANCE: f32 = 2.0;
const MOST_DOUBT: f32 = 25.0;

/// [`Policy::doubt`](crate::Policy::doubt), for a network that had this `training`.
pub(super) fn doubt(training: &[Stage], matchup: &Matchup) -> Option<u8> {
    // The figures were measured on a policy that had learned the whole roster.
    let knows_roster = |stage: &&Stage| {
        let knows = |id: &&str| stage.characters.iter().any(|it| it.id == *id);
        stage.position.is_none() && Character::BUILTIN_IDS.iter().all(knows)
    };
    // A best response has dropped the rows of all other matchups.
    let stage = training.iter().rev().take_while(|it| !it.response).find(knows_roster)?;
    let distance = |seat| likeness::distances(matchup.character(seat), |_| true)[0].1;
    let rules = if stage.rules() == matchup.rules() { 0.0 } else { RULES_DOUBT };
    let doubt = LEAST_DOUBT + rules + DOUBT_PER_DISTANCE * (distance(Seat::A) + distance(Seat::B));
    Some(doubt.min(MOST_DOUBT).ceil() as u8)
}

/// Why a policy may play a matchup badly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Untrained {
    /// The ruleset or the time-out rule differs.
    #[error("it was trained under other rules")]
    Rules,
    /// A character is new, or has been changed.
    #[error("a character is not one that it was trained with")]
    Character,
    /// It knows both characters, but not against each other.
    #[error("it was trained on other matchups")]
    Matchup,
    /// It has only played from one position.
    #[error("it was trained from another starting position")]
    Position,
}

impl Stage {
    /// `matchups` are at least one, under the same rules. New characters borrow from those of the
    /// `earlier` stages.
    pub(crate) fn new(
        earlier: &[Stage],
        matchups: &[Matchup],
        position: Option<&Position>,
        matches: u64,
        seed: u64,
    ) -> Stage {
        let mut characters = Vec::<&Character>::new();
        let mut place = |character| {
            characters.iter().position(|&known| known == character).unwrap_or_else(|| {
                characters.push(character);
                characters.len() - 1
            })
        };
        let pairs = matchups.iter().map(|it| Seat::BOTH.map(|seat| place(it.character(seat))));
        let (pairs, rules) = (pairs.collect(), matchups[0].rules());
        let identity = |character: &Character| Identity {
            id: character.id().into(),
            sha256: character.digest(),
            like: lenders_of(earlier, character),
        };
        Stage {
            variants: false,
            sharpening: 0,
            response: false,
            matches,
            seed,
            rules: rules.ruleset(),
            timeout: rules.timeout(),
            characters: characters.into_iter().map(identity).collect(),
            matchups: pairs,
            position: position.map(|position| position.to_toml(&matchups[0])),
        }
    }

    /// Whether any of its characters borrows rows.
    pub(super) fn borrows(&self) -> bool {
        self.characters.iter().any(|it| !it.like.is_empty())
    }

    fn rules(&self) -> Rules {
        Rules::new(self.rules).with_timeout(self.timeout)
    }

    /// Whole matches pass through every position, so they cover any start.
    pub(crate) fn lacks(
        &self,
        matchup: &Matchup,
        position: Option<&Position>,
    ) -> Option<Untrained> {
        let place = |seat| {
            let character = matchup.character(seat);
            let is_it = |known: &Identity| {
                known.id == character.id() && character.is_known_as(&known.sha256)
            };
            self.characters.iter().position(is_it)
        };
        if matchup.rules() != self.rules() {
            return Some(Untrained::Rules);
        }
        let [Some(a), Some(b)] = Seat::BOTH.map(place) else { return Some(Untrained::Character) };
        if !self.matchups.contains(&[a, b]) && !self.matchups.contains(&[b, a]) {
            return Some(Untrained::Matchup);
        }
        let trained_from = self.position.as_ref()?;
        let is_same = position.is_some_and(|position| {
            let [a, b] = Seat::BOTH.map(|seat| matchup.character(seat).clone());
            let (mut swapped, other_way) = (position.clone(), Matchup::new(b, a, matchup.rules()));
            swapped.sides.reverse();
            [position.to_toml(matchup), swapped.to_toml(&other_way)].contains(trained_from)
        });
        (!is_same).then_some(Untrained::Position)
    }
}
