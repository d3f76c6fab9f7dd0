//! Counts, lists, figures and rules in words.

use yomi_engine::Rules;

use super::grouped;

/// Gives text such as `1 match` or `2,000 matches`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { plural })
}

/// Gives text such as `a, b and c`.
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

/// Writes a change with so many decimals, and with a `+` if it is a rise.
pub(crate) fn signed(value: f64, decimals: usize) -> String {
    let text = fixed(value, decimals);
    if value > 0.0 && !is_zero(&text) { format!("+{text}") } else { text }
}

fn is_zero(digits: &str) -> bool {
    digits.trim_matches(['0', '.']).is_empty()
}

/// Gives text such as `52.5%`.
pub(crate) fn percent(rate: f64) -> String {
    format!("{}%", fixed(100.0 * rate, 1))
}

/// Gives text such as `52%`, for a figure that is no surer than that.
pub(crate) fn whole_percent(rate: f64) -> String {
    format!("{}%", fixed(100.0 * rate, 0))
}

/// Gives text such as `standard rules, last-card time-out`.
pub(crate) fn rules_in_words(rules: Rules) -> String {
    format!("{} rules, {} time-out", rules.ruleset().id(), rules.timeout().id())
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
    }
}
