//! The words that results use for the engine's values.

use yomi_engine::Rules;

use crate::Plan;

/// A plain enum's word, the same in CSV and in a terminal as in JSON.
pub(crate) fn word_for(value: impl serde::Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(word)) => word,
        _ => String::new(),
    }
}

/// Such as `standard rules, last-card time-out`.
pub(crate) fn rules_in_words(rules: Rules) -> String {
    format!("{} rules, {} time-out", word_for(rules.ruleset()), word_for(rules.timeout()))
}

/// The rules, and the position if the plan has one.
pub(crate) fn setting_in_words(plan: &Plan) -> String {
    let start = plan.position().map(|it| format!("; from a position in round {}", it.round));
    format!("{}{}", rules_in_words(plan.rules()), start.unwrap_or_default())
}
