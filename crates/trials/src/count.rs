//! Numbers of trials, as people type them.

/// Text that is no count.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("`{text}` {why}")]
pub struct CountError {
    text: String,
    why: &'static str,
}

/// Reads a whole number such as `1000000`, `1_000_000`, `1,000,000`, `1e6`, `1M` or `2.5k`.
///
/// # Errors
/// If `text` is not exactly a whole number from 0 to `u64::MAX`.
pub fn parse_count(text: &str) -> Result<u64, CountError> {
    let refuse = |why| CountError { text: text.into(), why };
    let (digits, exponent) = split_count(&text.trim().to_ascii_lowercase())
        .ok_or_else(|| refuse("is not a count; write it like 1000000, 1_000_000, 1e6 or 1M"))?;
    // Decimal arithmetic, because a float would round large counts and seeds.
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let zeros = u32::try_from(exponent + (digits.len() - significant.len()) as i64)
        .map_err(|_| refuse("is not a whole number"))?;
    let count = || significant.parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?);
    count().ok_or_else(|| refuse("is too large"))
}

/// A count's digits, and the power of ten that multiplies them.
fn split_count(text: &str) -> Option<(String, i64)> {
    let suffixes = [('k', 3), ('m', 6), ('b', 9), ('g', 9)];
    let suffixed = suffixes.iter().find_map(|&(end, power)| Some((text.strip_suffix(end)?, power)));
    let (mantissa, exponent) = match (suffixed, text.split_once('e')) {
        (Some((mantissa, power)), _) => (mantissa.trim_end(), power),
        (None, Some((mantissa, power))) => (mantissa, power.parse::<i32>().ok()?),
        (None, None) => (text, 0),
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    // `1,5k` and `1.000` mean different numbers in different countries.
    let ambiguous = whole.split(',').skip(1).any(|group| group.len() != 3)
        || (exponent != 0 && whole.contains(','))
        || (exponent == 0 && fraction.len() == 3);
    let digits = whole.replace(['_', ','], "") + fraction;
    let valid = !ambiguous && !digits.is_empty() && digits.bytes().all(|b| b.is_ascii_digit());
    valid.then(|| (digits, i64::from(exponent) - fraction.len() as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_million_can_be_written_in_any_usual_way() {
        let ways = "1000000|1_000_000|1,000,000|1e6|1E+6|1M|1m| 1 M |1000k|0.001B|10e5|1000000.0";
        for text in ways.split('|') {
            assert_eq!(parse_count(text).ok(), Some(1_000_000), "{text}");
        }
        assert_eq!(parse_count("18446744073709551615").ok(), Some(u64::MAX));
        assert_eq!(parse_count("1.001k").ok(), Some(1001));
    }

    #[test]
    fn a_count_that_is_unclear_is_refused_with_its_cause() {
        let causes = [
            ("not a count", "|k|e6|-5|ten|1e|1e6k|1,5k|1,500k|1.000|1.000.000|1,00|inf|١"),
            ("not a whole number", "1.5|1e-1|1.0001k"),
            ("too large", "18446744073709551616|1e20|1e2000000000"),
        ];
        for (cause, texts) in causes {
            for text in texts.split('|') {
                assert!(parse_count(text).unwrap_err().to_string().contains(cause), "{text}");
            }
        }
    }
}
