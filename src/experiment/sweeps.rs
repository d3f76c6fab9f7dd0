//! The `[sweep]` and `[retrain]` of an experiment.

use yomi_source::{Fields, Node, Result, Value};

use super::keys::{Blame, assignments, count, word};
use crate::{Axis, Lineup, Plan, Retraining, Sweep};

/// `plan`, with the file's sweeps if it has any.
pub(super) fn read(mut plan: Plan, lineup: &Lineup, fields: &Fields) -> Result<Plan> {
    let mut sweep = Sweep::default();
    for table in fields.get("sweep").map_or(&[][..], Node::items) {
        let own = table.fields(&["vary", "sensitivity"])?;
        if let Some(node) = own.get("vary") {
            let axis = |item: &Node| {
                let axis: Axis = word(item)?.parse().blame(item)?;
                let alone = Sweep::default().varying(std::slice::from_ref(&axis));
                alone.and_then(|it| it.check_values(lineup)).blame(item).map(|()| axis)
            };
            let axes: Vec<_> = assignments(node)?.iter().map(axis).collect::<Result<_>>()?;
            sweep = sweep.varying(&axes).blame(node)?;
        }
        if let Some(node) = own.get("sensitivity")
            && node.flag()?
        {
            sweep = sweep.nudging(lineup).blame(node)?;
        }
        plan = plan.sweeping(sweep.clone()).blame(table)?;
    }
    let Some(node) = fields.get("retrain") else { return Ok(plan) };
    match retraining(node)? {
        Some(retraining) => plan.sweeping(sweep.retrained(retraining)).blame(node),
        None => Ok(plan),
    }
}

fn retraining(node: &Node) -> Result<Option<Retraining>> {
    let usual = Retraining::default();
    if !matches!(node.value, Value::Table(_)) {
        return Ok(node.flag()?.then_some(usual));
    }
    let fields = node.fields(&["matches", "seeds"])?;
    Ok(Some(Retraining {
        matches: fields.get("matches").map_or(Ok(usual.matches), count)?,
        seeds: fields.get("seeds").map_or(Ok(usual.seeds), |it| it.whole(Retraining::SEEDS))?,
    }))
}
