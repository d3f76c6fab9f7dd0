//! The patch that does most for the matchups with the fewest changes, by simulated annealing.

use yomi_trials::Stream;

use super::{Change, LeverEffects, Steps, log_odds, rate_of};
use crate::analysis::strongest_first;
use crate::plan::{BalanceOptions, Band, Tunable};

/// What a change has to gain, counted in matchups that come into the band: for being made at all,
/// and for going as far as it may.
const CHANGE_COST: f64 = 0.3;
const REACH_COST: f64 = 0.15;
/// What it has to gain to differ from a patch that has been played, since its effect is only an
/// estimate. That of life is well known.
const DOUBT_COST: f64 = 0.3;
/// In trimming, what it has to gain to drop a change, and how many steps it may move one.
const DROP_COST: f64 = 1.0;
const TRIM: i32 = 2;
/// About how far a matchup may turn out from what is expected of it.
const BLUR: f64 = 0.008;
/// The passes over the roster, and the temperature of the first.
const PASSES: usize = 80;
const HEAT: f64 = 0.15;
/// The table of losses has so many entries for each unit of log-odds, and goes so far.
const FINENESS: f64 = 1000.0;
const FURTHEST: f64 = 8.0;
/// The most matchups that are named as the reason for a change.
const REASONS: usize = 3;

/// One lever, moved by some steps.
#[derive(Debug)]
struct Candidate {
    lever: usize,
    steps: i32,
    is_life: bool,
    cost: f64,
    /// What it adds against each character.
    effects: Vec<f64>,
}

/// For each character, the changes that it has.
type DraftPatch<'c> = Vec<Vec<&'c Candidate>>;

/// A search that starts from a patch which has been played.
pub(crate) struct PatchSearch<'r> {
    roster: &'r [Tunable],
    played: &'r Steps,
    most: usize,
    candidates: Vec<Vec<Candidate>>,
    /// Each character's log-odds against each, as they would be with no patch.
    unpatched: Vec<Vec<f64>>,
    /// By the size of a matchup's log-odds.
    losses: Vec<f64>,
}

impl<'r> PatchSearch<'r> {
    /// `rates` are those of each pair with the patch that was `played`.
    pub(crate) fn new(
        roster: &'r [Tunable],
        effects: &LeverEffects,
        (played, rates): (&'r Steps, &[f64]),
        options: &BalanceOptions,
    ) -> PatchSearch<'r> {
        let is_first = played.iter().flatten().all(|&it| it == 0);
        let of_character = |(who, tunable): (usize, &Tunable)| {
            let mut all = Vec::new();
            for (lever, it) in tunable.levers.iter().enumerate() {
                let doubt = if is_first || it.is_life() { 0.0 } else { DOUBT_COST };
                all.extend(it.steps.clone().filter(|&steps| steps != 0).map(|steps| Candidate {
                    lever,
                    steps,
                    is_life: it.is_life(),
                    cost: CHANGE_COST
                        + REACH_COST * f64::from(steps.abs()) / f64::from(it.reach())
                        + if steps == played[who][lever] { -doubt / 2.0 } else { doubt / 2.0 },
                    effects: effects.of(who, lever, steps),
                }));
            }
            all
        };
        let loss_at = |place| loss(rate_of(place as f64 / FINENESS), options.within);
        let mut search = PatchSearch {
            roster,
            played,
            most: options.max_changes as usize,
            candidates: roster.iter().enumerate().map(of_character).collect(),
            unpatched: vec![vec![0.0; roster.len()]; roster.len()],
            losses: (0..=(FURTHEST * FINENESS) as usize).map(loss_at).collect(),
        };
        let (draft, mut unpatched) = (search.draft_of(played), search.unpatched.clone());
        for ([a, b], &rate) in Tunable::pairs(roster).zip(rates) {
            unpatched[a][b] = log_odds(rate) - search.expected(&draft, a, b);
            unpatched[b][a] = -unpatched[a][b];
        }
        search.unpatched = unpatched;
        search
    }

    /// Keeps to life, and to small moves of the gradual changes that were played. A new change often
    /// does a point or two more or less than its estimate, which the last pick could not put right.
    #[must_use]
    pub(crate) fn trimming(mut self) -> PatchSearch<'r> {
        for ((all, played), own) in self.candidates.iter_mut().zip(self.played).zip(self.roster) {
            all.retain(|it| {
                let (was, is_gradual) = (played[it.lever], own.levers[it.lever].is_gradual());
                let reach = if is_gradual { TRIM } else { 0 };
                it.is_life || was != 0 && (it.steps - was).abs() <= reach
            });
            all.iter_mut().filter(|it| !it.is_life).for_each(|it| it.cost -= DROP_COST);
        }
        self
    }

    /// The better of what annealing finds, and of a plain descent from the patch that was played.
    pub(crate) fn best(&self, stream: &mut Stream) -> Steps {
        let [descended, annealed] = [0, PASSES].map(|passes| {
            let mut draft = self.draft_of(self.played);
            for left in (1..=passes).rev() {
                self.pass(&mut draft, HEAT * left as f64 / passes as f64, stream);
            }
            loop {
                let before = self.total(&draft);
                self.pass(&mut draft, 0.0, stream);
                if self.total(&draft) > before - 1e-9 {
                    break draft;
                }
            }
        });
        let best =
            if self.total(&annealed) < self.total(&descended) { annealed } else { descended };
        best.iter().enumerate().map(|(who, own)| self.steps_of(who, own)).collect()
    }

    /// The changes of the patch that was played, with what each is for.
    pub(crate) fn changes(&self) -> Vec<Change> {
        let (draft, mut changes) = (self.draft_of(self.played), Vec::new());
        for (who, Tunable { fighter, levers }) in self.roster.iter().enumerate() {
            for change in &draft[who] {
                let others = (0..draft.len()).filter(|&foe| foe != who).map(|foe| {
                    let with = self.expected(&draft, who, foe);
                    let without = with - change.effects[foe];
                    let gain = self.loss(without) - self.loss(with);
                    (&self.roster[foe].fighter, rate_of(with) - rate_of(without), gain)
                });
                let others = strongest_first(others, |it| it.2);
                let helped = others.iter().take(REASONS).filter(|it| it.2 > 0.0);
                changes.push(Change {
                    fighter: fighter.clone(),
                    lever: levers[change.lever].clone(),
                    steps: change.steps,
                    effect: others.iter().map(|it| it.1).sum::<f64>() / others.len() as f64,
                    reasons: helped.map(|it| (it.0.clone(), it.1)).collect(),
                });
            }
        }
        changes
    }

    fn draft_of(&self, steps: &Steps) -> DraftPatch<'_> {
        let own = |(all, steps): (_, &Vec<i32>)| {
            <[Candidate]>::iter(all).filter(|it| steps[it.lever] == it.steps).collect()
        };
        self.candidates.iter().map(Vec::as_slice).zip(steps).map(own).collect()
    }

    fn steps_of(&self, who: usize, changes: &[&Candidate]) -> Vec<i32> {
        let mut steps = vec![0; self.roster[who].levers.len()];
        changes.iter().for_each(|it| steps[it.lever] = it.steps);
        steps
    }

    fn expected(&self, draft: &DraftPatch, who: usize, foe: usize) -> f64 {
        let added =
            |who: usize, foe: usize| draft[who].iter().map(|it| it.effects[foe]).sum::<f64>();
        self.unpatched[who][foe] + added(who, foe) - added(foe, who)
    }

    fn loss(&self, log_odds: f64) -> f64 {
        self.losses[((log_odds.abs() * FINENESS) as usize).min(self.losses.len() - 1)]
    }

    fn total(&self, draft: &DraftPatch) -> f64 {
        let losses =
            Tunable::pairs(self.roster).map(|[a, b]| self.loss(self.expected(draft, a, b)));
        losses.chain(draft.iter().flatten().map(|it| it.cost)).sum()
    }

    /// Gives each character in turn the best changes that are one exchange from its own. Its life
    /// is chosen anew with each, since that can pay for a change that suits only some matchups.
    fn pass<'s>(&'s self, draft: &mut DraftPatch<'s>, heat: f64, stream: &mut Stream) {
        for who in 0..draft.len() {
            let old = std::mem::take(&mut draft[who]);
            let bare = Vec::from_iter((0..draft.len()).map(|foe| self.expected(draft, who, foe)));
            let (lives, others): (Vec<_>, Vec<_>) =
                self.candidates[who].iter().partition(|it| it.is_life);
            let (mut best, mut least) = (old.clone(), f64::INFINITY);
            for mut changes in exchanges(&old, &others).filter(|it| it.len() <= self.most) {
                let sum =
                    |foe: usize| bare[foe] + changes.iter().map(|it| it.effects[foe]).sum::<f64>();
                let sums = Vec::from_iter((0..bare.len()).map(sum));
                let score = |life: Option<&Candidate>| {
                    let with = |(foe, sum)| self.loss(sum + life.map_or(0.0, |it| it.effects[foe]));
                    let losses = sums.iter().copied().enumerate().map(with);
                    losses.sum::<f64>() + life.map_or(0.0, |it| it.cost)
                };
                let lives = lives.iter().filter(|_| changes.len() < self.most);
                let scored = lives.map(|&it| (score(Some(it)), Some(it)));
                let (score, life) =
                    scored.fold((score(None), None), |a, b| if b.0 < a.0 { b } else { a });
                // The least after Gumbel noise is a draw from Boltzmann's distribution.
                let noise = libm::log(-libm::log(f64::from(stream.fraction()).max(1e-9)));
                let score = score + changes.iter().map(|it| it.cost).sum::<f64>() + heat * noise;
                if score < least {
                    changes.extend(life);
                    (best, least) = (changes, score);
                }
            }
            let is_sound = heat > 0.0 || self.roster[who].moved(&self.steps_of(who, &best)).is_ok();
            draft[who] = if is_sound { best } else { Vec::new() };
        }
    }
}

/// The changes in `old` but for life, with at most one dropped and at most one of `others` added.
fn exchanges<'c>(
    old: &[&'c Candidate],
    others: &[&'c Candidate],
) -> impl Iterator<Item = Vec<&'c Candidate>> {
    let old = Vec::from_iter(old.iter().copied().filter(|it| !it.is_life));
    (0..=old.len()).flat_map(move |dropped| {
        let kept = old.iter().enumerate().filter(|it| it.0 != dropped);
        let kept = Vec::from_iter(kept.map(|it| *it.1));
        let new = others.iter().filter(|it| kept.iter().all(|own| own.lever != it.lever));
        let mut all = Vec::from_iter(new.map(|&it| [&kept[..], &[it]].concat()));
        all.push(kept);
        all
    })
}

/// The chance that a matchup with this expected `rate` turns out to be outside the `band`, and a
/// square that grows from half way to the edge, so that the worst matchups count most.
fn loss(rate: f64, band: Band) -> f64 {
    let distance = (rate - 0.5).abs();
    let excess = (distance - band.reach() / 2.0).max(0.0) / band.reach();
    rate_of((distance - band.reach()) / BLUR) + excess * excess
}
