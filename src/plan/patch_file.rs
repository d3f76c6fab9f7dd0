//! Patches to any number of characters, kept in a file.

use std::path::{Path, PathBuf};

use yomi_engine::{Character, Seat};
use yomi_source::SourceError;
use yomi_source::internal::{Node, Result as Read, Value, nearest, relayed, same_word};

use super::Patch;
use super::experiment::keys::{Blame, assignments, word, words};
use super::patch::check_target;
use crate::base::Error;

/// The newest version of the file format.
pub(crate) const PATCH_FORMAT: u32 = 1;

/// The patches of one or more files. A run takes those that are for its characters.
///
/// ```
/// use yomi_sim::{PatchFile, find_characters};
///
/// let text = "[jaina]\nlife = 90\n[rook]\nK.damage -= 1";
/// let file = PatchFile::from_toml(text, "patch.toml".as_ref())?;
/// let patches = file.patches(&find_characters(&["grave"])?, &find_characters(&["jaina"])?)?;
/// assert_eq!(patches, ["jaina.life=90".parse()?]);
/// # Ok::<(), yomi_sim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PatchFile {
    lines: Vec<PatchLine>,
    /// Ids from outside the roster that are known to be no misspellings.
    custom: Vec<String>,
}

#[derive(Clone, Debug)]
struct PatchLine {
    patch: Patch,
    path: PathBuf,
    number: Option<usize>,
}

impl PatchFile {
    /// The patches in a file of at most 256 KiB.
    ///
    /// # Errors
    /// The first fault in it, with its line.
    pub fn load(path: &Path) -> Result<PatchFile, Error> {
        PatchFile::from_toml(&yomi_source::internal::read(path)?, path)
    }

    /// The patches in `text`. Errors name `path`.
    ///
    /// # Errors
    /// As for [`PatchFile::load`].
    pub fn from_toml(text: &str, path: &Path) -> Result<PatchFile, Error> {
        let file = yomi_source::internal::parse(text).and_then(|top| PatchFile::read(&top, path));
        Ok(file.map_err(|error| error.on_line(Some(1)).in_file(path.display()))?)
    }

    /// The patches of these files, one after another.
    ///
    /// # Errors
    /// As for [`PatchFile::load`].
    pub fn load_all(paths: &[PathBuf]) -> Result<PatchFile, Error> {
        let mut all = PatchFile::default();
        for path in paths {
            let PatchFile { lines, custom } = PatchFile::load(path)?;
            all.lines.extend(lines);
            all.custom.extend(custom);
        }
        Ok(all)
    }

    /// Those that are for the characters of side `a` or `b`, in order.
    ///
    /// # Errors
    /// If one does not suit its character, or is for nobody who is known.
    pub fn patches(&self, a: &[Character], b: &[Character]) -> Result<Vec<Patch>, Error> {
        let (everyone, mut sides, mut patches) =
            ([a, b].concat(), [a.to_vec(), b.to_vec()], vec![]);
        for PatchLine { patch, path, number } in &self.lines {
            let placed = |error: Error| relayed(error).on_line(*number).in_file(path.display());
            // An id must not be taken for the start or the name of another character.
            let is_id = self.is_known_id(patch.target());
            let patch =
                if is_id { patch.clone() } else { patch.aimed(&everyone).map_err(placed)? };
            if check_target(&patch, &everyone).is_err() {
                self.check_absent(patch.target(), &everyone).map_err(placed)?;
                continue;
            }
            for seat in Seat::BOTH {
                for it in sides[seat].iter_mut().filter(|it| patch.applies_to(it.id(), seat)) {
                    *it = patch.applied_to(it).map_err(placed)?;
                }
            }
            patches.push(patch);
        }
        Ok(patches)
    }

    fn is_known_id(&self, name: &str) -> bool {
        Character::BUILTIN_IDS.contains(&name)
            || self.custom.iter().any(|it| it.eq_ignore_ascii_case(name))
    }

    /// A character that does not play is passed over, but a misspelling must not be.
    fn check_absent(&self, name: &str, everyone: &[Character]) -> Result<(), Error> {
        if self.is_known_id(name) || Character::named(name).is_ok() {
            return Ok(());
        }
        let ids = everyone.iter().map(Character::id).chain(Character::BUILTIN_IDS.iter().copied());
        let fix = match nearest(name, ids) {
            Some(id) => format!("write `{id}` if you mean that, or"),
            None => "if it is a character of your own,".into(),
        };
        Err(Error::input(format!(
            "`{name}` is not in this run or the roster; {fix} add `custom = [\"{name}\"]` at the top"
        )))
    }

    fn read(top: &Node, path: &Path) -> Read<PatchFile> {
        top.check_format(PATCH_FORMAT)?;
        let (mut file, mut first) = (PatchFile::default(), Vec::new());
        for entry in top.entries()? {
            // A table is a character's, whatever its id may be.
            let is_key =
                |key| same_word(&entry.key, key) && !matches!(entry.value, Value::Table(_));
            if is_key("custom") {
                file.custom.extend(words(entry)?.iter().filter_map(Node::word).map(String::from));
            } else if is_key("first") {
                let line = |it: &Node| PatchLine::read(it, path);
                first.extend(assignments(entry)?.iter().map(line).collect::<Read<Vec<_>>>()?);
            } else if same_word(&entry.key, "patches") {
                file.add(entry, path)?;
            } else if !is_key("format") && !is_key("title") {
                file.add(&entry.clone().inside(&entry.key), path)?;
            }
        }
        file.lines.splice(..0, first);
        Ok(file)
    }

    fn add(&mut self, node: &Node, path: &Path) -> Result<(), SourceError> {
        for item in assignments(node)? {
            let line = PatchLine::read(&item, path)?;
            let (key, is_step) = (line.patch.key(), line.patch.step().is_some());
            if !is_step && self.lines.iter().any(|it| same_word(&it.patch.key(), &key)) {
                return Err(item.error(format!("`{key}` is set twice"), "keep one"));
            }
            self.lines.push(line);
        }
        Ok(())
    }
}

impl PatchLine {
    fn read(item: &Node, path: &Path) -> Read<PatchLine> {
        Ok(PatchLine {
            patch: word(item)?.parse().blame(item)?,
            path: path.into(),
            number: item.line,
        })
    }
}
