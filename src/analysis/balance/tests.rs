//! The survey and the search, on a made-up game whose effects are known.

use yomi_engine::Rules;
use yomi_trials::{Pool, Stop, Stream};

use super::*;
use crate::analysis::Record;
use crate::base::pairs_of;
use crate::plan::{BalanceOptions, Lineup, Plan, Purpose, Study, Tunable, find_characters};

const MATCHES: u64 = 2000;

fn roster(options: &BalanceOptions) -> Vec<Tunable> {
    let characters = find_characters(&["jaina", "grave", "rook", "lum"]).unwrap();
    let (lineup, cfr) = (Lineup::matrix(&characters, &[], false).unwrap(), "cfr".parse().unwrap());
    let plan = Plan::new(lineup, [Clone::clone(&cfr), cfr], Rules::STANDARD, 1, 1).unwrap();
    let Purpose::Balance { roster, .. } = Study::balancing(&plan, options.clone()).unwrap().purpose
    else {
        unreachable!()
    };
    roster
}

/// Rook has 20 life too many. Jaina beats Grave, and only the speed of her King matters to that
/// matchup alone.
fn true_rate(roster: &[Tunable], steps: &Steps, [a, b]: [usize; 2]) -> f64 {
    let edge = |who: usize, foe: usize| {
        let of_lever = |(lever, &steps): (&Lever, &i32)| match (who, foe, lever.dial.path()) {
            (_, _, "life") => 0.14 * f64::from(steps),
            (0, 1, "K.speed") if steps > 0 => -0.5,
            (_, _, path) if path.ends_with("damage") => 0.01 * f64::from(steps),
            _ => 0.0,
        };
        let own = if who == 2 { 0.56 } else { 0.5 * f64::from((who, foe) == (0, 1)) };
        own + roster[who].levers.iter().zip(&steps[who]).map(of_lever).sum::<f64>()
    };
    rate_of(edge(a, b) - edge(b, a))
}

#[test]
fn the_search_undoes_what_was_planted_and_changes_nothing_else() {
    let allow = ["life", "K", "Q"].map(|it| it.parse().unwrap()).into();
    let options = BalanceOptions { allow, ..BalanceOptions::default() };
    let (roster, mut stream) = (roster(&options), Stream::new(1));
    let unpatched: Steps = roster.iter().map(|it| vec![0; it.levers.len()]).collect();
    let rates = |steps: &Steps| Vec::from_iter(pairs_of(4).map(|it| true_rate(&roster, steps, it)));
    let play = |steps: Steps| {
        let mut record = |rate: f64| {
            let wins = (0..MATCHES).filter(|_| f64::from(stream.fraction()) < rate).count() as u64;
            Record { wins, draws: 0, losses: MATCHES - wins }
        };
        let records = rates(&steps).into_iter().map(&mut record).collect();
        (steps, records)
    };
    let probes = probes(&roster, &unpatched, None, 100, &mut Stream::new(2));
    let batch = Batch(probes.into_iter().map(play).collect());

    let effects = LeverEffects::fit(&roster, &[batch], &Pool::new(None, Stop::default()).unwrap());
    let search = PatchSearch::new(&roster, &effects, (&unpatched, &rates(&unpatched)), &options);
    let best = search.best(&mut Stream::new(3));
    assert!(rates(&best).iter().all(|rate| (rate - 0.5).abs() < 0.04), "{:?}", rates(&best));
    let changes = PatchSearch::new(&roster, &effects, (&best, &rates(&best)), &options).changes();
    let [speed, life] = &changes[..] else { panic!("{changes:?}") };
    let name = |it: &Change| format!("{}.{}", it.fighter.label(), it.lever.dial.path());
    assert_eq!([name(speed), name(life)], ["jaina.K.speed", "rook.life"]);
    assert_eq!(speed.reasons[0].0.label(), "grave");
    assert!((speed.reasons[0].1 + 0.12).abs() < 0.02, "{speed:?}");
}
