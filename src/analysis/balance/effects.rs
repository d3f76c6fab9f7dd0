//! What each lever does against each opponent, from rosters with many levers moved at once.

use serde::{Deserialize, Serialize};
use yomi_trials::Pool;

use super::regression::{Normal, Regression};
use super::{Steps, log_odds};
use crate::analysis::Record;
use crate::plan::{Lever, Tunable};

/// Few steps do more than this, which is some 6 points.
const USUAL_EFFECT: f64 = 0.25;
/// An effect is expected to vary between opponents by this share of its mean...
const USUAL_VARIETY: f64 = 0.3;
/// ...and by this much more if it is not gradual, as a speed that wins just some clashes is not.
const SUDDEN_VARIETY: f64 = 0.015;
/// That expectation counts as much as so many opponents.
const VARIETY_WEIGHT: f64 = 2.0;
/// The turns between the matchups' effects and their means, and the share of a step that a mean takes
/// in each. Whole steps would overshoot, as all the means move at once.
const TURNS: usize = 16;
const DAMPING: f64 = 0.6;

/// Rosters that were played on the same deals, each with its record in every pair.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Batch(pub(crate) Vec<(Steps, Vec<Record>)>);

/// Something whose effect is estimated: each step of a gradual lever, or one step of another.
#[derive(Clone, Copy, Debug)]
struct Term {
    lever: usize,
    step: Option<i32>,
}

impl Term {
    fn all(levers: &[Lever]) -> Vec<Term> {
        let of_lever = |(lever, it): (usize, &Lever)| match it.is_gradual() {
            true => vec![Term { lever, step: None }],
            false => (it.steps.clone().filter(|&step| step != 0))
                .map(|step| Term { lever, step: Some(step) })
                .collect(),
        };
        levers.iter().enumerate().flat_map(of_lever).collect()
    }

    /// How much of it there is once its lever has moved by `steps`.
    fn amount(self, steps: i32) -> f64 {
        let passes = |step: i32| step.signum() * steps >= step.abs();
        self.step.map_or(steps.into(), |step| passes(step).into())
    }

    /// Its mean effect and variety over the opponents, given what the old `prior` led to against
    /// each. This is MacKay's update for the evidence.
    fn revised(self, prior: Normal, found: &[Normal]) -> Normal {
        let evidence: f64 = found.iter().map(|it| 1.0 - it.variance / prior.variance).sum();
        let shifts = || found.iter().map(|it| it.mean - prior.mean);
        let doubt = USUAL_EFFECT * USUAL_EFFECT;
        let slope = shifts().sum::<f64>() / prior.variance - prior.mean / doubt;
        let mean = prior.mean + DAMPING * slope / (evidence / prior.variance + 1.0 / doubt);
        let usual = 1e-4 + USUAL_VARIETY * mean.abs() + self.step.map_or(0.0, |_| SUDDEN_VARIETY);
        let squares =
            squares_about_mean(&Vec::from_iter(shifts())) + VARIETY_WEIGHT * usual * usual;
        Normal { mean, variance: squares / (evidence + VARIETY_WEIGHT) }
    }
}

/// The estimated effects of a roster's levers.
#[derive(Debug)]
pub(crate) struct LeverEffects {
    /// For each character, its terms, each with its effect against each character.
    terms: Vec<Vec<(Term, Vec<f64>)>>,
}

impl LeverEffects {
    /// Fits each matchup, with each effect drawn towards its mean over the opponents, as far as their
    /// differences could be noise. That is empirical Bayes.
    pub(crate) fn fit(roster: &[Tunable], batches: &[Batch], pool: &Pool) -> LeverEffects {
        let terms = Vec::from_iter(roster.iter().map(|it| Term::all(&it.levers)));
        let pairs = Vec::from_iter(Tunable::pairs(roster).enumerate());
        let fits =
            pool.map(&pairs, |&(place, pair)| (pair, regression(&terms, batches, place, pair)));

        let vague = Normal { mean: 0.0, variance: USUAL_EFFECT * USUAL_EFFECT };
        let mut priors = Vec::from_iter(terms.iter().map(|own| vec![vague; own.len()]));
        let mut found = Vec::new();
        for _ in 0..TURNS {
            let solved =
                pool.map(&fits, |([a, b], it)| it.solve(&[&priors[*a][..], &priors[*b]].concat()));
            found = Vec::from_iter(terms.iter().map(|own| vec![Vec::new(); own.len()]));
            for (&(_, [a, b]), solved) in pairs.iter().zip(&solved) {
                let (of_a, of_b) = solved.split_at(terms[a].len());
                for (who, own) in [(a, of_a), (b, of_b)] {
                    found[who].iter_mut().zip(own).for_each(|(all, &it)| all.push(it));
                }
            }
            let all =
                priors.iter_mut().flatten().zip(terms.iter().flatten()).zip(found.iter().flatten());
            all.for_each(|((prior, term), found)| *prior = term.revised(*prior, found));
        }

        let of_character = |(who, (terms, found)): (usize, (Vec<Term>, Vec<Vec<Normal>>))| {
            let against_each = |found: &Vec<Normal>| {
                let mut effects = Vec::from_iter(found.iter().map(|it| it.mean));
                effects.insert(who, 0.0);
                effects
            };
            terms.into_iter().zip(found.iter().map(against_each)).collect()
        };
        LeverEffects { terms: terms.into_iter().zip(found).enumerate().map(of_character).collect() }
    }

    /// What moving one lever of the character `who` adds against each character.
    pub(super) fn of(&self, who: usize, lever: usize, steps: i32) -> Vec<f64> {
        let mut sum = vec![0.0; self.terms.len()];
        for (term, effects) in self.terms[who].iter().filter(|it| it.0.lever == lever) {
            sum.iter_mut().zip(effects).for_each(|(sum, it)| *sum += term.amount(steps) * it);
        }
        sum
    }

    /// The variance between opponents of what a lever does at either end. Only a lever with much of
    /// that can mend one matchup without spoiling the others.
    pub(super) fn variety(&self, who: usize, place: usize, lever: &Lever) -> f64 {
        let at = |steps: i32| {
            let mut effects = self.of(who, place, steps);
            effects.remove(who);
            squares_about_mean(&effects)
        };
        at(*lever.steps.start()).max(at(*lever.steps.end()))
    }
}

/// Of the log-odds of the pair at this `place`, on the terms of `a` and then those of `b`.
fn regression(
    terms: &[Vec<Term>],
    batches: &[Batch],
    place: usize,
    [a, b]: [usize; 2],
) -> Regression {
    let case = |(steps, records): &(Steps, Vec<Record>)| {
        let amounts = |who: usize, sign: f64| {
            terms[who].iter().map(move |it| sign * it.amount(steps[who][it.lever]))
        };
        let outcome = log_odds(records[place].win_rate().rate());
        Vec::from_iter(amounts(a, 1.0).chain(amounts(b, -1.0)).chain([outcome]))
    };
    let mut regression = Regression::new(terms[a].len() + terms[b].len());
    for Batch(rosters) in batches {
        let variance = 4.0 / rosters[0].1[place].matches() as f64;
        regression.add(&Vec::from_iter(rosters.iter().map(case)), variance);
    }
    regression
}

fn squares_about_mean(values: &[f64]) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter().map(|it| (it - mean) * (it - mean)).sum()
}
