//! Counterfactual regret minimisation with a network, for any [`Arena`].
//!
//! A *step* plays a few matches with the weights held still, sums their gradients in a fixed
//! order and makes one update. So a seed gives the same weights on any number of threads.

mod alternatives;
mod arena;
mod clashes;
mod curvature;
mod episode;
mod leduc;
mod line;
mod method;
mod optimiser;
mod tape;
mod whitening;

pub(crate) use arena::{Arena, Layouts, Rival, Status};
pub(crate) use leduc::LeducArena;
pub(crate) use line::squashed;
pub(crate) use method::Method;

use std::ops::RangeInclusive;

use yomi_trials::{Key, Pool};

use crate::cfr::OUTPUT_PREFIX;
use crate::net::{MAX_SLOTS, Recipe, Vector, Weights, is_of_one_matchup};
use crate::policy::body::Reader;
use clashes::Clashes;
use episode::Episode;
use line::{CRITIC, Pair, Players};
use optimiser::Optimiser;
use tape::Gradient;

/// The start of the name of every row of the critic.
pub(crate) const CRITIC_PREFIX: &str = "critic";

/// What has this word in its id, a character or an ability, gets no rows of its own from a variant.
pub(crate) const NAMELESS: &str = "nameless";

/// The most that a fresh shared weight differs from zero.
const SPREAD: f32 = 0.03;
/// How many arenas a step plays in, if there are that many.
const ARENAS_PER_STEP: usize = 10;
/// A step also plays in a variant for each so many arenas, if there are variants.
const ARENAS_PER_VARIANT: usize = 5;
/// The matches in each arena of a step, unless the method asks for more. Setting an arena's
/// networks up costs as much as six matches, so a long course plays more of them at a time.
const MATCHES_PER_ARENA: RangeInclusive<u64> = 24..=48;
/// A course is long if it would take more steps than this.
const ENOUGH_STEPS: u64 = 25_000;

pub(crate) struct Learner<A> {
    grounds: Vec<Ground<A>>,
    /// How many of them come before the variants.
    regulars: usize,
    optimiser: Optimiser,
    method: Method,
    key: Key,
    budget: u64,
    played: u64,
    steps: u64,
    /// Room for the networks of one step, three to an arena, and for their gradients.
    nets: Vec<Pair>,
    gradients: Vec<Gradient>,
}

/// An arena, and what the learner keeps for it.
struct Ground<A> {
    arena: A,
    recipes: [Recipe; 3],
    clashes: Clashes,
}

impl<A: Arena + Send> Learner<A> {
    /// Prepares to play `budget` matches in all, starting from `weights`, which may be empty.
    pub(crate) fn new(
        arenas: impl IntoIterator<Item = (A, Layouts)>,
        weights: Weights,
        method: Method,
        budget: u64,
        key: Key,
    ) -> Learner<A> {
        Learner::with_variants(arenas, [], weights, method, budget, key)
    }

    /// Prepares to play in `variants` too. They take turns, and add only rows that all share.
    pub(crate) fn with_variants(
        arenas: impl IntoIterator<Item = (A, Layouts)>,
        variants: impl IntoIterator<Item = (A, Layouts)>,
        mut weights: Weights,
        method: Method,
        budget: u64,
        key: Key,
    ) -> Learner<A> {
        let (arenas, inherited) = (Vec::from_iter(arenas), weights.rows().len());
        let regulars = arenas.len();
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
        let ground = |(place, (arena, layouts)): (usize, (A, Layouts))| {
            let recipes = layouts.map(|it| it.recipe(|name| find(name, place >= regulars)));
            Ground { arena, recipes, clashes: Clashes::default() }
        };
        let grounds: Vec<_> = arenas.into_iter().chain(variants).enumerate().map(ground).collect();
        let room = 3 * grounds.len().min(ARENAS_PER_STEP + ARENAS_PER_STEP / ARENAS_PER_VARIANT);
        let gradient = |net: usize| match method.is_natural && net % 3 != CRITIC {
            true => Gradient::new(MAX_SLOTS).with_curvature(),
            false => Gradient::new(MAX_SLOTS),
        };
        Learner {
            grounds,
            regulars,
            optimiser: Optimiser::new(weights, inherited),
            method,
            key,
            budget,
            played: 0,
            steps: 0,
            nets: vec![Pair::default(); room],
            gradients: (0..room).map(gradient).collect(),
        }
    }

    pub(crate) fn played(&self) -> u64 {
        self.played
    }

    pub(crate) fn arenas(&self) -> impl Iterator<Item = &A> {
        self.grounds.iter().map(|ground| &ground.arena)
    }

    /// Makes steps until at least `matches` have been played, or the pool is stopped.
    pub(crate) fn play_until(&mut self, matches: u64, pool: &Pool) {
        pool.enter(|| {
            while self.played < matches.min(self.budget) && !pool.stop().is_requested() {
                self.step(pool);
            }
        });
    }

    /// The policy, with its critic for whatever learns from it next.
    pub(crate) fn policy(&self) -> Weights {
        self.optimiser.average()
    }

    /// All that changes as it learns, but for the number of matches.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.steps.to_le_bytes());
        let clashes = self.grounds.iter().flat_map(|ground| &ground.clashes.0);
        out.extend(clashes.flat_map(|gain| gain.to_le_bytes()));
        self.optimiser.write(out);
    }

    /// The inverse, for a learner that was set up in the same way.
    pub(crate) fn read(&mut self, played: u64, reader: &mut Reader) -> Option<()> {
        (self.played, self.steps) = (played, u64::from_le_bytes(reader.bytes()?));
        self.grounds.iter_mut().try_for_each(|ground| reader.reals(&mut ground.clashes.0))?;
        self.optimiser.read(reader).filter(|()| self.steps <= played && played <= self.budget)
    }

    /// The grounds of the next step. Each comes once in a pass, and each pass has its own order.
    fn next_grounds(&self) -> Vec<usize> {
        let per_pass = self.regulars.div_ceil(ARENAS_PER_STEP);
        let pass = self.key.with_text("order").with(self.steps / per_pass as u64);
        let mut order: Vec<usize> = (0..self.regulars).collect();
        order.sort_by_cached_key(|&ground| pass.with(ground as u64).bits());
        let regulars = order.into_iter().skip((self.steps % per_pass as u64) as usize);
        let variants = self.grounds.len() - self.regulars;
        let each = self.regulars.min(ARENAS_PER_STEP).div_ceil(ARENAS_PER_VARIANT).min(variants);
        let turns = (0..each as u64).map(|turn| self.steps * each as u64 + turn);
        let variants = turns.map(|turn| self.regulars + (turn % variants as u64) as usize);
        regulars.step_by(per_pass).chain(variants).collect()
    }

    fn step(&mut self, pool: &Pool) {
        let (first, progress) = (self.played, (self.played as f64 / self.budget as f64) as f32);
        let places = self.next_grounds();
        let (arenas, (least, most)) = (places.len() as u64, MATCHES_PER_ARENA.into_inner());
        let each = (self.budget / ENOUGH_STEPS / arenas).clamp(least, most);
        let each = each.max(self.method.batch.div_ceil(arenas));
        let last = self.budget.min(first + each * arenas);
        let recipe = |net: usize| &self.grounds[places[net / 3]].recipes[net % 3];
        let (nets, gradients) =
            (&mut self.nets[..3 * places.len()], &mut self.gradients[..3 * places.len()]);

        let (climate, matches) = (self.method.climate(progress), self.key.with_text("match"));
        pool.each(nets, |net, Pair { now, average }| {
            now.fold(recipe(net), self.optimiser.rows());
            if net % 3 != CRITIC && climate.needs_average() {
                average.fold(recipe(net), self.optimiser.averages());
            }
        });
        let lessons = pool.map(&Vec::from_iter(first..last), |&number| {
            let place = ((number - first) / each) as usize;
            let Ground { arena, clashes, .. } = &self.grounds[places[place]];
            let players = Players::new(arena, &nets[3 * place..][..3]);
            Episode::play(players, clashes, climate, matches.with(number).stream())
        });
        pool.each(gradients, |net, gradient| {
            let lessons = lessons.chunks(each as usize).nth(net / 3).unwrap_or_default();
            gradient.clear();
            gradient.learn(&nets[net].now, lessons.iter().map(|lessons| &lessons.tapes[net % 3]));
        });

        for (net, gradient) in gradients.iter().enumerate() {
            self.optimiser.add(recipe(net), gradient);
        }
        self.optimiser.update(self.method.pace(progress));
        for (&place, lessons) in places.iter().zip(lessons.chunks(each as usize)) {
            let clashes = &mut self.grounds[place].clashes;
            lessons.iter().flat_map(|it| &it.clashes).for_each(|&clash| clashes.learn(clash));
        }
        (self.played, self.steps) = (last, self.steps + 1);
    }
}

fn random_row(key: Key) -> Vector {
    let mut stream = key.stream();
    Vector::from_fn(|_| SPREAD * (2.0 * stream.fraction() - 1.0))
}
