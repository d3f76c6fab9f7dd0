//! Reading a result folder back.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use serde::de::DeserializeOwned;

use super::logged_actions::logged_actions;
use super::manifest::{self, Manifest};
use super::tables::{Tables, charts};
use super::{MatchupRow, StoredPlan};
use crate::spreadsheet::Row;
use crate::{Bout, Error, Plan, Replay, SetFormat, SetOdds, analysis, sheets};

/// The results in a folder, whichever version wrote them.
#[derive(Debug)]
pub struct StoredResults {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Manifest,
    /// Opened when one is first wanted.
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
            let fix = "name a folder that was written with --out";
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
        let outline = self.restored(StoredPlan::outline)?;
        Ok(outline.own_bouts().map(|bout| outline.bouts[bout].clone()).collect())
    }

    /// The place among [`StoredResults::bouts`] of the bout that is now in this `row` of
    /// `matchups.csv`, from 1. The file may have been sorted.
    #[doc(hidden)]
    pub fn place_of_row(&self, row: usize) -> Result<usize, Error> {
        let (path, place) = (self.path.join(analysis::MATCHUPS), row.saturating_sub(1));
        if !path.exists() {
            return Ok(place);
        }
        // The matchups that a stopped run never started come after those with a row.
        Ok(self.tables()?.order().get(place).copied().unwrap_or(place))
    }

    /// Match `number` of one of [`StoredResults::bouts`], by its place. That of a program is told
    /// from its actions in `matches.csv`, and nothing is started.
    ///
    /// # Errors
    /// As for [`StoredResults::plan`], or if it has no such match.
    pub fn replay(&self, place: usize, number: u64) -> Result<Replay, Error> {
        let outline = self.restored(StoredPlan::outline)?;
        let bout = outline.own_bouts().nth(place).ok_or_else(|| {
            Error::input(format!("the run has just {} matchups", outline.own_bouts().count()))
        })?;
        if self.manifest.plan.outside.is_empty() {
            return Replay::new(&self.plan()?, bout, number);
        }
        let path = self.path.join(sheets::MATCHES);
        let actions = match self.manifest.has(sheets::MATCHES) {
            true => logged_actions(&path, outline.bout_with(bout, number)?, number)?,
            false => None,
        };
        let actions = actions.ok_or_else(|| {
            let fix = "only a match that was played with --per-match can be told again";
            Error::input(format!("{}: no actions of match {number}; {fix}", path.display()))
        })?;
        Replay::of_actions(&outline, bout, number, &actions, self.manifest.other_revision())
            .map(|replay| replay.with_odds(&self.manifest.plan.surviving_policies()))
            .map_err(|cause| Error::input(format!("{}: {cause}", path.display())))
    }

    fn restored<T>(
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

    /// The odds of sets in this format, from its chart number `chart`, counted from 0.
    ///
    /// # Errors
    /// If it has no such chart of every pair of characters, the format does not suit that, or
    /// `matchups.csv` does not match `run.json`.
    pub fn odds_of_sets(&self, chart: usize, format: &SetFormat) -> Result<SetOdds, Error> {
        let rows = self.matchups()?;
        // With no checksum, only the tiers can show that the matchups are another run's.
        if self.manifest.checksums.is_empty() && self.path.join(analysis::TIERS).exists() {
            self.rows_as(analysis::TIERS, |_| Ok(()))?;
        }
        let is_whole = !self.manifest.partial && self.manifest.plan.shard.is_none();
        let charts = if is_whole { charts(&rows) } else { Vec::new() };
        let fault = match charts.len() {
            0 => "has no whole chart with one strategy on both sides; make one with `yomi matrix`"
                .into(),
            count => format!("has no chart {}; choose from 1 to {count}", chart + 1),
        };
        let refuse = || Error::input(format!("folder `{}` {fault}", self.path.display()));
        let (matrix, chart) = charts.get(chart).ok_or_else(refuse)?;
        SetOdds::new(matrix, chart.clone(), format)
    }

    fn tables(&self) -> Result<&Tables, Error> {
        if let Some(tables) = self.tables.get() {
            return Ok(tables);
        }
        let tables = Tables::open(&self.path, &self.manifest, self.restored(StoredPlan::outline)?)?;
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

    /// The same, as `read` gives them.
    pub(crate) fn rows_as<T>(
        &self,
        name: &str,
        read: impl Fn(&Row) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        if self.manifest.has(name) { self.tables()?.rows(name, read) } else { Ok(Vec::new()) }
    }
}
