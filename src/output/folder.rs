//! A result folder: checked before play, filled as matchups end, and replaced only at the end.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use yomi_trials::AtomicFile;

use super::manifest::{self, Manifest, StoredPlan};
use super::sheets::{self, Sheet};
use crate::stats::{MatchRecord, Tally};
use crate::table::CsvWriter;
use crate::{Cell, Error, Fighter, Plan, Report, Table};

/// How to treat a result folder.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FolderOptions {
    /// Replace the results of another plan, or write among files that are no results.
    pub force: bool,
    /// Write `matches.csv` too.
    pub per_match: bool,
}

/// A folder that is ready for one plan's results. Dropping it leaves older results as they were.
#[derive(Debug)]
pub struct ResultFolder {
    path: PathBuf,
    plan: StoredPlan,
    matchups: Draft,
    sheets: Vec<(Sheet, Draft)>,
    matches: Option<Draft>,
    manifest: AtomicFile,
    /// How many matches of this same plan the folder already has.
    had_matches: u64,
    /// Whether it has another plan's `matches.csv`, which nothing will replace.
    has_stale_matches: bool,
    _lock: Option<File>,
}

impl ResultFolder {
    /// The seed of the run in the folder at `path`, if it has one that can be read.
    pub fn stored_seed(path: &Path) -> Option<u64> {
        Some(Manifest::read(path).ok()??.plan.seed)
    }

    /// The plan of the run in the folder at `path`. It needs no file from outside the folder.
    ///
    /// # Errors
    /// If there is no sound `run.json`, or this program would play its plan differently.
    pub fn stored_plan(path: &Path) -> Result<Plan, Error> {
        let file = path.join(manifest::FILE_NAME);
        let refuse = |cause: String| Error::input(format!("{}: {cause}", file.display()));
        let manifest = Manifest::read(path)?.ok_or_else(|| {
            refuse("no such file; name a folder that was written with --out".into())
        })?;
        let plan = match manifest.other_revision() {
            Some(revision) => Err(Error::input(revision)),
            None => manifest.plan.restore(),
        };
        plan.map_err(|cause| refuse(format!("{cause}; run the plan again with this version")))
    }

    /// Makes the folder at `path` ready for `plan`, creating it if need be.
    ///
    /// # Errors
    /// If it cannot be written to or another run is using it, or, without `force`, if it holds
    /// anything but the results of this same plan.
    pub fn open(path: &Path, plan: &Plan, options: FolderOptions) -> Result<ResultFolder, Error> {
        let shown = path.display();
        let unwritable = |cause: io::Error| {
            let cause = if path.is_file() { "it is a file".into() } else { cause.to_string() };
            Error::input(format!("cannot write to folder `{shown}`: {cause}; choose another"))
        };
        fs::create_dir_all(path).map_err(unwritable)?;
        let lock = lock(path)?;
        let entries: io::Result<Vec<_>> =
            fs::read_dir(path).and_then(|entries| entries.map(|it| Ok(it?.path())).collect());
        let entries = entries.map_err(unwritable)?;

        let plan = StoredPlan::of(plan);
        let older = Manifest::read(path);
        let conflict = conflict(&older, &plan, &entries);
        if let Some(conflict) = conflict.as_ref().filter(|_| !options.force) {
            return Err(Error::input(format!(
                "folder `{shown}` {conflict}; choose another folder, or add --force to write over it"
            )));
        }
        for left_behind in entries.iter().filter(|it| lock.is_some() && AtomicFile::is_draft(it)) {
            fs::remove_file(left_behind).map_err(unwritable)?;
        }

        let older = older.ok().flatten();
        let had_match_file = older.iter().flat_map(|it| &it.files).any(|it| it == sheets::MATCHES);
        let per_match = options.per_match || (had_match_file && conflict.is_none());
        let draft = |name| Draft::create(path, name).map_err(unwritable);
        let sheets = sheets::OF_TALLY.into_iter().map(|sheet| Ok((sheet, draft(sheet.name)?)));
        Ok(ResultFolder {
            path: path.into(),
            plan,
            matchups: draft(sheets::MATCHUPS)?,
            sheets: sheets.collect::<Result<_, Error>>()?,
            matches: per_match.then(|| draft(sheets::MATCHES)).transpose()?,
            manifest: AtomicFile::create(path.join(manifest::FILE_NAME)).map_err(unwritable)?,
            had_matches: older.filter(|_| conflict.is_none()).map_or(0, |it| it.matches_played),
            has_stale_matches: had_match_file && !per_match,
            _lock: lock,
        })
    }

    pub(crate) fn wants_matches(&self) -> bool {
        self.matches.is_some()
    }

    pub(crate) fn add_matches(
        &mut self,
        plan: &Plan,
        pairing: &[Fighter; 2],
        records: Vec<MatchRecord>,
    ) -> Result<(), Error> {
        let Some(draft) = &mut self.matches else { return Ok(()) };
        draft.add(&sheets::key(plan, pairing), &sheets::matches(records))
    }

    pub(crate) fn add_matchup(
        &mut self,
        plan: &Plan,
        pairing: &[Fighter; 2],
        tally: &Tally,
    ) -> Result<(), Error> {
        let key = sheets::key(plan, pairing);
        let mut sheets = self.sheets.iter_mut();
        sheets.try_for_each(|(sheet, draft)| draft.add(&key, &(sheet.table)(pairing, tally)))
    }

    /// Puts the results in place, and says whether it did: a run that was stopped early does not
    /// replace a longer one of the same plan, and a run of no matches replaces nothing.
    pub(crate) fn commit(mut self, report: &Report) -> Result<bool, Error> {
        if report.matches_played() < self.had_matches.max(1) {
            return Ok(false);
        }
        self.matchups.add(&[], &report.table())?;
        let sheets = self.sheets.into_iter().map(|(_, draft)| draft);
        let (mut names, mut files) = (Vec::new(), Vec::new());
        for draft in [self.matchups].into_iter().chain(sheets).chain(self.matches) {
            names.push(draft.name.to_owned());
            files.push((draft.csv.finish().map_err(Error::writing(&draft.path))?, draft.path));
        }
        let path = self.path.join(manifest::FILE_NAME);
        serde_json::to_writer_pretty(&mut self.manifest, &Manifest::new(self.plan, report, names))
            .map_err(io::Error::from)
            .and_then(|()| self.manifest.write_all(b"\n"))
            .map_err(Error::writing(&path))?;
        files.push((self.manifest, path));

        // Everything is on the disk before anything is replaced, and the manifest goes in last.
        files.iter_mut().try_for_each(|(file, path)| file.sync().map_err(Error::writing(path)))?;
        let stale = self.path.join(sheets::MATCHES);
        if self.has_stale_matches && stale.exists() {
            fs::remove_file(&stale).map_err(Error::writing(&stale))?;
        }
        files
            .into_iter()
            .try_for_each(|(file, path)| file.commit().map_err(Error::writing(&path)))?;
        Ok(true)
    }
}

/// Keeps other runs out until it is dropped. `None` where the system cannot lock a folder.
fn lock(path: &Path) -> Result<Option<File>, Error> {
    let Ok(folder) = File::open(path) else { return Ok(None) };
    match folder.try_lock() {
        Err(TryLockError::WouldBlock) => Err(Error::input(format!(
            "another run is writing to folder `{}`; wait for it, or choose another folder",
            path.display()
        ))),
        locked => Ok(locked.ok().map(|()| folder)),
    }
}

/// What a folder holds that `plan` should not quietly replace.
fn conflict(
    older: &Result<Option<Manifest>, Error>,
    plan: &StoredPlan,
    entries: &[PathBuf],
) -> Option<String> {
    match older {
        Ok(Some(older)) => (older.other_revision().or_else(|| older.plan.difference(plan)))
            .map(|difference| format!("holds the results of a different plan ({difference})")),
        // Hidden files, which a file manager may leave in an empty folder, are never replaced.
        Ok(None) => (entries.iter().filter_map(|entry| entry.file_name()))
            .filter(|name| !name.as_encoded_bytes().starts_with(b"."))
            .min()
            .map(|name| format!("holds files that are not results, such as `{}`", name.display())),
        Err(cause) => Some(format!("cannot be read as results: {cause}")),
    }
}

/// A CSV file that is being written.
#[derive(Debug)]
struct Draft {
    name: &'static str,
    path: PathBuf,
    csv: CsvWriter<AtomicFile>,
    has_header: bool,
}

impl Draft {
    fn create(folder: &Path, name: &'static str) -> io::Result<Draft> {
        let path = folder.join(name);
        Ok(Draft { name, csv: CsvWriter::new(AtomicFile::create(&path)?), path, has_header: false })
    }

    /// Adds the rows of `table`, each after the cells of `key`.
    fn add(&mut self, key: &[(&str, Cell)], table: &Table) -> Result<(), Error> {
        if !std::mem::replace(&mut self.has_header, true) {
            let names = key.iter().map(|&(name, _)| name);
            let header = self.csv.header(names.chain(table.header().iter().map(String::as_str)));
            header.map_err(Error::writing(&self.path))?;
        }
        (table.rows().iter())
            .try_for_each(|row| self.csv.row(key.iter().map(|(_, cell)| cell).chain(row)))
            .map_err(Error::writing(&self.path))
    }
}
