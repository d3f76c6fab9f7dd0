//! What a dry run prints.

use std::fmt;

use super::wording::plan_in_words;
use crate::base::{Cell, Column, Table, counted, grouped};
use crate::sim::Estimate;

impl Estimate {
    /// One row, for a program.
    pub(crate) fn table(&self) -> Table {
        let columns: &[Column<Estimate>] = &[
            ("matchups", |it| it.bouts.into()),
            ("matches", |it| it.matches.into()),
            ("training_matches", |it| it.training_matches.into()),
            ("threads", |it| (it.threads as u64).into()),
            ("seconds", |it| Cell::rounded(it.time.as_secs_f64(), 2)),
        ];
        Table::of(columns, [self])
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", plan_in_words(&self.summary))?;
        write!(f, "{} in all", counted(self.matches, "match"))?;
        if self.training_matches > 0 {
            write!(f, ", and {} of training", grouped(self.training_matches))?;
        }
        let seconds = self.time.as_secs_f64();
        let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
        let (size, unit) =
            units.into_iter().find(|it| seconds >= 2.0 * it.0).unwrap_or((1.0, "second"));
        let time = counted((seconds / size).round().max(1.0) as u64, unit);
        writeln!(f, "\nAbout {time} on {}", counted(self.threads as u64, "thread"))
    }
}
