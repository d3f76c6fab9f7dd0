//! The odds of sets, from a chart.

use crate::analysis::{MatchupChart, SetOdds};
use crate::base::Error;
use crate::plan::SetFormat;
use crate::store::{StoredResults, TIERS, charts};

impl StoredResults {
    /// The odds of sets in this format, from its chart number `chart`, counted from 0.
    ///
    /// # Errors
    /// If it has no such chart of every pair of characters, the format does not suit that, or
    /// `matchups.csv` does not match `run.json`.
    pub fn odds_of_sets(&self, chart: usize, format: &SetFormat) -> Result<SetOdds, Error> {
        let rows = self.matchups()?;
        // With no checksum, only the tiers can show that the matchups are another run's.
        if self.manifest.checksums.is_empty() && self.path.join(TIERS).exists() {
            self.rows_as(TIERS, |_| Ok(()))?;
        }
        let is_whole = !self.manifest.partial && self.manifest.plan.shard.is_none();
        let charts = if is_whole { charts(&rows) } else { Vec::new() };
        let fault = match charts.len() {
            0 => "has no whole chart with one strategy on both sides; make one with `yomi matrix`"
                .into(),
            count => format!("has no chart {}; choose from 1 to {count}", chart + 1),
        };
        let refuse = || Error::input(format!("folder `{}` {fault}", self.path.display()));
        let (matrix, chart) = charts.get(chart).ok_or_else(refuse)?;
        SetOdds::new(matrix, chart.clone(), format)
    }
}

impl MatchupChart {
    /// The odds of sets in this format, if no game is drawn.
    ///
    /// # Errors
    /// If it lacks a pair of its characters, or the format does not suit them.
    pub fn odds_of_sets(&self, format: &SetFormat) -> Result<SetOdds, Error> {
        SetOdds::new(&self.matrix()?, self.key.clone(), format)
    }
}
