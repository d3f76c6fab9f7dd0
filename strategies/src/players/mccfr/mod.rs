//! `mccfr`: the tabular baseline. Outcome-sampling Monte Carlo CFR over an abstraction.

mod abstraction;
mod tables;

pub(crate) use abstraction::{PLANS, Situation};
pub(crate) use tables::Tables;

use std::sync::Arc;

use yomi_engine::{Action, Matchup, Seat, View};
use yomi_trials::Stream;

use crate::agent::{Needs, Strategy};
use tables::Table;

/// Plays the average of its training, and evenly in a bucket that training never met.
#[derive(Clone)]
pub(crate) struct Mccfr(Arc<Table>);

impl Mccfr {
    pub(crate) fn new(tables: &Tables, matchup: &Matchup, seat: Seat) -> Mccfr {
        Mccfr(Arc::new(tables.0.get(&Tables::name(matchup, seat)).cloned().unwrap_or_default()))
    }

    fn mix(&self, situation: &Situation) -> PlanMix {
        PlanMix::new(situation, self.0.get(&situation.bucket).copied().unwrap_or_default().average)
    }
}

impl Strategy for Mccfr {
    fn needs(&self) -> Needs {
        Needs::View
    }

    fn choose(&mut self, view: &View, stream: &mut Stream) -> Action {
        match Situation::of(view) {
            Ok(situation) => self.mix(&situation).sample(&situation, stream).1,
            Err(action) => action,
        }
    }

    fn probabilities(&mut self, view: &View) -> Option<Vec<(Action, f64)>> {
        Some(match Situation::of(view) {
            Ok(situation) => (situation.plans.into_iter().zip(self.mix(&situation).0))
                .filter_map(|(action, probability)| Some((action?, probability.into())))
                .collect(),
            Err(action) => vec![(action, 1.0)],
        })
    }
}

/// A probability for each plan.
#[derive(Clone, Copy)]
pub(crate) struct PlanMix(pub(crate) [f32; PLANS]);

impl PlanMix {
    /// Mixes the possible plans in proportion to their positive `weights`, or else evenly.
    pub(crate) fn new(situation: &Situation, weights: [f32; PLANS]) -> PlanMix {
        let possible = situation.plans.map(|plan| f32::from(plan.is_some()));
        let positive = std::array::from_fn(|plan| possible[plan] * weights[plan].max(0.0));
        let total = |weights: [f32; PLANS]| weights.iter().sum::<f32>();
        let weights = if total(positive).is_normal() { positive } else { possible };
        PlanMix(weights.map(|weight| weight / total(weights)))
    }

    /// A plan, and its action.
    pub(crate) fn sample(&self, situation: &Situation, stream: &mut Stream) -> (usize, Action) {
        let (mut roll, mut chosen) = (stream.fraction(), (0, Action::PASS));
        for (plan, action) in situation.plans.into_iter().enumerate() {
            if let Some(action) = action.filter(|_| roll >= 0.0 && self.0[plan] > 0.0) {
                (roll, chosen) = (roll - self.0[plan], (plan, action));
            }
        }
        chosen
    }
}
