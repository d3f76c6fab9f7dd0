//! Numbers as people type and read them.

use std::time::Duration;

use crate::Error;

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
    yomi_trials::trials_for_precision(parse_rate(text)?)
        .filter(|&matches| matches <= crate::MAX_MATCHES)
        .ok_or_else(|| Error::input("a precision is from 0.000001 to 0.5; one point is 0.01 or 1%"))
}

/// A count with its thousands set apart: `1,000,000`.
pub fn grouped(count: u64) -> String {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_set_apart() {
        assert_eq!([0, 999, 1_002_030].map(grouped), ["0", "999", "1,002,030"]);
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
