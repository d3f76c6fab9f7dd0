//! A match allocates nothing. This test is a program of its own, as it replaces the allocator.

use yomi_engine::{PositionFile, Rules};
use yomi_sim::internal::{MatchRunner, Tally};
use yomi_sim::{Lineup, Plan, find_characters};
use yomi_strategies::Spec;

const MATCHES: u64 = 10;

#[test]
fn nothing_is_allocated_from_deal_to_result_statistics_included() {
    let names = ["all", "examples/characters/ilsa.toml", "examples/characters/bram.toml"];
    let lineup = Lineup::matrix(&find_characters(&names).unwrap(), &[], false).unwrap();
    assert_eq!(lineup.pairings().len(), 22 * 23 / 2);
    for rules in [Rules::STANDARD, Rules::BEGINNER] {
        for spec in Spec::all() {
            let strategies = [spec.clone(), spec.clone()];
            let plan = Plan::new(lineup.clone(), strategies, rules, MATCHES, 1).unwrap();
            for (place, bout) in plan.bouts().iter().enumerate() {
                let runner = MatchRunner::new(&plan, place);
                let (mut players, mut tally) = (runner.players(), Tally::new());
                let counted = allocation_counter::measure(|| {
                    for number in 0..MATCHES {
                        runner.play(number, &mut players, &mut tally).unwrap();
                    }
                });
                let labels = bout.pairing().each_ref().map(|fighter| fighter.label());
                assert_eq!(counted.count_total, 0, "{labels:?}, {spec}, {rules:?}");
                assert_eq!(tally.outcomes().matches(), MATCHES);
            }
        }
    }
    let control = allocation_counter::measure(|| drop(std::hint::black_box(Tally::new())));
    assert!(control.count_total > 0, "the allocator is not counting");
}

#[test]
fn nothing_is_allocated_in_a_match_from_a_position_nor_in_a_search() {
    let [a, b] = ["grave", "jaina"].map(|id| find_characters(&[id]).unwrap());
    let file = PositionFile::load("crates/engine/tests/fixtures/positions/endgame-1.toml").unwrap();
    let strategies = ["heuristic", "ismcts:100"].map(|name| name.parse().unwrap());
    let plan = Plan::new(Lineup::versus(&a, &b, &[]).unwrap(), strategies, Rules::STANDARD, 1, 1);
    let plan = plan.unwrap().starting_from(&file).unwrap();
    let runner = MatchRunner::new(&plan, 0);
    let (mut players, mut tally) = (runner.players(), Tally::new());
    let counted = allocation_counter::measure(|| {
        assert!(runner.play(0, &mut players, &mut tally).unwrap().rounds >= 19);
    });
    assert_eq!(counted.count_total, 0);
}
