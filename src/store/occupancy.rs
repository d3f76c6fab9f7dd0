//! What a folder already holds, and whether a plan may write there.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::match_rows::SoundRows;
use super::names::file_names;
use super::{Checkpoint, Manifest, ROWS_FILE, StudyFolder, manifest};
use crate::base::Error;
use crate::plan::PlanSummary;
use crate::stats::Totals;

/// What a folder holds for a plan.
pub(super) struct Found {
    pub(super) older: Option<Manifest>,
    pub(super) resumed: Option<(Manifest, (Totals, SoundRows))>,
}

pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| {
        let cause = if path.is_file() { "it is a file".into() } else { cause.to_string() };
        Error::input(format!(
            "cannot write to folder `{}`: {cause}; choose another",
            path.display()
        ))
    }
}

pub(super) fn entries(path: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(path).and_then(|all| all.map(|entry| Ok(entry?.path())).collect());
    entries.map_err(unwritable(path))
}

/// Refuses, unless forced, a folder with anything that a `new` run should not quietly replace.
pub(super) fn look(path: &Path, new: &Manifest, summary: &PlanSummary) -> Result<Found, Error> {
    let (entries, older) = (entries(path)?, Manifest::read(path));
    if let Some(name) = file_names().chain([manifest::FILE_NAME]).find(|it| path.join(it).is_dir())
    {
        return Err(unwritable(path)(io::Error::other(format!("its `{name}` is a folder"))));
    }
    if StudyFolder::is_at(path) {
        return Err(unwritable(path)(io::Error::other(
            "it holds a rating, a balance patch or an exploit",
        )));
    }
    let resumed = Checkpoint::read(path).and_then(|checkpoint| {
        let Some(checkpoint) = checkpoint else { return Ok(None) };
        let lacks_rows = new.options.per_match && !checkpoint.manifest.options.per_match;
        let difference = lacks_rows.then(|| "no --per-match".into());
        Ok(Some(match checkpoint.manifest.difference(new).or(difference) {
            Some(difference) => Err(difference),
            None => Ok((checkpoint.contents(summary)?, checkpoint.manifest)),
        }))
    });
    let conflict = match (&resumed, &older) {
        (Ok(Some(Ok(_))), _) => None,
        (Ok(Some(Err(difference))), _) => {
            Some(format!("holds part of a different plan ({difference})"))
        }
        (Err(cause), _) | (_, Err(cause)) => Some(format!("cannot be read as results: {cause}")),
        (_, Ok(Some(older))) => (older.difference(new))
            .map(|difference| format!("holds the results of a different plan ({difference})")),
        (_, Ok(None)) => first_stranger(&entries),
    };
    if let Some(conflict) = conflict.filter(|_| !new.options.force) {
        return Err(refusal(path, &conflict));
    }
    let resumed = resumed.ok().flatten().and_then(Result::ok);
    Ok(Found { older: older.ok().flatten(), resumed: resumed.map(|(contents, it)| (it, contents)) })
}

/// Names a file that is not ours. Hidden files, which a file manager may leave in an empty folder,
/// are never replaced.
pub(super) fn first_stranger(entries: &[PathBuf]) -> Option<String> {
    (entries.iter().filter_map(|entry| entry.file_name()))
        .filter(|&name| !name.as_encoded_bytes().starts_with(b".") && name != ROWS_FILE)
        .min()
        .map(|name| format!("holds files that are not results, such as `{}`", name.display()))
}

pub(super) fn refusal(path: &Path, conflict: &str) -> Error {
    Error::input(format!(
        "folder `{}` {conflict}; choose another folder, or add --force to write over it",
        path.display()
    ))
}
