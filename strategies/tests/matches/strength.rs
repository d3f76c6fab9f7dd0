//! The strategies do what their names say.

use yomi_engine::{Character, Game, Matchup, Position, Prompt, Rules, Seat, Silent};
use yomi_strategies::internal::play_out;
use yomi_strategies::{Seeds, Spec, play_match};

use crate::{matchup, players, roster, walk};

/// The lower end, by four standard errors, of `strategy`'s share of the wins.
fn share_at_least(matchups: &[Matchup], strategy: &str, opponent: &str, matches: u64) -> f64 {
    let mut wins = [0.0f64; 2];
    for matchup in matchups {
        let [mut a, mut b] = players([strategy, opponent], matchup);
        let seeds = Seeds::new(1, matchup);
        for number in 0..matches {
            let played =
                play_match(matchup, [&mut *a, &mut *b], seeds.for_match(number), &mut Silent);
            played.unwrap().game.outcome().unwrap().winner.inspect(|&seat| wins[seat] += 1.0);
        }
    }
    let decided = wins[0] + wins[1];
    wins[0] / decided - 2.0 / decided.sqrt()
}

#[test]
fn heuristic_beats_random_and_greedy_as_grave_and_as_jaina() {
    for (a, b) in [("grave", "jaina"), ("jaina", "grave")] {
        for opponent in ["random", "greedy"] {
            let share = share_at_least(&[matchup(a, b)], "heuristic", opponent, 5000);
            assert!(share > 0.5, "{a} against {opponent}: {share}");
        }
    }
}

#[test]
fn over_the_roster_heuristic_beats_both_and_greedy_beats_random() {
    let mirror = |character: Character| Matchup::new(character.clone(), character, Rules::STANDARD);
    let mirrors: Vec<Matchup> = roster().into_iter().map(mirror).collect();
    for (strategy, opponent) in
        [("heuristic", "random"), ("heuristic", "greedy"), ("greedy", "random")]
    {
        let share = share_at_least(&mirrors, strategy, opponent, 500);
        assert!(share > 0.5, "{strategy} against {opponent}: {share}");
    }
}

#[test]
fn cfr_wins_every_mirror_against_each_strategy_that_does_not_learn() {
    for character in roster() {
        let mirror = [Matchup::new(character.clone(), character.clone(), Rules::STANDARD)];
        for opponent in ["random", "greedy", "heuristic"] {
            let share = share_at_least(&mirror, "cfr", opponent, 2000);
            assert!(share > 0.5, "{} against {opponent}: {share}", character.id());
        }
    }
}

#[test]
fn cfr_plays_a_character_that_it_has_never_met_by_its_cards() {
    let stranger =
        Character::from_toml("format = 1\nextends = \"rook\"\nid = \"golem\"", "golem.toml")
            .unwrap();
    let mirror = [Matchup::new(stranger.clone(), stranger, Rules::STANDARD)];
    assert!(share_at_least(&mirror, "cfr", "heuristic", 3000) > 0.5);
}

#[test]
fn under_a_new_id_each_character_is_played_as_it_is_under_its_own() {
    for (known, foe) in roster().iter().zip(roster().iter().cycle().skip(1)) {
        let text = format!("extends = '{}'\nid = 'stranger'\nname = 'Someone'", known.id());
        let stranger = Character::from_toml(&text, "stranger.toml").unwrap();
        let [own, new] =
            [known, &stranger].map(|it| Matchup::new(it.clone(), foe.clone(), Rules::STANDARD));
        let mut streams = Seeds::new(1, &own).for_match(0);
        let [mut game, mut twin] =
            [&own, &new].map(|it| Game::new(it, &mut streams.luck.clone(), &mut Silent));
        let [mut usual, mut borrowing] = [&own, &new].map(|it| players(["cfr"; 2], it));
        while let (Some(view), Some(other)) = (game.view(), twin.view()) {
            let seat = view.seat();
            assert_eq!(usual[seat].probabilities(&view), borrowing[seat].probabilities(&other));
            let action = usual[seat].choose(&view, &mut streams.strategy[seat]);
            twin.play(action, &mut streams.luck.clone(), &mut Silent).unwrap();
            game.play(action, &mut streams.luck, &mut Silent).unwrap();
        }
    }
}

#[test]
fn a_search_beats_random() {
    assert!(share_at_least(&[matchup("grave", "grave")], "ismcts:60", "random", 100) > 0.5);
}

#[test]
fn greedy_plays_the_best_combo_in_its_hand() {
    // Jaina's published maximum from a 6 is 6 > K+++ > AA, for 51.
    let matchup = matchup("jaina", "grave");
    let mut position = Position::default();
    for (side, hand) in position.sides.iter_mut().zip(["2c 3c 6c 9c Kc Kd Kh Ks Ac Ad", ""]) {
        (side.hand, side.hand_size) = (hand.parse().unwrap(), None);
    }
    position.sides[Seat::A].top = vec!["8c".parse().unwrap()];
    let mut streams = Seeds::new(1, &matchup).for_match(0);
    let mut game =
        Game::from_position(&matchup, &position, &mut streams.luck, &mut Silent).unwrap();
    let ([mut a, mut b], mut life) = (players(["greedy"; 2], &matchup), None);
    play_out(&mut game, [&mut *a, &mut *b], &mut streams, &mut Silent, |_, view, _| {
        life = life.or((view.round() == 2).then(|| view.player(Seat::B).life()));
    })
    .unwrap();
    assert_eq!(life, Some(90 - 51));
}

#[test]
fn heuristic_sometimes_bluffs_and_greedy_never_does() {
    let matchup = matchup("grave", "jaina");
    let [heuristic, greedy] = ["heuristic", "greedy"].map(|strategy| {
        let (mut chances, mut bluffs) = (0, 0);
        for number in 0..200 {
            walk(&matchup, [strategy; 2], number, |game, action| {
                if game.view().unwrap().prompt() == Prompt::FaceDown {
                    chances += 1;
                    bluffs += u32::from(action.as_card().is_some_and(|card| !card.is_joker()));
                }
            });
        }
        f64::from(bluffs) / f64::from(chances)
    });
    assert!(heuristic > 0.0 && heuristic < 0.5);
    assert_eq!(greedy, 0.0);
}

#[test]
fn an_unknown_strategy_gets_the_nearest_name() {
    assert_eq!(" Greedy ".parse::<Spec>().unwrap().name(), "greedy");
    assert!("gredy".parse::<Spec>().unwrap_err().to_string().contains("did you mean `greedy`"));
}

#[test]
fn a_strategy_with_a_missing_or_needless_argument_is_told_its_form() {
    let refusal = |text: &str| text.parse::<Spec>().unwrap_err().to_string();
    assert_eq!(" ISMCTS : 1k".parse::<Spec>().unwrap().name(), "ismcts:1000");
    for (text, form) in [
        ("ismcts", "`ismcts:N`"),
        ("mccfr", "`mccfr:FILE`"),
        ("cfr:", "`cfr:FILE`"),
        ("greedy:2", "as `greedy`"),
    ] {
        assert!(refusal(text).contains(form), "{text}");
    }
    assert!(
        ["ismcts:0", "ismcts:many", "ismcts:1e9"]
            .iter()
            .all(|text| refusal(text).contains("from 1 to"))
    );
}
