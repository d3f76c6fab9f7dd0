//! A chart of win rates, from whichever sort of file or folder holds it.

use std::path::Path;

use super::{MatchupRow, StoredResults, StudyFolder, typed_chart};
use crate::analysis::{ChartKey, Contender, MatchupChart};
use crate::base::{Error, distinct};

impl MatchupChart {
    /// The chart in a player's table, a study's folder or a result folder. The last has one for each
    /// pair of strategies and set of rules, and `chart` counts them from 0.
    ///
    /// # Errors
    /// If it cannot be read, is ambiguous, or has no such chart.
    pub fn open(path: &Path, chart: usize) -> Result<MatchupChart, Error> {
        let mut charts = if !path.is_dir() {
            vec![typed_chart::read(path)?]
        } else if StudyFolder::is_at(path) {
            vec![StudyFolder::chart(path)?]
        } else {
            StoredResults::open(path)?.charts()?
        };
        match charts.len() {
            count if chart < count => Ok(charts.swap_remove(chart)),
            0 => Err(Error::input(format!(
                "`{}` has no matchups yet; finish its run",
                path.display()
            ))),
            count => Err(Error::input(format!(
                "`{}` has no chart {}; choose from 1 to {count}",
                path.display(),
                chart + 1
            ))),
        }
    }

    /// Whether `path` is for [`StoredResults::open`], which knows more than a chart does. One that is
    /// not there was meant for a file if it has an extension.
    pub(crate) fn is_of_a_run(path: &Path) -> bool {
        (path.is_dir() || !path.exists() && path.extension().is_none()) && !StudyFolder::is_at(path)
    }
}

impl StoredResults {
    /// The points of a sweep are left out.
    fn charts(&self) -> Result<Vec<MatchupChart>, Error> {
        let (rows, plan) = (self.matchups()?, &self.manifest.plan);
        let chart = |setting @ [a, b, rules, timeout]: [&str; 4]| {
            let cell = |row: &MatchupRow| {
                let pair = [plan.contender(&row.character_a)?, plan.contender(&row.character_b)?];
                Some((pair, row.record().win_rate().into()))
            };
            let cells = rows.iter().filter(|row| row.setting() == setting).filter_map(cell);
            let mut chart = MatchupChart::new(self.path.display().to_string(), cells, a != b);
            chart.key =
                ChartKey([&*distinct([a, b]).join(" against "), rules, timeout].map(Into::into));
            chart
        };
        Ok(distinct(rows.iter().map(MatchupRow::setting)).into_iter().map(chart).collect())
    }
}

impl super::StoredPlan {
    pub(super) fn contender(&self, label: &str) -> Option<Contender> {
        let fighter = self.characters.iter().find(|it| it.label == label)?;
        Some(Contender { label: label.into(), name: fighter.name.clone() })
    }
}
