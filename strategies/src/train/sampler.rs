//! Training by outcome sampling.
//!
//! It departs from the textbook in two ways. Regrets are not divided by the chance of having come
//! so far, which after thirty decisions would leave a few matches with all the weight. And the
//! tables change only between batches, so that threads cannot change the result.

use yomi_engine::{Matchup, Position, Seat, Silent};
use yomi_trials::{Key, Pool, Stream};

use crate::agent::Luck;
use crate::players::{PLANS, PlanMix, Situation, Tables};

const BATCH: u64 = 500;
/// How often the side that is learning picks a plan evenly.
const EXPLORATION: f32 = 0.1;

pub(crate) struct Sampler {
    /// Each with the names of its sides' tables.
    matchups: Vec<(Matchup, [String; 2])>,
    position: Option<Position>,
    pub(crate) tables: Tables,
    key: Key,
    budget: u64,
    pub(crate) played: u64,
}

/// What one decision adds to a bucket: regrets if its side was learning, or else average play.
struct Update {
    seat: Seat,
    bucket: u32,
    amounts: [f32; PLANS],
}

impl Sampler {
    /// `position` has been checked against every matchup.
    pub(crate) fn new(
        matchups: &[Matchup],
        position: Option<Position>,
        tables: Tables,
        budget: u64,
        key: Key,
    ) -> Sampler {
        let named = |it: &Matchup| (it.clone(), Seat::BOTH.map(|seat| Tables::name(it, seat)));
        Sampler {
            matchups: matchups.iter().map(named).collect(),
            position,
            tables,
            key,
            budget,
            played: 0,
        }
    }

    /// Plays batches until at least `matches` have been played, or the pool is stopped.
    pub(crate) fn play_until(&mut self, matches: u64, pool: &Pool) {
        while self.played < matches.min(self.budget) && !pool.stop().is_requested() {
            let numbers = Vec::from_iter(self.played..self.budget.min(self.played + BATCH));
            for (&number, updates) in numbers.iter().zip(pool.map(&numbers, |&it| self.sample(it)))
            {
                let (matchup, learner) = self.turn_of(number);
                for Update { seat, bucket, amounts } in updates {
                    let name = self.matchups[matchup].1[seat].clone();
                    let entry = self.tables.0.entry(name).or_default().entry(bucket).or_default();
                    let sums =
                        if seat == learner { &mut entry.regrets } else { &mut entry.average };
                    sums.iter_mut().zip(amounts).for_each(|(sum, amount)| *sum += amount);
                }
            }
            self.played += numbers.len() as u64;
        }
    }

    /// The matchup of a match, and the side that learns from it.
    fn turn_of(&self, number: u64) -> (usize, Seat) {
        ((number / 2 % self.matchups.len() as u64) as usize, Seat::BOTH[(number % 2) as usize])
    }

    fn sample(&self, number: u64) -> Vec<Update> {
        let (matchup, learner) = self.turn_of(number);
        let (matchup, names) = &self.matchups[matchup];
        let tables = names.each_ref().map(|name| self.tables.0.get(name));
        let mut stream: Stream = self.key.with(number).stream();
        let mut luck = Luck::from_stream(&mut stream);
        let mut game = luck.deal(matchup, self.position.as_ref(), &mut Silent);
        let (mut updates, mut own) = (Vec::new(), Vec::new());
        while let Some(view) = game.view() {
            let seat = view.seat();
            let action = Situation::of(&view).map_or_else(std::convert::identity, |situation| {
                let entry = tables[seat].and_then(|table| table.get(&situation.bucket));
                let mix = PlanMix::new(&situation, entry.copied().unwrap_or_default().regrets);
                let even = PlanMix::new(&situation, [0.0; PLANS]);
                let share = EXPLORATION * f32::from(seat == learner);
                let played =
                    PlanMix(std::array::from_fn(|it| mix.0[it] + share * (even.0[it] - mix.0[it])));
                let (plan, action) = played.sample(&situation, &mut stream);
                if seat == learner {
                    own.push((situation.bucket, plan, mix.0[plan], played.0[plan]));
                } else {
                    updates.push(Update { seat, bucket: situation.bucket, amounts: mix.0 });
                }
                action
            });
            game.play(action, &mut luck, &mut Silent).expect("every plan is a legal action");
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        let mut value = winner.map_or(0.0, |winner| if winner == learner { 1.0 } else { -1.0 });
        for (bucket, plan, probability, chance) in own.into_iter().rev() {
            let of_plan = value / chance;
            value = probability * of_plan;
            let amounts = std::array::from_fn(|it| f32::from(it == plan) * of_plan - value);
            updates.push(Update { seat: learner, bucket, amounts });
        }
        updates
    }
}
