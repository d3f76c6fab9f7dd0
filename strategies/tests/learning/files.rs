//! Policy files, and what they say of their training.

use yomi_engine::{Character, Matchup, Rules, Seat, Timeout};
use yomi_strategies::internal::Trainer;
use yomi_strategies::solve::{Endgame, Tree};
use yomi_strategies::{Course, Model, Policy, Untrained};

use crate::exact::evaluate;
use crate::{endgame, matchup, pool, train};

const EMBEDDED: &str = "policies/roster.policy";

#[test]
fn the_embedded_policy_is_whole_small_and_trained_on_every_pairing() {
    let policy = Policy::load(EMBEDDED).unwrap();
    assert_eq!(policy.digest(), Policy::embedded().digest());
    assert!(std::fs::metadata(EMBEDDED).unwrap().len() <= 8_000_000);
    for &a in Character::BUILTIN_IDS {
        for &b in Character::BUILTIN_IDS {
            assert_eq!(policy.untrained(&matchup([a, b]), None), None, "{a} against {b}");
        }
    }
}

#[test]
fn a_policy_knows_what_its_training_does_not_cover() {
    let (starters, position) = endgame("wake-up");
    let course = Course::new(vec![starters.clone()], 10, 1).unwrap();
    let [jaina, grave] = Seat::BOTH.map(|seat| starters.character(seat).clone());
    let policy = train(&course);
    let lacks = |a: &Character, b: &Character, rules| {
        policy.untrained(&Matchup::new(a.clone(), b.clone(), rules), None)
    };
    assert_eq!(lacks(&grave, &jaina, Rules::STANDARD), None);
    assert_eq!(policy.untrained(&starters, Some(&position)), None);
    assert_eq!(lacks(&grave, &grave, Rules::STANDARD), Some(Untrained::Matchup));
    let patched = jaina.patch("life", "90").unwrap();
    assert_eq!(lacks(&grave, &patched, Rules::STANDARD), Some(Untrained::Character));
    for rules in [Rules::BEGINNER, Rules::STANDARD.with_timeout(Timeout::CannotDraw)] {
        assert_eq!(lacks(&grave, &jaina, rules), Some(Untrained::Rules));
    }
    let late = train(&course.starting_from(position.clone()).unwrap());
    assert_eq!(late.untrained(&starters, None), Some(Untrained::Position));
    assert_eq!(late.untrained(&starters, Some(&position)), None);
    let mut swapped = position.clone();
    swapped.sides.reverse();
    assert_eq!(late.untrained(&matchup(["grave", "jaina"]), Some(&swapped)), None);
}

/// Each was written by `yomi train jaina grave --from wake-up.toml -n 40k --seed 1`.
#[test]
fn files_of_format_1_still_open_and_mean_the_same() {
    let (matchup, position) = endgame("wake-up");
    let tree = Tree::new(Endgame::new(&matchup, &position).unwrap()).unwrap();
    let exploitability = |policy: &Policy| {
        evaluate(&tree, &Seat::BOTH.map(|seat| policy.entrant(&matchup, seat))).exploitability()
    };
    let network = Policy::load("tests/fixtures/network-1.policy").unwrap();
    assert!(exploitability(&network) < tree.uniform_policy().evaluate().exploitability() / 3.0);
    assert_eq!(network.untrained(&matchup, Some(&position)), None);

    let course = Course::new(vec![matchup.clone()], 40_000, 1).unwrap();
    let course = course.starting_from(position).unwrap();
    let table = Policy::load("tests/fixtures/table-1.policy").unwrap();
    assert!(course.clone().for_model(Model::Mccfr).gave(&table));
    // This only pins what it plays. With no row found, it would be 5/12.
    assert!((exploitability(&table) - 0.42546).abs() < 1e-5);

    let checkpoint = "tests/fixtures/network-1.checkpoint".as_ref();
    let (mut trainer, _): (_, serde_json::Value) =
        Trainer::new(&course).resume(checkpoint).unwrap();
    assert!((1..40_000).contains(&trainer.played()));
    trainer.play_until(u64::MAX, &pool(2));
    assert!(exploitability(&trainer.policy()) < 0.08);
}

/// It was written by `yomi train twin.toml grave --from wake-up.toml --start cfr:network-1.policy
/// -n 100 --seed 1`, where the twin is Jaina under another id, and has her place in the position.
#[test]
fn a_policy_of_format_2_still_lends_its_rows_to_the_character_that_it_was_tuned_for() {
    let (known, position) = endgame("wake-up");
    let twin = Character::from_toml("extends = 'jaina'\nid = 'twin'", "twin.toml").unwrap();
    let matchup = Matchup::new(twin, known.character(Seat::B).clone(), Rules::STANDARD);
    let policy = Policy::load("tests/fixtures/network-2.policy").unwrap();
    assert_eq!(policy.untrained(&matchup, Some(&position)), None);
    let [borrowing, lending] = [&matchup, &known].map(|matchup| {
        let tree = Tree::new(Endgame::new(matchup, &position).unwrap()).unwrap();
        evaluate(&tree, &Seat::BOTH.map(|seat| policy.entrant(matchup, seat))).exploitability()
    });
    assert!(borrowing < 0.08 && (borrowing - lending).abs() < 0.02, "{borrowing} and {lending}");
}

/// It was kept by `yomi exploit jaina grave --from wake-up.toml --strategy cfr:network-1.policy -n 2k
/// --seed 1 --out it`.
#[test]
fn a_best_response_of_format_3_still_takes_just_its_likeliest_action() {
    let (matchup, position) = endgame("wake-up");
    let policy = Policy::load("tests/fixtures/response-3.policy").unwrap();
    assert_eq!((policy.untrained(&matchup, Some(&position)), policy.doubt(&matchup)), (None, None));
    let start = Endgame::new(&matchup, &position).unwrap();
    let view = start.view().unwrap();
    let odds = policy.entrant(&matchup, view.seat()).player().probabilities(&view).unwrap();
    assert!(matches!(odds[..], [(_, 1.0)]), "{odds:?}");
}

#[test]
fn sharpening_multiplies_the_log_odds_and_makes_another_course() {
    let (matchup, position) = endgame("wake-up");
    let course = Course::new(vec![matchup.clone()], 4000, 1).unwrap();
    let course = course.starting_from(position.clone()).unwrap();
    let [plain, sharp] = [0, 100].map(|percent| train(&course.clone().sharpened(percent)));
    assert!(course.gave(&plain) && !course.gave(&sharp));
    let start = Endgame::new(&matchup, &position).unwrap();
    let view = start.view().unwrap();
    let [plain, sharp] = [plain, sharp].map(|policy| {
        let odds = policy.entrant(&matchup, view.seat()).player().probabilities(&view).unwrap();
        let logs = odds.iter().map(|it| it.1.ln());
        logs.clone().fold(f64::MIN, f64::max) - logs.fold(f64::MAX, f64::min)
    });
    assert!(plain > 0.2 && (sharp / plain - 2.0).abs() < 0.15, "{plain} and {sharp}");
}
