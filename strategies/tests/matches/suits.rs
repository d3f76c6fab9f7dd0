//! Strategies that offer alike cards once still tell apart those that differ.

use yomi_engine::{Action, CardSet, Game, Matchup, PositionFile, Prompt, Seat, Silent};
use yomi_strategies::{Luck, Stream};

use crate::{matchup, player};

fn start<'m>(matchup: &'m Matchup, text: &str, luck: &mut Luck) -> Game<'m> {
    let position = PositionFile::from_toml(text, "test").unwrap().position(matchup).unwrap();
    Game::from_position(matchup, &position, luck, &mut Silent).unwrap()
}

#[test]
fn a_search_finds_the_suit_that_wins() {
    // Only Jaina's red 5s deal chip, which is enough to win through a block.
    let (matchup, mut stream) = (matchup("jaina", "grave"), Stream::new(1));
    for hand in ["5d 5s", "5c 5h"] {
        let text = format!(
            "a = {{ character = 'jaina', life = 1, hand = '{hand}', deck = '8c 8s' }}\n\
             b = {{ character = 'grave', life = 4, hand = '9d', known = '9d', deck = '8s 8c' }}"
        );
        let game = start(&matchup, &text, &mut Luck::from_stream(&mut stream));
        let action =
            player("ismcts:300", &matchup, Seat::A).choose(&game.view().unwrap(), &mut stream);
        assert!(CardSet::RED.contains(action.as_card().unwrap()), "{hand}: {action:?}");
    }
}

#[test]
fn a_network_can_banish_either_a_marked_card_or_its_mate_in_the_deck() {
    let (matchup, mut luck) =
        (matchup("menelker", "grave"), Luck::from_stream(&mut Stream::new(1)));
    let text = "round = 5\n\
                a = { character = 'menelker', hand = '10c 2c', top = '3c' }\n\
                b = { character = 'grave', hand = '9c', marked = '9c', top = '2c', discard = '9d' }";
    let mut game = start(&matchup, text, &mut luck);
    while game.view().unwrap().prompt() != Prompt::BanishOwn {
        let first = game.view().unwrap().legal().iter().next().unwrap();
        game.play(first, &mut luck, &mut Silent).unwrap();
    }
    let odds = player("cfr", &matchup, Seat::B).probabilities(&game.view().unwrap()).unwrap();
    let offered: Vec<Action> = odds.into_iter().map(|(action, _)| action).collect();
    assert_eq!(offered, ["9c", "9h"].map(|card| Action::card(card.parse().unwrap())));
}
