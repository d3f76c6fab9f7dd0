use yomi_engine::{Character, Rank, Rules, Silent};

use super::*;
use crate::agent::Luck;
use crate::policy::Policy;

/// Plays `cfr` against itself, and shows `check` side A's belief at each of its combat cards.
fn walk(matchup: &Matchup, matches: u64, mut check: impl FnMut(&mut Belief, &Game, &mut Stream)) {
    let forecast = Forecast::new([&Policy::embedded(); 2], Seat::A, matchup).unwrap();
    let reading = Arc::new(Reading { forecast, manners: [Manner::Shuffling; 2] });
    for number in 0..matches {
        let (mut stream, mut room) = (Stream::new(number), Inference::default());
        let (mut belief, mut luck) =
            (Belief::new(reading.clone(), Seat::A), Luck::from_stream(&mut stream));
        let (mut game, mut events) = (Game::new(matchup, &mut luck, &mut Silent), Vec::new());
        while let Some(view) = game.view() {
            if view.seat() == Seat::A && Belief::covers(&view) {
                belief.reach(&view, &mut stream);
                check(&mut belief, &game, &mut stream);
            }
            let action = reading.forecast.choose(&view, &mut stream, &mut room);
            game.play(action, &mut luck, &mut events).unwrap();
            events.drain(..).filter_map(|it| it.seen_by(Seat::A)).for_each(|it| belief.see(it));
        }
    }
}

fn matchup(names: [&str; 2]) -> Matchup {
    let fan = |name| Character::load(format!("../examples/characters/{name}.toml"));
    let [a, b] = names.map(|name| Character::builtin(name).or_else(|_| fan(name)).unwrap());
    Matchup::new(a, b, Rules::STANDARD)
}

#[test]
fn it_follows_the_record_of_every_character_and_of_written_abilities() {
    let names = [Character::BUILTIN_IDS, &["bram", "ilsa"]].concat();
    for (place, name) in names.iter().enumerate() {
        let matchup = matchup([name, names[(place + 3) % names.len()]]);
        let (mut rounds, mut fresh_starts, mut unexplained) = (0, 0, 0);
        walk(&matchup, 10, |belief, game, stream| {
            for seat in Seat::BOTH {
                let player = game.player(seat);
                let could_be = |hand: &CardSet| {
                    (*hand - player.unseen()).is_empty()
                        && hand.len() as usize == draws::hidden_in_hand(player)
                };
                assert!(belief.hands(&matchup, seat, 5, stream).iter().all(could_be), "{name}");
            }
            rounds += 1;
            match belief.rounds.iter().nth_back(1) {
                Some(last) => unexplained += u32::from(last.likelihoods.contains(&IMPOSSIBLE)),
                None => fresh_starts += 1,
            }
        });
        assert_eq!(fresh_starts, 10, "{name}");
        assert!(unexplained * 25 < rounds, "{name}: {unexplained} of {rounds}");
    }
}

#[test]
fn it_predicts_the_hand_better_than_even_sampling() {
    let (matchup, mut errors) = (matchup(["grave", "jaina"]), [0.0; 2]);
    walk(&matchup, 20, |belief, game, stream| {
        let (hands, player) = (belief.hands(&matchup, Seat::A, 800, stream), game.player(Seat::A));
        let (held, unseen) = (player.hand() - player.exposed(), player.unseen());
        for rank in Rank::PRINTED.into_iter().chain([Rank::Joker]) {
            let count = |cards: CardSet| f64::from((cards & CardSet::of_rank(rank)).len());
            let believed = hands.iter().map(|&hand| count(hand)).sum::<f64>() / hands.len() as f64;
            let even = count(unseen) * f64::from(held.len()) / f64::from(unseen.len());
            errors[0] += (believed - count(held)).powi(2);
            errors[1] += (even - count(held)).powi(2);
        }
    });
    assert!(errors[0] < 0.95 * errors[1], "{errors:?}");
}

#[test]
fn with_no_history_every_unseen_card_is_as_likely() {
    let (matchup, mut checked) = (matchup(["grave", "jaina"]), 0);
    walk(&matchup, 3, |belief, game, stream| {
        if game.round() == 6 {
            checked += 1;
            belief.forget();
            belief.reach(&game.view().unwrap(), stream);
            let (hands, player) =
                (belief.hands(&matchup, Seat::B, 20_000, stream), game.player(Seat::B));
            let even = draws::hidden_in_hand(player) as f64 / f64::from(player.unseen().len());
            for card in player.unseen() {
                let share =
                    hands.iter().filter(|hand| hand.contains(card)).count() as f64 / 20_000.0;
                assert!(even > 0.0 && (share - even).abs() < 0.01, "{card}: {share}, not {even}");
            }
        }
    });
    assert!(checked > 0);
}
