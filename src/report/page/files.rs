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
const MAX_MARKDOWN: usize = 16 << 20;
/// Where the text of a PNG's comment starts, if that is the first chunk after the header.
const PNG_COMMENT: usize = 49;

/// `text`, which is SVG or HTML, with the signature.
pub(super) fn signed(text: &str) -> String {
    format!("<!-- {SIGNATURE} -->\n{text}")
}

pub(super) fn is_ours(path: &Path) -> bool {
    let start = |most: usize| {
        let mut bytes = Vec::new();
        let read = |file: File| file.take(most as u64).read_to_end(&mut bytes);
        (path.is_file() && File::open(path).and_then(read).is_ok()).then_some(bytes)
    };
    match path.extension().and_then(|it| it.to_str()) {
        // A forum would show a comment, so Markdown is known by its last line.
        Some("md") => start(MAX_MARKDOWN)
            .is_some_and(|it| it.trim_ascii_end().ends_with(format!("{CREDIT}*").as_bytes())),
        Some("png") => start(PNG_COMMENT + SIGNATURE.len())
            .is_some_and(|it| it.get(PNG_COMMENT..) == Some(SIGNATURE.as_bytes())),
        _ => {
            let comment = signed("");
            let comment = comment.trim_end().as_bytes();
            start(comment.len()).is_some_and(|it| it == comment)
        }
    }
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

impl Destination<1> {
    /// `out` if it ends in `.html`, or else the file of this `name` in that folder.
    pub(super) fn of_page(out: &Path, name: &str, force: bool) -> Result<Destination<1>, Error> {
        let is_file = |ending: &str| ["html", "htm"].contains(&&*ending.to_lowercase());
        match out.extension().and_then(|it| it.to_str()).is_some_and(is_file) {
            true => Destination::new(OutputLock::file(out)?, [out.into()], force),
            false => Destination::new(OutputLock::folder(out)?, [out.join(name)], force),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_only_quotes_our_mark_or_goes_on_after_it_is_the_users() {
        let folder = tempfile::tempdir().unwrap();
        let credit = format!("# Guide\n\n*Seed 1. {CREDIT}*\n");
        let files = [
            ("a.md", credit.clone(), true),
            ("b.md", credit + "\nMy own notes.\n", false),
            ("a.html", signed("<p>"), true),
            ("b.html", format!("<p>{SIGNATURE}"), false),
            ("b.png", SIGNATURE.into(), false),
        ];
        for (name, text, expected) in files {
            let path = folder.path().join(name);
            std::fs::write(&path, text).unwrap();
            assert_eq!(is_ours(&path), expected, "{name}");
        }
    }

    #[test]
    #[cfg(feature = "png")]
    fn a_png_of_ours_is_known() {
        let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'/>";
        let file = tempfile::Builder::new().suffix(".png").tempfile().unwrap();
        std::fs::write(&file, super::super::png::png_of(svg).unwrap()).unwrap();
        assert!(is_ours(file.path()));
    }
}
