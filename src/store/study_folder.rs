//! The folder of a rating, a balance patch or an exploit: `study.json`, its other files, and until
//! it is finished a checkpoint.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use yomi_trials::internal::Checksummed;

use super::occupancy::{entries, first_stranger, refusal, unwritable};
use super::versioned::{PROGRAM, read_json};
use super::{
    OutputLock, StoredPlan, VERSION, manifest, remove_file, revision_difference, write_file,
};
use crate::analysis::{ChartCell, ChartKey, MatchupChart};
use crate::base::Error;
use crate::plan::{Plan, RESULTS_REVISION, Study};

const RECORD: &str = "study.json";
const CHECKPOINT: &str = "study.checkpoint";
const FORMAT: u32 = 1;
const CHECKPOINT_FORMAT: Checksummed = Checksummed::new("study", 1);

/// What a study has done so far. It is a fixed series of steps, so that is all it needs to go on.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Journal {
    /// What each step gave.
    pub(crate) steps: Vec<Vec<u8>>,
    /// The latest state of each policy that it trains. An empty one has not been trained yet.
    pub(crate) policies: Vec<Vec<u8>>,
}

/// `study.json`, and the header of a checkpoint.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct StudyRecord {
    format: u32,
    program: String,
    version: String,
    results_revision: u32,
    study: serde_json::Value,
    files: Vec<String>,
    /// The SHA-256 of each of those.
    #[serde(default)]
    checksums: Vec<String>,
    /// The final figures, by the labels of the plan.
    chart: Vec<StoredCell>,
    plan: StoredPlan,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct StoredCell {
    characters: [String; 2],
    win_rate_a: f64,
    margin: f64,
}

impl StudyRecord {
    fn of(study: &Study) -> StudyRecord {
        StudyRecord::new(&study.plan, &study.purpose)
    }

    fn new(plan: &Plan, purpose: &impl Serialize) -> StudyRecord {
        StudyRecord {
            format: FORMAT,
            program: PROGRAM.into(),
            version: VERSION.into(),
            results_revision: RESULTS_REVISION,
            study: serde_json::to_value(purpose).expect("it is plain data"),
            files: Vec::new(),
            checksums: Vec::new(),
            chart: Vec::new(),
            plan: StoredPlan::of(plan),
        }
    }

    fn read(folder: &Path) -> Result<Option<StudyRecord>, Error> {
        let path = folder.join(RECORD);
        path.is_file().then(|| read_json(&path, FORMAT, "the record of a yomi study")).transpose()
    }

    /// Names a file in its `folder` that is no longer as it was written.
    fn edited(&self, folder: &Path) -> Option<String> {
        let is_edited = |(name, sum): &(&String, &String)| {
            is_plain(name)
                && std::fs::read(folder.join(name)).is_ok_and(|it| checksum(&it) != **sum)
        };
        let (name, _) = self.files.iter().zip(&self.checksums).find(is_edited)?;
        Some(format!("holds this study, and its `{name}` has been edited"))
    }

    /// Why it is not the study that `other` is, if it is not.
    fn difference(&self, other: &StudyRecord) -> Option<String> {
        let revision = revision_difference(self.results_revision, other.results_revision);
        let settings = (self.study != other.study).then(|| "other settings".into());
        revision.or(settings).or_else(|| self.plan.difference(&other.plan))
    }
}

fn checksum(bytes: &[u8]) -> String {
    format!("{:x}", Sha256::digest(bytes))
}

/// Anyone can have edited a record, so it is not trusted with a path.
fn is_plain(name: &str) -> bool {
    Path::new(name).file_name() == Some(name.as_ref())
}

fn read_checkpoint(folder: &Path) -> Result<Option<(StudyRecord, Journal)>, Error> {
    let path = folder.join(CHECKPOINT);
    let read = || {
        let bytes = CHECKPOINT_FORMAT.read(&path)?;
        let (record, body) = CHECKPOINT_FORMAT.open(&bytes)?;
        Ok((record, postcard::from_bytes(body).map_err(|_| Checksummed::DAMAGED)?))
    };
    let refuse = |cause: String| Error::input(format!("{}: {cause}", path.display()));
    path.exists().then(read).transpose().map_err(refuse)
}

/// A folder that is known to take the results of one study, and is locked for it.
#[derive(Debug)]
pub struct StudyFolder {
    record: StudyRecord,
    pub(crate) journal: Journal,
    lock: OutputLock,
}

impl StudyFolder {
    /// The seed of the finished or unfinished study in the folder at `path`, if there is one.
    pub fn stored_seed(path: &Path) -> Option<u64> {
        let unfinished = read_checkpoint(path).ok().flatten().map(|it| it.0);
        Some(unfinished.or_else(|| StudyRecord::read(path).ok()?)?.plan.seed)
    }

    /// Locks the folder at `path`, creating it if need be, and picks up any checkpoint of `study`.
    ///
    /// # Errors
    /// If it cannot be written, is in use or holds a run's results. Without `force`, also if it
    /// holds another study or other files.
    pub fn open(path: &Path, study: &Study, force: bool) -> Result<StudyFolder, Error> {
        StudyFolder::open_for(path, &study.plan, &study.purpose, force)
    }

    /// As [`StudyFolder::open`], for any work that a `plan` and a `purpose` fix.
    pub(crate) fn open_for(
        path: &Path,
        plan: &Plan,
        purpose: &impl Serialize,
        force: bool,
    ) -> Result<StudyFolder, Error> {
        let (lock, record) = (OutputLock::folder(path)?, StudyRecord::new(plan, purpose));
        Ok(StudyFolder { journal: look(path, &record, force)?, record, lock })
    }

    /// Says whether [`StudyFolder::open`] would succeed, and leaves nothing behind.
    ///
    /// # Errors
    /// As for that.
    pub fn check(path: &Path, study: &Study, force: bool) -> Result<(), Error> {
        StudyFolder::check_for(path, &study.plan, &study.purpose, force)
    }

    pub(crate) fn check_for(
        path: &Path,
        plan: &Plan,
        purpose: &impl Serialize,
        force: bool,
    ) -> Result<(), Error> {
        OutputLock::check_folder(path)?;
        let record = StudyRecord::new(plan, purpose);
        path.exists().then(|| look(path, &record, force)).transpose().map(drop)
    }

    /// Whether the study goes on from a checkpoint.
    pub fn is_resumed(&self) -> bool {
        !self.journal.steps.is_empty()
    }

    pub(crate) fn is_for(&self, study: &Study) -> bool {
        self.record.difference(&StudyRecord::of(study)).is_none()
    }

    pub(crate) fn checkpoint(&self, journal: &Journal) -> Result<(), Error> {
        let body = postcard::to_allocvec(journal).expect("it is plain data");
        write_file(&self.path(CHECKPOINT), &CHECKPOINT_FORMAT.seal(&self.record, &body))
    }

    /// Writes the `files` and the record, and removes those of an older study. The checkpoint stays
    /// until all are on the disk.
    pub(crate) fn commit(
        mut self,
        files: &[(&str, &[u8])],
        chart: Option<&MatchupChart>,
    ) -> Result<(), Error> {
        files.iter().try_for_each(|(name, bytes)| write_file(&self.path(name), bytes))?;
        self.record.files = files.iter().map(|it| it.0.into()).collect();
        self.record.checksums = files.iter().map(|it| checksum(it.1)).collect();
        let older = StudyRecord::read(self.lock.output()).ok().flatten();
        for name in older.iter().flat_map(|it| &it.files) {
            if !self.record.files.contains(name) && is_plain(name) {
                remove_file(&self.path(name))?;
            }
        }
        let cell = |&pair: &[usize; 2]| {
            let chart = chart?;
            let ChartCell { rate, margin } = chart.cell(pair)?;
            let characters = pair.map(|it| chart.entries[it].label.clone());
            Some(StoredCell { characters, win_rate_a: rate, margin })
        };
        self.record.chart = chart.iter().flat_map(|it| &it.pairs).filter_map(cell).collect();
        let json = serde_json::to_string_pretty(&self.record).expect("it is plain data") + "\n";
        write_file(&self.path(RECORD), json.as_bytes())?;
        remove_file(&self.path(CHECKPOINT))
    }

    /// Whether the folder at `path` has a study, finished or not.
    pub(super) fn is_at(path: &Path) -> bool {
        [RECORD, CHECKPOINT].iter().any(|name| path.join(name).is_file())
    }

    /// The final figures of the study in the folder at `path`.
    pub(super) fn chart(path: &Path) -> Result<MatchupChart, Error> {
        let Some(StudyRecord { chart, plan, .. }) = StudyRecord::read(path)? else {
            return Err(Error::input(format!(
                "the study in `{}` is not finished; its command resumes it",
                path.display()
            )));
        };
        if chart.is_empty() {
            return Err(Error::input(format!("the study in `{}` has no chart", path.display())));
        }
        let cell = |&StoredCell { characters: [ref a, ref b], win_rate_a: rate, margin }| {
            let is_sound = [rate, margin].iter().all(|it| (0.0..=1.0).contains(it));
            is_sound
                .then_some(([plan.contender(a)?, plan.contender(b)?], ChartCell { rate, margin }))
        };
        let setting = plan.strategies.first().zip(plan.rules.first());
        let cells = chart.iter().map(cell).collect::<Option<Vec<_>>>();
        let (cells, ([strategy, _], rules)) = cells.zip(setting).ok_or_else(|| {
            let file = path.join(RECORD);
            Error::input(format!(
                "{}: its chart has been spoilt; run the study again",
                file.display()
            ))
        })?;
        let (mut chart, rules) =
            (MatchupChart::new(path.display().to_string(), cells, false), rules.rules());
        let strategy = format!("{strategy}[retrained]");
        chart.key =
            ChartKey([&strategy, rules.ruleset().id(), rules.timeout().id()].map(Into::into));
        Ok(chart)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.lock.output().join(name)
    }
}

/// Gives what the folder has done of a `new` study. It refuses, unless forced, a folder with
/// anything that should not be replaced quietly.
fn look(path: &Path, new: &StudyRecord, force: bool) -> Result<Journal, Error> {
    if path.join(manifest::FILE_NAME).exists() {
        return Err(unwritable(path)(std::io::Error::other("it holds the results of a run")));
    }
    let different =
        |it: &StudyRecord| Some(format!("holds a different study ({})", it.difference(new)?));
    let conflict = match (read_checkpoint(path), StudyRecord::read(path)) {
        (Ok(Some((record, journal))), _) => match different(&record) {
            None => return Ok(journal),
            conflict => conflict,
        },
        (Err(cause), _) | (_, Err(cause)) => Some(format!("cannot be read as a study: {cause}")),
        (_, Ok(Some(record))) => different(&record).or_else(|| record.edited(path)),
        (_, Ok(None)) => first_stranger(&entries(path)?),
    };
    conflict.filter(|_| !force).map_or(Ok(Journal::default()), |it| Err(refusal(path, &it)))
}
