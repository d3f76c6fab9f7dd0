//! The words that results use for the engine's values, and for plans.

use yomi_engine::Rules;

use crate::lists::distinct;
use crate::plan::Outline;
use crate::{grouped, printable};

/// A plain enum's word, the same in CSV and in a terminal as in JSON.
pub(crate) fn word_for(value: impl serde::Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(word)) => word,
        _ => String::new(),
    }
}

/// Such as `1 match` or `2,000 matches`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { plural })
}

/// Such as `a, b and c`.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    match &items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>()[..] {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        few => few.concat(),
    }
}

/// `value` with so many decimals. One that rounds to zero has no sign.
pub(crate) fn fixed(value: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", value.abs());
    if value < 0.0 && !is_zero(&digits) { format!("-{digits}") } else { digits }
}

/// The same for a change, which has a `+` if it is a rise.
pub(crate) fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if value > 0.0 && !is_zero(&text) { format!("+{text}") } else { text }
}

fn is_zero(digits: &str) -> bool {
    digits.trim_matches(['0', '.']).is_empty()
}

/// Such as `52.5%`.
pub(crate) fn percent(rate: f64) -> String {
    format!("{}%", fixed(100.0 * rate, 1))
}

/// A sort of combo as `combos.csv` counts it, such as `3 moves from t7`.
pub(crate) fn combo_in_words(length: usize, opener: &str, is_hit_back: bool) -> String {
    format!("{length} moves from {opener}{}", if is_hit_back { " hit-back" } else { "" })
}

/// Such as `standard rules, last-card time-out`.
pub(crate) fn rules_in_words(rules: Rules) -> String {
    format!("{} rules, {} time-out", word_for(rules.ruleset()), word_for(rules.timeout()))
}

/// These rules, then the position if the plan has one, and its seed.
pub(crate) fn setting_in_words(outline: &Outline, rules: &[Rules]) -> String {
    let start =
        outline.position.as_ref().map(|it| format!("; from a position in round {}", it.round));
    let rules: Vec<_> = rules.iter().copied().map(rules_in_words).collect();
    format!("{}{}; seed {}", rules.join("; "), start.unwrap_or_default(), outline.seed)
}

/// Such as `3 matchups of 1,000 matches`.
pub(crate) fn size_in_words(bouts: usize, matches: u64) -> String {
    match bouts {
        1 => counted(matches, "match"),
        _ => format!("{} of {}", counted(bouts as u64, "matchup"), counted(matches, "match")),
    }
}

/// A few lines on who plays, how, and how often.
pub(crate) fn plan_in_words(outline: &Outline) -> String {
    let pairings = outline.lineup.pairings();
    let [a, b] =
        [0, 1].map(
            |side| match &distinct(pairings.iter().map(|pairing| pairing[side].name()))[..] {
                [only] => only.clone(),
                many => counted(many.len() as u64, "character"),
            },
        );
    let lineup = match outline.champion().is_none() && a == b {
        true => format!("Pairings of {a}"),
        false => format!("{a} (A) against {b} (B)"),
    };
    let strategies = match outline.is_round_robin {
        true => format!("a round robin of {}", listed(distinct(outline.strategies.concat()))),
        false => {
            listed(outline.strategies.iter().map(|pair| distinct(pair.clone()).join(" against ")))
        }
    };
    let size = size_in_words(outline.bouts.len(), outline.matches);
    let mut lines = vec![
        format!("{lineup}, played by {strategies}"),
        format!("{size}; {}", setting_in_words(outline, &outline.rules)),
    ];
    lines.extend(outline.retraining().map(|it| {
        let matches = counted(it.matches, "match");
        format!("Both players are retrained for {matches} at each point, with {} seeds", it.seeds)
    }));
    lines.extend(outline.adapting.filter(|_| outline.retraining().is_none()).map(|matches| {
        format!(
            "A policy adapts for {} to each matchup that it was not trained on",
            counted(matches, "match")
        )
    }));
    lines.extend(outline.shard.map(|shard| format!("Shard {shard}")));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}

/// An interval whose ends may be unknown.
pub(crate) fn bounds_in_words(bounds: [Option<f64>; 2]) -> String {
    match bounds.map(|end| end.map(|end| fixed(end, 1))) {
        [Some(low), Some(high)] => format!("{low} to {high}"),
        [Some(low), None] => format!("{low} or more"),
        [None, Some(high)] => format!("{high} or less"),
        [None, None] => "wider than the sweep".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_that_rounds_to_zero_has_no_sign() {
        let values = [-0.006, -0.004, -0.0, 0.004, 0.006, -100.0];
        assert_eq!(
            values.map(|it| fixed(it, 2)),
            ["-0.01", "0.00", "0.00", "0.00", "0.01", "-100.00"]
        );
        assert_eq!(
            values.map(|it| signed(it, 2)),
            ["-0.01", "0.00", "0.00", "0.00", "+0.01", "-100.00"]
        );
        assert_eq!(bounds_in_words([Some(-0.04), Some(0.26)]), "0.0 to 0.3");
    }
}
