//! Rows of weights, by name.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Vector, WIDTH};

/// A row as a policy file has it, in a quarter of the room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Packed {
    pub(crate) scale: f32,
    pub(crate) steps: [i8; WIDTH],
}

impl From<Packed> for Vector {
    fn from(Packed { scale, steps }: Packed) -> Vector {
        Vector::from_fn(|unit| scale * f32::from(steps[unit]))
    }
}

/// The rows are numbered in the order in which they were added.
#[derive(Clone, Debug)]
pub(crate) struct Weights<Row = Vector> {
    names: Names,
    rows: Vec<Row>,
}

/// A policy has a hundred thousand, so they share one string.
#[derive(Clone, Debug, Default)]
struct Names {
    text: String,
    /// Where each lies in that.
    spans: Vec<[u32; 2]>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

fn name_at<'t>(text: &'t str, spans: &[[u32; 2]], number: u32) -> &'t str {
    let [start, end] = spans[number as usize];
    &text[start as usize..end as usize]
}

impl<Row> Default for Weights<Row> {
    fn default() -> Self {
        Weights::with_capacity(0)
    }
}

impl<Row> Weights<Row> {
    pub(crate) fn with_capacity(rows: usize) -> Self {
        let names = Names { numbers: HashTable::with_capacity(rows), ..Names::default() };
        Weights { names, rows: Vec::with_capacity(rows) }
    }

    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        let Names { text, spans, numbers, hasher } = &self.names;
        numbers.find(hasher.hash_one(name), |&it| name_at(text, spans, it) == name).copied()
    }

    /// The number of a row, which starts as `initial` if it is new.
    pub(crate) fn find_or_add(&mut self, name: &str, initial: impl FnOnce() -> Row) -> u32 {
        let Names { text, spans, numbers, hasher } = &mut self.names;
        let (is_it, hash) = (|&it: &u32| name_at(text, spans, it) == name, hasher.hash_one(name));
        match numbers.entry(hash, is_it, |&it| hasher.hash_one(name_at(text, spans, it))) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => {
                spans.push([text.len(), text.len() + name.len()].map(|end| end as u32));
                text.push_str(name);
                self.rows.push(initial());
                *place.insert(self.rows.len() as u32 - 1).get()
            }
        }
    }

    /// The bytes of all the names.
    pub(crate) fn name_bytes(&self) -> usize {
        self.names.text.len()
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(crate) fn rows_mut(&mut self) -> &mut [Row] {
        &mut self.rows
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Row)> {
        let Names { text, spans, .. } = &self.names;
        self.rows.iter().zip(0..).map(|(row, number)| (name_at(text, spans, number), row))
    }
}

impl Weights<Packed> {
    pub(crate) fn unpacked(&self) -> Weights {
        Weights { names: self.names.clone(), rows: self.rows.iter().map(|&it| it.into()).collect() }
    }
}

impl<'a> FromIterator<(&'a str, Vector)> for Weights {
    fn from_iter<I: IntoIterator<Item = (&'a str, Vector)>>(rows: I) -> Weights {
        let mut weights = Weights::default();
        for (name, row) in rows {
            weights.find_or_add(name, || row);
        }
        weights
    }
}
