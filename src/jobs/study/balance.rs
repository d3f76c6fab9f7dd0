//! Searching for a balance patch. `docs/balance.md` describes the method.

use super::workshop::Workshop;
use crate::analysis::{
    Balanced, Batch, LeverEffects, MatchupChart, PatchSearch, Record, Spread, Steps, probes,
};
use crate::base::{Error, counted, fixed};
use crate::plan::{BalanceOptions, Lineup, Study, Tunable};
use crate::sim::Workload;

/// How often a patch is picked, adapted to and played.
const ROUNDS: u64 = 4;
/// The first rounds start with a survey of so many batches, whose rosters play so many matches in
/// each matchup.
const SURVEYS: [(u64, f64); 2] = [(10, 400.0), (6, 500.0)];
/// The rosters in a batch.
const BATCH: u64 = 16;
/// The matches of training in a round: for each matchup, and at most. Matchups learn from each other.
const TRAINING: [u64; 2] = [20_000, 500_000];
/// The matches in each matchup of a round's chart.
const CHART: f64 = 6000.0;

/// How much of each there is, at some effort.
struct Sizes {
    /// The batches of each survey, and their matches.
    surveys: [(u64, u64); 2],
    training: u64,
    chart: u64,
}

impl Sizes {
    fn new(study: &Study, options: &BalanceOptions) -> Sizes {
        let effort = f64::from(options.effort) / 100.0;
        let scaled = |size: f64, by: f64| (size * by).ceil() as u64;
        let survey = |(batches, matches)| {
            (scaled(batches as f64, effort.sqrt()), scaled(matches, effort.sqrt()))
        };
        let training = TRAINING[1].min(TRAINING[0] * study.pairings().len() as u64);
        Sizes {
            surveys: SURVEYS.map(survey),
            training: scaled(training as f64, effort),
            chart: scaled(CHART, effort),
        }
    }
}

pub(super) fn workload(study: &Study, options: &BalanceOptions) -> Workload {
    let (pairs, Sizes { surveys, training, chart }) =
        (study.pairings().len() as u64, Sizes::new(study, options));
    let trainings = ROUNDS + u64::from(is_new(study));
    let parts = [
        Workload::of_training(trainings, trainings * training),
        Workload::of_play(pairs * (ROUNDS - 1), chart),
        Workload::of_play(pairs * 2, study.plan.matches()),
    ];
    let surveys =
        surveys.map(|(batches, matches)| Workload::of_play(pairs * batches * BATCH, matches));
    parts.into_iter().chain(surveys).sum()
}

/// Whether the players have to adapt to the roster even before it is patched.
fn is_new(study: &Study) -> bool {
    !study.plan.warnings().is_empty()
}

pub(super) fn balance(
    shop: &mut Workshop,
    roster: &[Tunable],
    options: &BalanceOptions,
) -> Result<Balanced, Error> {
    let (study, sizes) = (shop.study, Sizes::new(shop.study, options));
    let mut steps: Steps = roster.iter().map(|it| vec![0; it.levers.len()]).collect();
    let (mut lineup, mut trainings) = (Tunable::lineup(roster, &steps)?, 0);
    let mut adapt = |shop: &mut Workshop, lineup: &Lineup| {
        trainings += 1;
        shop.train(0, lineup, sizes.training, shop.key("training").with(trainings))
    };
    if is_new(study) {
        adapt(shop, &lineup)?;
    }
    let before = shop.records(Some(0), &lineup, study.plan.matches(), shop.key("before"))?;
    let mut rates = rates_of(&before);
    shop.tell(&format!("Unpatched, {}.", spread_in_words(&rates, options)));

    let (mut batches, mut effects) = (Vec::new(), None);
    for round in 0..ROUNDS {
        if rates.iter().all(|&rate| options.within.contains(rate)) {
            break;
        }
        if let Some(&(count, matches)) = sizes.surveys.get(round as usize) {
            for _ in 0..count {
                let number = batches.len() as u64;
                batches.push(survey(shop, roster, (&steps, effects.as_ref()), matches, number)?);
            }
            effects = Some(LeverEffects::fit(roster, &batches, shop.pool));
        }
        let known = effects.as_ref().expect("the first round has a survey");
        let search = PatchSearch::new(roster, known, (&steps, &rates), options);
        let is_last = round + 1 == ROUNDS;
        let search = if is_last { search.trimming() } else { search };
        let best = search.best(&mut shop.key("search").with(round).stream());
        if best == steps {
            continue;
        }
        (lineup, steps) = (Tunable::lineup(roster, &best)?, best);
        adapt(shop, &lineup)?;
        if !is_last {
            rates = rates_of(&shop.records(
                Some(0),
                &lineup,
                sizes.chart,
                shop.key("chart").with(round),
            )?);
            let changes =
                counted(steps.iter().flatten().filter(|&&it| it != 0).count() as u64, "change");
            shop.tell(&format!("With {changes}, {}.", spread_in_words(&rates, options)));
        }
    }

    // No patch was picked by the luck of these deals.
    let after = match steps.iter().flatten().any(|&it| it != 0) {
        true => shop.records(Some(0), &lineup, study.plan.matches(), shop.key("after"))?,
        false => before.clone(),
    };
    let explain = |it| PatchSearch::new(roster, it, (&steps, &rates_of(&after)), options).changes();
    let changes = effects.as_ref().map(explain).unwrap_or_default();
    let [before, after] = [("before", before), ("after", after)]
        .map(|(title, records)| MatchupChart::of_pairings(title, study.pairings(), &records));
    let comparison = before.compare(&after, options.within)?;
    Ok(Balanced { changes, comparison, training_matches: trainings * sizes.training })
}

/// A step: plays a batch of rosters near the patch so far, on deals that its `number` fixes.
fn survey(
    shop: &mut Workshop,
    roster: &[Tunable],
    (around, effects): (&Steps, Option<&LeverEffects>),
    matches: u64,
    number: u64,
) -> Result<Batch, Error> {
    shop.step(|shop| {
        let (policy, key) = (shop.policy(Some(0))?, shop.key("survey").with(number));
        let probes = probes(roster, around, effects, BATCH as usize, &mut key.with(0).stream());
        let play = |steps: Steps| {
            let plan = shop.study.plan_for(
                Tunable::lineup(roster, &steps)?,
                &policy,
                matches,
                key.bits(),
            )?;
            Ok((steps, shop.play_briefly(&plan)?))
        };
        probes.into_iter().map(play).collect::<Result<_, Error>>().map(Batch)
    })
}

fn rates_of(records: &[Record]) -> Vec<f64> {
    records.iter().map(|it| it.win_rate().rate()).collect()
}

fn spread_in_words(rates: &[f64], options: &BalanceOptions) -> String {
    let Spread { outside, distance } = Spread::of(rates.iter().copied(), options.within);
    let (all, points) = (counted(rates.len() as u64, "matchup"), fixed(100.0 * distance, 1));
    format!(
        "the count outside {} is {outside} of {all}, and the typical one is {points} points from even",
        options.within
    )
}
