//! Training a policy for Yomi, or a best response to a strategy. `learn` is the algorithm.

mod checkpoint;
mod course;
mod environment;
mod invented;
mod learn;
mod rehearsal;
mod response;
mod sampler;
mod small_games;
mod variants;

pub use course::{Course, CourseError};
pub(crate) use rehearsal::rehearse;
pub use response::BestResponse;
pub use small_games::Network;

use yomi_engine::Matchup;
use yomi_trials::{Key, Pool};

use crate::features::OUTPUT_PREFIX;
use crate::nn::{Vector, Weights};
use crate::players::Tables;
use crate::policy::{Knowledge, Model, Policy, Stage, lenders, matches_before};
use environment::{Start, YomiEnvironment};
use learn::{Learner, Schedule};
use sampler::Sampler;

/// A [`Course`] in progress. Where it pauses, and on how many threads it runs, changes nothing.
pub struct Trainer {
    pupil: ModelLearner,
    /// The stages of the starting policy, and then this one.
    training: Vec<Stage>,
    start: Option<Policy>,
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
                YomiEnvironment::new(
                    matchup,
                    &lenders,
                    Start::Deal(position.clone().map(Box::new)),
                    None,
                )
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
        Trainer { pupil, training, start: start.clone() }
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
            ModelLearner::Network(learner) => {
                let start = self.start.as_ref().and_then(Policy::network);
                let weights = match (start, matches_before(&self.training)) {
                    (Some(start), earlier @ 1..) => learner.policy_after(start, earlier),
                    _ => learner.policy(),
                };
                Knowledge::Network(sharpened(
                    &weights,
                    self.training.last().map_or(0, |it| it.sharpening),
                ))
            }
            ModelLearner::Tables(sampler) => Knowledge::Tables(sampler.tables.clone()),
        };
        Policy::encode(&knowledge, self.training.clone())
    }

    /// The policy in that file.
    pub fn policy(&self) -> Policy {
        Policy::from_bytes(&self.policy_file()).expect("every number is finite")
    }
}

/// `weights`, with every logit of the policy greater by this `percent`.
fn sharpened(weights: &Weights, percent: u8) -> Weights {
    let sharpened = |(name, row): (_, &Vector)| {
        let is_output = str::split(name, '/').next() == Some(OUTPUT_PREFIX);
        let factor = 1.0 + if is_output { f32::from(percent) / 100.0 } else { 0.0 };
        (name, Vector::from_fn(|unit| factor * row.0[unit]))
    };
    weights.iter().map(sharpened).collect()
}

#[cfg(test)]
mod tests {
    use yomi_engine::{Character, Rules};
    use yomi_trials::Stop;

    use super::*;

    #[test]
    fn a_stage_goes_on_with_the_average_of_like_stages_and_of_no_others() {
        let pool = Pool::new(None, Stop::default()).unwrap();
        let trained = |foe: &str, start: Option<&Policy>| {
            let [a, b] = ["grave", foe].map(|id| Character::builtin(id).unwrap());
            let course = Course::new(vec![Matchup::new(a, b, Rules::STANDARD)], 320, 1).unwrap();
            let mut trainer =
                Trainer::new(&start.into_iter().cloned().fold(course, Course::fine_tuning));
            trainer.play_until(320, &pool);
            trainer
        };
        let first = trained("jaina", None).policy();
        // Where update n counts as n squared, the first half of a course has an eighth of the weight.
        for (foe, share) in [("jaina", 0.125), ("rook", 0.0)] {
            let second = trained(foe, Some(&first));
            let ModelLearner::Network(learner) = &second.pupil else { unreachable!() };
            let [old, kept] = [&first, &second.policy()].map(|it| it.network().unwrap().unpacked());
            let new = learner.policy();
            let row = |of: &Weights, name| of.rows()[of.find(name).unwrap() as usize];
            let dot = |a: Vector, b: Vector| a.0.iter().zip(b.0).map(|(a, b)| a * b).sum::<f32>();
            let (mut along, mut whole) = (0.0, 0.0);
            for (name, old) in old.iter() {
                let back = old.minus(&row(&new, name));
                along += dot(row(&kept, name).minus(&row(&new, name)), back);
                whole += dot(back, back);
            }
            assert!((along / whole - share).abs() < 0.01, "{foe}: {}", along / whole);
        }
    }
}
