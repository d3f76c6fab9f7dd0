//! Reading a result folder back.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::StoredPlan;
use super::manifest::{self, Manifest};
use super::rows::{read_rows, unreadable};
use crate::analysis::{self, Chart, Entry, Matrix, Record};
use crate::lists::distinct;
use crate::{Bout, Error, Plan, Replay, SetFormat, SetOdds, Table, sheets};

/// The results in a folder, whichever version wrote them.
#[derive(Debug)]
pub struct StoredResults {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Manifest,
}

/// What is read back of a row of `matchups.csv`.
#[derive(Debug, Deserialize)]
pub(crate) struct MatchupRow {
    pub(crate) character_a: String,
    pub(crate) strategy_a: String,
    pub(crate) character_b: String,
    pub(crate) strategy_b: String,
    pub(crate) rules: String,
    pub(crate) timeout_rule: String,
    wins_a: u64,
    wins_b: u64,
    draws: u64,
    pub(crate) timeouts: u64,
}

impl MatchupRow {
    /// Side A's.
    pub(crate) fn record(&self) -> Record {
        Record { wins: self.wins_a, draws: self.draws, losses: self.wins_b }
    }

    /// Its strategies and its rules.
    pub(crate) fn setting(&self) -> [&str; 4] {
        [&self.strategy_a, &self.strategy_b, &self.rules, &self.timeout_rule]
    }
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
        Ok(StoredResults { path: path.into(), manifest })
    }

    /// The plan that gave them. It needs no character file from outside the folder.
    ///
    /// # Errors
    /// If this program would play it differently, or its policy file has gone.
    pub fn plan(&self) -> Result<Plan, Error> {
        let other_revision = self.manifest.other_revision().map(Error::input);
        self.restored(|plan| other_revision.map_or_else(|| plan.restore(&[]), Err))
    }

    /// What it played, in the order of `matchups.csv`.
    ///
    /// # Errors
    /// If its `run.json` has been spoilt.
    pub fn bouts(&self) -> Result<Vec<Bout>, Error> {
        let outline = self.restored(StoredPlan::outline)?;
        Ok(outline.own_bouts().map(|bout| outline.bouts[bout].clone()).collect())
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
        let actions = match self.has(sheets::MATCHES) {
            true => logged_actions(&path, outline.bout_with(bout, number)?, number)?,
            false => None,
        };
        let actions = actions.ok_or_else(|| {
            let fix = "only a match that was played with --per-match can be told again";
            Error::input(format!("{}: no actions of match {number}; {fix}", path.display()))
        })?;
        Replay::of_actions(&outline, bout, number, &actions, self.manifest.other_revision())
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
    /// If it has no such chart of every pair of characters, or the format does not suit that.
    pub fn odds_of_sets(&self, chart: usize, format: &SetFormat) -> Result<SetOdds, Error> {
        let rows = self.rows::<MatchupRow>(analysis::MATCHUPS)?;
        let matrix = |setting: [&str; 4]| {
            let entry = |label: &String| Entry { label: label.clone(), name: String::new() };
            let own =
                rows.iter().filter(|row| row.setting() == setting && setting[0] == setting[1]);
            Matrix::new(
                own.map(|it| ([&it.character_a, &it.character_b].map(entry), it.record()))
                    .collect(),
            )
        };
        let is_whole = !self.manifest.partial && self.manifest.plan.shard.is_none();
        let settings = distinct(rows.iter().map(MatchupRow::setting).filter(|_| is_whole));
        let charts: Vec<_> =
            settings.into_iter().filter_map(|it| Some((matrix(it)?, it))).collect();
        let fault = match charts.len() {
            0 => "has no whole chart with one strategy on both sides; make one with `yomi matrix`"
                .into(),
            count => format!("has no chart {}; choose from 1 to {count}", chart + 1),
        };
        let refuse = || Error::input(format!("folder `{}` {fault}", self.path.display()));
        let (matrix, [strategy, _, rules, timeout]) = charts.get(chart).ok_or_else(refuse)?;
        SetOdds::new(matrix, Chart([strategy, rules, timeout].map(ToString::to_string)), format)
    }

    /// Whether the run wrote a file of this name.
    pub(crate) fn has(&self, name: &str) -> bool {
        self.manifest.files.iter().any(|file| file == name)
    }

    /// The rows of one of its files; none if the run did not write that.
    pub(crate) fn rows<T: DeserializeOwned>(&self, name: &str) -> Result<Vec<T>, Error> {
        if self.has(name) { read_rows(&self.path.join(name)) } else { Ok(Vec::new()) }
    }
}

/// The numbers of the actions of one match in a `matches.csv`, which may be too large to load.
fn logged_actions(path: &Path, bout: &Bout, number: u64) -> Result<Option<Vec<usize>>, Error> {
    let mut key = Vec::new();
    sheets::keyed(bout, Table::new(["match"], [vec![number.into()]])).write_csv(&mut key)?;
    let find = || {
        let mut builder = csv::ReaderBuilder::new();
        builder.trim(csv::Trim::All);
        let key = builder.from_reader(&key[..]).records().next().transpose()?.unwrap_or_default();
        let mut reader = builder.from_path(path)?;
        let column = reader.headers()?.iter().position(|name| name == sheets::ACTIONS);
        let is_it = |row: &csv::StringRecord| row.iter().take(key.len()).eq(&key);
        let row = reader.records().find(|row| row.as_ref().map_or(true, is_it)).transpose()?;
        Ok::<_, csv::Error>(row.zip(column).map(|(row, column)| row[column].to_owned()))
    };
    let text = find().map_err(|cause| unreadable(path, None, cause))?;
    let actions = text.map(|text| text.split_whitespace().map(str::parse).collect()).transpose();
    actions.map_err(|cause| unreadable(path, None, cause))
}
