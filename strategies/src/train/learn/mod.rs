//! Counterfactual regret minimisation with a network, for any [`Environment`].
//!
//! It is an actor-critic method with sampled regrets for its advantages, in the family of NeuRD and
//! magnetic mirror descent; `docs/learning.md` describes it.
//!
//! A *step* plays a few matches with the weights held still, sums their gradients in a fixed
//! order and makes one update. So a seed gives the same weights on any number of threads.

mod action_values;
mod baselines;
mod curvature;
mod environment;
mod episode;
mod leduc;
mod optimiser;
mod rollout;
mod schedule;
mod trajectory;
mod whitening;

pub(crate) use environment::{Environment, Layouts, Status};
pub(crate) use leduc::LeducEnvironment;
pub(crate) use schedule::Schedule;

use std::ops::RangeInclusive;

use yomi_trials::{Key, Pool};

use crate::agent::{Respondent, drive, side_by_side};
use crate::features::OUTPUT_PREFIX;
use crate::nn::{MAX_SLOTS, Packed, Reader, Recipe, Vector, Weights, is_of_one_matchup};
use baselines::Baselines;
use episode::Episode;
use optimiser::Optimiser;
use rollout::{CRITIC, NetPair, Players};
use trajectory::Gradient;

/// A variant's character or ability gets no rows of its own if its id has this word in it.
pub(crate) const NAMELESS: &str = "nameless";

/// The most that a fresh shared weight differs from zero.
const SPREAD: f32 = 0.03;
/// How many environments a step plays in, if there are that many.
const TASKS_PER_STEP: usize = 10;
/// A step also plays in a variant for each so many environments, if there are variants.
const TASKS_PER_VARIANT: usize = 5;
/// The matches in each environment of a step, unless the schedule asks for more. Setting its
/// networks up costs as much as six matches, so a long course plays more of them at a time.
const MATCHES_PER_TASK: RangeInclusive<u64> = 24..=48;
/// A course is long if it would take more steps than this.
const ENOUGH_STEPS: u64 = 25_000;

pub(crate) struct Learner<E> {
    tasks: Vec<Task<E>>,
    /// How many of the tasks come before the variants.
    regulars: usize,
    optimiser: Optimiser,
    schedule: Schedule,
    key: Key,
    budget: u64,
    played: u64,
    steps: u64,
    /// Room for the networks of one step, three to an environment, and for their gradients.
    nets: Vec<NetPair>,
    gradients: Vec<Gradient>,
}

/// An environment, and what the learner keeps for it.
struct Task<E> {
    environment: E,
    recipes: [Recipe; 3],
    baselines: Baselines,
}

impl<E: Environment + Send> Learner<E> {
    /// Prepares to play `budget` matches in all, starting from `weights`, which may be empty.
    pub(crate) fn new(
        environments: impl IntoIterator<Item = (E, Layouts)>,
        weights: Weights,
        schedule: Schedule,
        budget: u64,
        key: Key,
    ) -> Learner<E> {
        Learner::with_variants(environments, [], weights, schedule, budget, key)
    }

    /// Prepares to play in `variants` too. They take turns, and add only rows that all share.
    pub(crate) fn with_variants(
        environments: impl IntoIterator<Item = (E, Layouts)>,
        variants: impl IntoIterator<Item = (E, Layouts)>,
        mut weights: Weights,
        schedule: Schedule,
        budget: u64,
        key: Key,
    ) -> Learner<E> {
        let (environments, inherited) = (Vec::from_iter(environments), weights.rows().len());
        let regulars = environments.len();
        let mut find = |name: &str, is_variant: bool| {
            let is_shared = !name.contains('@');
            // The row of a lone matchup would only repeat another.
            let is_needless = regulars == 1 && is_of_one_matchup(name)
                || is_variant && (!is_shared || name.contains(NAMELESS));
            if is_needless {
                return weights.find(name);
            }
            // Hidden units must start unlike each other, but a trained policy must not change.
            let is_random = inherited == 0 && is_shared && !name.starts_with(OUTPUT_PREFIX);
            let initial = || if is_random { random_row(key.with_text(name)) } else { Vector::ZERO };
            Some(weights.find_or_add(name, initial))
        };
        let task = |(place, (environment, layouts)): (usize, (E, Layouts))| {
            let recipes = layouts.map(|it| it.recipe(|name| find(name, place >= regulars)));
            Task { environment, recipes, baselines: Baselines::default() }
        };
        let tasks: Vec<_> =
            environments.into_iter().chain(variants).enumerate().map(task).collect();
        let room = 3 * tasks.len().min(TASKS_PER_STEP + TASKS_PER_STEP / TASKS_PER_VARIANT);
        let gradient = |net: usize| match schedule.is_natural && net % 3 != CRITIC {
            true => Gradient::new(MAX_SLOTS).with_curvature(),
            false => Gradient::new(MAX_SLOTS),
        };
        Learner {
            tasks,
            regulars,
            optimiser: Optimiser::new(weights, inherited),
            schedule,
            key,
            budget,
            played: 0,
            steps: 0,
            nets: vec![NetPair::default(); room],
            gradients: (0..room).map(gradient).collect(),
        }
    }

    pub(crate) fn played(&self) -> u64 {
        self.played
    }

    pub(crate) fn environments(&self) -> impl Iterator<Item = &E> {
        self.tasks.iter().map(|task| &task.environment)
    }

    /// Makes steps until at least `matches` have been played, the pool is stopped, or an opponent
    /// breaks down. Nothing is learned from the step in which it does.
    pub(crate) fn play_until(&mut self, matches: u64, pool: &Pool) {
        pool.enter(|| {
            while self.played < matches.min(self.budget)
                && !pool.stop().is_requested()
                && self.step(pool).is_some()
            {}
        });
    }

    /// The policy, with its critic for whatever learns from it next.
    pub(crate) fn policy(&self) -> Weights {
        self.optimiser.average()
    }

    /// The policy, if its average goes on from that of `start`, which so many `earlier` matches
    /// gave. A short course would otherwise put its own noise in place of a long one's average.
    pub(crate) fn policy_after(&self, start: &Weights<Packed>, earlier: u64) -> Weights {
        let time = earlier as f32 / (earlier as f32 + self.played as f32);
        let share = libm::powf(time, self.schedule.averaging_power);
        let carried = |(name, &row): (_, &Vector)| {
            let old = start.find(name).map_or(Vector::ZERO, |it| start.rows()[it as usize].into());
            (name, Vector::from_fn(|unit| (1.0 - share) * row.0[unit] + share * old.0[unit]))
        };
        self.policy().iter().map(carried).collect()
    }

    /// Writes all that changes as it learns, but for the number of matches.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.steps.to_le_bytes());
        let baselines = self.tasks.iter().flat_map(|task| &task.baselines.0);
        out.extend(baselines.flat_map(|gain| gain.to_le_bytes()));
        self.optimiser.write(out);
    }

    /// Reads what [`Learner::write`] wrote, for a learner that was set up in the same way.
    pub(crate) fn read(&mut self, played: u64, reader: &mut Reader) -> Option<()> {
        (self.played, self.steps) = (played, u64::from_le_bytes(reader.bytes()?));
        self.tasks.iter_mut().try_for_each(|task| reader.reals(&mut task.baselines.0))?;
        self.optimiser.read(reader).filter(|()| self.steps <= played && played <= self.budget)
    }

    /// The tasks of the next step. Each comes once in a pass, and each pass has its own order.
    fn next_tasks(&self) -> Vec<usize> {
        let per_pass = self.regulars.div_ceil(TASKS_PER_STEP);
        let pass = self.key.with_text("order").with(self.steps / per_pass as u64);
        let mut order: Vec<usize> = (0..self.regulars).collect();
        order.sort_by_cached_key(|&task| pass.with(task as u64).bits());
        let regulars = order.into_iter().skip((self.steps % per_pass as u64) as usize);
        let variants = self.tasks.len() - self.regulars;
        let each = self.regulars.min(TASKS_PER_STEP).div_ceil(TASKS_PER_VARIANT).min(variants);
        let turns = (0..each as u64).map(|turn| self.steps * each as u64 + turn);
        let variants = turns.map(|turn| self.regulars + (turn % variants as u64) as usize);
        regulars.step_by(per_pass).chain(variants).collect()
    }

    fn step(&mut self, pool: &Pool) -> Option<()> {
        let (first, progress) = (self.played, (self.played as f64 / self.budget as f64) as f32);
        let places = self.next_tasks();
        let (environments, (least, most)) = (places.len() as u64, MATCHES_PER_TASK.into_inner());
        let each = (self.budget / ENOUGH_STEPS / environments).clamp(least, most);
        let each = each.max(self.schedule.batch.div_ceil(environments));
        let last = self.budget.min(first + each * environments);
        let recipe = |net: usize| &self.tasks[places[net / 3]].recipes[net % 3];
        let (nets, gradients) =
            (&mut self.nets[..3 * places.len()], &mut self.gradients[..3 * places.len()]);

        let (hyperparameters, matches) =
            (self.schedule.hyperparameters(progress), self.key.with_text("match"));
        pool.each(nets, |net, NetPair { now, average }| {
            now.fold(recipe(net), self.optimiser.rows());
            if net % 3 != CRITIC && hyperparameters.needs_average() {
                average.fold(recipe(net), self.optimiser.averages());
            }
        });
        let place_of = |number| ((number - first) / each) as usize;
        let opponent_in = |number| self.tasks[places[place_of(number)]].environment.opponent();
        let play = async |number, opponent: Option<&Respondent<'_>>| {
            let place = place_of(number);
            let Task { environment, baselines, .. } = &self.tasks[places[place]];
            let players = Players::new(environment, &nets[3 * place..][..3], opponent);
            Episode::play(players, baselines, hyperparameters, matches.with(number).stream()).await
        };
        // Only a lone environment has an opponent. One thread then makes the batches, so that they
        // are large and do not depend on the number of threads.
        let batch = match opponent_in(first).filter(Respondent::is_batched) {
            Some(it) => {
                drive([&it], side_by_side((first..last).map(|number| play(number, Some(&it)))))
            }
            None => pool.map(&Vec::from_iter(first..last), |&number| {
                drive([], play(number, opponent_in(number).as_ref()))
            }),
        };
        if places.iter().any(|&place| self.tasks[place].environment.has_failed()) {
            return None;
        }
        pool.each(gradients, |net, gradient| {
            let batch = batch.chunks(each as usize).nth(net / 3).unwrap_or_default();
            gradient.clear();
            gradient.learn(&nets[net].now, batch.iter().map(|it| &it.trajectories[net % 3]));
        });

        for (net, gradient) in gradients.iter().enumerate() {
            self.optimiser.add(recipe(net), gradient);
        }
        self.optimiser.update(self.schedule.rates(progress));
        for (&place, batch) in places.iter().zip(batch.chunks(each as usize)) {
            let baselines = &mut self.tasks[place].baselines;
            batch.iter().flat_map(|it| &it.baselines).for_each(|&sample| baselines.learn(sample));
        }
        (self.played, self.steps) = (last, self.steps + 1);
        Some(())
    }
}

fn random_row(key: Key) -> Vector {
    let mut stream = key.stream();
    Vector::from_fn(|_| SPREAD * (2.0 * stream.fraction() - 1.0))
}
