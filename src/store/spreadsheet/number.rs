//! Numbers as spreadsheets write them, such as `1,234.5`, `1.234,5`, `63%` and `1,2E-05`.

/// What can stand between the thousands, beside whichever of `.` and `,` is not the decimal mark.
const SPACERS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// What stands between a number's whole part and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DecimalMark {
    Point,
    Comma,
}

/// The number in a cell, which a spreadsheet may have rounded.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Number {
    pub(crate) value: f64,
    /// Half a unit of the last digit shown. A plain whole number is taken to be exact.
    pub(crate) rounding: f64,
}

impl Number {
    pub(crate) fn exact(value: f64) -> Number {
        Number { value, rounding: 0.0 }
    }

    pub(crate) fn times(self, factor: f64) -> Number {
        Number { value: self.value * factor, rounding: self.rounding * factor }
    }

    /// The number that `text` is with either mark, where none can have thousands.
    pub(crate) fn small(text: &str) -> Option<f64> {
        let readings = [DecimalMark::Point, DecimalMark::Comma].map(|it| Number::read(text, it));
        readings.into_iter().flatten().map(|it| it.value).reduce(f64::min)
    }

    /// The number that `text` is, if it is one when written with this `mark`.
    pub(super) fn read(text: &str, mark: DecimalMark) -> Option<Number> {
        if is_digits(text) {
            return text.parse().ok().filter(|it: &f64| it.is_finite()).map(Number::exact);
        }
        let (mark, spacer) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
        let (text, scale) = text.strip_suffix('%').map_or((text, 0), |it| (it.trim_end(), -2));
        let (sign, text) = match text.strip_prefix(['-', '−']) {
            Some(rest) => ("-", rest),
            None => ("", text.strip_prefix('+').unwrap_or(text)),
        };
        let (text, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, fraction) = text.split_once(mark).unwrap_or((text, ""));
        let groups: Vec<_> = whole.split(|c| c == spacer || SPACERS.contains(&c)).collect();
        let digits = groups.concat() + fraction;
        if !is_digits(&digits) || !are_thousands(&groups) {
            return None;
        }
        // Parsing the digits once gives the same bits as the plain form of the number does.
        let exponent = i64::from(exponent.parse::<i16>().ok()?) + scale - fraction.len() as i64;
        let value = format!("{sign}{digits}e{exponent}").parse().ok()?;
        let rounding = 0.5 * libm::exp10(exponent as f64);
        Some(Number { value, rounding }).filter(|it| it.value.is_finite())
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// India's groups of two, as in `1,00,000`, count too.
fn are_thousands(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return true };
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && middle.iter().all(|group| (2..=3).contains(&group.len()))
        && last.len() == 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_has_its_value_with_a_point_and_with_a_comma() {
        for (text, with_point, with_comma) in [
            ("20", Some(20.0), Some(20.0)),
            ("0.125", Some(0.125), None),
            ("-0,125", None, Some(-0.125)),
            ("1.250", Some(1.25), Some(1250.0)),
            ("1,234.5", Some(1234.5), None),
            ("1.234.567", None, Some(1_234_567.0)),
            ("1\u{202f}234,5", None, Some(1234.5)),
            ("1,00,000", Some(100_000.0), None),
            ("63,1 %", None, Some(0.631)),
            ("−1.2E-05", Some(-0.000_012), None),
            (".5", Some(0.5), None),
            ("45 10 31", None, None),
            ("1.2.3", None, None),
            ("NaN", None, None),
            ("1e999", None, None),
            ("-", None, None),
        ] {
            let read = |mark| Number::read(text, mark).map(|it| it.value);
            let found = [DecimalMark::Point, DecimalMark::Comma].map(read);
            assert_eq!(found, [with_point, with_comma], "{text}");
        }
    }
}
