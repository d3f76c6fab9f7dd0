//! What a dry run prints.

use std::fmt;

use super::wording::plan_in_words;
use crate::base::{Cell, Column, Table, counted, grouped};
use crate::sim::Estimate;

impl Estimate {
    /// One row, for a program.
    pub fn table(&self) -> Table {
        let columns: &[Column<Estimate>] = &[
            ("matchups", |it| it.workload.bouts.into()),
            ("matches", |it| it.workload.matches.into()),
            ("training_matches", |it| it.workload.training_matches.into()),
            ("threads", |it| (it.threads as u64).into()),
            ("seconds", |it| Cell::rounded(it.time.as_secs_f64(), 2)),
        ];
        Table::of(columns, [self])
    }

    /// Such as `7 hours on 2 threads`.
    pub(crate) fn time_in_words(&self) -> String {
        let seconds = self.time.as_secs_f64();
        let units = [(86_400.0, "day"), (3600.0, "hour"), (60.0, "minute")];
        let (size, unit) =
            units.into_iter().find(|it| seconds >= 2.0 * it.0).unwrap_or((1.0, "second"));
        let time = counted((seconds / size).round().max(1.0) as u64, unit);
        format!("{time} on {}", counted(self.threads as u64, "thread"))
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.iter().try_for_each(|it| writeln!(f, "{}", plan_in_words(it)))?;
        match (self.workload.matches, self.workload.training_matches) {
            (matches, 0) => write!(f, "{} in all", counted(matches, "match"))?,
            (0, training) => write!(f, "{} of training", counted(training, "match"))?,
            (matches, training) => {
                let (matches, training) = (counted(matches, "match"), grouped(training));
                write!(f, "{matches} in all, and {training} of training")?;
            }
        }
        writeln!(f, "\nAbout {}", self.time_in_words())
    }
}
