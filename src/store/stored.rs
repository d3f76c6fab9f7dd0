//! Reading a result folder back.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use super::tables::Tables;
use super::{MATCHUPS, Manifest, MatchupRow, Row, StoredPlan, StudyFolder, manifest};
use crate::base::Error;
use crate::plan::{Bout, Plan};

/// The results in a folder, whichever version wrote them.
#[derive(Debug)]
pub struct StoredResults {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Manifest,
    /// The tables are opened when one is first wanted.
    tables: OnceLock<Tables>,
}

impl StoredResults {
    /// The results in the folder at `path`.
    ///
    /// # Errors
    /// If it has no sound `run.json`.
    pub fn open(path: &Path) -> Result<StoredResults, Error> {
        let manifest = Manifest::read(path)?.ok_or_else(|| {
            let file = path.join(manifest::FILE_NAME);
            let fix = match StudyFolder::is_at(path) {
                true => "this folder is a study's, which writes its own page; name that of a run",
                false => "name a folder that was written with --out",
            };
            Error::input(format!("{}: no such file; {fix}", file.display()))
        })?;
        Ok(StoredResults { path: path.into(), manifest, tables: OnceLock::new() })
    }

    /// The plan that gave them. It needs no character file from outside the folder.
    ///
    /// # Errors
    /// If this program would play it differently, or its policy file has gone.
    pub fn plan(&self) -> Result<Plan, Error> {
        let other_revision = self.manifest.other_revision().map(Error::input);
        self.restored(|plan| other_revision.map_or_else(|| plan.restore(&[]), Err))
    }

    /// What it played, in the order in which `matchups.csv` was written.
    ///
    /// # Errors
    /// If its `run.json` has been spoilt.
    pub fn bouts(&self) -> Result<Vec<Bout>, Error> {
        let summary = self.restored(StoredPlan::summary)?;
        Ok(summary.own_bouts().map(|bout| summary.bouts[bout].clone()).collect())
    }

    /// The place among [`StoredResults::bouts`] of the bout that is now in this `row` of
    /// `matchups.csv`, from 1. The file may have been sorted.
    pub(crate) fn place_of_row(&self, row: usize) -> Result<usize, Error> {
        let (path, place) = (self.path.join(MATCHUPS), row.saturating_sub(1));
        if !path.exists() {
            return Ok(place);
        }
        // The matchups that a stopped run never started come after those with a row.
        Ok(self.tables()?.order().get(place).copied().unwrap_or(place))
    }

    pub(crate) fn restored<T>(
        &self,
        restore: impl FnOnce(&StoredPlan) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let file = self.path.join(manifest::FILE_NAME);
        restore(&self.manifest.plan).map_err(|cause| {
            Error::input(format!(
                "{}: {cause}; run the plan again with this version",
                file.display()
            ))
        })
    }

    fn tables(&self) -> Result<&Tables, Error> {
        if let Some(tables) = self.tables.get() {
            return Ok(tables);
        }
        let tables = Tables::open(&self.path, &self.manifest, self.restored(StoredPlan::summary)?)?;
        Ok(self.tables.get_or_init(|| tables))
    }

    /// The rows of `matchups.csv`, in the order of the plan.
    pub(crate) fn matchups(&self) -> Result<Vec<MatchupRow>, Error> {
        Ok(self.tables()?.matchups())
    }

    /// The rows of another of its tables; none if the run did not write that.
    pub(crate) fn rows<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>, Error> {
        self.rows_as(name, |row| row.parse())
    }

    /// The rows of another of its tables, as `read` gives them.
    pub(crate) fn rows_as<T>(
        &self,
        name: &str,
        read: impl Fn(&Row) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        if self.manifest.has(name) { self.tables()?.rows(name, read) } else { Ok(Vec::new()) }
    }
}
