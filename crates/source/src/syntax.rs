//! From TOML text to a tree of values that know their lines.

use std::collections::HashSet;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{Result, SourceError, quoted};
use crate::node::{Node, Value};
use crate::step::{SIGNS, operator_ending};
use crate::text::{check_size, not_utf8};

/// The top table of a TOML text. The parser refuses nesting deeper than 80.
///
/// Beyond TOML, a key may be followed by `+=` or `-=`, which gives a [`Value::Step`].
pub fn parse(text: &str) -> Result<Node> {
    check_size(text.len())?;
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    if text.trim().is_empty() {
        let error = SourceError::new("the file is empty", "check that it was saved");
        return Err(error.on_line(Some(1)));
    }
    if let Some(offset) = text.find('\0') {
        let cause = "this has zero bytes, so it is UTF-16 without a byte order mark, or no text";
        let error = SourceError::new(cause, "save the file as plain text in UTF-8");
        return Err(error.on_line(Some(Written::new(&text).line_at(offset))));
    }
    parse_strictly(&text).or_else(|_| parse_strictly(&unpasted(&text)))
}

/// Undoes what copying from a web page adds: no-break spaces and Markdown fences. Keeps every line.
fn unpasted(text: &str) -> String {
    let lines = text.lines().map(|line| if line.trim().starts_with("```") { "" } else { line });
    let text = lines.collect::<Vec<_>>().join("\n");
    text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ")
}

fn parse_strictly(text: &str) -> Result<Node> {
    let written = Written::new(text);
    match DeTable::parse(&without_operators(text)) {
        Ok(top) => Ok(written.node("the file", Some(1), &DeValue::Table(top.into_inner()))),
        Err(error) => {
            let line = error.span().map_or(1, |span| written.line_at(span.start));
            let faulty = text.lines().nth(line - 1).unwrap_or_default();
            Err(syntax_error(error.message(), faulty).on_line(Some(line)))
        }
    }
}

fn syntax_error(message: &str, written: &str) -> SourceError {
    let before_comment = written.split('#').next().unwrap_or_default();
    let fix = if before_comment.contains(char::REPLACEMENT_CHARACTER) {
        return not_utf8();
    } else if message.contains("duplicate") {
        "keep one of the two"
    } else if written.contains(['“', '”', '‘', '’']) {
        "replace curly quotes with straight ones (\")"
    } else {
        "write `key = value`, with text in \"quotes\", decimals like 2.4 and brackets closed"
    };
    SourceError::new(format!("{} is not valid TOML ({message})", quoted(written.trim())), fix)
}

/// `text` as plain TOML: spaces stand for the sign of each `+=` and `-=`, so no offset moves.
///
/// Blanks the signs of steps, but not those in strings. A trial parse with every sign gone shows
/// which precede a value.
fn without_operators(text: &str) -> String {
    let without = |is_operator: &dyn Fn(usize) -> bool| {
        let mut plain = text.to_owned();
        for (start, sign) in text.match_indices(SIGNS) {
            let end = start + sign.len();
            if text[end..].starts_with('=') && is_operator(end) {
                plain.replace_range(start..end, &" ".repeat(sign.len()));
            }
        }
        plain
    };
    let trial = without(&|_| true);
    if trial == text {
        return trial;
    }
    let top = DeValue::Table(DeTable::parse_recoverable(&trial).0.into_inner());
    let (mut values, mut operators) = (vec![&top], HashSet::new());
    while let Some(value) = values.pop() {
        let items = value.as_array().into_iter().flat_map(|items| items.iter());
        for inner in items.chain(value.as_table().into_iter().flat_map(|table| table.values())) {
            operators.extend(before_equals(text, inner).map(str::len));
            values.push(inner.get_ref());
        }
    }
    without(&|equals| operators.contains(&equals))
}

/// All of `text` up to the `=` that `value` follows, if it follows one.
fn before_equals<'t>(text: &'t str, value: &Spanned<DeValue<'_>>) -> Option<&'t str> {
    text.get(..value.span().start)?.trim_end_matches([' ', '\t']).strip_suffix('=')
}

/// A text, with the offsets at which its lines end.
struct Written<'t> {
    text: &'t str,
    line_ends: Vec<usize>,
}

impl Written<'_> {
    fn new(text: &str) -> Written<'_> {
        Written { text, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_ends.partition_point(|&end| end < offset) + 1
    }

    fn node(&self, key: &str, line: Option<usize>, value: &DeValue<'_>) -> Node {
        let child = |key: &str, value: &Spanned<DeValue<'_>>| {
            self.node(key, line.map(|_| self.line_at(value.span().start)), value.get_ref())
        };
        let entry = |key: &str, value: &Spanned<DeValue<'_>>| {
            // The sign may be inside a key's quotes, as in `"life+" = 5`.
            if let Some((bare, operator)) = key.strip_suffix(SIGNS).zip(operator_ending(key)) {
                return child(bare.trim_end(), value).stepping(operator);
            }
            match before_equals(self.text, value).and_then(operator_ending) {
                Some(operator) => child(key, value).stepping(operator),
                None => child(key, value),
            }
        };
        let value = match value {
            DeValue::String(text) => Value::Word(text.trim().to_owned()),
            DeValue::Integer(integer) => {
                // A written plus stays, since whoever wrote it may have meant a step.
                let plus = if integer.as_str().starts_with('+') { "+" } else { "" };
                Value::Word(
                    i64::from_str_radix(integer.as_str(), integer.radix())
                        .map_or_else(|_| integer.to_string(), |number| format!("{plus}{number}")),
                )
            }
            DeValue::Float(float) => Value::Word(float.to_string()),
            DeValue::Boolean(flag) => Value::Word(flag.to_string()),
            DeValue::Datetime(date) => Value::Word(date.to_string()),
            DeValue::Array(items) => Value::List(items.iter().map(|v| child(key, v)).collect()),
            DeValue::Table(table) => {
                Value::Table(table.iter().map(|(k, v)| entry(k.get_ref().trim(), v)).collect())
            }
        };
        Node { key: key.to_owned(), line, value }
    }
}

impl Node {
    /// A value typed on a command line, where text needs no quotes.
    pub fn typed(key: &str, text: &str) -> Node {
        const ENTRY: &str = "key=";
        let text = text.trim();
        let plain = without_operators(&format!("{ENTRY}{text}"));
        match DeValue::parse(&plain[ENTRY.len()..]) {
            Ok(value) => Written::new(text).node(key, None, value.get_ref()),
            Err(_) => Node { key: key.to_owned(), line: None, value: Value::Word(text.to_owned()) },
        }
    }
}
