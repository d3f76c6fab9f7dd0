//! What a solve found.

use std::fmt;

use yomi_engine::Seat;
use yomi_strategies::solve::Evaluation;

use super::Story;
use super::story::win_rate;
use crate::base::{Column, Table, fixed, grouped};

type Progress = (u64, Evaluation);

const COLUMNS: &[Column<Progress>] = &[
    ("iteration", |row| row.0.into()),
    ("exploitability", |row| row.1.exploitability().into()),
    ("value", |row| row.1.value().into()),
];
/// The columns for a terminal, with the decimal points in line.
const ALIGNED: &[Column<Progress>] = &[
    ("iteration", |row| grouped(row.0).into()),
    ("exploitability", |row| fixed(row.1.exploitability(), 12).into()),
    ("value", |row| format!("{:>15}", fixed(row.1.value(), 12)).into()),
];

/// How the average policy improved. It displays with an endgame's play in a player's words.
#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub(crate) heading: String,
    /// It is never empty.
    pub(crate) rows: Vec<Progress>,
    pub(crate) story: Option<Story>,
}

impl Solution {
    /// How many iterations were done.
    pub(crate) fn iterations(&self) -> u64 {
        self.rows[self.rows.len() - 1].0
    }

    /// The value and the exploitability of the final policy.
    pub(crate) fn evaluation(&self) -> Evaluation {
        self.rows[self.rows.len() - 1].1
    }

    /// A row after 1, 2, 5, 10, 20 and so on iterations, and after the last.
    pub(crate) fn table(&self) -> Table {
        Table::of(COLUMNS, self.rows.iter().copied())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n\n{}", self.heading, Table::of(ALIGNED, self.rows.iter().copied()))?;
        let Some(story) = &self.story else { return Ok(()) };
        let (result, name) = (self.evaluation(), &story.names[Seat::A]);
        let [value, least, most] =
            [result.value(), -result.best_response(Seat::B), result.best_response(Seat::A)]
                .map(win_rate);
        writeln!(
            f,
            "\nWin rate   {name} (A) {value:.2}% (with perfect play, from {least:.2}% to {most:.2}%)"
        )?;
        write!(f, "{story}")
    }
}
