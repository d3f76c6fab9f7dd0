//! Neither seat is favoured.

use yomi_engine::{Matchup, Rules, Seat, Silent};
use yomi_strategies::{Played, Seeds, Spec, Streams, play_match};

use crate::{Culprit, every_matchup, players, roster};

fn play<'m>(matchup: &'m Matchup, strategies: [&str; 2], streams: Streams) -> Played<'m> {
    let [mut a, mut b] = players(strategies, matchup);
    play_match(matchup, [&mut *a, &mut *b], streams, &mut Silent).unwrap()
}

#[test]
fn swapping_the_seats_and_their_streams_mirrors_the_match() {
    let names: Vec<Spec> = Spec::all().collect();
    for matchup in every_matchup() {
        let [a, b] = Seat::BOTH.map(|seat| matchup.character(seat).clone());
        let swapped = Matchup::new(b, a, matchup.rules());
        for number in 0..18 {
            let _culprit = Culprit(&matchup, number);
            let [a, b] = [number, number / 3].map(|n| names[n as usize % names.len()].name());
            let streams = Seeds::new(1, &matchup).for_match(number);
            let one = play(&matchup, [a, b], streams.clone());
            let other = play(&swapped, [b, a], streams.swapped());
            let [x, y] = [one, other].map(|played| played.game.outcome().unwrap());
            assert_eq!((x.winner, x.ending), (y.winner.map(|seat| !seat), y.ending));
            assert_eq!((one.decisions, one.game.round()), (other.decisions, other.game.round()));
            for seat in Seat::BOTH {
                let [x, y] = [one.game.player(seat), other.game.player(!seat)];
                assert_eq!((x.life(), x.hand()), (y.life(), y.hand()));
            }
        }
    }
}

#[test]
fn every_mirror_match_is_even_within_four_standard_errors() {
    for character in roster() {
        let matchup = Matchup::new(character.clone(), character.clone(), Rules::STANDARD);
        let seeds = Seeds::new(1, &matchup);
        for spec in Spec::all() {
            let mut wins = [0.0f64; 2];
            for number in 0..1500 {
                let played = play(&matchup, [spec.name(); 2], seeds.for_match(number));
                played.game.outcome().unwrap().winner.inspect(|&seat| wins[seat] += 1.0);
            }
            let [a, b] = wins;
            assert!(
                a + b > 1000.0 && (a - b).abs() < 4.0 * (a + b).sqrt(),
                "{} {spec}: {wins:?}",
                character.id()
            );
        }
    }
}
