//! Changing one value of a character by its path.

use yomi_source::SourceError;
use yomi_source::internal::{
    Node, Result, Value, nearest, quoted, same_word, split_step, with_sign_in_value,
};

use super::draft::{self, Draft};
use super::slots::{ability_called, rules_of};
use crate::cards::Rank;
use crate::character::Character;
use crate::model::{Ability, Home};

/// The longest path is like `cards.J.charged_shot.pump.damage`.
const MAX_STEPS: usize = 5;
/// The id is missing because random streams depend on it, and a patch leaves them alone.
const HEADING: [&str; 3] = ["life", "combo_limit", "name"];
/// Keys ignore punctuation, so `life*=2` would otherwise set life to 2.
const OPERATORS: &str = "+-−–—*/×÷^%<>!~|&±";

impl Character {
    /// A copy with one value changed, checked as a file is. A value like `+=5` or `-=0.2` is a step
    /// from the number that the character has.
    ///
    /// ```
    /// # use yomi_engine::Character;
    /// let jaina = Character::builtin("jaina")?
    ///     .patch("life", "90")?
    ///     .patch("life", "+=5")?
    ///     .patch("J.charged_shot.chip", "6")?
    ///     .patch("unstable_power", "off")?;
    /// assert_eq!(jaina.life(), 95);
    /// # Ok::<(), yomi_engine::SourceError>(())
    /// ```
    ///
    /// # Errors
    /// The path names nothing or more than one thing, or the value is not allowed there.
    pub fn patch(&self, path: &str, value: &str) -> Result<Character> {
        let (path, value) = with_sign_in_value(path, value);
        let patched = self
            .patch_as_file(path, &value)
            .and_then(|top| Draft::from(self).finish(&top.fields(&draft::KEYS)?));
        let equals = if split_step(&value).is_some() { "" } else { "=" };
        let patch = format!("{}.{path}{equals}{value}", self.id);
        patched.map_err(|error| error.in_file(quoted(&patch)))
    }

    /// The file that would make the same change by extending this character.
    fn patch_as_file(&self, path: &str, value: &str) -> Result<Node> {
        let mut steps: Vec<_> = path.splitn(MAX_STEPS + 1, '.').map(str::trim).collect();
        if steps.len() > MAX_STEPS || steps.contains(&"") {
            let fix = "write one like `life`, `K.damage` or `7.throw.speed`";
            return Err(SourceError::new(format!("{} is not a path", quoted(path)), fix));
        }
        if let Some(operator) = path.chars().last().filter(|last| OPERATORS.contains(*last)) {
            let cause = format!("a patch has no `{operator}=`");
            return Err(SourceError::new(cause, "write `=` to set, or `+=` or `-=` for a step"));
        }
        if steps.len() > 1 && ["cards", "abilities"].iter().any(|key| same_word(key, steps[0])) {
            steps.remove(0);
        }
        let first = steps[0];
        let key = steps[steps.len() - 1];
        let leaf = match split_step(value) {
            Some((operator, amount)) => Node::typed(key, amount).stepping(operator),
            None => Node::typed(key, value),
        };
        let node = steps.iter().rev().skip(1).fold(leaf, |node, step| node.inside(step));
        let node = if HEADING.iter().any(|key| same_word(key, first)) {
            node
        } else if first.parse::<Rank>().is_ok() {
            if let Value::Word(_) | Value::Step(_) = node.value {
                return Err(node.unfit(format!("name one of its values, like `{first}.damage`")));
            }
            node.inside("cards")
        } else if self.abilities.iter().any(|held| same_word(held.definition.id(), first))
            || rules_of(&node).is_some()
        {
            node.inside("abilities")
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
        if adds {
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
        let own = HEADING.into_iter().chain(self.abilities.iter().map(|held| held.definition.id()));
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
