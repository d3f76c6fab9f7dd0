//! Rosters with random levers moved, from which the levers' effects are told.

use yomi_trials::Stream;

use super::{LeverEffects, Steps};
use crate::analysis::strongest_first;
use crate::plan::{Lever, Tunable};

/// About so many of a character's levers move at once. More would make another character of it.
const MOVED: f32 = 12.0;
/// No lever moves more often, since it must also be seen where it is.
const MOST_OFTEN: f32 = 0.67;
/// A second look is at so many of a character's levers, beside those that the patch has moved.
const PROMISING: usize = 12;
/// The furthest that a probe moves life, and any other gradual lever, in steps.
const LIFE_STRIDE: i32 = 2;
const STRIDE: i32 = 4;

/// So many random rosters near the patch `around`. Once some `effects` are known, only the levers
/// that tell opponents apart are moved.
pub(crate) fn probes(
    roster: &[Tunable],
    around: &Steps,
    effects: Option<&LeverEffects>,
    count: usize,
    stream: &mut Stream,
) -> Vec<Steps> {
    let mut all = vec![around.clone(); count];
    for (who, Tunable { levers, .. }) in roster.iter().enumerate() {
        let mut chosen = Vec::from_iter(0..levers.len());
        if let Some(effects) = effects {
            let best = strongest_first(chosen.clone(), |&it| effects.variety(who, it, &levers[it]));
            let best = &best[..PROMISING.min(best.len())];
            chosen.retain(|&it| best.contains(&it) || around[who][it] != 0 || levers[it].is_life());
        }
        let chance = MOST_OFTEN.min(MOVED / chosen.len() as f32);
        for steps in all.iter_mut().map(|it| &mut it[who]) {
            for &place in &chosen {
                if stream.fraction() < chance {
                    steps[place] = moved(&levers[place], steps[place], stream);
                }
            }
            // Each value is allowed alone, but some may not go together.
            if roster[who].moved(steps).is_err() {
                steps.clone_from(&around[who]);
            }
        }
    }
    all
}

fn moved(lever: &Lever, from: i32, stream: &mut Stream) -> i32 {
    let stride = if lever.is_life() { LIFE_STRIDE } else { STRIDE };
    let ends = [(from - stride).max(*lever.steps.start()), (from + stride).min(*lever.steps.end())];
    let mut others = if lever.is_gradual() { ends.to_vec() } else { lever.steps.clone().collect() };
    others.retain(|&it| it != from);
    others[stream.below(others.len() as u32) as usize]
}
