//! Trained policies, and their files.

mod rows;
mod stage;

pub use stage::Untrained;
pub(crate) use stage::{Stage, lenders, matches_before};

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};
use yomi_engine::{Matchup, Position, Seat};
use yomi_trials::internal::Checksummed;

use crate::agent::Entrant;
use crate::nn::{Packed, Reader, Vector, Weights};
use crate::players::{Cfr, Mccfr, Tables};

/// Format 2 adds characters that borrow rows, and 3 adds best responses. A policy is written in the
/// oldest that can hold it.
const FORMAT: Checksummed = format(3);

const fn format(version: u32) -> Checksummed {
    Checksummed::new("policy", version)
}

/// What kind of thing a policy is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Model {
    /// A network, which makes every decision.
    #[default]
    Cfr,
    /// A table over an abstraction of the game.
    Mccfr,
}

impl Model {
    /// The name of the strategy that plays it.
    pub fn name(self) -> &'static str {
        ["cfr", "mccfr"][self as usize]
    }
}

#[derive(Debug)]
pub(crate) enum Knowledge<Row = Packed> {
    Network(Weights<Row>),
    Tables(Tables),
}

#[derive(Debug, Serialize, Deserialize)]
struct Header {
    model: Model,
    /// The first stage started from nothing, and each other from the one before.
    training: Vec<Stage>,
}

/// What training has learned. Its clones are cheap.
#[derive(Clone, Debug)]
pub struct Policy(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    header: Header,
    knowledge: Knowledge,
    digest: String,
}

/// A policy file or a checkpoint that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}; {fix}", path.display())]
pub struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) cause: String,
    pub(crate) fix: &'static str,
}

fn unusable(path: &Path) -> impl FnOnce(String) -> FileError {
    let fix = "name a policy exactly as `yomi train` wrote it";
    move |cause| FileError { path: path.into(), cause, fix }
}

impl Policy {
    /// The network for the whole roster under `standard` rules, which `cfr` plays.
    pub fn embedded() -> Policy {
        static ROSTER: LazyLock<Policy> = LazyLock::new(|| {
            let bytes = include_bytes!("../../policies/roster.policy");
            (FORMAT.open_unchecked(bytes).and_then(|opened| Policy::decode(opened, bytes)))
                .expect("a test loads this file")
        });
        ROSTER.clone()
    }

    /// The policy in a file.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is no policy.
    pub fn load(path: impl AsRef<Path>) -> Result<Policy, FileError> {
        let path = path.as_ref();
        Policy::from_contents(&FORMAT.read(path).map_err(unusable(path))?, path)
    }

    /// The policy in the contents of a file, which errors call `path`.
    ///
    /// # Errors
    /// If they are damaged, or no policy.
    pub fn from_contents(bytes: &[u8], path: impl AsRef<Path>) -> Result<Policy, FileError> {
        Policy::from_bytes(bytes).map_err(unusable(path.as_ref()))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Result<Policy, String> {
        Policy::decode(FORMAT.open(bytes)?, bytes)
    }

    fn decode((header, body): (Header, &[u8]), bytes: &[u8]) -> Result<Policy, String> {
        let mut reader = Reader(body);
        let knowledge = match header.model {
            Model::Cfr => rows::read(&mut reader).map(Knowledge::Network),
            Model::Mccfr => Tables::read(&mut reader).map(Knowledge::Tables),
        };
        let knowledge =
            knowledge.filter(|_| !header.training.is_empty()).ok_or(Checksummed::DAMAGED)?;
        Ok(Policy(Arc::new(Contents { header, knowledge, digest: Checksummed::digest(bytes) })))
    }

    /// The file of `knowledge`, which the stages of `training` gave.
    pub(crate) fn encode(knowledge: &Knowledge<Vector>, training: Vec<Stage>) -> Vec<u8> {
        let mut numbers = Vec::new();
        let model = match knowledge {
            Knowledge::Network(weights) => {
                // Variants reach thousands of rows that play hardly uses.
                let had_variants = training.last().is_some_and(|stage| stage.variants);
                rows::write(weights, !had_variants, &mut numbers);
                Model::Cfr
            }
            Knowledge::Tables(tables) => {
                tables.write(&mut numbers);
                Model::Mccfr
            }
        };
        let needed =
            |stage: &Stage| if stage.response { 3 } else { 1 + u32::from(stage.borrows()) };
        format(training.iter().map(needed).max().unwrap_or(1))
            .seal(&Header { model, training }, &numbers)
    }

    /// What kind of policy it is.
    pub fn model(&self) -> Model {
        self.0.header.model
    }

    /// The SHA-256 that its file ends with, in hexadecimal.
    pub fn digest(&self) -> &str {
        &self.0.digest
    }

    /// The seed of its latest training.
    pub fn seed(&self) -> u64 {
        self.training().last().map_or(0, |stage| stage.seed)
    }

    /// Why its latest training does not cover `matchup`, played from `position` or else from the
    /// deal. It can play any matchup all the same.
    pub fn untrained(&self, matchup: &Matchup, position: Option<&Position>) -> Option<Untrained> {
        self.training().last()?.lacks(matchup, position)
    }

    /// For a matchup that is [untrained](Policy::untrained): about how many points a win rate can be
    /// off, next to that after fine-tuning. `None` if it has learned too little to say.
    pub fn doubt(&self, matchup: &Matchup) -> Option<u8> {
        self.network().and_then(|_| stage::doubt(self.training(), matchup))
    }

    /// Its player for one seat of a matchup.
    pub fn entrant(&self, matchup: &Matchup, seat: Seat) -> Entrant {
        match self.knowledge() {
            Knowledge::Network(weights) => {
                let player = Cfr::new(weights, matchup, &lenders(self.training(), matchup), seat);
                Entrant::new(if self.is_response() { player.pure() } else { player })
            }
            Knowledge::Tables(tables) => {
                matchup.prepare_combos();
                Entrant::new(Mccfr::new(tables, matchup, seat))
            }
        }
    }

    /// Whether it is a best response, and so does not mix.
    pub(crate) fn is_response(&self) -> bool {
        self.training().last().is_some_and(|stage| stage.response)
    }

    pub(crate) fn knowledge(&self) -> &Knowledge {
        &self.0.knowledge
    }

    /// Its rows, unless it is a table.
    pub(crate) fn network(&self) -> Option<&Weights<Packed>> {
        if let Knowledge::Network(weights) = self.knowledge() { Some(weights) } else { None }
    }

    pub(crate) fn training(&self) -> &[Stage] {
        &self.0.header.training
    }
}
