//! A moment's training on the rest of one match.

use std::num::NonZeroUsize;

use yomi_engine::internal::Snapshot;
use yomi_engine::{CardSet, Game, Matchup};
use yomi_trials::internal::is_stop_requested;
use yomi_trials::{Key, Pool, Stop};

use super::environment::{Start, YomiEnvironment, rows_in_use};
use super::learn::{Learner, Schedule};
use crate::features::Lenders;
use crate::nn::{Packed, Weights};

/// Matches between two looks at whether to stop.
const SLICE: usize = 500;

/// The rows of `matchup` from `weights`, after so many `matches` of self-play from the first combat
/// card of the round in `world`. In each, a side holds one of its `hands` of unseen cards.
pub(crate) fn rehearse(
    (weights, lenders): (&Weights<Packed>, &Lenders),
    (matchup, world): (&Matchup, &Game),
    hands: [Vec<CardSet>; 2],
    matches: u64,
    key: Key,
) -> Weights {
    let start = Start::Round(Box::new(Snapshot::of(world)), hands);
    let (environment, layouts) = YomiEnvironment::new(matchup.clone(), lenders, start, None);
    let used = rows_in_use(weights, &layouts);
    let mut learner =
        Learner::new([(environment, layouts)], used, Schedule::REHEARSAL, matches, key);
    let pool = Pool::new(Some(NonZeroUsize::MIN), Stop::default()).expect("one thread can start");
    for played in (0..matches).step_by(SLICE).take_while(|_| !is_stop_requested()) {
        learner.play_until(played + SLICE as u64, &pool);
    }
    learner.policy()
}
