//! Matches in which one side searches for its best combat card, scored with little of their luck.
//!
//! A position's *outlook* is what the critic makes of it once the networks have played on for a few
//! rounds. In each round, the outlook that comes about is compared with its mean over many plays of
//! that round, from the true hands and by both players' true mixes. The difference is luck, of mean
//! zero whatever the critic's faults, and is taken off the result. What is left is the outlook at
//! the start, and the change that was to be expected in each round.

use std::sync::Arc;

use yomi_engine::{Game, Matchup, Position, Prompt, Seat, Silent};
use yomi_trials::internal::is_stop_requested;
use yomi_trials::{Key, Stream};

use super::RoundSolver;
use super::search::Searcher;
use crate::agent::{Luck, Strategy, tell};
use crate::nn::Inference;
use crate::policy::Policy;
use crate::search::belief::{Belief, Manner, Reading};
use crate::search::forecast::{CLASSES, Forecast};
use crate::search::range::{Hand, spread, turn_of};

/// Plays of each round, from which its luck is told.
const REPLAYS: usize = 200;
/// The rounds of an outlook. They even out the critic's errors on single positions.
const HORIZON: u64 = 2;
/// Deals from which the value of the start is told.
const DEALS: u64 = 20_000;

/// The matches of one matchup between two networks, either of which may solve its rounds.
pub struct Hunt {
    matchup: Matchup,
    position: Option<Position>,
    /// It is indexed by victim.
    readings: [Arc<Reading>; 2],
    /// `None` for a side that plays its network as it is.
    solvers: [Option<RoundSolver>; 2],
    key: Key,
    /// Indexed by victim, it holds the mean outlook at the first combat cards, by its critic.
    starts: [f32; 2],
}

/// The player of one seat.
enum Contestant {
    Network,
    Solver(Box<RoundSolver>),
    Searcher(Box<Searcher>),
}

impl Contestant {
    fn strategy(&mut self) -> Option<&mut dyn Strategy> {
        match self {
            Contestant::Network => None,
            Contestant::Solver(solver) => Some(&mut **solver),
            Contestant::Searcher(searcher) => Some(&mut **searcher),
        }
    }
}

impl Hunt {
    /// Each side plays a policy, and solves its rounds if it has an effort. The result is `None`
    /// unless both policies are networks. `position` must suit the matchup.
    pub fn new(
        matchup: &Matchup,
        position: Option<&Position>,
        policies: [&Policy; 2],
        efforts: [Option<u32>; 2],
        seed: u64,
    ) -> Option<Hunt> {
        let solvers =
            Seat::BOTH.map(|seat| RoundSolver::new(policies[seat], efforts[seat]?, matchup, seat));
        let manners = solvers
            .each_ref()
            .map(|it| if it.is_some() { Manner::Shuffling } else { Manner::Plain });
        let reading = |victim| {
            Some(Arc::new(Reading { forecast: Forecast::new(policies, victim, matchup)?, manners }))
        };
        let (readings, key) =
            ([reading(Seat::A)?, reading(Seat::B)?], Key::new(seed).with_text("hunt"));
        let mut room = Inference::default();
        let starts = readings.each_ref().map(|reading| {
            let mut stream = key.with_text("start").stream();
            let value = |_| {
                let mut game = Luck::from_stream(&mut stream).deal(matchup, position, &mut Silent);
                reading.forecast.play_past(&mut game, 0, [None; 2], stream.next_u64(), &mut room);
                f64::from(outlook(&reading.forecast, game, stream.next_u64(), &mut room))
            };
            ((0..DEALS).map(value).sum::<f64>() / DEALS as f64) as f32
        });
        let (matchup, position) = (matchup.clone(), position.cloned());
        Some(Hunt { matchup, position, readings, solvers, key, starts })
    }

    /// Plays match `number` with a `searcher` in that seat, or else between the two players as
    /// they are. Gives side A's result, from 0 for a loss to 1 for a win, less its luck; that can
    /// lie outside 0 to 1. `None` if it was stopped.
    pub fn play(&self, searcher: Option<Seat>, number: u64) -> Option<f64> {
        let victim = !searcher.unwrap_or(Seat::B);
        let mut stream =
            self.key.with(searcher.map_or(2, |seat| seat as u64)).with(number).stream();
        let players = Seat::BOTH.map(|seat| match &self.solvers[seat] {
            _ if searcher == Some(seat) => {
                Contestant::Searcher(Box::new(Searcher::new(&self.readings[victim], seat)))
            }
            Some(solver) => Contestant::Solver(Box::new(solver.clone())),
            None => Contestant::Network,
        });
        let mut luck = Luck::from_stream(&mut stream);
        let game = luck.deal(&self.matchup, self.position.as_ref(), &mut Silent);
        let (forecast, room) = (&self.readings[victim].forecast, Inference::default());
        let mut chase = Chase { game, luck, stream, players, forecast, room };
        let (mut estimate, mut round) = (self.starts[victim], 0);
        while let Some(view) = chase.game.view() {
            if view.prompt() == Prompt::CombatCard && view.round() > round {
                round = view.round();
                let hands = chase.mixes(victim);
                estimate += chase.expected_change(&hands);
            }
            chase.step();
            if is_stop_requested() {
                return None;
            }
        }
        Some(f64::from(estimate + 1.0) / 2.0)
    }
}

/// One sample of the outlook of `game`, which is over or stands at a round's first combat card.
fn outlook(forecast: &Forecast, mut game: Game, seed: u64, room: &mut Inference) -> f32 {
    for step in 0..HORIZON {
        let round = game.round();
        forecast.play_past(&mut game, round, [None; 2], seed.wrapping_add(step), room);
    }
    forecast.value(&game, room)
}

/// One match of a hunt.
struct Chase<'h> {
    game: Game<'h>,
    luck: Luck,
    stream: Stream,
    players: [Contestant; 2],
    forecast: &'h Forecast,
    room: Inference,
}

impl Chase<'_> {
    /// Has both players think about this round's combat card, the `victim` first. A searcher's hand
    /// has just the card that it has found. A player who will follow the network has none.
    fn mixes(&mut self, victim: Seat) -> [Option<Hand>; 2] {
        let (mut hands, mut bias) = ([None; 2], None);
        if self.game.view().is_some_and(|view| view.has_command()) {
            return hands;
        }
        for seat in [victim, !victim] {
            let asked = turn_of(seat, self.game);
            let Some(view) = asked.as_ref().and_then(Game::view).filter(Belief::covers) else {
                continue;
            };
            hands[seat] = match &mut self.players[seat] {
                Contestant::Searcher(searcher) => {
                    searcher.answer(&view, bias, &mut self.stream).map(Hand::only)
                }
                player => {
                    bias = match player {
                        Contestant::Solver(solver) => solver.bias(&view, self.stream.next_u64()),
                        _ => None,
                    };
                    Some(Hand::of(&self.game, seat, self.forecast, bias.as_ref(), &mut self.room))
                }
            };
        }
        hands
    }

    /// Estimates how much the outlook will change in this round, on average.
    fn expected_change(&mut self, hands: &[Option<Hand>; 2]) -> f32 {
        let [a, b] = hands.each_ref().map(|hand| match hand {
            Some(hand) => (0..CLASSES).map(|it| (hand.actions[it], hand.chances[it])).collect(),
            None => vec![(None, 1.0)],
        });
        let pairs = a.iter().flat_map(|a| b.iter().map(|b| ([a.0, b.0], a.1 * b.1)));
        let (game, mut total) = (self.game, 0.0);
        for cards in spread(pairs, REPLAYS, &mut self.stream) {
            // With the same seeds for the same rounds, the two differ by less luck.
            let (seed, mut after) = (self.stream.next_u64(), game);
            self.forecast.play_past(&mut after, game.round(), cards, seed, &mut self.room);
            total += outlook(self.forecast, after, seed.wrapping_add(1), &mut self.room)
                - outlook(self.forecast, game, seed, &mut self.room);
        }
        total / REPLAYS as f32
    }

    /// Plays one decision.
    fn step(&mut self) {
        let Some(view) = self.game.view() else { return };
        let mut players = self.players.each_mut().map(Contestant::strategy);
        let action = match &mut players[view.seat()] {
            Some(player) => player.choose(&view, &mut self.stream),
            None => self.forecast.choose(&view, &mut self.stream, &mut self.room),
        };
        tell(&self.game, action, &self.luck, players);
        self.game.play(action, &mut self.luck, &mut Silent).expect("the action was offered");
    }
}
