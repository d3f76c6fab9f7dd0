//! `solver`, as any caller meets it. Its use of hidden cards is tested beside its code.

use yomi_engine::{Game, Seat, Silent};
use yomi_strategies::{Seeds, Spec, Stream, play_match};

use crate::{every_matchup, matchup, player, players};

#[test]
fn it_finishes_matches_of_any_characters_under_any_rules() {
    for matchup in every_matchup().iter().step_by(9) {
        let ([mut a, mut b], seeds) =
            (players(["solver:2", "random"], matchup), Seeds::new(1, matchup));
        play_match(matchup, [&mut *a, &mut *b], seeds.for_match(0), &mut Silent).unwrap();
    }
}

#[test]
fn a_match_does_not_depend_on_those_before_it() {
    let matchup = matchup("geiger", "quince");
    let last_of = |numbers: &[u64]| {
        let ([mut a, mut b], seeds) =
            (players(["solver:10"; 2], &matchup), Seeds::new(1, &matchup));
        let play = |&number| {
            play_match(&matchup, [&mut *a, &mut *b], seeds.for_match(number), &mut Silent)
        };
        numbers.iter().map(play).collect::<Vec<_>>().pop().unwrap().unwrap().game
    };
    assert_eq!(last_of(&[1]), last_of(&[0, 2, 1]));
}

#[test]
fn its_probabilities_are_those_of_its_choices_and_differ_from_the_networks() {
    let matchup = matchup("grave", "jaina");
    let game = Game::new(&matchup, &mut Seeds::new(1, &matchup).for_match(0).luck, &mut Silent);
    let (view, mut solver) = (game.view().unwrap(), player("solver:100", &matchup, Seat::A));
    let odds = solver.probabilities(&view).unwrap();
    assert_ne!(Some(&odds), player("cfr", &matchup, Seat::A).probabilities(&view).as_ref());
    let choices =
        Vec::from_iter((0..4000).map(|seed| solver.choose(&view, &mut Stream::new(seed))));
    assert!((odds.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-5);
    for (action, chance) in odds {
        let share = choices.iter().filter(|&&it| it == action).count() as f64 / 4000.0;
        assert!((share - chance).abs() < 0.03, "{action:?}: {share}, not {chance}");
    }
}

#[test]
fn it_takes_an_effort_a_file_or_both() {
    let name = |text: &str| {
        text.parse::<Spec>().map(|it| it.to_string()).unwrap_or_else(|it| it.to_string())
    };
    assert_eq!(
        [" Solver ", "solver: 2k", "solver:1500"].map(name),
        ["solver", "solver:2000", "solver"]
    );
    let network = "tests/fixtures/network-1.policy";
    let digest = name(&format!("cfr:{network}")).replace("cfr:", "");
    assert_eq!(name(&format!("solver:{network}")), format!("solver:{digest}"));
    assert_eq!(name(&format!("solver:50:{network}")), format!("solver:50:{digest}"));
    for (text, words) in [
        ("solver:0", "from 1 to 100000"),
        ("solver:-3", "from 1 to"),
        ("solver:2.5", "from 1 to"),
        ("solver:absent.policy", "absent.policy"),
        ("solver:tests/fixtures/table-1.policy", "a policy for `mccfr`"),
    ] {
        assert!(name(text).contains(words), "{text}: {}", name(text));
    }
}
