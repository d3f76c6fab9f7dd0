//! `run.json`: what a result folder holds, and all that is needed to play it again.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::tables::Checksum;
use super::versioned::{PROGRAM, read_json};
use super::{StoredPlan, VERSION, other_revision, revision_difference};
use crate::base::Error;
use crate::plan::{FolderOptions, RESULTS_REVISION};
use crate::stats::{Results, Timing};

pub(super) const FILE_NAME: &str = "run.json";
const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    format: u32,
    program: String,
    pub(crate) version: String,
    pub(crate) results_revision: u32,
    pub(crate) partial: bool,
    pub(crate) matches_played: u64,
    files: Vec<String>,
    /// The checksums of the files that are read back. The first release did not write them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) checksums: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) warnings: Vec<String>,
    pub(crate) timing: Timing,
    pub(crate) options: FolderOptions,
    pub(crate) plan: StoredPlan,
}

impl Manifest {
    /// Makes the manifest of a run that has played nothing yet.
    pub(crate) fn new(plan: StoredPlan, options: FolderOptions) -> Manifest {
        Manifest {
            format: FORMAT,
            program: PROGRAM.into(),
            version: VERSION.into(),
            results_revision: RESULTS_REVISION,
            partial: true,
            matches_played: 0,
            files: Vec::new(),
            checksums: BTreeMap::new(),
            warnings: Vec::new(),
            timing: Timing::default(),
            options,
            plan,
        }
    }

    pub(super) fn describe(&mut self, results: &Results, files: &[(&str, Checksum)]) {
        (self.partial, self.matches_played) = (results.is_partial(), results.matches_played());
        (self.warnings, self.timing) = (results.warnings.clone(), results.timing);
        self.files = files.iter().map(|(name, _)| name.to_string()).collect();
        let checksum = |(name, sum): &(&str, Checksum)| Some((name.to_string(), sum.text()?));
        self.checksums = files.iter().filter_map(checksum).collect();
    }

    /// Whether the run wrote a file of this name.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.files.iter().any(|file| file == name)
    }

    pub(super) fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, self)?;
        out.write_all(b"\n")
    }

    /// Why its results are not those of `other`, if they are not.
    pub(super) fn difference(&self, other: &Manifest) -> Option<String> {
        let revision = revision_difference(self.results_revision, other.results_revision);
        revision.or_else(|| self.plan.difference(&other.plan))
    }

    /// The manifest of `folder`, if there is one.
    pub(super) fn read(folder: &Path) -> Result<Option<Manifest>, Error> {
        let path = folder.join(FILE_NAME);
        path.is_file().then(|| read_json(&path, FORMAT, "the record of a yomi run")).transpose()
    }

    /// Says so if this program's results for the same plan would be different ones.
    pub(crate) fn other_revision(&self) -> Option<String> {
        other_revision(self.results_revision, &self.version)
    }
}
