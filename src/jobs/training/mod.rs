//! Training to a file, with a learning curve and checkpoints.

mod curve;
mod request;

pub(crate) use curve::next_point;
pub use request::CourseRequest;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use yomi_strategies::internal::Trainer;
use yomi_strategies::{Course, Policy, Spec};
use yomi_trials::Pool;

use crate::base::{Error, Table};
use crate::store::{OutputLock, remove_file, write_file};
use curve::CurvePoint;

/// The most work that a crash can lose.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(30);
/// Matches between two looks at the clock.
const SLICE: u64 = 1000;

/// A course that is ready to be trained into a policy file, from its start or from a checkpoint.
pub struct Training {
    course: Course,
    path: PathBuf,
    /// `None` if the file already holds the result.
    trainer: Option<Trainer>,
    curve: Vec<CurvePoint>,
    /// The strategies that the curve has beside the usual three.
    testers: Vec<Spec>,
    /// Its three files stay locked until it is finished.
    locks: Vec<OutputLock>,
}

impl Training {
    /// The seed of the finished or unfinished training at `path`, if there is one. A finished
    /// one that is to be replaced by `force` does not count.
    pub(crate) fn stored_seed(path: &Path, force: bool) -> Option<u64> {
        Trainer::checkpoint_seed(&Training::checkpoint_path(path))
            .or_else(|| Some(Policy::load(path).ok().filter(|_| !force)?.seed()))
    }

    /// Where the learning curve of the policy at `path` goes.
    pub fn curve_path(path: &Path) -> PathBuf {
        path.with_added_extension("curve.csv")
    }

    /// Where its checkpoint is, until training ends.
    fn checkpoint_path(path: &Path) -> PathBuf {
        path.with_added_extension("checkpoint")
    }

    /// Keeps other runs from writing `path`, and picks up any checkpoint of the same course.
    ///
    /// # Errors
    /// If it cannot be written, if another run is writing it or, without `force`, if that would
    /// replace other work.
    pub fn open(course: Course, path: &Path, force: bool) -> Result<Training, Error> {
        let checkpoint = Training::checkpoint_path(path);
        let files = [path, &checkpoint, &Training::curve_path(path)];
        let locks = files.into_iter().map(OutputLock::file).collect::<Result<_, _>>()?;
        let (trainer, curve) = (None, Vec::new());
        let mut training = Training {
            course,
            path: path.into(),
            trainer,
            curve,
            testers: Vec::new(),
            locks: Vec::new(),
        };
        let course = &training.course;
        if path.exists() && !force {
            return match Policy::load(path).is_ok_and(|policy| course.gave(&policy)) {
                true => Ok(training),
                false => Err(Error::input(format!(
                    "`{}` is not the result of this training; name another file, or add --force to \
                     replace it",
                    path.display()
                ))),
            };
        }
        let resumed = checkpoint.exists().then(|| Trainer::new(course).resume(&checkpoint));
        let (trainer, curve) = match resumed {
            Some(Ok(resumed)) => resumed,
            Some(Err(error)) if !force => return Err(Error::input(error)),
            _ => (Trainer::new(course), Vec::new()),
        };
        (training.trainer, training.curve, training.locks) = (Some(trainer), curve, locks);
        Ok(training)
    }

    /// Gives the learning curve a column for each of these strategies too. Each plays a match now,
    /// so that a fault shows before the training.
    ///
    /// # Errors
    /// If one fails, or two have the same name.
    pub fn testing_against(self, testers: Vec<Spec>) -> Result<Training, Error> {
        let testers = curve::checked(&self.course, testers)?;
        Ok(Training { testers, ..self })
    }

    /// How many of the course's matches have been played.
    pub fn played(&self) -> u64 {
        self.trainer.as_ref().map_or(self.course.matches(), Trainer::played)
    }

    /// Whether the policy file has been written.
    pub fn is_finished(&self) -> bool {
        self.trainer.is_none()
    }

    /// The learning curve so far. It has no rows if the training was finished when it was opened.
    pub fn curve(&self) -> Table {
        curve::table(&self.curve)
    }

    /// Trains to the end and writes the policy or, if the pool is stopped, a checkpoint.
    /// `progress` is told how many more matches are done.
    ///
    /// # Errors
    /// If a file cannot be written, or a strategy of its tests fails. The last checkpoint is then still whole.
    pub fn run(&mut self, pool: &Pool, mut progress: impl FnMut(u64)) -> Result<(), Error> {
        let Some(trainer) = &mut self.trainer else { return Ok(()) };
        let (course, checkpoint) = (&self.course, Training::checkpoint_path(&self.path));
        let mut saved = Instant::now();
        loop {
            let next_point = curve::next_due(&self.curve, course.matches());
            let before = trainer.played();
            trainer.play_until(next_point.min(before + SLICE), pool);
            progress(trainer.played() - before);
            let is_at_point = trainer.played() >= next_point;
            if is_at_point {
                match CurvePoint::measure(course, trainer, &self.testers, pool) {
                    Ok(point) => self.curve.push(point),
                    Err(error) => {
                        write_file(&checkpoint, &trainer.checkpoint(&self.curve))?;
                        return if pool.stop().is_requested() { Ok(()) } else { Err(error) };
                    }
                }
                let csv = curve::table(&self.curve).to_csv();
                write_file(&Training::curve_path(&self.path), csv.as_bytes())?;
            }
            if trainer.played() == course.matches() {
                break;
            }
            let is_stopped = pool.stop().is_requested();
            if is_at_point || is_stopped || saved.elapsed() > CHECKPOINT_EVERY {
                write_file(&checkpoint, &trainer.checkpoint(&self.curve))?;
                saved = Instant::now();
            }
            if is_stopped {
                return Ok(());
            }
        }
        write_file(&self.path, &trainer.policy_file())?;
        self.trainer = None;
        remove_file(&checkpoint)?;
        self.locks.clear();
        Ok(())
    }
}
