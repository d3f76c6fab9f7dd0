//! Finding a character by name or path, and following `extends`.

mod names;

pub use names::id_called;

use std::path::{Path, PathBuf};

use yomi_source::SourceError;
use yomi_source::internal::{Node, Result, found_in, quoted};

use super::FORMAT;
use super::draft::{self, Draft};
use crate::character::Character;
use names::unknown;

/// How many files a chain of `extends` may pass through.
const MAX_CHAIN: usize = 8;

macro_rules! roster {
    ($($id:literal)*) => {
        impl Character {
            /// The ids of the built-in characters, in the order of the roster.
            pub const BUILTIN_IDS: &[&str] = &[$($id),*];
        }

        pub(super) const BUILTIN_FILES: &[&str] =
            &[$(include_str!(concat!("../../../../characters/", $id, ".toml"))),*];
    };
}

roster! {
    "grave" "jaina" "midori" "setsuki" "rook" "degrey" "valerie" "geiger" "lum" "argagarg"
    "quince" "onimaru" "bbb" "troq" "menelker" "persephone" "gloria" "gwen" "vendetta" "zane"
}

impl Character {
    /// The built-in character with this id, in any letter case.
    ///
    /// ```
    /// assert_eq!(yomi_engine::Character::builtin("Grave")?.life(), 90);
    /// # Ok::<(), yomi_engine::SourceError>(())
    /// ```
    ///
    /// # Errors
    /// An unknown id, with the nearest known one.
    pub fn builtin(id: &str) -> Result<Character> {
        let index = builtin_index(id).ok_or_else(|| unknown(id))?;
        let file_name = format!("{}.toml", Character::BUILTIN_IDS[index]);
        Character::from_toml(BUILTIN_FILES[index], &file_name)
    }

    /// The character in `text`. Errors name `file_name`, and `extends` looks for files beside it.
    ///
    /// # Errors
    /// The first fault in the text, or in a file that it extends.
    pub fn from_toml(text: &str, file_name: &str) -> Result<Character> {
        Chain::default().parse(text, Path::new(file_name))
    }

    /// The character in a file of at most 256 KiB.
    ///
    /// # Errors
    /// The file cannot be read, or it or a file that it extends has a fault.
    pub fn load(path: impl AsRef<Path>) -> Result<Character> {
        Chain::default().load(path.as_ref())
    }

    /// The built-in character with this id, or else the character in the file at this path, or else
    /// the one that [`Character::named`] gives.
    ///
    /// # Errors
    /// As for [`Character::named`] and [`Character::load`].
    pub fn find(name_or_path: &str) -> Result<Character> {
        Character::find_in(name_or_path, Path::new(""))
    }

    /// Finds a character as [`Character::find`] does, with a path taken from `folder`.
    ///
    /// # Errors
    /// As for [`Character::find`].
    pub fn find_in(name_or_path: &str, folder: &Path) -> Result<Character> {
        Chain::default().find(name_or_path, folder)
    }
}

fn builtin_index(id: &str) -> Option<usize> {
    Character::BUILTIN_IDS.iter().position(|known| known.eq_ignore_ascii_case(id.trim()))
}

/// The files being read, each extending the next.
#[derive(Default)]
struct Chain(Vec<PathBuf>);

impl Chain {
    fn find(self, name: &str, folder: &Path) -> Result<Character> {
        let path = folder.join(name);
        if builtin_index(name).is_some() {
            Character::builtin(name)
        } else if name.trim_end_matches('.').contains(['.', '/', '\\']) || path.is_file() {
            self.load(&path)
        } else if path.with_extension("toml").is_file() && !name.is_empty() {
            let cause = match Character::named(name) {
                Ok(it) => format!("{} could be `{}` or a file", quoted(name), it.id()),
                Err(_) => format!("unknown character {}", quoted(name)),
            };
            Err(SourceError::new(cause, format!("for the file, write `{name}.toml`")))
        } else {
            Character::named(name)
        }
    }

    fn load(mut self, path: &Path) -> Result<Character> {
        let identity = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if self.0.contains(&identity) {
            let cause = format!("`{}` extends itself", path.display());
            return Err(SourceError::new(cause, "extend a built-in character or another file"));
        }
        if self.0.len() == MAX_CHAIN {
            let cause = format!("`extends` passes through more than {MAX_CHAIN} files");
            return Err(SourceError::new(cause, "merge some of them"));
        }
        self.0.push(identity);
        self.parse(&yomi_source::internal::read(path)?, path)
    }

    fn parse(self, text: &str, path: &Path) -> Result<Character> {
        let folder = path.parent().unwrap_or(Path::new(""));
        yomi_source::internal::parse(text)
            .and_then(|top| self.build(&top, folder))
            .map_err(|error| found_in(error, text).on_line(Some(1)).in_file(path.display()))
    }

    fn build(self, top: &Node, folder: &Path) -> Result<Character> {
        top.check_format(FORMAT)?;
        let top = top.fields(&draft::KEYS)?;
        let draft = match top.get("extends") {
            Some(node) => {
                let name = node.word().filter(|name| !name.is_empty());
                let name = name.ok_or_else(|| node.unfit("write a character's id or a path"))?;
                // A file written on Windows must load anywhere.
                let base = self.find(&name.replace('\\', "/"), folder);
                Draft::from(&base.map_err(|error| error.on_line(node.line))?)
            }
            None => Draft::default(),
        };
        draft.finish(&top)
    }
}
