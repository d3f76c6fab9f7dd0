//! Changing one value of a character by its path.

use super::Character;
use super::draft::{self, Draft};
use super::slots::ability_called;
use crate::abilities::{Ability, Home};
use crate::card::Rank;
use crate::source::{Node, Result, SourceError, Value, nearest, quoted, same_word};

/// The longest path is like `cards.J.charged_shot.pump.damage`.
const MAX_STEPS: usize = 5;
/// The id is missing because random streams depend on it, and a patch leaves them alone.
const HEADING: [&str; 3] = ["life", "combo_limit", "name"];

impl Character {
    /// A copy with one value changed, checked as a file is.
    ///
    /// ```
    /// # use yomi_engine::Character;
    /// let jaina = Character::builtin("jaina")?
    ///     .patch("life", "90")?
    ///     .patch("J.charged_shot.chip", "6")?
    ///     .patch("unstable_power", "off")?;
    /// assert_eq!(jaina.life(), 90);
    /// # Ok::<(), yomi_engine::SourceError>(())
    /// ```
    ///
    /// # Errors
    /// The path names nothing or more than one thing, or the value is not allowed there.
    pub fn patch(&self, path: &str, value: &str) -> Result<Character> {
        let patched = self
            .patch_as_file(path, value)
            .and_then(|top| Draft::from(self).finish(&top.fields(&draft::KEYS)?));
        let patch = format!("{}.{}={}", self.id, path.trim(), value.trim());
        patched.map_err(|error| error.in_file(quoted(&patch)))
    }

    /// The file that would make the same change by extending this character.
    fn patch_as_file(&self, path: &str, value: &str) -> Result<Node> {
        let mut steps: Vec<_> = path.splitn(MAX_STEPS + 1, '.').map(str::trim).collect();
        if steps.len() > MAX_STEPS || steps.contains(&"") {
            let fix = "write one like `life`, `K.damage` or `7.throw.speed`";
            return Err(SourceError::new(format!("{} is not a path", quoted(path)), fix));
        }
        if steps.len() > 1 && ["cards", "abilities"].iter().any(|key| same_word(key, steps[0])) {
            steps.remove(0);
        }
        let first = steps[0];
        let leaf = Node::typed(steps[steps.len() - 1], value);
        let node = steps.iter().rev().skip(1).fold(leaf, |node, step| node.inside(step));
        let node = if HEADING.iter().any(|key| same_word(key, first)) {
            node
        } else if first.parse::<Rank>().is_ok() {
            if let Value::Word(_) = node.value {
                return Err(node.unfit(format!("name one of its values, like `{first}.damage`")));
            }
            node.inside("cards")
        } else if let Some(ability) = ability_called(first) {
            self.check_has(ability, &steps)?;
            node.inside("abilities")
        } else {
            return Err(self.unknown_start(first));
        };
        Ok(node.inside("the patch"))
    }

    /// Changing a number of an ability that the character lacks is a slip, not a wish to add it.
    fn check_has(&self, ability: Ability, steps: &[&str]) -> Result<()> {
        let adds = steps.get(1).is_none_or(|step| same_word(step, "rank"));
        if adds || self.abilities().any(|(own, _)| own == ability) {
            return Ok(());
        }
        let id = ability.id();
        let addition = if ability.home() == Home::Innate { "=on" } else { ".rank=RANK" };
        Err(SourceError::new(
            format!("{} does not have `{id}`", self.id),
            format!("add it first, with `{id}{addition}`"),
        ))
    }

    fn unknown_start(&self, word: &str) -> SourceError {
        let own = HEADING.into_iter().chain(self.abilities().map(|(ability, _)| ability.id()));
        let is_called = |name: &String| same_word(name, word);
        let mut ranks = Rank::PRINTED.into_iter();
        let rank = ranks.find(|rank| self.move_names[rank.index()].iter().flatten().any(is_called));
        let fix = match (rank, nearest(word, own.chain(Ability::ALL.iter().map(|a| a.id())))) {
            (Some(rank), _) => format!("put the move's rank first, as in `{rank}.{word}`"),
            (None, Some(near)) => format!("did you mean `{near}`?"),
            (None, None) => "start with life, combo_limit, a rank or an ability".to_owned(),
        };
        SourceError::new(format!("there is no {} to change", quoted(word)), fix)
    }
}
