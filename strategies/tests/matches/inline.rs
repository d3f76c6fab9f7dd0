//! The quick ways to play give what the plain ones give.

use yomi_engine::internal::ViewExt;
use yomi_engine::{CardSet, Event, Game, PlaySet, Seat, Zone};
use yomi_strategies::internal::play_inline;
use yomi_strategies::{Seeds, play_match};

use crate::{Culprit, every_matchup, players, walk};

#[test]
fn a_match_played_inline_is_the_match_played_step_by_step() {
    let pairs =
        [["random"; 2], ["heuristic", "random"], ["random", "greedy"], ["greedy", "heuristic"]];
    for matchup in every_matchup() {
        for (number, names) in (0..).zip(pairs) {
            let _culprit = Culprit(&matchup, number);
            let streams = Seeds::new(1, &matchup).for_match(number);
            let ([mut a, mut b], mut events) = (players(names, &matchup), Vec::<Event>::new());
            let stepped =
                play_match(&matchup, [&mut *a, &mut *b], streams.clone(), &mut events).unwrap();
            let finish = |game: &Game, decisions, told: &mut Vec<Event>| {
                assert_eq!((&*told, decisions), (&events, stepped.decisions));
                assert_eq!(game.outcome(), stepped.game.outcome());
            };
            play_inline(&matchup, None, [&mut *a, &mut *b], streams, Vec::new(), finish).unwrap();
        }
    }
}

#[test]
fn the_tables_of_best_combos_agree_with_the_search() {
    for matchup in every_matchup() {
        walk(&matchup, ["heuristic"; 2], 0, |game, _| {
            let view = game.view().unwrap();
            let (moves, hand) =
                (view.player(view.owner()).moves(), view.player(view.owner()).hand());
            let fighters = moves.fighters((hand & CardSet::ACES).len()) & PlaySet::from(hand);
            // The discards stand in for a bigger hand.
            let more = hand | game.player(Seat::A).cards(Zone::Discard);
            for cards in [hand, hand - CardSet::ACES, more] {
                let [looked_up, searched] = [moves.with_tables(), moves].map(|moves| {
                    let line = moves.best_combo(fighters & cards, cards);
                    assert_eq!(
                        moves.best_opener(fighters & cards, cards),
                        line.map(|it| it.steps()[0].play)
                    );
                    (
                        line.map(|it| (it.damage(), it.steps().to_vec())),
                        view.best_continuation_by(moves, cards),
                    )
                });
                assert_eq!(looked_up, searched);
            }
        });
    }
}
