//! Rating one character. `docs/balance.md` describes the method.

use yomi_engine::Seat;
use yomi_trials::internal::Differences;

use super::workshop::Workshop;
use crate::analysis::{AbilityUse, CharacterRating, MatchupChart, Record, Usage};
use crate::base::{Error, counted, percent};
use crate::plan::{Fighter, Lineup, Patch, Study, id_in};
use crate::sim::Workload;
use crate::stats::Tally;

/// Training has luck of its own, which its spread over so many shows.
const TRAININGS: usize = 3;
/// Each stage doubles the training so far, and the last ends the budget.
const STAGES: u32 = 4;
/// A rating has settled if doubling its training moves it less than this, once that has had so many
/// matches against each opponent.
const SETTLED: f64 = 0.005;
const LEAST_TRAINING: u64 = 3000;
/// A win rate that is only looked at on the way takes this share of the final figure's matches.
const GLANCE: u64 = 4;
/// About what one life adds to a win rate, and the most totals that are tried.
const LIFE_WORTH: f64 = 0.007;
const LIFE_TRIES: usize = 4;
const LIVES: [f64; 2] = [1.0, 999.0];

/// The matches in one training's share of a pairing, for a final figure and for a glance.
fn sizes(study: &Study) -> [u64; 2] {
    let each = study.plan.matches().div_ceil(TRAININGS as u64);
    [each, each.div_ceil(GLANCE)]
}

pub(super) fn workload(study: &Study, budget: u64) -> Workload {
    let (foes, [each, glance]) = (study.pairings().len() as u64, sizes(study));
    let (trainings, abilities) =
        (TRAININGS as u64, study.pairings()[0][Seat::A].character().abilities());
    let glances = u64::from(STAGES) + 1 + (LIFE_TRIES + abilities.len()) as u64;
    let parts = [
        Workload::of_training(trainings * u64::from(STAGES), budget),
        Workload::of_play(trainings * foes * glances, glance),
        Workload::of_play(trainings * foes, each),
        Workload::of_play(foes * (foes - 1) / 2, glance),
    ];
    parts.into_iter().sum()
}

pub(super) fn rate(shop: &mut Workshop, budget: u64) -> Result<CharacterRating, Error> {
    let (study, [_, glance]) = (shop.study, sizes(shop.study));
    let fighter = study.pairings()[0][Seat::A].clone();
    let foes = Vec::from_iter(study.pairings().iter().map(|it| it[Seat::B].clone()));
    let Adapted { history, is_settled, points } = adapt(shop, budget)?;

    let (records, usage) = measure(shop)?;
    let interval = |of_training: &dyn Fn(&Vec<Record>) -> Record| {
        let each = Vec::from_iter(records.iter().map(of_training));
        let rates = Vec::from_iter(each.iter().map(|it| it.win_rate().rate()));
        (each.into_iter().sum::<Record>().win_rate(), rates)
    };
    let against = |(place, foe): (usize, &Fighter)| {
        let (pooled, rates) = interval(&|records| records[place]);
        (foe.clone(), pooled.with_spread(&rates))
    };
    let (pooled, rates) = interval(&|records| records.iter().copied().sum());
    let overall = pooled.with_shared(foes.iter().map(|it| id_in(it.label()))).with_spread(&rates);

    let (others, mut field) = (Lineup::pairs(&foes), Vec::new());
    if foes.len() > 1 {
        field = shop.records(None, &others, glance, shop.key("field"))?;
    }
    let mut abilities = usage.abilities(fighter.character());
    weigh(shop, &fighter, &points, &mut abilities)?;
    Ok(CharacterRating {
        matchups: foes.iter().enumerate().map(against).collect(),
        overall,
        history,
        trainings: TRAININGS,
        is_settled,
        field: MatchupChart::of_pairings("", others.pairings(), &field),
        even_life: even_life(shop, &fighter, overall.rate())?,
        moves: usage.moves(fighter.character()),
        abilities,
        fighter,
    })
}

/// How the training went.
struct Adapted {
    /// The matches of training and the win rate, at the start and after each stage.
    history: Vec<(u64, f64)>,
    is_settled: bool,
    /// Those of the last glance.
    points: Vec<u8>,
}

/// Trains in stages, until the win rate has settled or the budget ends.
fn adapt(shop: &mut Workshop, budget: u64) -> Result<Adapted, Error> {
    let lineup = &shop.study.plan.summary.lineup;
    let mut points = glance(shop, lineup)?;
    let (mut history, mut trained) = (vec![(0, mean(&points))], 0);
    for stage in 1..=STAGES {
        let goal = (budget / TRAININGS as u64) >> (STAGES - stage);
        for training in 0..TRAININGS {
            let key = shop.key("training").with(training as u64).with(stage.into());
            shop.train(training, lineup, goal - trained, key)?;
        }
        (trained, points) = (goal, glance(shop, lineup)?);
        let (before, rate) = (history[history.len() - 1].1, mean(&points));
        history.push((trained * TRAININGS as u64, rate));
        let matches = counted(trained * TRAININGS as u64, "match");
        shop.tell(&format!("After {matches} of training it wins {}.", percent(rate)));
        let is_enough = stage > 1 && trained >= LEAST_TRAINING * lineup.pairings().len() as u64;
        if is_enough && (rate - before).abs() < SETTLED {
            return Ok(Adapted { history, is_settled: true, points });
        }
    }
    Ok(Adapted { history, is_settled: false, points })
}

/// Side A's points in some matches by each training, which always has the same deals here.
fn glance(shop: &mut Workshop, lineup: &Lineup) -> Result<Vec<u8>, Error> {
    shop.step(|shop| {
        let ([_, matches], mut points) = (sizes(shop.study), Vec::new());
        for training in 0..TRAININGS {
            let (policy, key) =
                (shop.policy(Some(training))?, shop.key("glance").with(training as u64));
            let plan = shop.study.plan_for(lineup.clone(), &policy, matches, key.bits())?;
            shop.play(&plan, |block| {
                points.extend(block.records.iter().map(|it| it.points(Seat::A)))
            })?;
        }
        Ok(points)
    })
}

fn mean(points: &[u8]) -> f64 {
    points.iter().map(|&it| f64::from(it)).sum::<f64>() / (2 * points.len()) as f64
}

/// Each training's record against each opponent, on fresh deals, and how all of them play.
fn measure(shop: &mut Workshop) -> Result<(Vec<Vec<Record>>, Usage), Error> {
    shop.step(|shop| {
        let (study, mut tally, mut all) = (shop.study, Tally::new(), Vec::new());
        for training in 0..TRAININGS {
            let (policy, key) =
                (shop.policy(Some(training))?, shop.key("final").with(training as u64));
            let plan = study.plan_for(
                study.plan.summary.lineup.clone(),
                &policy,
                sizes(study)[0],
                key.bits(),
            )?;
            let records = all.push_mut(vec![Record::default(); plan.bouts().len()]);
            shop.play(&plan, |block| {
                records[block.bout] += Record::of(block.tally.outcomes());
                tally.merge(&block.tally);
            })?;
        }
        Ok((all, Usage::of(study.pairings()[0][Seat::A].character(), &tally)))
    })
}

/// The study's pairings, with this change to side A.
fn changed(study: &Study, change: &str) -> Result<Lineup, Error> {
    let fighter = study.pairings()[0][Seat::A].patched(&format!("a.{change}").parse::<Patch>()?)?;
    Ok(Lineup(study.pairings().iter().map(|[_, foe]| [fighter.clone(), foe.clone()]).collect()))
}

/// Finds what each ability is worth, from the points of a glance `with` it, and the same deals without.
fn weigh(
    shop: &mut Workshop,
    fighter: &Fighter,
    with: &[u8],
    abilities: &mut [AbilityUse],
) -> Result<(), Error> {
    for it in abilities {
        let id = fighter.character().id_of(it.ability);
        let Ok(lineup) = changed(shop.study, &format!("{id}=off")) else { continue };
        let pairs = with.iter().copied().zip(glance(shop, &lineup)?);
        it.worth = Some(Differences::from_iter(pairs).interval());
    }
    Ok(())
}

/// Follows secants from its own life, at which it wins this `rate`, to where it wins half.
fn even_life(shop: &mut Workshop, fighter: &Fighter, rate: f64) -> Result<Option<u16>, Error> {
    let (mut life, mut rate, mut slope) = (f64::from(fighter.character().life()), rate, LIFE_WORTH);
    for tries in 0.. {
        let wanted = life + (0.5 - rate) / slope;
        let next = wanted.round().clamp(LIVES[0], LIVES[1]);
        let is_near = (rate - 0.5).abs() < 0.01;
        if is_near || tries == LIFE_TRIES || next == life {
            let is_found = is_near || (rate - 0.5).abs() < 0.03 && next == wanted.round();
            return Ok(is_found.then_some(next as u16));
        }
        let then = mean(&glance(shop, &changed(shop.study, &format!("life={next}"))?)?);
        // Over a short way, luck would swamp the slope.
        if (then - rate).abs() > 0.02 {
            slope = ((then - rate) / (next - life)).max(LIFE_WORTH / 10.0);
        }
        (life, rate) = (next, then);
    }
    Ok(None)
}
