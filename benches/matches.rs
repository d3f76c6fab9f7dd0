//! Matches a second for each strategy, under standard rules and with statistics on.

use criterion::{Criterion, SamplingMode, Throughput};
use yomi_engine::{Rules, Seat};
use yomi_sim::internal::{MatchRunner, Tally};
use yomi_sim::{Lineup, Outcomes, Plan, find_characters};
use yomi_strategies::Spec;
use yomi_trials::{Pool, Stop};

const MATCHES: u64 = 2000;
/// Plain moves, moves that abilities modify, and abilities that a designer wrote.
const PAIRINGS: [[&str; 2]; 4] = [
    ["grave", "jaina"],
    ["geiger", "valerie"],
    ["troq", "bbb"],
    ["examples/characters/ilsa.toml", "examples/characters/bram.toml"],
];

fn checksum(outcomes: Outcomes) -> [u64; 4] {
    [outcomes.wins(Seat::A), outcomes.wins(Seat::B), outcomes.rounds(), outcomes.decisions()]
}

fn main() -> Result<(), yomi_sim::Error> {
    let mut criterion = Criterion::default().configure_from_args();
    PAIRINGS.into_iter().try_for_each(|names| time_matches(&mut criterion, names))?;
    criterion.final_summary();
    Ok(())
}

fn time_matches(criterion: &mut Criterion, [a, b]: [&str; 2]) -> Result<(), yomi_sim::Error> {
    let (a, b) = (find_characters(&[a])?, find_characters(&[b])?);
    let lineup = Lineup::versus(&a, &b, &[])?;
    let mut group = criterion.benchmark_group(format!("{}-{}", a[0].id(), b[0].id()));
    group.throughput(Throughput::Elements(MATCHES)).sampling_mode(SamplingMode::Flat);
    for spec in Spec::all() {
        let strategies = [spec.clone(), spec.clone()];
        let plan = Plan::new(lineup.clone(), strategies, Rules::STANDARD, MATCHES, 1)?;
        // What is timed must give what the real runner gives. The printed checksum shows whether
        // two builds played the same matches.
        let report = yomi_sim::run(&plan, &Pool::new(None, Stop::default())?, None, |_| {})?;
        let expected = checksum(report.standings()[0].outcomes());
        eprintln!("{spec}: checksum {expected:?} (wins of A and B, rounds, decisions)");

        let runner = MatchRunner::new(&plan, 0);
        let mut players = runner.players();
        group.bench_function(spec.to_string(), |bencher| {
            bencher.iter(|| {
                let mut tally = Tally::new();
                for number in 0..MATCHES {
                    runner.play(number, &mut players, &mut tally).unwrap();
                }
                assert_eq!(checksum(tally.outcomes()), expected);
                tally
            });
        });
    }
    group.finish();
    Ok(())
}
