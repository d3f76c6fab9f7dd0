//! The `[rate]` and `[balance]` of an experiment.

use yomi_source::internal::{Fields, Node, Result, Value};

use super::keys::{Blame, assignments, count, either, word, words};
use crate::plan::{Allowance, BalanceOptions, Plan, RATING_BUDGET, Study};

/// What only a run has a use for.
const OF_A_RUN: [&str; 10] = [
    "vs",
    "round_robin",
    "from",
    "sweep",
    "retrain",
    "adapt",
    "sets",
    "tables",
    "per_match",
    "title",
];

/// The table or the flag under `key`, unless that is false.
pub(super) fn asked<'n>(fields: &Fields<'n>, key: &str) -> Result<Option<&'n Node>> {
    match fields.get(key) {
        Some(node) if matches!(node.value, Value::Table(_)) || node.flag()? => Ok(Some(node)),
        _ => Ok(None),
    }
}

/// The study of `plan` that the file asks for, if it asks for one.
pub(super) fn read(fields: &Fields, plan: &Plan) -> Result<Option<Study>> {
    let settings = |node: &Node| match node.value {
        Value::Table(_) => node.clone(),
        _ => Node { value: Value::Table(Vec::new()), ..node.clone() },
    };
    if let Some(node) = asked(fields, "rate")? {
        let table = settings(node);
        let budget = table.fields(&["budget"])?.get("budget");
        let study = Study::rating(plan, budget.map_or(Ok(RATING_BUDGET), count)?);
        return study.blame(node).map(Some);
    }
    let Some(node) = asked(fields, "balance")? else { return Ok(None) };
    Study::balancing(plan, options(&settings(node))?).blame(node).map(Some)
}

/// Whether the file asks for a study. It then may not have the keys of a run, or of another study.
pub(super) fn is_asked(fields: &Fields) -> Result<bool> {
    let [rate, balance] =
        [asked(fields, "rate")?, asked(fields, "balance")?].map(|it| it.is_some());
    if rate && balance {
        either(fields, "rate", &["balance"])?;
    }
    if rate || balance {
        either(fields, if rate { "rate" } else { "balance" }, &OF_A_RUN)?;
    }
    Ok(rate || balance)
}

fn options(table: &Node) -> Result<BalanceOptions> {
    let fields = table.fields(&["within", "allow", "freeze", "max_changes", "effort"])?;
    let allowances = |key| -> Result<Vec<Allowance>> {
        let items = fields.get(key).map(|node| match node.value {
            Value::Table(_) => assignments(node),
            _ => words(node),
        });
        items.transpose()?.iter().flatten().map(|it| word(it)?.parse().blame(it)).collect()
    };
    let mut options = BalanceOptions::default();
    (options.allow, options.freeze) = (allowances("allow")?, allowances("freeze")?);
    if let Some(node) = fields.get("within") {
        let ends = node.items().iter().map(word).collect::<Result<Vec<_>>>()?;
        options.within = ends.join("..").parse().blame(node)?;
    }
    if let Some(node) = fields.get("max_changes") {
        options.max_changes = node.whole(BalanceOptions::MAX_CHANGES)?;
    }
    if let Some(node) = fields.get("effort") {
        options.effort = node.whole(BalanceOptions::EFFORT)?;
    }
    Ok(options)
}
