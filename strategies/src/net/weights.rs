//! Rows of weights, by name.

use std::collections::HashMap;
use std::sync::Arc;

use super::Vector;

#[derive(Clone, Debug, Default)]
pub(crate) struct Weights {
    /// In the order in which they were added: a map's would differ from run to run.
    names: Vec<Arc<str>>,
    rows: Vec<Vector>,
    numbers: HashMap<Arc<str>, u32>,
}

impl Weights {
    pub(crate) fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    /// The number of a row, which starts as `initial` if it is new.
    pub(crate) fn find_or_add(&mut self, name: &str, initial: impl FnOnce() -> Vector) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let (name, number) = (Arc::<str>::from(name), self.rows.len() as u32);
            self.names.push(name.clone());
            self.rows.push(initial());
            self.numbers.insert(name, number);
            number
        })
    }

    pub(crate) fn rows(&self) -> &[Vector] {
        &self.rows
    }

    pub(crate) fn rows_mut(&mut self) -> &mut [Vector] {
        &mut self.rows
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &Vector)> {
        self.names.iter().map(|name| &**name).zip(&self.rows)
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
