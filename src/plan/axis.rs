//! The values that a sweep tries for one path.

use std::str::FromStr;

use yomi_source::internal::split_step;

use super::Patch;
use crate::base::{Error, first_repeat, grouped};

const MAX_POINTS: usize = 1000;
/// A range is counted in millionths, so that its steps add up exactly.
const MILLION: f64 = 1e6;

/// The values to try for one path, written `jaina.life=75..95:5` or `jaina.life=75,80,90`.
/// After `+=` or `-=` they are steps, as in `jaina.life+=-10..10:5`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis(pub(super) Vec<Patch>);

impl FromStr for Axis {
    type Err = Error;

    fn from_str(text: &str) -> Result<Axis, Error> {
        let refuse = |cause: &str| {
            Error::input(format!(
                "`{text}` {cause}; write a range like jaina.life=75..95:5, or a list like \
                 jaina.life=75,80,90"
            ))
        };
        let patch: Patch = text.parse().map_err(|_| refuse("is not a path with values"))?;
        let mut values = Vec::new();
        let usual = patch.step().map_or("", |(operator, _)| operator);
        for item in split_list(patch.value()) {
            let (operator, item) = split_step(item).unwrap_or((usual, item));
            let own = match item.contains("..") {
                true => range(item).map_err(|cause| refuse(&cause))?,
                false => vec![item.to_owned()],
            };
            if operator.is_empty() && item.contains("..") && has_signed_end(item) {
                let key = patch.key();
                return Err(Error::input(format!(
                    "`{text}` could add to the value or set it; write `{key}+={item}` to add, or \
                     leave out the signs to set"
                )));
            }
            values.extend(own.iter().map(|value| format!("{operator}{value}")));
            check_points(values.len())?;
        }
        if let Some(value) = first_repeat(&values) {
            return Err(Error::input(format!("`{text}` has {value} twice; list it once")));
        }
        match values.is_empty() {
            true => Err(refuse("has no values")),
            false => Ok(Axis(values.iter().map(|value| patch.with_value(value)).collect())),
        }
    }
}

/// Splits at the commas that are not inside a value such as `{red=1,black=0}`.
fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let is_comma = move |c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    };
    text.trim_matches(['[', ']']).split(is_comma).map(str::trim).filter(|item| !item.is_empty())
}

fn has_signed_end(range: &str) -> bool {
    let ends = range.split(':').next().unwrap_or(range).split("..");
    ends.map(|end| end.trim_start_matches(['.', '=', ' '])).any(|end| end.starts_with(['+', '-']))
}

/// Both ends count, and the step is 1 unless it is given.
fn range(text: &str) -> Result<Vec<String>, String> {
    let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
    let (first, last) = ends.split_once("..").unwrap_or_default();
    let millionths = |text: &str| {
        let number = text.trim().parse::<f64>().ok().filter(|it| it.abs() < MILLION)?;
        Some((number * MILLION).round() as i64)
    };
    // `75...95` would otherwise run down to .95.
    let last = if last.starts_with(['.', '=']) { &last[1..] } else { last };
    let [Some(first), Some(last), Some(step)] = [first, last, step].map(millionths) else {
        return Err("has a range that is not of numbers".into());
    };
    let steps = (last - first).abs().checked_div(step.abs()).ok_or("has a step of 0")?;
    if steps >= MAX_POINTS as i64 {
        return Err(format!("has over {} values", grouped(MAX_POINTS as u64)));
    }
    let value =
        |index: i64| (first + index * step.abs() * (last - first).signum()) as f64 / MILLION;
    Ok((0..=steps).map(|index| value(index).to_string()).collect())
}

pub(super) fn check_points(count: usize) -> Result<(), Error> {
    if count <= MAX_POINTS {
        return Ok(());
    }
    let most = grouped(MAX_POINTS as u64);
    Err(Error::input(format!(
        "a sweep has at most {most} points; use fewer values or longer steps"
    )))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> String {
        let Axis(patches) = format!("jaina.life={text}").parse().unwrap();
        patches.iter().map(Patch::value).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn an_axis_is_ranges_and_values_with_both_ends_included() {
        assert_eq!(values("75..95:5"), "75 80 85 90 95");
        assert_eq!(values("0.1 .. 0.7 : 0.2"), "0.1 0.3 0.5 0.7");
        assert_eq!(values("5..3, 9, 10...12:2, 20..=21"), "5 4 3 9 10 12 20 21");
        assert_eq!(values("[on, off, {red=1,black=0}]"), "on off {red=1,black=0}");
    }

    #[test]
    fn a_faulty_axis_is_refused() {
        for text in ["1..5:0", "1..x", "1..5000", "1..1e300", "3,3", ",", "..", "1..5:NaN"] {
            assert!(format!("jaina.life={text}").parse::<Axis>().is_err(), "{text}");
        }
    }
}
