//! The names that people give a character: its id, the names on its card, or the start of one.

use std::sync::LazyLock;

use yomi_source::SourceError;
use yomi_source::internal::{Result, quoted, same_word, starts_word, suggestion};

use crate::cards::Seat;
use crate::character::Character;

/// A character's id, name and full name.
type Names<'a> = [&'a str; 3];

/// Loaded only when a name is not simply an id.
static ROSTER: LazyLock<Vec<Character>> =
    LazyLock::new(|| Character::BUILTIN_IDS.iter().copied().flat_map(Character::builtin).collect());

impl Character {
    /// The built-in character with this id or full name, or the only one whose id or full name
    /// starts so. Letter case, spaces and punctuation do not matter.
    ///
    /// ```
    /// # use yomi_engine::Character;
    /// assert_eq!(Character::named("Bal-Bas-Beta")?.id(), "bbb");
    /// assert_eq!(Character::named("Perse")?.id(), "persephone");
    /// # Ok::<(), yomi_engine::SourceError>(())
    /// ```
    ///
    /// # Errors
    /// The name fits nobody, or fits several.
    pub fn named(name: &str) -> Result<Character> {
        let id = id_called(name, Character::BUILTIN_IDS.iter().copied())?;
        Character::builtin(id.unwrap_or(name))
    }

    /// The one of `characters` that `name` stands for, as in [`Character::named`].
    ///
    /// # Errors
    /// The name fits several ids.
    pub fn called<'c>(
        name: &str,
        characters: impl IntoIterator<Item = &'c Character>,
    ) -> Result<Option<&'c Character>> {
        let characters: Vec<_> = characters.into_iter().collect();
        let id = pick(name, characters.iter().map(|character| character.names()).collect())?;
        Ok(characters.into_iter().find(|character| Some(character.id()) == id))
    }

    fn names(&self) -> Names<'_> {
        [self.id(), self.name(), self.full_name()]
    }
}

/// The id that `name` fits best. A whole name outranks a start, and an id outranks a title, so
/// that `Mi` is Midori and not Mistress Persephone.
fn pick<'a>(name: &str, candidates: Vec<Names<'a>>) -> Result<Option<&'a str>> {
    if Seat::BOTH.iter().any(|seat| same_word(seat.id(), name)) {
        return Ok(None);
    }
    let is_whole = |names: Names<'_>| names.iter().any(|own| same_word(own, name));
    // `rook` is never short for somebody's `rookie`, even where Rook does not play.
    let may_be_short = || !ROSTER.iter().map(Character::names).any(is_whole);
    let tests: [&dyn Fn(Names<'_>) -> bool; 4] = [
        &|[id, ..]| id.eq_ignore_ascii_case(name.trim()),
        &is_whole,
        &|[id, ..]| starts_word(name, id) && may_be_short(),
        &|names| names.iter().any(|own| starts_word(name, own)) && may_be_short(),
    ];
    for test in tests {
        let mut ids: Vec<_> = candidates.iter().filter(|it| test(**it)).map(|it| it[0]).collect();
        ids.sort_unstable();
        ids.dedup();
        match ids[..] {
            [] => {}
            [id] => return Ok(Some(id)),
            [ref most @ .., last] => {
                let cause = format!("{} could be {} or {last}", quoted(name), most.join(", "));
                return Err(SourceError::new(cause, "write more of the name"));
            }
        }
    }
    Ok(None)
}

/// The error for what is not the id of a built-in character.
pub(super) fn unknown(name: &str) -> SourceError {
    let ids = Character::BUILTIN_IDS;
    let meant = id_called(name, ids.iter().copied()).ok().flatten();
    let cause = format!("unknown character {}", quoted(name.trim()));
    SourceError::new(cause, suggestion(meant.unwrap_or(name), ids))
}

/// Finds the one of `ids` that `name` means, as [`Character::called`] does. A built-in id brings
/// its full name.
///
/// # Errors
/// The name fits several ids.
pub fn id_called<'i>(
    name: &str,
    ids: impl IntoIterator<Item = &'i str>,
) -> Result<Option<&'i str>> {
    let ids: Vec<_> = ids.into_iter().collect();
    if let Some(id) = ids.iter().find(|id| id.eq_ignore_ascii_case(name.trim())) {
        return Ok(Some(id));
    }
    let names = |id: &'i str| {
        ROSTER.iter().find(|character| character.id() == id).map_or([id; 3], Character::names)
    };
    pick(name, ids.into_iter().map(names).collect())
}
