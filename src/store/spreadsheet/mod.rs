//! Reading CSV files, however a spreadsheet has saved them. Every CSV file is read through here.
//!
//! A [`Grid`] knows the dialects, and gives cells by their place. [`Rows`] gives the
//! cells of a grid by the names of its columns.

mod cell;
mod grid;
mod number;
mod rows;

pub(crate) use grid::{Grid, GridLine, MAX_BYTES, SEPARATORS, tidied};
pub(crate) use number::Number;
pub(crate) use rows::{Columns, Row, Rows, canonical};
