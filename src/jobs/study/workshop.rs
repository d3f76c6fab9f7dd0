//! The steps that studies are made of.

use serde::Serialize;
use serde::de::DeserializeOwned;
use yomi_strategies::internal::Trainer;
use yomi_strategies::{Course, Policy};
use yomi_trials::{Key, Pool};

use crate::analysis::Record;
use crate::base::Error;
use crate::jobs::diary::{Diary, unfit_checkpoint};
use crate::plan::{Lineup, Plan, Study};
use crate::sim::{MatchRunner, PlayedBlock, Workload, check_stop, play_blocks};
use crate::stats::Tally;
use crate::store::StudyFolder;

/// Matches of training between two reports of progress.
const SLICE: u64 = 2000;
/// About how many matches could be played in the time that it takes to seat a bout's players, and to
/// learn from one match.
const BOUT_WORK: u64 = 200;
const TRAINING_WORK: u64 = 10;

/// How far a study has come.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Headway<'n> {
    /// The share that is done of the most that it may take.
    pub share: f64,
    /// What it has just found, in a sentence.
    pub news: Option<&'n str>,
}

pub(super) struct Workshop<'w> {
    pub(super) study: &'w Study,
    pub(super) pool: &'w Pool,
    diary: Diary<'w>,
    /// The work that is done and the most that there is, counted in matches.
    work: [f64; 2],
    progress: &'w mut dyn FnMut(Headway),
}

fn work_of(it: Workload) -> f64 {
    let counts = [(it.matches, 1), (it.bouts, BOUT_WORK), (it.training_matches, TRAINING_WORK)];
    counts.iter().map(|&(count, each)| count as f64 * each as f64).sum()
}

impl<'w> Workshop<'w> {
    pub(super) fn new(
        study: &'w Study,
        pool: &'w Pool,
        folder: Option<&'w mut StudyFolder>,
        progress: &'w mut dyn FnMut(Headway),
    ) -> Workshop<'w> {
        let work = [0.0, work_of(study.workload())];
        Workshop { study, pool, diary: Diary::new(folder), work, progress }
    }

    /// Saves the journal, and gives the file of the first policy, if that has been trained.
    pub(super) fn close(mut self) -> Result<Option<Vec<u8>>, Error> {
        self.diary.save()?;
        Ok(self.diary.journal.policies.into_iter().next())
    }

    /// The luck of one part of the study.
    pub(super) fn key(&self, part: &str) -> Key {
        Key::new(self.study.seed()).with_text(part)
    }

    pub(super) fn tell(&mut self, news: &str) {
        self.report(Some(news));
    }

    /// What `work` gives, or once gave. It may use only the latest of each policy.
    pub(super) fn step<T: Serialize + DeserializeOwned>(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        if let Some((result, done)) = self.diary.recall()? {
            self.work[0] = done;
            return Ok(result);
        }
        let result = work(self)?;
        self.diary.note(&(&result, self.work[0])).map(|()| result)
    }

    /// A step: both sides of each pairing adapt, and the policy at this `place` goes on from there.
    pub(super) fn train(
        &mut self,
        place: usize,
        lineup: &Lineup,
        matches: u64,
        key: Key,
    ) -> Result<(), Error> {
        self.step(|shop| {
            let matchups = lineup.matchups(shop.study.plan.summary.rules[0]);
            let course = Course::new(matchups, matches, key.bits()).map_err(Error::input)?;
            let mut trainer = Trainer::new(&course.fine_tuning(shop.policy(Some(place))?));
            while trainer.played() < matches {
                let before = trainer.played();
                trainer.play_until(before + SLICE, shop.pool);
                check_stop(shop.pool)?;
                shop.advance(Workload::of_training(0, trainer.played() - before));
            }
            let policies = &mut shop.diary.journal.policies;
            policies.resize(policies.len().max(place + 1), Vec::new());
            policies[place] = trainer.policy_file();
            Ok(())
        })
    }

    /// The policy at this `place`. That of none is the one that the study starts from.
    pub(super) fn policy(&self, place: Option<usize>) -> Result<Policy, Error> {
        match place.and_then(|it| self.diary.journal.policies.get(it)).filter(|it| !it.is_empty()) {
            Some(file) => Policy::from_contents(file, "").map_err(|_| unfit_checkpoint()),
            None => Ok(self.study.start().clone()),
        }
    }

    /// Plays `plan`, as part of a step, and shows each block to `take`.
    pub(super) fn play(
        &mut self,
        plan: &Plan,
        mut take: impl FnMut(&PlayedBlock),
    ) -> Result<(), Error> {
        let bouts = Vec::from_iter((0..plan.bouts().len()).map(|bout| (bout, 0..plan.matches())));
        self.advance(Workload::of_play(bouts.len() as u64, 0));
        play_blocks(plan, self.pool, &bouts, false, |block| {
            take(&block);
            self.advance(Workload { matches: block.records.len() as u64, ..Workload::default() });
            Ok(())
        })?;
        check_stop(self.pool)
    }

    /// A step: side A's record in each pairing, as the policy at this `place` plays it.
    pub(super) fn records(
        &mut self,
        place: Option<usize>,
        lineup: &Lineup,
        matches: u64,
        key: Key,
    ) -> Result<Vec<Record>, Error> {
        self.step(|shop| {
            let plan =
                shop.study.plan_for(lineup.clone(), &shop.policy(place)?, matches, key.bits())?;
            let mut records = vec![Record::default(); plan.bouts().len()];
            shop.play(&plan, |block| records[block.bout] += Record::of(block.tally.outcomes()))?;
            Ok(records)
        })
    }

    /// Side A's record in each bout, as part of a step. It is for bouts so short that seating their
    /// players is much of the work, which the threads then share too.
    pub(super) fn play_briefly(&mut self, plan: &Plan) -> Result<Vec<Record>, Error> {
        let (bouts, pool) = (Vec::from_iter(0..plan.bouts().len()), self.pool);
        let records = pool.map(&bouts, |&bout| {
            check_stop(pool)?;
            let runner = MatchRunner::new(plan, bout);
            let (mut players, mut tally) = (runner.players(), Tally::new());
            (0..plan.matches())
                .try_for_each(|it| runner.play(it, &mut players, &mut tally).map(drop))?;
            Ok(Record::of(tally.outcomes()))
        });
        self.advance(Workload::of_play(bouts.len() as u64, plan.matches()));
        records.into_iter().collect()
    }

    fn advance(&mut self, done: Workload) {
        self.work[0] += work_of(done);
        self.report(None);
    }

    fn report(&mut self, news: Option<&str>) {
        let share = (self.work[0] / self.work[1]).min(1.0);
        (self.progress)(Headway { share, news });
    }
}
