//! `mccfr`.

use yomi_engine::{Seat, Silent};
use yomi_strategies::{Course, Model, Policy, Seeds, Spec, play_match};

use crate::{matchup, train};

/// Side A's wins in 4,000 matches against greedy. An illegal action would fail them.
fn wins(policy: &Policy, characters: [&str; 2]) -> usize {
    let matchup = matchup(characters);
    let mut a = policy.entrant(&matchup, Seat::A).player();
    let mut b = "greedy".parse::<Spec>().unwrap().entrant(&matchup, Seat::B).player();
    let won = |&number: &u64| {
        let streams = Seeds::new(1, &matchup).for_match(number);
        let played = play_match(&matchup, [&mut *a, &mut *b], streams, &mut Silent).unwrap();
        played.game.outcome().unwrap().winner == Some(Seat::A)
    };
    (0..4000).filter(won).count()
}

fn table(matches: u64) -> Policy {
    train(&Course::new(vec![matchup(["grave"; 2])], matches, 1).unwrap().for_model(Model::Mccfr))
}

#[test]
fn training_makes_a_table_stronger() {
    let [before, after] = [1, 200_000].map(|matches| wins(&table(matches), ["grave"; 2]));
    // Four standard errors of the difference.
    assert!(after > before + 180, "{before} to {after}");
}

#[test]
fn a_table_plays_legally_where_it_has_never_been() {
    let policy = table(1);
    for characters in [["lum", "persephone"], ["quince", "zane"], ["gwen", "bbb"]] {
        assert!(wins(&policy, characters) > 0);
    }
}
