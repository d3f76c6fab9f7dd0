//! One player's pass over the whole tree: CFR, CFR+ and Discounted CFR.

use yomi_engine::Seat;

use super::sequences::Sequences;
use super::tables::RegretTables;

/// The working memory of a pass.
#[derive(Clone, Debug)]
pub(super) struct FullPass {
    /// The realisation plan of the current policy.
    plan: Vec<f64>,
    values: Vec<f64>,
}

impl FullPass {
    pub(super) fn new(sequences: &Sequences, tables: &RegretTables) -> FullPass {
        FullPass { plan: sequences.plan(&tables.current), values: sequences.zeros() }
    }

    /// Adds the policy of `seat` to the average with `weight`, and then improves it.
    pub(super) fn pass(
        &mut self,
        sequences: &Sequences,
        tables: &mut RegretTables,
        seat: Seat,
        weight: f64,
        discount: impl Fn(f64) -> f64,
    ) {
        let plan = &self.plan;
        sequences.back_up(seat, plan, &mut self.values, |set, values| {
            tables.count(set, weight * plan[set.parent as usize]);
            tables.learn(set, values, &discount)
        });
        sequences.update_plan(seat, &tables.current, &mut self.plan);
    }
}
