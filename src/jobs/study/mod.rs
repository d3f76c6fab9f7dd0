//! Carrying out a study, into its folder.

mod balance;
mod rate;
mod workshop;

pub use workshop::Headway;

use yomi_strategies::Course;
use yomi_trials::Pool;

use crate::base::Error;
use crate::plan::{Purpose, Study};
use crate::report::Findings;
use crate::sim::{Estimate, Pace, Workload};
use crate::store::StudyFolder;
use workshop::Workshop;

impl Study {
    /// Plays and trains on `pool`, and saves what it finds in `folder`, which was opened for this
    /// study. It goes on from the folder's checkpoint, if there is one.
    ///
    /// # Errors
    /// If the pool is stopped, the folder is another study's, or it cannot be written. The folder's
    /// older results are then left as they were, beside a checkpoint.
    pub fn run(
        &self,
        pool: &Pool,
        mut folder: Option<StudyFolder>,
        mut progress: impl FnMut(Headway),
    ) -> Result<Findings, Error> {
        if folder.as_ref().is_some_and(|folder| !folder.is_for(self)) {
            return Err(Error::input(
                "the folder was opened for another study; open it for this one",
            ));
        }
        let mut shop = Workshop::new(self, pool, folder.as_mut(), &mut progress);
        let found = match &self.purpose {
            Purpose::Rate { budget } => rate::rate(&mut shop, *budget)
                .map(|it| (Findings::of_rating(self, &it), it.chart())),
            Purpose::Balance { options, roster } => balance::balance(&mut shop, roster, options)
                .map(|it| (Findings::of_balance(self, &it), it.comparison.charts[1].clone())),
        };
        let policy = shop.close()?;
        let (findings, chart) = found?;
        if let Some(folder) = folder {
            let mut files = Vec::from_iter(findings.files.iter().map(|it| (it.0, it.1.as_bytes())));
            files.extend(policy.as_deref().map(|it| (Findings::POLICY, it)));
            folder.commit(&files, Some(&chart))?;
        }
        Ok(findings)
    }

    /// The most that it may take. It plays and trains for a moment, and keeps nothing.
    pub(crate) fn estimate(&self, pool: &Pool) -> Result<Estimate, Error> {
        let (matchups, workload) =
            (self.plan.bouts().iter().map(|it| it.matchup()), self.workload());
        let course =
            Course::new(matchups.collect(), workload.training_matches, 0).map_err(Error::input)?;
        let training = Pace::of_training(&course.fine_tuning(self.start().clone()), pool)?;
        Ok(Estimate::new(workload, Pace::of_play(&self.plan, pool)?, training, pool))
    }

    fn workload(&self) -> Workload {
        match &self.purpose {
            Purpose::Rate { budget } => rate::workload(self, *budget),
            Purpose::Balance { options, .. } => balance::workload(self, options),
        }
    }
}
