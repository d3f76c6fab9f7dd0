//! Abilities that designers write: they keep the invariants, and are used with some sense.

use yomi_engine::{
    Action, Character, Event, Game, Matchup, Position, Prompt, Rules, Seat, Silent, Window,
};
use yomi_strategies::{Luck, Stream};

use crate::hidden::assert_alike;
use crate::invariants::assert_sound;
use crate::random_rules::{fan_character, fan_file};
use crate::{player, walk};

const STRATEGIES: [&str; 3] = ["greedy", "heuristic", "ismcts:400"];

fn luck() -> Luck {
    Luck::from_stream(&mut Stream::new(1))
}

/// Grave against Jaina, with `rules` on his 5s.
fn matchup_with(rules: &str) -> Matchup {
    let text =
        format!("format = 2\nextends = \"grave\"\n[abilities.mine]\nrank = 5\nrules = \"{rules}\"");
    let grave = Character::from_toml(&text, "mine.toml").unwrap();
    Matchup::new(grave, Character::builtin("jaina").unwrap(), Rules::STANDARD)
}

/// Grave's Draw Phase, with a 5 in his hand.
fn draw_phase(matchup: &Matchup, lives: [u16; 2]) -> Game<'_> {
    let mut position = Position::default();
    position.round = 2;
    for (seat, hand) in Seat::BOTH.into_iter().zip(["5c 2c 3c 8c 9c Qc", "2c 3c 4c 8c 9c"]) {
        let side = &mut position.sides[seat];
        (side.hand, side.hand_size, side.life) = (hand.parse().unwrap(), None, Some(lives[seat]));
        side.top = vec!["6s".parse().unwrap()];
    }
    let game = Game::from_position(matchup, &position, &mut luck(), &mut Silent).unwrap();
    assert_eq!(game.view().unwrap().prompt(), Prompt::Window(Window::DrawPhase));
    game
}

fn choice(strategy: &str, game: &Game) -> Action {
    let view = game.view().unwrap();
    player(strategy, game.matchup(), view.seat()).choose(&view, &mut Stream::new(1))
}

#[test]
fn an_unknown_ability_is_used_when_it_helps_and_left_when_it_hurts() {
    let cases = [
        ("play draw_phase: deal 25; draw 2", [40, 40], true),
        ("play draw_phase: lose 30; foe draw 3", [40, 40], false),
        // The same trade wins the match in one position, and loses it in the other.
        ("play draw_phase, pay 12 life: deal 8", [14, 8], true),
        ("play draw_phase: lose 12; deal 8", [12, 30], false),
    ];
    for (rules, lives, is_used) in cases {
        let matchup = matchup_with(rules);
        for strategy in STRATEGIES {
            let action = choice(strategy, &draw_phase(&matchup, lives));
            assert_eq!(action != Action::PASS, is_used, "{strategy}: {rules}");
        }
    }
}

#[test]
fn healing_waits_for_a_wound() {
    let matchup = matchup_with("play draw_phase: heal 10");
    for (life, is_used) in [(90, false), (40, true)] {
        assert_eq!(choice("heuristic", &draw_phase(&matchup, [life, 85])) != Action::PASS, is_used);
    }
}

#[test]
fn each_player_takes_the_option_that_is_best_for_them() {
    for (chooser, damage) in [("", 30), ("foe ", 2)] {
        let matchup = matchup_with(&format!("play draw_phase: {chooser}choose deal 30 | deal 2"));
        for strategy in STRATEGIES {
            let mut game = draw_phase(&matchup, [30, 31]);
            game.play(Action::card("5c".parse().unwrap()), &mut luck(), &mut Silent).unwrap();
            let mut events = Vec::new();
            game.play(choice(strategy, &game), &mut luck(), &mut events).unwrap();
            assert!(events.iter().any(|it| matches!(it, Event::Damaged { seat: Seat::B, .. })));
            assert_eq!(game.player(Seat::B).life(), 31 - damage, "{strategy}");
        }
    }
}

/// `every_matchup` has a few of these, for all the other tests.
#[test]
#[ignore = "it takes minutes"]
fn ten_thousand_generated_characters_play_without_a_fault() {
    let is_faulty = |&pair: &u64| {
        let seeds = [2 * pair, 2 * pair + 1];
        let [a, b] = seeds.map(fan_character);
        let matchup = Matchup::new(a, b, [Rules::STANDARD, Rules::BEGINNER][pair as usize % 2]);
        let play = || {
            walk(&matchup, ["random", "heuristic"], 0, |game, _| assert_sound(game));
            walk(&matchup, ["greedy", "random"], 1, |game, _| assert_sound(game));
            walk(&matchup, ["random"; 2], 2, |game, _| {
                let world = game.view().unwrap().sample(&mut luck());
                assert_sound(&world);
                assert_alike(game, &world, &["heuristic"]);
            });
        };
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(play)).is_err()
    };
    let files = |pair: u64| [2 * pair, 2 * pair + 1].map(fan_file).join("\n");
    let faulty = Vec::from_iter((0..5000).filter(is_faulty).map(files));
    assert!(faulty.is_empty(), "{}", faulty.join("\n"));
}
