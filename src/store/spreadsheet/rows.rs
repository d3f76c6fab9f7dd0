//! The rows of a CSV file whose columns have names.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::cell::RowDeserializer;
use super::grid::{Grid, GridLine};
use super::number::DecimalMark;
use super::{MAX_BYTES, Number};
use crate::base::{Error, listed};
use crate::store::text::Text;

/// Some of the columns that a file should have, by which its header is found.
pub(crate) type Columns<'c> = &'c [&'static str];

/// A CSV file whose columns may come in any order and any case, among others.
#[derive(Debug)]
pub(crate) struct Rows {
    path: PathBuf,
    grid: Grid,
    /// `None` for a name that two columns have.
    columns: HashMap<String, Option<usize>>,
    /// The columns whose text is a whole number.
    counts: Columns<'static>,
    /// The columns whose text may be a number or a flag, and so may have been respelt.
    values: Columns<'static>,
}

impl Rows {
    pub(crate) fn read(path: &Path, known: Columns) -> Result<Rows, Error> {
        Rows::new(Text::read(path, MAX_BYTES)?, path, known)
    }

    /// `path` is for messages.
    pub(crate) fn new(text: Text, path: &Path, known: Columns) -> Result<Rows, Error> {
        let wanted = listed(known.iter().take(3).map(|name| format!("`{name}`")));
        let grid = Grid::new(text, path, |cell| known.contains(&&*name_of(cell)), &wanted)?;
        let mut columns = HashMap::new();
        for (column, cell) in grid.header().cells().enumerate() {
            columns.entry(name_of(cell)).and_modify(|it| *it = None).or_insert(Some(column));
        }
        Ok(Rows { path: path.into(), grid, columns, counts: &[], values: &[] })
    }

    /// Makes the rows give the text of these columns in its [`canonical`] form.
    pub(crate) fn respelling(self, counts: Columns<'static>, values: Columns<'static>) -> Rows {
        Rows { counts, values, ..self }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Result<Row<'_>, Error>> {
        // A row with only one cell filled is somebody's note.
        let is_note = |line: &GridLine| line.cells().filter(|it| !it.is_empty()).nth(1).is_none();
        let lines = self.grid.lines().filter(move |line| !line.as_ref().is_ok_and(is_note));
        lines.map(|line| Ok(Row { rows: self, line: line? }))
    }

    /// What `read` makes of each row, for a file that must have some.
    pub(crate) fn at_least_one<T>(
        &self,
        read: impl Fn(&Row) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let rows = self.iter().map(|row| read(&row?)).collect::<Result<Vec<T>, Error>>()?;
        match rows.is_empty() {
            true => Err(self.fault("the file has a header but no rows; write it again")),
            false => Ok(rows),
        }
    }

    pub(crate) fn fault(&self, fault: impl Display) -> Error {
        Error::input(format!("{}: {fault}", self.path.display()))
    }
}

/// `Win Rate A` is `win_rate_a`.
fn name_of(heading: &str) -> String {
    heading.to_lowercase().replace([' ', '-', '\u{a0}'], "_")
}

/// The one spelling of a value that may be a number, a flag or other text.
pub(crate) fn canonical(text: &str) -> Cow<'_, str> {
    match (Number::read(text, DecimalMark::Point), flag(text)) {
        (Some(number), _) => number.value.to_string().into(),
        (_, Some(flag)) => flag.to_string().into(),
        _ => text.into(),
    }
}

/// Spreadsheets write flags in capitals, and in their user's language.
pub(super) fn flag(text: &str) -> Option<bool> {
    const WORDS: [[&str; 2]; 7] = [
        ["false", "true"],
        ["falsch", "wahr"],
        ["faux", "vrai"],
        ["falso", "verdadero"],
        ["falso", "verdadeiro"],
        ["falso", "vero"],
        ["onwaar", "waar"],
    ];
    let place = WORDS.as_flattened().iter().position(|word| word.eq_ignore_ascii_case(text))?;
    Some(place % 2 == 1)
}

/// One row, whose cells are asked for by the names of their columns.
#[derive(Debug)]
pub(crate) struct Row<'r> {
    rows: &'r Rows,
    line: GridLine,
}

impl Row<'_> {
    /// A struct with a field for each column that is wanted.
    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        T::deserialize(RowDeserializer(self)).map_err(|fault| fault.in_row(self))
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.rows.columns.contains_key(name)
    }

    pub(crate) fn text(&self, name: &str) -> Result<Cow<'_, str>, Error> {
        if self.rows.counts.contains(&name) {
            return Ok(self.count(name)?.to_string().into());
        }
        let text = self.rows.grid.text(&self.line, self.column(name)?)?;
        if !self.rows.values.contains(&name) {
            return Ok(text.into());
        }
        let number = self.rows.grid.number(&self.line, self.column(name)?)?;
        Ok(number.map_or_else(|| canonical(text), |it| it.value.to_string().into()))
    }

    pub(crate) fn number(&self, name: &str) -> Result<Number, Error> {
        let number = self.rows.grid.number(&self.line, self.column(name)?)?;
        number.ok_or_else(|| self.cell_fault(name, "is not a number"))
    }

    pub(crate) fn count(&self, name: &str) -> Result<u64, Error> {
        let count = self.rows.grid.count(&self.line, self.column(name)?)?;
        count.ok_or_else(|| self.cell_fault(name, "is not a count"))
    }

    fn column(&self, name: &str) -> Result<usize, Error> {
        match self.rows.columns.get(name) {
            Some(&Some(column)) => Ok(column),
            Some(None) => Err((self.rows.grid)
                .fault(self.rows.grid.header(), format!("two columns are `{name}`; rename one"))),
            None => Err(self.missing(name)),
        }
    }

    pub(super) fn missing(&self, name: &str) -> Error {
        self.fault(format!("missing field `{name}`; keep each column under its own heading"))
    }

    pub(crate) fn fault(&self, fault: impl Display) -> Error {
        self.rows.grid.fault(&self.line, fault)
    }

    /// `cause` goes on from the cell, as in `is not a number`.
    pub(crate) fn cell_fault(&self, name: &str, cause: impl Display) -> Error {
        let fault = format!("{cause}; put back what yomi wrote there");
        let in_column = |column| self.rows.grid.cell_fault(&self.line, column, fault);
        self.column(name).map_or_else(|missing| missing, in_column)
    }
}
