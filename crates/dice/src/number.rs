//! Whole numbers as people type and paste them.

use yomi_source::SourceError as Error;
use yomi_source::internal::{Result, quoted};

/// The greatest size of a target, a bonus or a modifier, either side of zero.
pub(crate) const MAX_NUMBER: i32 = 1000;
/// The most fights in one run.
const MAX_FIGHTS: u64 = 1_000_000_000_000;

/// `fights`, if so many can be played.
pub(crate) fn checked_fights(fights: u64) -> Result<u64> {
    let refuse = || Error::new(format!("cannot play {fights} fights"), "ask for 1 to 1e12");
    Some(fights).filter(|it| (1..=MAX_FIGHTS).contains(it)).ok_or_else(refuse)
}

/// A number such as `3`, `+2` or `−2`.
///
/// # Errors
/// If it is none, or past ±1000.
pub fn parse_number(text: &str) -> Result<i32> {
    let plain = with_plain_signs(text);
    let digits = plain.trim_start_matches(['+', '-']).trim_start();
    let signs = &plain[..plain.len() - digits.len()];
    let size = digits.parse::<f64>().ok().filter(|it| it.fract() == 0.0 && signs.trim().len() < 2);
    let size = size.filter(|_| digits.starts_with(|c: char| c.is_ascii_digit()));
    let size =
        size.ok_or_else(|| Error::new(format!("{} is not a whole number", quoted(text)), fix()))?;
    limited(if signs.starts_with('-') { -size } else { size } as i32)
        .map_err(|_| Error::new(format!("{} is past the limit", quoted(text)), fix()))
}

pub(crate) fn limited(number: i32) -> Result<i32> {
    match number.unsigned_abs() <= MAX_NUMBER.unsigned_abs() {
        true => Ok(number),
        false => Err(Error::new(format!("{number} is past the limit"), fix())),
    }
}

fn fix() -> String {
    format!("write one from -{MAX_NUMBER} to {MAX_NUMBER}")
}

/// Trimmed, with each typographic plus and minus as its plain twin.
pub(crate) fn with_plain_signs(text: &str) -> String {
    let minuses =
        ['\u{2212}', '\u{2010}', '\u{2011}', '\u{2012}', '\u{2013}', '\u{2014}', '\u{ff0d}'];
    text.trim().replace(minuses, "-").replace('\u{ff0b}', "+")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_may_be_typographic_and_sizes_are_limited() {
        for (text, number) in
            [("3", 3), (" +2", 2), ("−2", -2), ("– 4", -4), ("2.0", 2), ("-1000", -1000)]
        {
            assert_eq!(parse_number(text), Ok(number), "{text}");
        }
        for text in
            ["", "-", "--2", "+ -2", "2.5", "nan", "inf", "1001", "99999999999999999999", "two"]
        {
            assert!(parse_number(text).is_err(), "{text}");
        }
    }
}
