//! Training a policy for Yomi, or a best response to a strategy. `learn` is the algorithm.

mod checkpoint;
mod course;
mod environment;
mod invented;
mod learn;
mod response;
mod sampler;
mod small_games;
mod variants;

pub use course::{Course, CourseError};
pub use response::BestResponse;
pub use small_games::Network;

use yomi_engine::Matchup;
use yomi_trials::{Key, Pool};

use crate::nn::Weights;
use crate::players::Tables;
use crate::policy::{Knowledge, Model, Policy, Stage, lenders};
use environment::YomiEnvironment;
use learn::{Learner, Schedule};
use sampler::Sampler;

/// A [`Course`] in progress. Where it pauses, and on how many threads it runs, changes nothing.
pub struct Trainer {
    pupil: ModelLearner,
    /// The stages of the starting policy, and then this one.
    training: Vec<Stage>,
    /// The digest of the starting policy.
    start: Option<String>,
}

enum ModelLearner {
    Network(Box<Learner<YomiEnvironment>>),
    Tables(Box<Sampler>),
}

impl Trainer {
    /// Gets ready for the first match.
    pub fn new(course: &Course) -> Trainer {
        let Course { matchups, position, matches, seed, start, .. } = course;
        let key = Key::new(*seed).with_text("training");
        let training = course.training();
        let network = |weights, schedule: Schedule| {
            let schedule = schedule.starting_from(position.as_ref());
            let environment = |matchup: Matchup| {
                let lenders = lenders(&training, &matchup);
                YomiEnvironment::new(matchup, &lenders, position.clone(), [None, None])
            };
            let environments = matchups.iter().cloned().map(environment);
            let variants = variants::matchups(course, key.with_text("variants")).map(environment);
            let learner =
                Learner::with_variants(environments, variants, weights, schedule, *matches, key);
            ModelLearner::Network(Box::new(learner))
        };
        let tables = |tables| {
            ModelLearner::Tables(Box::new(Sampler::new(
                matchups,
                position.clone(),
                tables,
                *matches,
                key,
            )))
        };
        let pupil = match (start.as_ref().map(Policy::knowledge), course.model) {
            (Some(Knowledge::Network(weights)), _) => {
                let whole =
                    position.is_none().then(|| Schedule::fine_tuning(*matches, matchups.len()));
                network(weights.unpacked(), whole.unwrap_or(Schedule::FINE_TUNING))
            }
            (Some(Knowledge::Tables(known)), _) => tables(known.clone()),
            (None, Model::Cfr) => network(Weights::default(), Schedule::SELF_PLAY),
            (None, Model::Mccfr) => tables(Tables::default()),
        };
        Trainer { pupil, training, start: start.as_ref().map(|it| it.digest().into()) }
    }

    /// How many matches have been played.
    pub fn played(&self) -> u64 {
        match &self.pupil {
            ModelLearner::Network(learner) => learner.played(),
            ModelLearner::Tables(sampler) => sampler.played,
        }
    }

    /// Trains in whole batches until `matches` have been played in all, the course is over, or
    /// the pool is stopped.
    pub fn play_until(&mut self, matches: u64, pool: &Pool) {
        match &mut self.pupil {
            ModelLearner::Network(learner) => learner.play_until(matches, pool),
            ModelLearner::Tables(sampler) => sampler.play_until(matches, pool),
        }
    }

    /// The contents of a policy file for what has been learned so far.
    pub fn policy_file(&self) -> Vec<u8> {
        let knowledge = match &self.pupil {
            ModelLearner::Network(learner) => Knowledge::Network(learner.policy()),
            ModelLearner::Tables(sampler) => Knowledge::Tables(sampler.tables.clone()),
        };
        Policy::encode(&knowledge, self.training.clone())
    }

    /// The policy in that file.
    pub fn policy(&self) -> Policy {
        Policy::from_bytes(&self.policy_file()).expect("every number is finite")
    }
}
