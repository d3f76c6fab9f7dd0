//! How much more often `solver` wins than the network that it corrects, over the roster.
//!
//! `cargo bench --bench edge -- solver cfr heuristic 2000` names the two, their opponent and the
//! number of matches. Counting wins would take ten times as many. Instead, at each combat card that
//! the solver chooses, each card is played out to the end by the network and the opponent, and the
//! difference of the two mixes is weighed by those results. Over a match these add up, on average,
//! to the difference of the two win rates. The opponent must be one that remembers nothing.

use yomi_engine::{Action, Character, Game, Matchup, Prompt, Rules, Seat, Silent, View};
use yomi_strategies::internal::tell;
use yomi_strategies::{Luck, Spec, Strategy, Stream};
use yomi_trials::{Pool, Stop};

const PLAYOUTS: u32 = 64;

type Players = [Box<dyn Strategy>; 2];

/// Side A's result, from 0 to 1.
fn play_out(mut game: Game, first: Action, players: &mut Players, seed: u64) -> f64 {
    let mut stream = Stream::new(seed);
    let mut luck = Luck::from_stream(&mut stream);
    let mut dice = Seat::BOTH.map(|_| Stream::new(stream.next_u64()));
    let mut action = Some(first);
    while let Some(next) = action {
        game.play(next, &mut luck, &mut Silent).expect("the action is legal");
        action = game.view().map(|view| players[view.seat()].choose(&view, &mut dice[view.seat()]));
    }
    game.outcome().and_then(|it| it.winner).map_or(0.5, |seat| f64::from(seat == Seat::A))
}

/// How much likelier `solver` is than `network` to take each action, with equal cards as one.
fn shifts(
    view: &View,
    solver: &mut dyn Strategy,
    network: &mut dyn Strategy,
) -> Vec<(Action, f64)> {
    let (owner, player) = (view.owner(), view.player(view.owner()));
    let standing = |card| (player.exposed().contains(card), player.marked() == Some(card));
    let are_equal = |one: Action, other: Action| {
        one.as_play().zip(other.as_play()).is_some_and(|(one, other)| {
            (one.face(), standing(one.card())) == (other.face(), standing(other.card()))
                && view.matchup().are_alike(owner, [one.card(), other.card()])
        })
    };
    let mut shifts = Vec::<(Action, f64)>::new();
    for (sign, odds) in [(-1.0, network.probabilities(view)), (1.0, solver.probabilities(view))] {
        for (action, chance) in odds.expect("both give their probabilities") {
            match shifts.iter_mut().find(|it| are_equal(it.0, action)) {
                Some(known) => known.1 += sign * chance,
                None => shifts.push((action, sign * chance)),
            }
        }
    }
    shifts
}

fn edge(matchup: &Matchup, [solver, network, opponent]: &[Spec; 3], number: u64) -> f64 {
    let seated = |spec: &Spec, seat| spec.entrant(matchup, seat).player();
    let mut solver = seated(solver, Seat::A);
    let mut players = [seated(network, Seat::A), seated(opponent, Seat::B)];
    let (mut stream, mut edge) = (Stream::new(number), 0.0);
    let mut luck = Luck::from_stream(&mut stream);
    let mut game = Game::new(matchup, &mut luck, &mut Silent);
    while let Some(view) = game.view() {
        let player = if view.seat() == Seat::A { &mut solver } else { &mut players[Seat::B] };
        let action = player.choose(&view, &mut stream);
        if (view.seat(), view.prompt()) == (Seat::A, Prompt::CombatCard) {
            let seeds = Vec::from_iter((0..PLAYOUTS).map(|_| stream.next_u64()));
            for (card, shift) in shifts(&view, &mut *solver, &mut *players[Seat::A]) {
                let wins: f64 =
                    seeds.iter().map(|&seed| play_out(game, card, &mut players, seed)).sum();
                edge += shift * wins / f64::from(PLAYOUTS);
            }
        }
        tell(&game, action, &luck, [Some(&mut *solver), None]);
        game.play(action, &mut luck, &mut Silent).expect("the action is legal");
    }
    edge
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let [solver, network, opponent, matches] = &words[..] else {
        println!("edge: name a solver, its network, their opponent and a number of matches");
        return Ok(());
    };
    let specs = [solver.parse()?, network.parse()?, opponent.parse()?];
    let roster = Character::BUILTIN_IDS.iter().map(|id| Character::builtin(id));
    let roster = roster.collect::<Result<Vec<_>, _>>()?;
    let edges = Pool::new(None, Stop::default())?.map(
        &Vec::from_iter(0..matches.parse()?),
        |&number: &usize| {
            let [a, b] = [number, number + number / roster.len()]
                .map(|it| roster[it % roster.len()].clone());
            edge(&Matchup::new(a, b, Rules::STANDARD), &specs, number as u64)
        },
    );
    let edge = yomi_trials::Interval::between_means(&edges, &vec![0.0; edges.len()]);
    let [rate, low, high] = [edge.rate(), edge.low(), edge.high()].map(|it| 100.0 * it);
    println!("{rate:+.1} points ({low:+.1} to {high:+.1})");
    Ok(())
}
