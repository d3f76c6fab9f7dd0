//! Tables, written once and shown as CSV, as JSON or in a terminal.

use std::borrow::{Borrow, Cow};
use std::fmt;
use std::io::{self, Write};

use comfy_table::{CellAlignment, presets};

/// One value in a [`Table`].
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Cell {
    /// No value, such as the mean of nothing.
    Empty,
    /// Words, possibly a user's.
    Text(Cow<'static, str>),
    /// A whole number.
    Integer(i128),
    /// A finite number, written with every digit that it needs.
    Real(f64),
    /// Yes or no.
    Flag(bool),
}

impl Cell {
    /// `value`, rounded to `digits` significant digits.
    pub(crate) fn rounded(value: f64, digits: usize) -> Cell {
        // Adding zero drops the sign of a negative zero.
        let text = format!("{:.*e}", digits.saturating_sub(1), value + 0.0);
        text.parse().ok().filter(|value: &f64| value.is_finite()).map_or(Cell::Empty, Cell::Real)
    }

    /// A rate or a mean: `total / count`, or empty if `count` is 0.
    pub(crate) fn ratio(total: u64, count: u64) -> Cell {
        (total as f64 / count as f64).into()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Empty => Ok(()),
            Cell::Text(text) => f.write_str(&printable(text)),
            Cell::Integer(number) => number.fmt(f),
            Cell::Real(number) => number.fmt(f),
            Cell::Flag(flag) => flag.fmt(f),
        }
    }
}

macro_rules! cells_from {
    ($($Type:ty => $Variant:ident),*) => {$(
        impl From<$Type> for Cell {
            fn from(value: $Type) -> Cell {
                Cell::$Variant(value.into())
            }
        }
    )*};
}

cells_from!(&'static str => Text, String => Text, bool => Flag);
cells_from!(u8 => Integer, u16 => Integer, u32 => Integer, u64 => Integer);
cells_from!(i16 => Integer, i32 => Integer, i64 => Integer);

/// Keeps 12 significant digits.
impl From<f64> for Cell {
    fn from(value: f64) -> Cell {
        Cell::rounded(value, 12)
    }
}

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Cell {
        value.map_or(Cell::Empty, Into::into)
    }
}

/// `text` with each character that could steer a terminal written as an escape.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    let shown = |c: char| if steers(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(shown).collect::<String>().into()
}

/// A column's name beside the way to fill it, so that headers and rows cannot drift apart.
pub(crate) type Column<T> = (&'static str, fn(&T) -> Cell);

/// Rows of cells under one header.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    header: Vec<String>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A table with a row for each item.
    pub(crate) fn of<T>(
        columns: &[Column<T>],
        items: impl IntoIterator<Item = impl Borrow<T>>,
    ) -> Table {
        let rows =
            items.into_iter().map(|it| columns.iter().map(|(_, fill)| fill(it.borrow())).collect());
        Table::new(columns.iter().map(|&(name, _)| name), rows)
    }

    /// A table whose columns are not known in advance.
    ///
    /// # Panics
    /// If a row is not as long as the header.
    pub(crate) fn new(
        header: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Table {
        let header: Vec<String> = header.into_iter().map(Into::into).collect();
        let rows: Vec<_> = rows.into_iter().collect();
        assert!(rows.iter().all(|row| row.len() == header.len()), "a ragged row under {header:?}");
        Table { header, rows }
    }

    /// Two tables with as many rows, side by side.
    pub(crate) fn beside(mut self, other: Table) -> Table {
        self.header.extend(other.header);
        self.rows.iter_mut().zip(other.rows).for_each(|(row, rest)| row.extend(rest));
        self
    }

    /// Adds the columns of `tags`, each of which has one value all the way down.
    pub(crate) fn tagged(self, tags: &Table) -> Table {
        let rows = vec![tags.rows.concat(); self.rows.len()];
        self.beside(Table { header: tags.header.clone(), rows })
    }

    /// Tables with the same columns, one under another. `None` if there are none.
    pub(crate) fn stacked(tables: impl IntoIterator<Item = Table>) -> Option<Table> {
        tables.into_iter().reduce(|mut all, table| {
            all.rows.extend(table.rows);
            all
        })
    }

    /// The names of the columns.
    pub fn header(&self) -> &[String] {
        &self.header
    }

    /// The rows.
    pub fn rows(&self) -> &[Vec<Cell>] {
        &self.rows
    }

    /// Writes the table as CSV. Text that a spreadsheet would run as a formula gets a leading `'`.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_csv(&self, mut out: impl Write) -> io::Result<()> {
        self.write_header(&mut out).and_then(|()| self.write_rows(out))
    }

    /// The contents of its CSV file.
    pub(crate) fn to_csv(&self) -> String {
        let mut csv = Vec::new();
        self.write_csv(&mut csv).expect("memory takes any text");
        String::from_utf8(csv).expect("every cell is text")
    }

    pub(crate) fn write_header(&self, out: impl Write) -> io::Result<()> {
        write_csv(out, &[self.header.iter().map(|name| name.clone().into()).collect()])
    }

    pub(crate) fn write_rows(&self, out: impl Write) -> io::Result<()> {
        write_csv(out, &self.rows)
    }

    /// Writes the table as a JSON array with an object for each row, one a line.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        write_json_array(out, self.rows.iter().map(|row| Object(&self.header, row)))
    }
}

/// Lays the table out for a terminal, with numbers to the right.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = comfy_table::Table::new();
        table.load_preset(presets::NOTHING);
        table.set_header(self.header.iter().map(|name| printable(name)));
        table.add_rows(&self.rows);
        let is_number = |cell: &Cell| match cell {
            Cell::Text(text) => text.chars().all(|c| c.is_ascii_digit() || ".,%+-<>".contains(c)),
            _ => true,
        };
        for (index, column) in table.column_iter_mut().enumerate() {
            column.set_padding((0, 2));
            if self.rows.iter().all(|row| is_number(&row[index])) {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(f, "{}", table.trim_fmt())
    }
}

struct Object<'a>(&'a [String], &'a [Cell]);

impl serde::Serialize for Object<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().zip(self.1))
    }
}

/// Writes a JSON array with one item a line.
pub(crate) fn write_json_array(
    mut out: impl Write,
    items: impl IntoIterator<Item = impl serde::Serialize>,
) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, item) in items.into_iter().enumerate() {
        out.write_all(if index == 0 { b"\n" } else { b",\n" })?;
        serde_json::to_writer(&mut out, &item)?;
    }
    out.write_all(b"\n]\n")
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@'])
}

/// A field of a CSV file, without the `'` that kept it from being a formula.
pub(crate) fn unguarded(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(field)
}

fn write_csv(out: impl Write, rows: &[Vec<Cell>]) -> io::Result<()> {
    let (mut csv, mut field) = (csv::Writer::from_writer(out), Vec::new());
    for row in rows {
        for cell in row {
            field.clear();
            if matches!(cell, Cell::Text(text) if is_formula(text)) {
                field.push(b'\'');
            }
            write!(field, "{cell}")?;
            csv.write_field(&field).map_err(plain_error)?;
        }
        csv.write_record(None::<&[u8]>).map_err(plain_error)?;
    }
    csv.flush()
}

/// The csv crate's own conversion hides the kind of error, and a closed pipe must be told apart.
fn plain_error(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text_in_a_spreadsheet_and_a_terminal() {
        let names = ["=1+1", " @cmd", "Zoë, \"the\" Bold", "\u{1b}[2J"];
        let table = Table::new(["name", "n"], names.map(|name| vec![name.into(), Cell::from(-1)]));
        let mut csv = Vec::new();
        table.write_csv(&mut csv).unwrap();
        let expected = "name,n\n'=1+1,-1\n' @cmd,-1\n\"Zoë, \"\"the\"\" Bold\",-1\n\\u{1b}[2J,-1\n";
        assert_eq!(String::from_utf8(csv).unwrap(), expected);
        assert!(!table.to_string().contains('\u{1b}'));
    }
}
