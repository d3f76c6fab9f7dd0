//! The dialects of CSV: the separator, the lines around the table, and the decimal mark.

use std::cell::OnceCell;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use yomi_source::internal::quoted;

use super::Number;
use super::number::{DecimalMark, is_digits};
use crate::base::{Error, printable, unguarded};
use crate::store::text::Text;

/// The greatest size of a file. No spreadsheet saves a larger one of ours.
pub(crate) const MAX_BYTES: u64 = 512 << 20;
/// The header must lie within so many bytes of the start.
const HEAD: usize = 64 << 10;
/// Whole numbers up to this are exact in an `f64`.
const MAX_COUNT: f64 = (1u64 << 53) as f64;
pub(crate) const SEPARATORS: [u8; 4] = *b",;\t|";

/// The cells of a CSV file, from its header down.
#[derive(Debug)]
pub(crate) struct Grid {
    path: PathBuf,
    text: Text,
    separator: u8,
    header: GridLine,
    /// For each column. Gathered when a number first needs them.
    clues: OnceCell<Vec<Clues>>,
}

/// What some cells show of how their numbers are written.
#[derive(Clone, Copy, Debug, Default)]
struct Clues {
    /// Whether one makes sense only with a decimal point, and one only with a decimal comma.
    marks: [bool; 2],
    /// Whether one is nothing but digits.
    has_plain_digits: bool,
}

/// One row of cells.
#[derive(Debug)]
pub(crate) struct GridLine {
    /// Its line in the file, from 1.
    pub(crate) number: u64,
    cells: csv::StringRecord,
}

impl GridLine {
    pub(crate) fn cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(tidied)
    }

    /// Spreadsheets leave out empty cells at the end of a row.
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", tidied)
    }
}

/// A cell without its padding, or the `'` that kept it from being a formula.
pub(crate) fn tidied(cell: &str) -> &str {
    unguarded(cell.trim()).trim()
}

impl Grid {
    /// The header is the line with the most cells that pass `is_heading`, under whichever
    /// separator gives the most. `wanted` describes such cells, for a file that has none.
    pub(crate) fn new(
        text: Text,
        path: &Path,
        is_heading: impl Fn(&str) -> bool,
        wanted: &str,
    ) -> Result<Grid, Error> {
        let head = &text[..text.floor_char_boundary(HEAD)];
        let candidates = SEPARATORS
            .into_iter()
            .flat_map(|separator| lines_of(head, separator).map(move |line| (separator, line)));
        let score = |line: &GridLine| line.cells().filter(|cell| is_heading(cell)).count();
        let best = candidates.min_by_key(|(_, line)| std::cmp::Reverse(score(line)));
        let fault = match best {
            Some((separator, header)) if score(&header) > 0 => {
                let (path, clues) = (path.into(), OnceCell::new());
                return Ok(Grid { path, text, separator, header, clues });
            }
            None => Text::EMPTY.into(),
            _ if head.contains('\0') => Text::BINARY.into(),
            _ => format!("no line is a header with {wanted}; check that it is the right file"),
        };
        Err(Error::input(format!("{}: {fault}", path.display())))
    }

    pub(crate) fn header(&self) -> &GridLine {
        &self.header
    }

    /// The lines under the header, but for empty ones and repeats of the header.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Result<GridLine, Error>> {
        let (width, mut lines) = (self.header.cells.len(), self.body().peekable());
        std::iter::from_fn(move || {
            let line = lines.next()?;
            let is_unfinished = lines.peek().is_none() && !self.text.ends_with('\n');
            Some(match is_unfinished && line.cells.len() < width {
                true => Err(self.fault(&line, "the file is cut short in this row; write it again")),
                false => self.within_header(line),
            })
        })
    }

    /// [`Grid::lines`], for a table whose last row may be short.
    pub(crate) fn ragged_lines(&self) -> impl Iterator<Item = Result<GridLine, Error>> {
        self.body().map(|line| self.within_header(line))
    }

    fn within_header(&self, line: GridLine) -> Result<GridLine, Error> {
        if line.cells().skip(self.header.cells.len()).all(str::is_empty) {
            return Ok(line);
        }
        let fix = "put quotes around any cell that has the separator in it";
        Err(self.fault(&line, format!("the row has more cells than the header; {fix}")))
    }

    fn body(&self) -> impl Iterator<Item = GridLine> {
        lines_of(&self.text, self.separator)
            .filter(|line| line.number > self.header.number)
            .filter(|line| !line.cells().eq(self.header.cells()))
    }

    /// The text of a cell.
    pub(crate) fn text<'l>(&self, line: &'l GridLine, column: usize) -> Result<&'l str, Error> {
        let cell = line.cell(column);
        match self.text.has_stray_byte_in(cell) {
            true => Err(self.cell_fault(line, column, Text::STRAY_BYTE)),
            false => Ok(cell),
        }
    }

    /// The number in a cell, if it has one. Other cells settle what `1.250` or `1,250` means.
    pub(crate) fn number(&self, line: &GridLine, column: usize) -> Result<Option<Number>, Error> {
        // Commas between cells usually go with a decimal point.
        let usual = (self.separator == b',').then_some(DecimalMark::Point);
        self.settled(line, column, readings(self.text(line, column)?), || usual)
    }

    /// Reads a cell that should be a whole number, which `1.250` then is.
    pub(crate) fn count(&self, line: &GridLine, column: usize) -> Result<Option<u64>, Error> {
        let is_count =
            |it: &Number| it.value.fract() == 0.0 && (0.0..=MAX_COUNT).contains(&it.value);
        let cell = self.text(line, column)?;
        // In a column that shows no decimals elsewhere, `1.000` shows none either.
        let other = if cell.contains('.') { DecimalMark::Comma } else { DecimalMark::Point };
        let usual = || self.clues().get(column)?.has_plain_digits.then_some(other);
        let count =
            self.settled(line, column, readings(cell).map(|it| it.filter(is_count)), usual)?;
        Ok(count.map(|it| it.value as u64))
    }

    /// One of a cell's `readings`: by the mark of its column, of the file, or else the `usual` one.
    fn settled(
        &self,
        line: &GridLine,
        column: usize,
        readings: [Option<Number>; 2],
        usual: impl FnOnce() -> Option<DecimalMark>,
    ) -> Result<Option<Number>, Error> {
        let [point, comma] = match readings {
            [Some(point), Some(comma)] if point.value != comma.value => [point, comma],
            [point, comma] => return Ok(point.or(comma)),
        };
        let only = |clues: &[Clues]| match [0, 1].map(|mark| clues.iter().any(|it| it.marks[mark]))
        {
            [true, false] => Some(DecimalMark::Point),
            [false, true] => Some(DecimalMark::Comma),
            _ => None,
        };
        let own = self.clues().get(column..=column).and_then(only);
        match own.or_else(|| only(self.clues())).or_else(usual) {
            Some(DecimalMark::Point) => Ok(Some(point)),
            Some(DecimalMark::Comma) => Ok(Some(comma)),
            None => {
                let [low, high] = [f64::min, f64::max].map(|it| it(point.value, comma.value));
                let fix = "save the file with one decimal mark and no separators of thousands";
                Err(self.cell_fault(line, column, format!("may be {low} or {high}; {fix}")))
            }
        }
    }

    fn clues(&self) -> &[Clues] {
        self.clues.get_or_init(|| {
            let mut all = vec![Clues::default(); self.header.cells.len()];
            for line in self.body() {
                for (clues, cell) in all.iter_mut().zip(line.cells()) {
                    let [point, comma] = readings(cell).map(|it| it.is_some());
                    clues.marks[0] |= point && !comma;
                    clues.marks[1] |= comma && !point;
                    clues.has_plain_digits |= is_digits(cell);
                }
            }
            all
        })
    }

    pub(crate) fn fault(&self, line: &GridLine, fault: impl Display) -> Error {
        Error::input(format!("{}:{}: {fault}", self.path.display(), line.number))
    }

    /// `fault` goes on from the cell, as in `is not a number`.
    pub(crate) fn cell_fault(&self, line: &GridLine, column: usize, fault: impl Display) -> Error {
        let cell = match line.cell(column) {
            "" => "the empty cell".into(),
            cell => quoted(&printable(cell)),
        };
        self.fault(line, format!("{cell} under {} {fault}", quoted(self.header.cell(column))))
    }
}

fn readings(cell: &str) -> [Option<Number>; 2] {
    [DecimalMark::Point, DecimalMark::Comma].map(|mark| Number::read(cell, mark))
}

/// The lines that have anything in them.
fn lines_of(text: &str, separator: u8) -> impl Iterator<Item = GridLine> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    // Reading text from memory, in rows of any length, cannot fail.
    let records = builder.from_reader(text.as_bytes()).into_records().map_while(Result::ok);
    let lines = records.map(|cells| {
        // A record's position is that of any blank lines before it.
        let (line, byte) = cells.position().map_or((1, 0), |it| (it.line(), it.byte()));
        let blanks = text.as_bytes()[byte as usize..].iter().take_while(|&&it| it == b'\n');
        GridLine { number: line + blanks.count() as u64, cells }
    });
    lines.filter(|line| line.cells().any(|cell| !cell.is_empty()))
}
