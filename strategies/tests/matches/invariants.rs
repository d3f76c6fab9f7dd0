//! Cards are conserved, life stays in bounds, and exactly the offered actions can be played.

use std::collections::BTreeSet;

use yomi_engine::internal::GameExt;
use yomi_engine::{Ability, Action, CardSet, Game, Seat, Silent, Zone};
use yomi_strategies::{Luck, Spec, Stream};

use crate::{every_matchup, walk};

pub(crate) fn assert_sound(game: &Game) {
    assert_eq!(game.broken_invariant(), None);
    let deck = game.matchup().rules().deck();
    for player in Seat::BOTH.map(|seat| game.player(seat)) {
        assert_eq!(
            Zone::ALL.iter().flat_map(|&zone| player.cards(zone)).collect::<CardSet>(),
            deck
        );
        assert_eq!(Zone::ALL.iter().map(|&zone| player.count(zone)).sum::<u32>(), deck.len());
        assert!(player.life() <= player.character().life());
    }
}

#[test]
fn every_strategy_keeps_the_invariants_to_the_end_of_the_match() {
    for matchup in every_matchup() {
        for (spec, number) in Spec::all().flat_map(|spec| (0..6).map(move |n| (spec.clone(), n))) {
            let strategies = [spec.name(), if number % 2 == 0 { spec.name() } else { "random" }];
            let end = walk(&matchup, strategies, number, |game, _| assert_sound(game));
            assert_sound(&end);
            assert!(end.outcome().is_some());
        }
    }
}

#[test]
fn every_offered_action_can_be_played_and_every_other_is_refused() {
    let mut luck = Luck::from_stream(&mut Stream::new(1));
    let all = || (0..Action::COUNT).filter_map(Action::from_index);
    for matchup in every_matchup() {
        let mut end = walk(&matchup, ["random"; 2], 0, |game, _| {
            let legal = *game.view().unwrap().legal();
            assert_eq!(
                all().filter(|&action| legal.contains(action)).count(),
                legal.iter().count()
            );
            let mut refusing = *game;
            for action in all() {
                if legal.contains(action) {
                    let mut next = *game;
                    next.play(action, &mut luck, &mut Silent).unwrap();
                    assert_sound(&next);
                } else {
                    assert!(refusing.play(action, &mut luck, &mut Silent).is_err());
                }
            }
            assert_eq!(refusing, *game, "a refused action changes nothing");
        });
        assert!(all().all(|action| end.play(action, &mut luck, &mut Silent).is_err()));
    }
}

#[test]
fn the_abilities_that_are_said_to_last_are_those_that_are_ever_in_force() {
    let mut seen = BTreeSet::new();
    for matchup in every_matchup() {
        walk(&matchup, ["random", "heuristic"], 0, |game, _| {
            for player in Seat::BOTH.map(|seat| game.player(seat)) {
                let abilities = player.character().abilities().map(|(ability, _)| ability);
                for ability in abilities.filter(|&ability| player.in_force(ability) > 0) {
                    assert!(player.character().definition(ability).unwrap().lasts());
                    seen.extend((!ability.is_written()).then_some(ability));
                }
            }
        });
    }
    assert_eq!(seen, Ability::ALL.iter().copied().filter(|it| it.lasts()).collect());
}
