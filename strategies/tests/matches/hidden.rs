//! No strategy can see a hidden card, and sampling hidden cards moves no known one.

use yomi_engine::{
    Action, CardSet, Character, Game, Matchup, Position, Prompt, Rules, Seat, Silent, View, Window,
    Zone,
};
use yomi_strategies::{Luck, Stream};

use crate::invariants::assert_sound;
use crate::observations::observed;
use crate::{every_matchup, matchup, player, walk};

const STRATEGIES: &[&str] = &["random", "greedy", "heuristic", "cfr"];

fn luck(seed: u64) -> Luck {
    Luck::from_stream(&mut Stream::new(seed))
}

/// All that a view tells.
fn seen(view: &View) -> impl PartialEq + std::fmt::Debug + use<> {
    let players = Seat::BOTH.map(|seat| {
        let player = view.player(seat);
        let abilities = player.character().abilities();
        (
            (player.life(), player.is_knocked_down(), player.slowed(), player.chain_aces()),
            Vec::from_iter(Zone::ALL.iter().map(|&zone| (player.cards(zone), player.count(zone)))),
            (player.exposed(), player.unseen(), player.top_of_deck(), player.bottom_of_deck()),
            (player.marked(), player.committed(), player.combat_card(), player.last_reveal()),
            (
                player.powering_up_with(),
                player.stacked(),
                player.discard_pile().collect::<Vec<_>>(),
            ),
            abilities.map(|(ability, _)| player.in_force(ability)).collect::<Vec<_>>(),
        )
    });
    let question = (view.seat(), view.owner(), view.prompt(), view.ability(), view.picks_left());
    let words: Vec<String> = view.legal().iter().map(|action| view.describe(action)).collect();
    let table =
        (view.round(), view.is_ranged(), view.combat_winner(), view.picked(), view.turned());
    let combo = (view.combo().collect::<Vec<_>>(), view.best_continuation(CardSet::ALL));
    (players, question, *view.legal(), words, table, combo, observed(view))
}

/// The player cannot tell the two apart by their view, their choices or their sampled worlds.
pub(crate) fn assert_alike(one: &Game, other: &Game, strategies: &[&str]) {
    let views = [one, other].map(|game| game.view().unwrap());
    assert_eq!(seen(&views[0]), seen(&views[1]));
    for spec in strategies {
        let [a, b] = views.map(|view| {
            player(spec, view.matchup(), view.seat()).choose(&view, &mut Stream::new(5))
        });
        assert_eq!(a, b, "{spec} chose by hidden cards");
    }
    assert_eq!(views[0].sample(&mut luck(9)), views[1].sample(&mut luck(9)));
}

#[test]
fn dealing_the_hidden_cards_again_changes_nothing_that_a_player_can_see() {
    let (mut decisions, mut changed) = (0, 0);
    for matchup in every_matchup() {
        for (strategy, number) in [("random", 0), ("heuristic", 1)] {
            walk(&matchup, [strategy; 2], number, |game, _| {
                let view = game.view().unwrap();
                let world = view.sample(&mut luck(decisions));
                assert_sound(&world);
                assert_alike(game, &world, STRATEGIES);
                let opponent = !view.seat();
                decisions += 1;
                changed += u64::from(world.player(opponent).hand() != game.player(opponent).hand());
            });
        }
    }
    assert!(changed > decisions / 2, "only {changed} of {decisions} worlds had another hand");
}

#[test]
fn a_search_chooses_alike_whatever_the_hidden_cards_are() {
    for matchup in every_matchup().iter().step_by(7) {
        walk(matchup, ["heuristic"; 2], 0, |game, _| {
            let world = game.view().unwrap().sample(&mut luck(1));
            let [a, b] = [game, &world].map(|game| {
                let view = game.view().unwrap();
                player("ismcts:6", matchup, view.seat()).choose(&view, &mut Stream::new(5))
            });
            assert!(a == b && game.view().unwrap().legal().contains(a));
        });
    }
}

#[test]
fn what_a_player_knows_is_true_and_stays_put_in_sampled_worlds() {
    let mut known_ends = 0;
    for matchup in every_matchup() {
        walk(&matchup, ["heuristic", "random"], 2, |game, _| {
            let view = game.view().unwrap();
            let mut world = view.sample(&mut luck(3));
            for seat in Seat::BOTH {
                let known = view.player(seat);
                for truth in [game.player(seat), world.player(seat)] {
                    let held = truth.hand() | truth.cards(Zone::FaceDown);
                    assert_eq!(known.hand() - held, CardSet::EMPTY);
                    assert_eq!(known.cards(Zone::Deck) - truth.cards(Zone::Deck), CardSet::EMPTY);
                    assert!(known.top_of_deck().is_none_or(|top| truth.top_of_deck() == Some(top)));
                    assert!(
                        known
                            .bottom_of_deck()
                            .is_none_or(|low| truth.bottom_of_deck() == Some(low))
                    );
                }
                known_ends += u32::from(seat != view.seat() && known.bottom_of_deck().is_some());
            }
            // A sampled world can be played on.
            let (mut random, mut stream, mut luck) =
                (player("random", &matchup, Seat::A), Stream::new(4), luck(4));
            for _ in 0..8 {
                let Some(view) = world.view() else { break };
                let action = random.choose(&view, &mut stream);
                world.play(action, &mut luck, &mut Silent).unwrap();
                assert_sound(&world);
            }
        });
    }
    assert!(known_ends > 0, "no opposing deck ever had a known end");
}

#[test]
fn the_first_of_two_unseen_choices_leaves_no_trace_for_the_second() {
    let unseen = [Prompt::CombatCard, Prompt::PowerUp, Prompt::HandLimit, Prompt::OptionalDraw];
    let mut compared = [0; 4];
    for matchup in every_matchup() {
        walk(&matchup, ["heuristic"; 2], 3, |game, _| {
            let view = game.view().unwrap();
            let Some(kind) = unseen.iter().position(|&prompt| prompt == view.prompt()) else {
                return;
            };
            // Commanding the opponent is the one way to see both choices.
            if view.seat() != Seat::A || view.owner() != Seat::A || view.ability().is_some() {
                return;
            }
            let ends = [view.legal().iter().next(), view.legal().iter().last()];
            let [one, other] = ends.map(|action| finish_choosing(game, action.unwrap()));
            if let (Some(one), Some(other)) = (one, other) {
                assert_alike(&one, &other, STRATEGIES);
                compared[kind] += 1;
            }
        });
    }
    assert!(compared[..2].iter().chain(&compared[3..]).all(|&count| count > 100), "{compared:?}");
}

/// Plays `action` and the rest of A's part, if B's part of the same choice comes next.
fn finish_choosing<'m>(game: &Game<'m>, mut action: Action) -> Option<Game<'m>> {
    let (mut game, prompt, mut events) = (*game, game.view()?.prompt(), Vec::new());
    loop {
        game.play(action, &mut luck(0), &mut events).unwrap();
        let view = game.view().filter(|_| events.is_empty())?;
        if view.owner() == Seat::B {
            let is_same_choice = view.prompt() == prompt && view.seat() == Seat::B;
            return is_same_choice.then_some(game);
        }
        action = view.legal().iter().next()?;
    }
}

fn start<'m>(matchup: &'m Matchup, round: u16, hands: [&str; 2]) -> Game<'m> {
    let mut position = Position::default();
    position.round = round;
    for (side, hand) in position.sides.iter_mut().zip(hands) {
        (side.hand, side.hand_size) = (hand.parse().unwrap(), None);
        side.top = vec!["5s".parse().unwrap()];
    }
    Game::from_position(matchup, &position, &mut luck(1), &mut Silent).unwrap()
}

fn answer(game: &mut Game, prompt: Prompt, words: &str) {
    let view = game.view().unwrap();
    assert_eq!(view.prompt(), prompt);
    let action = view.legal().iter().find(|&action| view.describe(action) == words).unwrap();
    game.play(action, &mut luck(1), &mut Silent).unwrap();
}

#[test]
fn having_no_ability_to_play_looks_like_declining_one() {
    let matchup = matchup("grave", "jaina");
    let mut declined = start(&matchup, 2, ["2c 3c", "7c 4d"]);
    answer(&mut declined, Prompt::Window(Window::DrawPhase), "pass");
    assert_alike(&declined, &start(&matchup, 2, ["2c 3c", "8c 4d"]), STRATEGIES);
}

#[test]
fn a_joker_and_a_bluff_look_alike_face_down() {
    let matchup = matchup("grave", "jaina");
    assert_eq!(matchup.rules(), Rules::STANDARD);
    let [joker, bluff] = ["Joker", "2d"].map(|card| {
        let mut game = start(&matchup, 1, ["2c 3c 4c", "7c 2d Joker"]);
        answer(&mut game, Prompt::CombatCard, "attack 2c");
        answer(&mut game, Prompt::CombatCard, "throw 7c");
        answer(&mut game, Prompt::FaceDown, card);
        game
    });
    assert_eq!(joker.view().unwrap().prompt(), Prompt::AddMove);
    assert_alike(&joker, &bluff, STRATEGIES);
}

#[test]
fn a_marked_card_and_another_look_alike_face_down() {
    let text =
        "format = 2\nextends = 'jaina'\n[abilities.tell]\nrules = 'on outcome: mark 1 of hand'";
    let [grave, jaina] = [Character::builtin("grave"), Character::from_toml(text, "mine.toml")];
    let matchup = Matchup::new(grave.unwrap(), jaina.unwrap(), Rules::STANDARD);
    let [marked, other] = ["3d", "2d"].map(|card| {
        let mut game = start(&matchup, 1, ["2c 3c 4c", "7c 2d 3d"]);
        answer(&mut game, Prompt::CombatCard, "attack 2c");
        answer(&mut game, Prompt::CombatCard, "throw 7c");
        answer(&mut game, Prompt::Mark, "3d");
        answer(&mut game, Prompt::FaceDown, card);
        game
    });
    assert_eq!(marked.view().unwrap().prompt(), Prompt::AddMove);
    assert_alike(&marked, &other, STRATEGIES);
}

#[test]
fn every_unseen_card_is_equally_likely_in_a_sampled_hand() {
    let matchup = matchup("grave", "jaina");
    let game = start(&matchup, 1, ["2c 3c", "2d 3d 4d 5d 6d 7d 8d 9d Td"]);
    let (samples, mut luck, mut held) = (20_000, luck(2), [0.0; 54]);
    for _ in 0..samples {
        let world = game.view().unwrap().sample(&mut luck);
        world.player(Seat::B).hand().iter().for_each(|card| held[card.index()] += 1.0);
    }
    let (chance, samples) = (9.0 / 54.0, f64::from(samples));
    let error = f64::sqrt(samples * chance * (1.0 - chance));
    assert!(held.iter().all(|count| (count - samples * chance).abs() < 4.0 * error), "{held:?}");
}
