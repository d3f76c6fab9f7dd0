//! A value in a file, and the lenient ways to read it.

use std::ops::RangeInclusive;

use crate::error::{Result, SourceError, quoted};
use crate::words::{same_word, suggestion};

/// A value with the key and line that it was written under. A list's items share its key.
#[derive(Clone, Debug)]
pub struct Node {
    /// The key is kept as it was written.
    pub key: String,
    /// `None` for a value from the command line.
    pub line: Option<usize>,
    /// The value itself.
    pub value: Value,
}

/// What a key holds.
#[derive(Clone, Debug)]
pub enum Value {
    /// Any single value, trimmed. The reader decides what it is, so `7` and `"7"` are alike.
    Word(String),
    /// A change to a number, such as `+=5`. Only [`Node::whole_over`] and its like take one.
    Step(String),
    /// Items, in order.
    List(Vec<Node>),
    /// Entries, in the order written.
    Table(Vec<Node>),
}

/// A table whose keys are all known, and none repeated.
pub struct Fields<'a>(Vec<(&'static str, &'a Node)>);

impl<'a> Fields<'a> {
    /// The entry under one of the known keys.
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.0.iter().find(|(known, _)| *known == key).map(|&(_, node)| node)
    }
}

impl Node {
    /// A table under `key` that holds only this node.
    pub fn inside(self, key: &str) -> Node {
        Node { key: key.to_owned(), line: self.line, value: Value::Table(vec![self]) }
    }

    /// An error on this node's line.
    pub fn error(&self, cause: impl Into<String>, fix: impl Into<String>) -> SourceError {
        SourceError::new(cause, fix).on_line(self.line)
    }

    /// The error for a value that is not what its key needs.
    pub fn unfit(&self, fix: impl Into<String>) -> SourceError {
        let found = match &self.value {
            Value::Word(word) if word.is_empty() => "empty".to_owned(),
            Value::Word(word) => quoted(word),
            Value::Step(step) => {
                let cause = format!("{} cannot be changed by {}", quoted(&self.key), quoted(step));
                return self.error(cause, "give its whole value, after a plain `=`");
            }
            Value::List(_) => "a list".to_owned(),
            Value::Table(_) => "a table".to_owned(),
        };
        self.error(format!("{} cannot be {found}", quoted(&self.key)), fix)
    }

    /// The error for a key that its table already has in another spelling.
    pub fn repeated(&self) -> SourceError {
        self.error(format!("{} is given twice", quoted(&self.key)), "keep one of the two")
    }

    /// The error for a key that is none of `known`.
    fn unknown_key(&self, known: &[&str]) -> SourceError {
        self.error(format!("unknown key {}", quoted(&self.key)), suggestion(&self.key, known))
    }

    /// The text of a single value.
    pub fn word(&self) -> Option<&str> {
        match &self.value {
            Value::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The entries of a table, in the order written.
    pub fn entries(&self) -> Result<&[Node]> {
        match &self.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.unfit("write a table, like { key = value }")),
        }
    }

    /// The entries of a table that may have only the keys in `known`.
    pub fn fields(&self, known: &[&'static str]) -> Result<Fields<'_>> {
        let mut fields = Fields(Vec::new());
        for entry in self.entries()? {
            let key = known.iter().find(|key| same_word(key, &entry.key));
            let key = key.ok_or_else(|| entry.unknown_key(known))?;
            if fields.get(key).is_some() {
                return Err(entry.repeated());
            }
            fields.0.push((key, entry));
        }
        Ok(fields)
    }

    /// The items of a list. Any other value is a list of one.
    pub fn items(&self) -> &[Node] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }

    /// One line of text, of 1 to `max` characters.
    pub fn text(&self, max: usize) -> Result<&str> {
        let fits = |text: &&str| {
            (1..=max).contains(&text.chars().count()) && !text.contains(char::is_control)
        };
        self.word().filter(fits).ok_or_else(|| {
            self.unfit(format!("write one line of 1 to {max} characters, with no control codes"))
        })
    }

    /// The value times `scale`, if that is a whole number in `range`.
    fn scaled<T>(&self, scale: f64, range: &RangeInclusive<T>) -> Option<T>
    where
        T: TryFrom<i64> + PartialOrd,
    {
        let exact = self.word()?.parse::<f64>().ok()? * scale;
        // A sweep that steps in floating point may land a hair off.
        let whole = ((exact - exact.round()).abs() < 1e-6).then_some(exact.round() as i64)?;
        T::try_from(whole).ok().filter(|number| range.contains(number))
    }

    /// A whole number, written `2`, `2.0` or `"2"`.
    pub fn whole<T>(&self, range: RangeInclusive<T>) -> Result<T>
    where
        T: TryFrom<i64> + PartialOrd + std::fmt::Display,
    {
        self.scaled(1.0, &range).ok_or_else(|| {
            self.unfit(format!("write a whole number from {} to {}", range.start(), range.end()))
        })
    }

    /// A number such as `2.4`, in tenths.
    pub fn tenths(&self, range: RangeInclusive<u8>) -> Result<u8> {
        self.scaled(10.0, &range).ok_or_else(|| {
            let [least, most] = [range.start(), range.end()].map(|&end| f64::from(end) / 10.0);
            self.unfit(format!("write a number from {least:.1} to {most:.1} in steps of 0.1"))
        })
    }

    /// Whether the value is one of `words`, however it is spelt.
    pub fn is_any(&self, words: &[&str]) -> bool {
        self.word().is_some_and(|word| words.iter().any(|known| same_word(known, word)))
    }

    /// Yes or no.
    pub fn flag(&self) -> Result<bool> {
        match self.word() {
            _ if self.is_any(&["true", "yes", "on"]) => Ok(true),
            _ if self.is_any(&["false", "no", "off", "none"]) => Ok(false),
            Some(digit @ ("0" | "1")) => Ok(digit == "1"),
            _ => Err(self.unfit("write true or false")),
        }
    }

    /// The one of `choices` that the value names.
    pub fn choice<T: Copy>(&self, choices: &[T], name: fn(T) -> &'static str) -> Result<T> {
        choices.iter().copied().find(|&choice| self.is_any(&[name(choice)])).ok_or_else(|| {
            let names: Vec<_> = choices.iter().copied().map(name).collect();
            self.unfit(suggestion(self.word().unwrap_or_default(), &names))
        })
    }

    /// Refuses a file whose `format` is newer than `newest`. A file without one has format 1.
    ///
    /// Call this first: a newer format may have keys that this one lacks.
    pub fn check_format(&self, newest: u32) -> Result<()> {
        let entry = self.entries()?.iter().find(|entry| same_word(&entry.key, "format"));
        let Some(entry) = entry else { return Ok(()) };
        match entry.scaled(1.0, &(1..=u32::MAX)) {
            Some(format) if format <= newest => Ok(()),
            Some(format) => Err(entry.error(
                format!("format {format} is newer than this program, which reads format {newest}"),
                "update yomi",
            )),
            None => Err(entry.unfit(format!("write `format = {newest}`"))),
        }
    }
}
