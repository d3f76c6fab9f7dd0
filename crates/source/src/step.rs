//! Changing a number by a step, as in `life += 5`, rather than setting it.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::error::{Result, quoted};
use crate::node::{Node, Value};

/// A plus, and the minus of a keyboard, of a typesetter and of a word processor.
pub(crate) const SIGNS: [char; 4] = ['+', '-', '−', '–'];

/// `+=` or `-=`, if `text` ends in the sign of one.
pub(crate) fn operator_ending(text: &str) -> Option<&'static str> {
    text.ends_with(SIGNS).then(|| if text.ends_with('+') { "+=" } else { "-=" })
}

/// The two parts of a value such as `+=5`: `+=` or `-=`, and the amount.
pub fn split_step(value: &str) -> Option<(&'static str, &str)> {
    let (sign, amount) = value.trim().split_once('=')?;
    let operator = operator_ending(sign).filter(|_| sign.chars().count() == 1)?;
    Some((operator, amount.trim()))
}

/// The key and the value of text that was cut at its `=`, with a sign moved from the one to the
/// other: `life+` and `5` become `life` and `+=5`.
pub fn with_sign_in_value<'k>(key: &'k str, value: &str) -> (&'k str, String) {
    let (key, value) = (key.trim(), value.trim());
    match (key.strip_suffix(SIGNS).zip(operator_ending(key)), split_step(value)) {
        (Some((key, operator)), _) => (key.trim_end(), format!("{operator}{value}")),
        (None, Some((operator, amount))) => (key, format!("{operator}{amount}")),
        (None, None) => (key, value.to_owned()),
    }
}

impl Node {
    /// Makes each value in the node the amount of a step.
    pub fn stepping(self, operator: &str) -> Node {
        let each = |nodes: Vec<Node>| nodes.into_iter().map(|it| it.stepping(operator)).collect();
        let value = match self.value {
            Value::Word(amount) | Value::Step(amount) => Value::Step(format!("{operator}{amount}")),
            Value::List(items) if items.is_empty() => Value::Step(format!("{operator}[]")),
            Value::List(items) => Value::List(each(items)),
            Value::Table(entries) => Value::Table(each(entries)),
        };
        Node { value, ..self }
    }

    /// As [`Node::whole`], for a value that replaces `old` or is a step from it.
    pub fn whole_over<T>(&self, old: Option<T>, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + Into<f64> + PartialOrd + Display,
    {
        self.over(old.map(Into::into), |node| node.whole(range))
    }

    /// As [`Node::tenths`], for a value that replaces `old` or is a step from it.
    pub fn tenths_over(&self, old: Option<u8>, range: RangeInclusive<u8>) -> Result<u8> {
        self.over(old.map(|tenths| f64::from(tenths) / 10.0), |node| node.tenths(range))
    }

    fn over<T>(&self, old: Option<f64>, read: impl FnOnce(&Node) -> Result<T>) -> Result<T> {
        let (Value::Word(text) | Value::Step(text)) = &self.value else { return read(self) };
        let Some((operator, amount)) = split_step(text) else {
            return old.map_or(Ok(()), |_| self.check_unsigned(text)).and_then(|()| read(self));
        };
        let step = quoted(&format!("{}{operator}{amount}", self.key));
        let old = old.ok_or_else(|| {
            self.error(format!("{step} has no earlier value to change"), "give the value with `=`")
        })?;
        let amount = number(amount).ok_or_else(|| {
            self.error(format!("{step} is no step"), format!("write a number after `{operator}`"))
        })?;
        let new = if operator == "+=" { old + amount } else { old - amount };
        // Tenths are inexact in binary, and a message should not show that.
        let new = (new * 1e9).round() / 1e9;
        read(&Node { value: Value::Word(new.to_string()), ..self.clone() })
            .map_err(|error| error.with_cause(format!("{step} would take {old} to {new}")))
    }

    /// Refuses `life = +5` and `life = -5`, where a step was probably meant.
    fn check_unsigned(&self, text: &str) -> Result<()> {
        let Some(amount) = text.strip_prefix(SIGNS).map(str::trim) else { return Ok(()) };
        let (key, written) = (&self.key, quoted(&format!("{}={text}", self.key)));
        match number(amount) {
            None => Ok(()),
            Some(_) if text.starts_with('+') => Err(self.error(
                format!("{written} could add {amount} or set the value to {amount}"),
                format!("write `{key}+={amount}` to add, or `{key}={amount}` to set"),
            )),
            Some(0.0) => Ok(()),
            Some(_) => Err(self.error(
                format!("{written} would set the value below 0"),
                format!("write `{key}-={amount}` to subtract, or `{key}={amount}` to set"),
            )),
        }
    }
}

fn number(text: &str) -> Option<f64> {
    text.replace(&SIGNS[1..], "-").parse().ok().filter(|number: &f64| number.abs() < 1e9)
}
