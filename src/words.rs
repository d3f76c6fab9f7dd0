//! The words that results use for the engine's values.

use crate::Plan;

/// A plain enum's word, the same in CSV and in a terminal as in JSON.
pub(crate) fn word_for(value: impl serde::Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(word)) => word,
        _ => String::new(),
    }
}

/// Such as `standard rules, last-card time-out`, and the position if the plan has one.
pub(crate) fn setting_in_words(plan: &Plan) -> String {
    let (ruleset, timeout) = (word_for(plan.rules().ruleset()), word_for(plan.rules().timeout()));
    let start = plan.position().map(|it| format!("; from a position in round {}", it.round));
    format!("{ruleset} rules, {timeout} time-out{}", start.unwrap_or_default())
}
