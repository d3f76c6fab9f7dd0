//! Telling the files that yomi wrote from a user's own, which it must not replace or remove.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::document::CREDIT;
use crate::base::Error;
use crate::store::{OutputLock, write_file};

/// Each chart and page has this near its start.
pub(super) const SIGNATURE: &str = "Written by yomi report.";
/// No page of Markdown is longer.
const MAX_MARKDOWN: u64 = 16 << 20;

/// `text`, which is SVG or HTML, with the signature.
pub(super) fn signed(text: &str) -> String {
    format!("<!-- {SIGNATURE} -->\n{text}")
}

/// A forum would show a comment, so Markdown is known by its last line.
pub(super) fn is_ours(path: &Path) -> bool {
    let is_markdown = path.extension().is_some_and(|it| it == "md");
    let (mark, most) = if is_markdown { (CREDIT, MAX_MARKDOWN) } else { (SIGNATURE, 100) };
    let mut bytes = Vec::new();
    let read = |file: File| file.take(most).read_to_end(&mut bytes);
    path.is_file()
        && File::open(path).and_then(read).is_ok()
        && String::from_utf8_lossy(&bytes).contains(mark)
}

/// Files in one folder that are known to be free to write, for as long as this is kept.
#[derive(Debug)]
pub struct Destination<const N: usize> {
    paths: [PathBuf; N],
    _lock: OutputLock,
}

impl<const N: usize> Destination<N> {
    pub(super) fn new(lock: OutputLock, paths: [PathBuf; N], force: bool) -> Result<Self, Error> {
        match paths.iter().find(|path| path.exists() && !force && !is_ours(path)) {
            Some(path) => Err(Error::input(format!(
                "`{}` exists, and yomi did not write it; name another place, or add --force to replace it",
                path.display()
            ))),
            None => Ok(Destination { paths, _lock: lock }),
        }
    }

    pub(super) fn write(&self, texts: [String; N]) -> Result<[PathBuf; N], Error> {
        self.paths
            .iter()
            .zip(texts)
            .try_for_each(|(path, text)| write_file(path, text.as_bytes()))?;
        Ok(self.paths.clone())
    }
}
