//! Combos in order of merit, without listing them all: the best finish of each distinct
//! [`Progress`] is worked out once, and steers the search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::progress::{Advance, Progress};
use crate::cards::Play;
use crate::round::Moves;

/// The most moves to try. The whole deck of any built-in character needs a small part of this.
const MAX_TRIES: usize = 3_000_000;
/// The most lines to hold in memory.
const MAX_BRANCHES: usize = 1_000_000;

/// The search gave up.
pub(super) struct TooMany;

/// More damage is better, and then fewer cards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merit(u16, Reverse<u8>);

impl Merit {
    fn of(advance: &Advance) -> Merit {
        Merit(advance.damage, Reverse(advance.cards))
    }

    fn and(self, other: Merit) -> Merit {
        Merit(self.0 + other.0, Reverse(self.1.0 + other.1.0))
    }
}

/// Each move with its number of pump cards.
type Sequence = Vec<(Play, u8)>;

/// A line so far.
struct PartialLine {
    line: Sequence,
    merit: Merit,
    /// `None` if the line stops here.
    progress: Option<Progress>,
}

pub(super) struct Ranking<'g, 'm> {
    moves: Moves<'g, 'm>,
    finishes: HashMap<Progress, Merit>,
    tries: usize,
    branches: Vec<PartialLine>,
    /// The best that a branch can become, and its index. Of equals the newest comes first, so
    /// that a tie among very many lines is not explored in breadth.
    queue: BinaryHeap<(Merit, usize)>,
}

impl<'g, 'm> Ranking<'g, 'm> {
    pub(super) fn new(moves: Moves<'g, 'm>, start: Progress) -> Ranking<'g, 'm> {
        let root = PartialLine { line: Vec::new(), merit: Merit::default(), progress: Some(start) };
        let queue = BinaryHeap::from([(root.merit, 0)]);
        Ranking { moves, finishes: HashMap::new(), tries: 0, branches: vec![root], queue }
    }

    /// The best line that has not been given yet, and its damage.
    pub(super) fn next_best(&mut self) -> Result<Option<(Sequence, u16)>, TooMany> {
        while let Some((_, index)) = self.queue.pop() {
            let PartialLine { merit, progress, .. } = self.branches[index];
            let line = std::mem::take(&mut self.branches[index].line);
            let Some(progress) = progress else { return Ok(Some((line, merit.0))) };
            for advance in self.advances(progress)?.iter().rev() {
                let line = [&line[..], &[(advance.play, advance.pumps)]].concat();
                let (merit, progress) = (merit.and(Merit::of(advance)), advance.progress);
                if !progress.is_over() {
                    let best = merit.and(self.best_finish(progress)?);
                    self.add(
                        best,
                        PartialLine { line: line.clone(), merit, progress: Some(progress) },
                    );
                }
                self.add(merit, PartialLine { line, merit, progress: None });
            }
        }
        Ok(None)
    }

    fn add(&mut self, best: Merit, branch: PartialLine) {
        self.queue.push((best, self.branches.len()));
        self.branches.push(branch);
    }

    fn advances(&mut self, progress: Progress) -> Result<Vec<Advance>, TooMany> {
        let advances = progress.advances(self.moves);
        self.tries += advances.len();
        let is_spent = self.tries > MAX_TRIES || self.branches.len() > MAX_BRANCHES;
        if is_spent { Err(TooMany) } else { Ok(advances) }
    }

    fn best_finish(&mut self, progress: Progress) -> Result<Merit, TooMany> {
        if progress.is_over() {
            return Ok(Merit::default());
        }
        if let Some(&known) = self.finishes.get(&progress) {
            return Ok(known);
        }
        let mut best = Merit::default();
        for advance in self.advances(progress)? {
            best = best.max(Merit::of(&advance).and(self.best_finish(advance.progress)?));
        }
        self.finishes.insert(progress, best);
        Ok(best)
    }
}
