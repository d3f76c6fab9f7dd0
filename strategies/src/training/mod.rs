//! Training a policy for Yomi, or a best response to a strategy.

mod checkpoint;
mod course;
mod invented;
mod response;
mod variants;

pub use course::{Course, CourseError};
pub use response::BestResponse;

use yomi_engine::Matchup;
use yomi_trials::{Key, Pool};

use crate::cfr::YomiArena;
use crate::learn::{Learner, Method};
use crate::mccfr::{Sampler, Tables};
use crate::net::Weights;
use crate::policy::{Knowledge, Stage, lenders};
use crate::{Model, Policy};

/// A [`Course`] in progress. Where it pauses, and on how many threads it runs, changes nothing.
pub struct Trainer {
    pupil: Pupil,
    /// The stages of the starting policy, and then this one.
    training: Vec<Stage>,
    /// The digest of the starting policy.
    start: Option<String>,
}

enum Pupil {
    Network(Box<Learner<YomiArena>>),
    Tables(Box<Sampler>),
}

impl Trainer {
    /// Gets ready for the first match.
    pub fn new(course: &Course) -> Trainer {
        let Course { matchups, position, matches, seed, start, .. } = course;
        let key = Key::new(*seed).with_text("training");
        let training = course.training();
        let network = |weights, method: Method| {
            let method = method.starting_from(position.as_ref());
            let arena = |matchup: Matchup| {
                let lenders = lenders(&training, &matchup);
                YomiArena::new(matchup, &lenders, position.clone(), [None, None])
            };
            let arenas = matchups.iter().cloned().map(arena);
            let variants = variants::matchups(course, key.with_text("variants")).map(arena);
            let learner = Learner::with_variants(arenas, variants, weights, method, *matches, key);
            Pupil::Network(Box::new(learner))
        };
        let tables = |tables| {
            Pupil::Tables(Box::new(Sampler::new(matchups, position.clone(), tables, *matches, key)))
        };
        let pupil = match (start.as_ref().map(Policy::knowledge), course.model) {
            (Some(Knowledge::Network(weights)), _) => {
                let whole = position.is_none().then(|| Method::fine_tuning(*matches));
                network(weights.unpacked(), whole.unwrap_or(Method::FINE_TUNING))
            }
            (Some(Knowledge::Tables(known)), _) => tables(known.clone()),
            (None, Model::Cfr) => network(Weights::default(), Method::SELF_PLAY),
            (None, Model::Mccfr) => tables(Tables::default()),
        };
        Trainer { pupil, training, start: start.as_ref().map(|it| it.digest().into()) }
    }

    /// How many matches have been played.
    pub fn played(&self) -> u64 {
        match &self.pupil {
            Pupil::Network(learner) => learner.played(),
            Pupil::Tables(sampler) => sampler.played,
        }
    }

    /// Trains in whole batches until `matches` have been played in all, the course is over, or
    /// the pool is stopped.
    pub fn play_until(&mut self, matches: u64, pool: &Pool) {
        match &mut self.pupil {
            Pupil::Network(learner) => learner.play_until(matches, pool),
            Pupil::Tables(sampler) => sampler.play_until(matches, pool),
        }
    }

    /// The contents of a policy file for what has been learned so far.
    pub fn policy_file(&self) -> Vec<u8> {
        let knowledge = match &self.pupil {
            Pupil::Network(learner) => Knowledge::Network(learner.policy()),
            Pupil::Tables(sampler) => Knowledge::Tables(sampler.tables.clone()),
        };
        Policy::encode(&knowledge, self.training.clone())
    }

    /// The policy in that file.
    pub fn policy(&self) -> Policy {
        Policy::from_bytes(&self.policy_file()).expect("every number is finite")
    }
}
