//! Many seeded fights of either system, and what they add up to.

use std::convert::Infallible;
use std::fmt;
use std::num::NonZeroU64;
use std::path::Path;
use std::sync::Arc;

use yomi_source::internal::Result;
use yomi_trials::internal::blocks;
use yomi_trials::{Interval, Pool};

use crate::number::checked_fights;
use crate::sheet::{Roster, read_file};
use crate::tray::{Line, Tray};

/// A fight that lasts longer is a draw.
pub(crate) const MAX_ROUNDS: u32 = 100;
const BLOCK: NonZeroU64 = NonZeroU64::new(1000).unwrap();

/// A fight file under the rules of one system.
pub(crate) trait System: Send + Sync {
    fn roster(&self) -> &Roster;

    /// What is counted for each combatant.
    fn figures(&self) -> &'static [Figure];

    /// Plays one fight, and adds to `counts`, which has the figures of each combatant in turn.
    /// Gives the sides that are left standing. The tray knows how many rounds it took.
    fn play(&self, tray: &mut Tray, counts: &mut [u64]) -> [bool; 2];
}

/// Something that is reported for each combatant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Figure {
    /// The share of fights in which this holds.
    Chance(&'static str),
    /// The mean of this over all fights.
    Mean(&'static str),
}

impl Figure {
    /// Its name as a column.
    pub fn name(self) -> &'static str {
        let (Figure::Chance(name) | Figure::Mean(name)) = self;
        name
    }
}

/// Two sides from a file, ready to fight any number of times.
#[derive(Clone)]
pub struct Battle(Arc<dyn System>);

/// The totals of some fights.
#[derive(Clone, Debug)]
pub struct Results {
    battle: Battle,
    wins: [u64; 2],
    draws: u64,
    rounds: u64,
    counts: Vec<u64>,
}

fn winner(standing: [bool; 2]) -> Option<usize> {
    (standing[0] != standing[1]).then_some(usize::from(standing[1]))
}

impl Battle {
    pub(crate) fn read<S: System + 'static>(
        text: &str,
        path: &Path,
        read: fn(&yomi_source::internal::Node) -> Result<S>,
    ) -> Result<Battle> {
        Ok(Battle(Arc::new(read_file(text, path, read)?)))
    }

    /// The file's seed, if it has one.
    pub fn seed(&self) -> Option<u64> {
        self.0.roster().seed
    }

    /// The file's number of fights, if it has one.
    pub fn fights(&self) -> Option<u64> {
        self.0.roster().fights
    }

    /// The names of the two sides.
    pub fn sides(&self) -> &[String; 2] {
        &self.0.roster().sides
    }

    /// Each combatant's name and side, in the order of the file.
    pub fn combatants(&self) -> impl Iterator<Item = (&str, usize)> {
        self.0.roster().members.iter().map(|member| (&*member.name, member.side))
    }

    /// What is reported for each combatant.
    pub fn figures(&self) -> &'static [Figure] {
        self.0.figures()
    }

    /// Plays fights 0 to `fights - 1` of `seed`, and tells `progress` of each block. The results
    /// are the same on any number of threads. If the pool is stopped, they are of the first so many.
    ///
    /// # Errors
    /// If `fights` is 0 or above 1e12.
    pub fn run(
        &self,
        fights: u64,
        seed: u64,
        pool: &Pool,
        mut progress: impl FnMut(u64),
    ) -> Result<Results> {
        let work = |(): &mut (), numbers: std::ops::Range<u64>| {
            let mut results = self.no_results();
            for number in numbers.take_while(|_| !pool.stop().is_requested()) {
                let mut tray = Tray::new(seed, number);
                match winner(self.0.play(&mut tray, &mut results.counts)) {
                    Some(side) => results.wins[side] += 1,
                    None => results.draws += 1,
                }
                results.rounds += u64::from(tray.round);
            }
            results
        };
        let mut total = self.no_results();
        let Ok(()) = pool.run(
            blocks(checked_fights(fights)?, BLOCK),
            || (),
            work,
            |block| {
                progress(block.fights());
                total.add(&block);
                Ok::<_, Infallible>(())
            },
        );
        Ok(total)
    }

    /// The story of fight `number`, from 0, of `seed`.
    pub fn replay(&self, seed: u64, number: u64) -> Vec<Line> {
        let mut tray = Tray::new(seed, number).telling();
        let standing = self.0.play(&mut tray, &mut self.no_results().counts);
        tray.tell(|| match winner(standing) {
            Some(side) => format!("The fight goes to {}.", self.sides()[side]),
            None => "The fight is a draw.".into(),
        });
        tray.into_story()
    }

    fn no_results(&self) -> Results {
        let counts = vec![0; self.figures().len() * self.0.roster().members.len()];
        Results { battle: self.clone(), wins: [0; 2], draws: 0, rounds: 0, counts }
    }
}

impl fmt::Debug for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Battle").field(self.sides()).finish()
    }
}

impl Results {
    /// How many fights were played.
    pub fn fights(&self) -> u64 {
        self.wins[0] + self.wins[1] + self.draws
    }

    /// The fights that each side won.
    pub fn wins(&self) -> [u64; 2] {
        self.wins
    }

    /// The fights that neither side won.
    pub fn draws(&self) -> u64 {
        self.draws
    }

    /// Each side's win rate, in which a draw counts half, with its 95% interval.
    pub fn win_rates(&self) -> [Interval; 2] {
        [0, 1].map(|side| Interval::win_rate(self.wins[side], self.draws, self.wins[1 - side]))
    }

    /// The mean length of a fight.
    pub fn mean_rounds(&self) -> f64 {
        self.rounds as f64 / self.fights() as f64
    }

    /// For each of [`Battle::combatants`], the values of [`Battle::figures`].
    pub fn figures(&self) -> impl Iterator<Item = Vec<f64>> {
        let mean = |&count: &u64| count as f64 / self.fights() as f64;
        self.counts.chunks(self.battle.figures().len()).map(move |it| it.iter().map(mean).collect())
    }

    fn add(&mut self, other: &Results) {
        let own =
            self.wins.iter_mut().chain([&mut self.draws, &mut self.rounds]).chain(&mut self.counts);
        let theirs = other.wins.iter().chain([&other.draws, &other.rounds]).chain(&other.counts);
        own.zip(theirs).for_each(|(total, more)| *total += more);
    }
}
