//! A result folder: checked before play, checkpointed during it, and replaced only at the end.

use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use yomi_strategies::Spec;
use yomi_trials::internal::AtomicFile;

use super::match_rows::{MatchRows, SoundRows};
use super::names::file_names;
use super::occupancy::{Found, entries, look, unwritable};
use super::tables::Checksum;
use super::{Checkpoint, MATCHES, Manifest, OutputLock, StoredPlan, manifest, remove_file};
use crate::base::{Error, Table};
use crate::plan::{FolderOptions, Plan, PlanSummary};
use crate::stats::{Results, Timing, Totals};

/// The time between checkpoints is a quarter of the run's age, within these limits.
const SOONEST: Duration = Duration::from_millis(100);
const LATEST: Duration = Duration::from_secs(10);

/// One table of a folder. A large one comes in parts, so that it is never all in memory.
pub(crate) struct CsvFile<'a> {
    pub(crate) name: &'static str,
    /// A table with its columns, whose rows are not written.
    pub(crate) header: Table,
    pub(crate) parts: Box<dyn Iterator<Item = Table> + 'a>,
}

/// A folder that is ready for one plan's results. Dropping it leaves older results as they were.
#[derive(Debug)]
pub struct ResultFolder {
    path: PathBuf,
    /// The manifest is that of the last checkpoint.
    manifest: Manifest,
    resumed: Totals,
    rows: Option<MatchRows>,
    /// The record of the results that it had.
    older: Option<Manifest>,
    opened: Instant,
    due: Instant,
    _lock: OutputLock,
}

impl ResultFolder {
    /// The seed of the finished or unfinished run in the folder at `path`, if one can be read.
    pub fn stored_seed(path: &Path) -> Option<u64> {
        let unfinished = Checkpoint::read(path).ok().flatten().map(|it| it.manifest);
        Some(unfinished.or_else(|| Manifest::read(path).ok()?)?.plan.seed)
    }

    /// Says whether [`ResultFolder::open`] would accept the folder, and leaves it as it was.
    ///
    /// # Errors
    /// If it would not.
    pub fn check(path: &Path, plan: &Plan, options: &FolderOptions) -> Result<(), Error> {
        options.check(&plan.summary)?;
        OutputLock::check_folder(path)?;
        match path.exists() {
            true => {
                look(path, &Manifest::new(StoredPlan::of(plan), options.clone()), &plan.summary)
                    .map(drop)
            }
            false => Ok(()),
        }
    }

    /// Makes the folder at `path` ready for `plan`, creating it if need be.
    ///
    /// # Errors
    /// If it cannot be written to or another run is using it, or, without `force`, if it holds
    /// anything but the results or the checkpoint of this same plan.
    pub fn open(path: &Path, plan: &Plan, options: FolderOptions) -> Result<ResultFolder, Error> {
        options.check(&plan.summary)?;
        let manifest = Manifest::new(StoredPlan::of(plan), options);
        let mut folder =
            ResultFolder::for_manifest(OutputLock::folder(path)?, manifest, &plan.summary)?;
        folder.warn_of(plan);
        Ok(folder)
    }

    pub(crate) fn warn_of(&mut self, plan: &Plan) {
        self.manifest.warnings = plan.warning_texts();
    }

    /// `manifest` has played nothing yet, and `summary` is that of its plan.
    pub(crate) fn for_manifest(
        lock: OutputLock,
        mut manifest: Manifest,
        summary: &PlanSummary,
    ) -> Result<ResultFolder, Error> {
        manifest.options.check(summary)?;
        let path = lock.output();
        let Found { older, resumed } = look(path, &manifest, summary)?;
        for left_behind in entries(path)?.iter().filter(|it| AtomicFile::is_draft(it)) {
            remove_file(left_behind)?;
        }

        let same = older.as_ref().filter(|older| older.difference(&manifest).is_none());
        let earlier = resumed.as_ref().map(|it| &it.0).or(same);
        let Manifest { plan, options, .. } = &mut manifest;
        // What a program did could not be found out again.
        options.per_match |= plan.outside.iter().any(|name| Spec::names_a_program(name));
        options.per_match |= earlier.is_some_and(|it| it.options.per_match);
        let (timing, (mut totals, sound)) =
            resumed.map(|it| (it.0.timing, it.1)).unwrap_or_default();
        (manifest.timing, manifest.matches_played) = (timing, totals.matches());
        // From here on, a killed run is known for what it is, and has its seed.
        let checksum = manifest.options.per_match.then(|| sound.checksum());
        Checkpoint::write(path, &manifest, &mut totals, checksum).map_err(|error| match error {
            Error::Write { cause, .. } => unwritable(path)(cause),
            other => other,
        })?;
        let rows = manifest.options.per_match.then(|| MatchRows::open(path, sound));
        let (rows, opened) = (rows.transpose().map_err(unwritable(path))?, Instant::now());
        let (path, due) = (path.into(), opened + SOONEST);
        Ok(ResultFolder { path, manifest, resumed: totals, rows, older, opened, due, _lock: lock })
    }

    /// How many matches its checkpoint has, which need not be played again.
    pub fn matches_played(&self) -> u64 {
        self.manifest.matches_played
    }

    pub(crate) fn options(&self) -> &FolderOptions {
        &self.manifest.options
    }

    pub(crate) fn is_for(&self, plan: &Plan) -> bool {
        self.manifest.plan == StoredPlan::of(plan)
    }

    /// Takes the counts of its checkpoint's matches, and the seconds that they took.
    pub(crate) fn resume(&mut self) -> (Totals, f64) {
        (std::mem::take(&mut self.resumed), self.manifest.timing.seconds)
    }

    /// Gives up its checkpoint, for results that come from elsewhere, with rows or without.
    pub(crate) fn restart(&mut self, summary: &PlanSummary, has_rows: bool) -> Result<(), Error> {
        if self.rows.is_some() && !has_rows {
            if !self.manifest.options.force {
                return Err(Error::input(format!(
                    "folder `{}` has the rows of --per-match, and the shards have not; choose \
                     another folder, or add --force to write over it",
                    self.path.display()
                )));
            }
            (self.rows, self.manifest.options.per_match) = (None, false);
        }
        let had_rows = self.rows.take().is_some();
        self.checkpoint(summary, &mut Totals::default(), Timing::default())?;
        let rows = had_rows.then(|| MatchRows::open(&self.path, SoundRows::default())).transpose();
        rows.map(|rows| self.rows = rows).map_err(Error::writing(&self.path))
    }

    /// Whether `matches.csv` has the actions of each match, since yomi could not play it again.
    pub(crate) fn keeps_logs(&self) -> bool {
        self.manifest.options.per_match && !self.manifest.plan.outside.is_empty()
    }

    /// Whether it has a `matches.csv`.
    pub(crate) fn wants_rows(&self) -> bool {
        self.rows.is_some()
    }

    /// Adds rows of `matches.csv`, as they are to be written.
    pub(crate) fn add_rows(&mut self, text: &[u8]) -> Result<(), Error> {
        self.rows.as_mut().map_or(Ok(()), |rows| rows.add(text))
    }

    pub(crate) fn is_checkpoint_due(&self) -> bool {
        Instant::now() >= self.due
    }

    pub(crate) fn checkpoint(
        &mut self,
        summary: &PlanSummary,
        totals: &mut Totals,
        timing: Timing,
    ) -> Result<(), Error> {
        let (start, mut manifest) = (Instant::now(), self.manifest.clone());
        (manifest.matches_played, manifest.timing) = (totals.matches(), timing);
        manifest.partial = manifest.matches_played < summary.total_matches();
        let checksum = self.rows.as_mut().map(MatchRows::sync).transpose()?;
        Checkpoint::write(&self.path, &manifest, totals, checksum)?;
        self.manifest = manifest;
        // A slow disk must not take more than a twentieth of the time.
        let pause = (self.opened.elapsed() / 4).clamp(SOONEST, LATEST).max(20 * start.elapsed());
        self.due = Instant::now() + pause;
        Ok(())
    }

    /// Puts the results in place, and says whether it did: a run that was stopped early does not
    /// replace a longer one of the same plan, nor anything if it has no matches.
    ///
    /// `clear` is called with the folder just before older results are replaced, to remove whatever
    /// else was made from them.
    pub(crate) fn commit(
        mut self,
        results: &Results,
        files: Vec<CsvFile>,
        clear: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<bool, Error> {
        let same = self.older.as_ref().filter(|it| it.difference(&self.manifest).is_none());
        let had = same.map_or(0, |older| older.matches_played);
        if results.is_partial() && results.matches_played() < had.max(1) {
            return Ok(false);
        }
        let mut drafts =
            files.into_iter().map(|file| self.draft_csv(file)).collect::<Result<Vec<_>, _>>()?;
        let mut manifest = self.manifest.clone();
        manifest.describe(results, &Vec::from_iter(drafts.iter().map(|it| (it.name, it.checksum))));
        drafts.push(self.draft(manifest::FILE_NAME, |file, _| manifest.write(file))?);

        // Everything is on the disk before anything is replaced, and the manifest goes in last.
        // After a kill in between, the new tables do not match the old manifest.
        let had = |name: &&str| self.older.as_ref().is_some_and(|it| it.has(name));
        let is_stale = |name: &&str| had(name) && drafts.iter().all(|draft| draft.name != *name);
        file_names().filter(is_stale).try_for_each(|name| remove_file(&self.path.join(name)))?;
        if self.older.is_some() {
            clear(&self.path)?;
        }
        for Draft { name, file, .. } in drafts {
            file.commit().map_err(Error::writing(&self.path.join(name)))?;
        }
        if results.is_whole() {
            Checkpoint::remove(&self.path)?;
        }
        Ok(true)
    }

    /// The rows of `matches.csv` are those that have been added.
    fn draft_csv(&mut self, CsvFile { name, header, parts }: CsvFile) -> Result<Draft, Error> {
        let rows = self.rows.take_if(|_| name == MATCHES);
        self.draft(name, |file, checksum| {
            header.write_header(&mut *file)?;
            for table in parts {
                checksum.add_table(name, &table);
                table.write_rows(&mut *file)?;
            }
            rows.map_or(Ok(()), |mut rows| rows.copy_to(file))
        })
    }

    fn draft(
        &self,
        name: &'static str,
        fill: impl FnOnce(&mut AtomicFile, &mut Checksum) -> io::Result<()>,
    ) -> Result<Draft, Error> {
        let path = self.path.join(name);
        let write = || {
            let (mut file, mut checksum) = (AtomicFile::create(&path)?, Checksum::default());
            fill(&mut file, &mut checksum).and_then(|()| file.sync())?;
            Ok(Draft { name, file, checksum })
        };
        write().map_err(Error::writing(&path))
    }
}

/// A checkpoint of nothing would only stand in the way of another plan.
impl Drop for ResultFolder {
    fn drop(&mut self) {
        if self.manifest.matches_played == 0 && self.manifest.partial {
            let _ = Checkpoint::remove(&self.path);
        }
    }
}

/// A file that is on the disk, and the name that it is to take.
struct Draft {
    name: &'static str,
    file: AtomicFile,
    checksum: Checksum,
}
