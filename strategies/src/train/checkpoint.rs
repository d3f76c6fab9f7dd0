//! Training, put down and picked up again.

use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use yomi_trials::internal::Checksummed;

use super::{ModelLearner, Trainer};
use crate::nn::Reader;
use crate::players::Tables;
use crate::policy::{FileError, Model, Stage};

const FORMAT: Checksummed = Checksummed::new("checkpoint", 1);

#[derive(Serialize, Deserialize)]
struct CheckpointHeader<N> {
    model: Model,
    training: Vec<Stage>,
    start: Option<String>,
    played: u64,
    notes: N,
}

impl Trainer {
    /// The contents of a file from which training goes on as if it had never stopped. `notes`
    /// are the caller's, such as a learning curve.
    pub fn checkpoint(&self, notes: &impl Serialize) -> Vec<u8> {
        let mut numbers = Vec::new();
        match &self.pupil {
            ModelLearner::Network(learner) => learner.write(&mut numbers),
            ModelLearner::Tables(sampler) => sampler.tables.write(&mut numbers),
        }
        let (training, start) = (self.training.clone(), self.start_digest());
        let header =
            CheckpointHeader { model: self.model(), training, start, played: self.played(), notes };
        FORMAT.seal(&header, &numbers)
    }

    /// The seed of the checkpoint at `path`, if there is one that can be read.
    pub fn checkpoint_seed(path: &Path) -> Option<u64> {
        let bytes = FORMAT.read(path).ok()?;
        Some(FORMAT.open::<CheckpointHeader<IgnoredAny>>(&bytes).ok()?.0.training.last()?.seed)
    }

    /// Goes on from the checkpoint at `path`, and gives back its notes.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is of another course.
    pub fn resume<N: DeserializeOwned>(mut self, path: &Path) -> Result<(Trainer, N), FileError> {
        let fix = "name another file to write, or add --force to start again";
        let refuse = |cause: String| FileError { path: path.into(), cause, fix };
        let bytes = FORMAT.read(path).map_err(refuse)?;
        let (header, body) = FORMAT.open::<CheckpointHeader<N>>(&bytes).map_err(refuse)?;
        let mut reader = Reader(body);
        if (header.model, &header.training, header.start)
            != (self.model(), &self.training, self.start_digest())
        {
            return Err(refuse("it belongs to training with other settings".into()));
        }
        let read = match &mut self.pupil {
            ModelLearner::Network(learner) => learner.read(header.played, &mut reader),
            ModelLearner::Tables(sampler) => Tables::read(&mut reader)
                .map(|tables| (sampler.tables, sampler.played) = (tables, header.played)),
        };
        read.filter(|()| reader.is_empty()).ok_or_else(|| refuse(Checksummed::DAMAGED.into()))?;
        Ok((self, header.notes))
    }

    fn start_digest(&self) -> Option<String> {
        self.start.as_ref().map(|it| it.digest().into())
    }

    fn model(&self) -> Model {
        if matches!(self.pupil, ModelLearner::Network(_)) { Model::Cfr } else { Model::Mccfr }
    }
}
