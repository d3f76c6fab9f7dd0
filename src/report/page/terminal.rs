//! Parts of a page as text for a terminal. Each chart becomes a table of its figures.

use super::document::{Part, TextTable};
use crate::base::{Table, printable};

/// A table with more columns has their titles cut to three letters.
const WIDEST: usize = 8;

impl TextTable {
    fn text(&self) -> String {
        let most = if self.header.len() > WIDEST { 3 } else { usize::MAX };
        let header = self.header.iter().map(|title| String::from_iter(title.chars().take(most)));
        // The true minus of a chart would keep a column of numbers from being aligned as one.
        let row = |row: &Vec<String>| row.iter().map(|it| it.replace('−', "-").into()).collect();
        Table::new(header, self.rows.iter().map(row)).to_string()
    }
}

/// The `parts`, with an empty line after each but the last.
pub(super) fn text_of<'p>(parts: impl IntoIterator<Item = &'p Part>) -> String {
    let text = |part: &Part| {
        Some(match part {
            Part::Html(_) => return None,
            Part::Paragraph(_, text) => format!("{}\n", printable(text)),
            Part::List(items) => items.iter().map(|it| format!("- {}\n", printable(it))).collect(),
            Part::Table(table) => table.text(),
            Part::Chart(chart) => {
                format!("{}\n{}", printable(&chart.heading.title), chart.figures.as_ref()?.text())
            }
        })
    };
    Vec::from_iter(parts.into_iter().filter_map(text)).join("\n")
}
