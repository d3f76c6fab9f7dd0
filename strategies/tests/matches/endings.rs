//! Every match ends, whatever the strategies and the characters.

use yomi_engine::{
    Action, Ending, Game, Kind, MAX_ROUNDS, Matchup, Position, Prompt, Silent, View,
};
use yomi_strategies::internal::play_out;
use yomi_strategies::{Played, Seeds, Strategy, Stream, play_match};

use crate::{Culprit, every_matchup, matchup};

struct Scripted(fn(&View) -> Action);

impl Strategy for Scripted {
    fn choose(&mut self, view: &View, _: &mut Stream) -> Action {
        self.0(view)
    }
}

fn first(view: &View) -> Action {
    view.legal().iter().next().unwrap()
}

/// Blocks when it can, and declines all that it may.
fn passive(view: &View) -> Action {
    if view.legal().contains(Action::PASS) {
        return Action::PASS;
    }
    let blocks = view.legal().plays() & view.player(view.owner()).moves().of_kind(Kind::Block);
    blocks.iter().next().map_or_else(|| first(view), Action::play)
}

/// Blocks when it can, and declines nothing.
fn busy(view: &View) -> Action {
    let eager = view.legal().iter().find(|&action| action != Action::PASS);
    eager.filter(|_| view.prompt() != Prompt::CombatCard).unwrap_or_else(|| passive(view))
}

fn play(matchup: &Matchup, script: fn(&View) -> Action, number: u64) -> Played<'_> {
    let _culprit = Culprit(matchup, number);
    let streams = Seeds::new(1, matchup).for_match(number);
    play_match(matchup, [&mut Scripted(script), &mut Scripted(script)], streams, &mut Silent)
        .unwrap()
}

#[test]
fn players_who_never_fight_finish_and_the_roster_never_needs_the_cap() {
    for (index, matchup) in every_matchup().iter().enumerate() {
        for script in [passive, busy, first] {
            let game = play(matchup, script, 0).game;
            assert!(game.round() <= MAX_ROUNDS);
            assert!(index >= 420 || game.outcome().unwrap().ending != Ending::Endless);
        }
    }
}

#[test]
fn a_match_that_reaches_the_cap_on_rounds_is_a_draw_with_its_own_ending() {
    let matchup = matchup("grave", "jaina");
    let mut position = Position::default();
    position.round = MAX_ROUNDS - 2;
    let mut streams = Seeds::new(1, &matchup).for_match(0);
    let mut game =
        Game::from_position(&matchup, &position, &mut streams.luck, &mut Silent).unwrap();
    let players: [&mut dyn Strategy; 2] = [&mut Scripted(passive), &mut Scripted(passive)];
    play_out(&mut game, players, &mut streams, &mut Silent, |_, _, _| {}).unwrap();
    let outcome = game.outcome().unwrap();
    assert_eq!((outcome.ending, outcome.winner, game.round()), (Ending::Endless, None, MAX_ROUNDS));
}
