//! Numbers as people type and read them.

use std::time::Duration;

use super::Error;

/// Reads a rate such as `0.005` or `0.5%`.
fn parse_rate(text: &str) -> Result<f64, Error> {
    let number = match text.trim().strip_suffix('%') {
        Some(percent) => format!("{}e-2", percent.trim_end()).parse(),
        None => text.trim().parse(),
    };
    number.ok().filter(|rate| (0.0..=1.0).contains(rate)).ok_or_else(|| {
        Error::input(format!("`{text}` is not a rate from 0 to 1; write it like 0.005 or 0.5%"))
    })
}

/// Reads a precision such as `0.005` or `0.5%`, and gives the matches that a 95% interval needs to
/// be within it.
///
/// # Errors
/// If `text` is not a rate from 0.000001 to 0.5.
pub fn matches_for_precision(text: &str) -> Result<u64, Error> {
    yomi_trials::internal::trials_for_precision(parse_rate(text)?)
        .filter(|&matches| matches <= MAX_MATCHES)
        .ok_or_else(|| Error::input("a precision is from 0.000001 to 0.5; one point is 0.01 or 1%"))
}

/// A warning for a precision such as `0.5`, which is so coarse that it probably lacks its `%`.
pub fn precision_warning(text: &str) -> Option<String> {
    const COARSE: f64 = 0.1;
    let text = text.trim();
    let rate = parse_rate(text).ok().filter(|&rate| rate >= COARSE && !text.ends_with('%'))?;
    let (matches, percent) = (matches_for_precision(text).ok()?, (rate * 1e8).round() / 1e6);
    Some(format!(
        "a precision of {text} is ±{percent}%, and plays only {matches} matches; if you meant \
         ±{text}%, write `{text}%`"
    ))
}

/// A count with its thousands set apart: `1,000,000`.
pub(crate) fn grouped(count: u64) -> String {
    match count / 1000 {
        0 => count.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), count % 1000),
    }
}

/// A time limit, from a number of seconds.
///
/// # Errors
/// Unless it is from a millisecond to a day.
pub fn seconds(text: &str) -> Result<Duration, Error> {
    let seconds = text.trim().trim_end_matches('s').trim().parse().ok();
    (seconds.filter(|it| (0.001..=86_400.0).contains(it)).map(Duration::from_secs_f64))
        .ok_or_else(|| Error::input("write a number of seconds from 0.001 to 86400"))
}

/// The most matches in one bout. Tallies cannot overflow below it.
pub const MAX_MATCHES: u64 = 1_000_000_000_000;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!([0, 999, 1_002_030].map(grouped), ["0", "999", "1,002,030"]);
    }

    #[test]
    fn only_a_coarse_precision_with_no_percent_sign_gets_a_warning() {
        let warning = precision_warning(" 0.5").unwrap();
        assert!(warning.contains("is ±50%") && warning.ends_with("write `0.5%`"), "{warning}");
        assert!(precision_warning("0.1").is_some());
        assert_eq!(["0.5%", "50%", "0.05", "2"].map(precision_warning), [None, None, None, None]);
    }

    #[test]
    fn a_rate_is_a_fraction_or_a_percentage() {
        assert_eq!(
            ["0.007", "0.7%", " 0.7 % "].map(|text| parse_rate(text).ok()),
            [Some(0.007); 3]
        );
        assert!(["2", "-1%", "NaN", "%", ""].iter().all(|text| parse_rate(text).is_err()));
    }
}
