//! `run.json`: what a result folder holds, and all that is needed to play it again.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{FolderOptions, StoredPlan};
use crate::report::Timing;
use crate::{Error, RESULTS_REVISION, Report};

pub(super) const FILE_NAME: &str = "run.json";
const FORMAT: u32 = 1;
pub(super) const PROGRAM: &str = "yomi";
pub(super) const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Several times what the largest plan needs.
const MAX_BYTES: u64 = 16 << 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    program: String,
    pub(crate) version: String,
    pub(crate) results_revision: u32,
    pub(crate) partial: bool,
    pub(crate) matches_played: u64,
    pub(super) files: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) warnings: Vec<String>,
    pub(super) timing: Timing,
    pub(crate) options: FolderOptions,
    pub(crate) plan: StoredPlan,
}

/// The part that every format, past or future, starts with.
#[derive(Deserialize)]
struct Heading {
    format: u32,
}

impl Manifest {
    /// Of a run that has played nothing yet.
    pub(super) fn new(plan: StoredPlan, options: FolderOptions) -> Manifest {
        Manifest {
            format: FORMAT,
            program: PROGRAM.into(),
            version: VERSION.into(),
            results_revision: RESULTS_REVISION,
            partial: true,
            matches_played: 0,
            files: Vec::new(),
            warnings: Vec::new(),
            timing: Timing::default(),
            options,
            plan,
        }
    }

    pub(super) fn describe(&mut self, report: &Report, files: Vec<String>) {
        (self.partial, self.matches_played) = (report.is_partial(), report.matches_played());
        (self.files, self.warnings, self.timing) = (files, report.warnings.clone(), report.timing);
    }

    pub(super) fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, self)?;
        out.write_all(b"\n")
    }

    /// Why its results are not those that this program would give for `plan`, if they are not.
    pub(super) fn difference(&self, plan: &StoredPlan) -> Option<String> {
        self.other_revision().or_else(|| self.plan.difference(plan))
    }

    /// The manifest of `folder`, if there is one.
    pub(super) fn read(folder: &Path) -> Result<Option<Manifest>, Error> {
        let path = folder.join(FILE_NAME);
        path.is_file().then(|| read_json(&path, FORMAT, "the record of a yomi run")).transpose()
    }

    /// Says so if this program's results for the same plan would be different ones.
    pub(super) fn other_revision(&self) -> Option<String> {
        other_revision(self.results_revision, &self.version)
    }
}

pub(super) fn other_revision(revision: u32, version: &str) -> Option<String> {
    (revision != RESULTS_REVISION).then(|| {
        format!("results revision {revision}, from yomi {version}, not {RESULTS_REVISION}")
    })
}

/// A JSON file of this `format`. `what` it should be is for the error.
pub(super) fn read_json<T: DeserializeOwned>(
    path: &Path,
    format: u32,
    what: &str,
) -> Result<T, Error> {
    let read = read_text(path).map_err(|it| it.to_string()).and_then(|it| parse(&it, format, what));
    read.map_err(|cause| Error::input(format!("{}: {cause}", path.display())))
}

fn read_text(path: &Path) -> io::Result<String> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(io::Error::other(format!("the file is over {} MiB", MAX_BYTES >> 20)));
    }
    io::read_to_string(file.take(MAX_BYTES))
}

fn parse<T: DeserializeOwned>(text: &str, format: u32, what: &str) -> Result<T, String> {
    let text = text.trim_start_matches('\u{feff}');
    let damaged = |cause| format!("not {what} ({cause})");
    match serde_json::from_str::<Heading>(text).map_err(damaged)?.format {
        found if found == format => serde_json::from_str(text).map_err(damaged),
        found => {
            Err(format!("format {found} needs another version of yomi; this one reads {format}"))
        }
    }
}
