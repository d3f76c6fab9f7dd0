//! The versions of what is stored: of a file's format, of the program, and of its results.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Text;
use crate::base::Error;
use crate::plan::RESULTS_REVISION;

pub(super) const PROGRAM: &str = "yomi";
pub(crate) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// This limit is several times what the largest plan needs.
const MAX_BYTES: u64 = 16 << 20;

/// The part that every format, past or future, starts with.
#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// Says so if this program would give other results than one of this `revision` and `version`.
pub(crate) fn other_revision(revision: u32, version: &str) -> Option<String> {
    (revision != RESULTS_REVISION).then(|| {
        format!("results revision {revision}, from yomi {version}, not {RESULTS_REVISION}")
    })
}

/// A JSON file of this `format` or an older one. `what` it should be is for the error.
pub(super) fn read_json<T: DeserializeOwned>(
    path: &Path,
    format: u32,
    what: &str,
) -> Result<T, Error> {
    let (text, file) = (Text::read(path, MAX_BYTES)?, path.display());
    if let Some(line) = text.lines().position(|line| text.has_stray_byte_in(line)) {
        return Err(Error::input(format!("{file}:{}: the line {}", line + 1, Text::STRAY_BYTE)));
    }
    parse(&text, format, what).map_err(|cause| {
        let cause = match &*text {
            text if text.trim().is_empty() => Text::EMPTY,
            text if text.contains('\0') => Text::BINARY,
            _ => &cause,
        };
        Error::input(format!("{file}: {cause}"))
    })
}

fn parse<T: DeserializeOwned>(text: &str, format: u32, what: &str) -> Result<T, String> {
    let damaged = |cause| format!("not {what} ({cause})");
    match serde_json::from_str::<Version>(text).map_err(damaged)?.format {
        found if (1..=format).contains(&found) => serde_json::from_str(text).map_err(damaged),
        found => Err(format!(
            "format {found} needs another version of yomi; this one reads up to {format}"
        )),
    }
}

/// Says how two results revisions differ, if they do.
pub(crate) fn revision_difference(own: u32, theirs: u32) -> Option<String> {
    (own != theirs).then(|| format!("results revision {own}, not {theirs}"))
}
