//! Work that is a fixed series of steps. Each is noted in a journal, so that stopped work goes through
//! the same steps again, and is taken up at the first that has no note.

use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::base::Error;
use crate::store::{Journal, StudyFolder};

const CHECKPOINT_EVERY: Duration = Duration::from_secs(10);

pub(super) struct Diary<'f> {
    folder: Option<&'f StudyFolder>,
    pub(super) journal: Journal,
    /// The steps that have been taken, or read from the journal.
    steps: usize,
    saved: Instant,
}

impl<'f> Diary<'f> {
    /// Goes on from the checkpoint of `folder`, if there is one.
    pub(super) fn new(mut folder: Option<&'f mut StudyFolder>) -> Diary<'f> {
        let journal = folder.as_mut().map(|it| std::mem::take(&mut it.journal)).unwrap_or_default();
        Diary { folder: folder.map(|it| &*it), journal, steps: 0, saved: Instant::now() }
    }

    /// Whether it has a folder to be saved in.
    pub(super) fn is_kept(&self) -> bool {
        self.folder.is_some()
    }

    /// What the next step gave, if it has been taken before.
    pub(super) fn recall<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Error> {
        let Some(note) = self.journal.steps.get(self.steps) else { return Ok(None) };
        self.steps += 1;
        postcard::from_bytes(note).map(Some).map_err(|_| unfit_checkpoint())
    }

    /// Notes what a step has given, where there was nothing to recall.
    pub(super) fn note(&mut self, result: &impl Serialize) -> Result<(), Error> {
        self.journal.steps.push(postcard::to_allocvec(result).expect("it is plain data"));
        self.steps += 1;
        self.save_if_due()
    }

    /// What `work` gives, or once gave.
    pub(super) fn step<T: Serialize + DeserializeOwned>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some(result) = self.recall()? {
            return Ok(result);
        }
        let result = work(self)?;
        self.note(&result).map(|()| result)
    }

    pub(super) fn save_if_due(&mut self) -> Result<(), Error> {
        if self.saved.elapsed() > CHECKPOINT_EVERY { self.save() } else { Ok(()) }
    }

    pub(super) fn save(&mut self) -> Result<(), Error> {
        self.folder.map_or(Ok(()), |it| it.checkpoint(&self.journal))?;
        self.saved = Instant::now();
        Ok(())
    }
}

pub(super) fn unfit_checkpoint() -> Error {
    Error::input("the folder's `study.checkpoint` is not of this study; remove it to start again")
}
