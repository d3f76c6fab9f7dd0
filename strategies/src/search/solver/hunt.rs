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
use super::search::{Searcher, Victim};
use crate::agent::{
    Breakdown, Entrant, Fault, Luck, Respondent, Strategy, drive, side_by_side, tell,
};
use crate::nn::Inference;
use crate::policy::Policy;
use crate::search::belief::{Belief, Manner, Reading};
use crate::search::forecast::{CLASSES, Forecast, Outsiders};
use crate::search::range::{Hand, spread, turn_of};

/// Plays of each round, from which its luck is told.
const REPLAYS: usize = 200;
/// The rounds of an outlook. They even out the critic's errors on single positions.
const HORIZON: u64 = 2;
/// Deals from which the value of the start is told.
const DEALS: u64 = 20_000;

/// The matches of one matchup between two networks, either of which may solve its rounds or give its
/// seat to an *outsider*: a strategy that can only be asked what it would do.
pub struct Hunt {
    matchup: Matchup,
    position: Option<Position>,
    /// It is indexed by victim.
    readings: [Arc<Reading>; 2],
    /// `None` for a side that plays its network as it is.
    solvers: [Option<RoundSolver>; 2],
    outsiders: [Option<Entrant>; 2],
    breakdown: Breakdown,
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
        Hunt::with_outsiders(matchup, position, policies, efforts, [None, None], seed)
    }

    /// As [`Hunt::new`]. The policy of an outsider's side stands in for it in what is foreseen.
    pub(crate) fn with_outsiders(
        matchup: &Matchup,
        position: Option<&Position>,
        policies: [&Policy; 2],
        efforts: [Option<u32>; 2],
        outsiders: [Option<Entrant>; 2],
        seed: u64,
    ) -> Option<Hunt> {
        let solvers =
            Seat::BOTH.map(|seat| RoundSolver::new(policies[seat], efforts[seat]?, matchup, seat));
        let manners = Seat::BOTH.map(|seat| match (&solvers[seat], &outsiders[seat]) {
            (None, None) => Manner::Plain,
            _ => Manner::Shuffling,
        });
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
        let breakdown = Breakdown::new();
        Some(Hunt { matchup, position, readings, solvers, outsiders, breakdown, key, starts })
    }

    /// How an outsider has broken down, if one has.
    pub fn fault(&self) -> Option<Fault> {
        self.breakdown.get().map(|(_, fault)| fault.clone())
    }

    /// Plays match `number` with a `searcher` in that seat, or else between the two players as
    /// they are. Gives side A's result, from 0 for a loss to 1 for a win, less its luck; that can
    /// lie outside 0 to 1. `None` if it was stopped, or there is a [fault](Hunt::fault).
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
        let outsiders = Seat::BOTH.map(|seat| {
            let entrant = self.outsiders[seat].as_ref().filter(|_| searcher != Some(seat))?;
            Some(Respondent::new(entrant, seat, &self.breakdown))
        });
        let outsiders = outsiders.each_ref().map(Option::as_ref);
        let mut chase = Chase { game, luck, stream, players, outsiders, forecast, room };
        let (mut estimate, mut round) = (self.starts[victim], 0);
        // The value of the start is that of the networks' choices before the first combat cards.
        let is_early = game.view().is_some_and(|view| view.prompt() != Prompt::CombatCard);
        if is_early && outsiders.iter().any(Option::is_some) {
            estimate += chase.expected_change(0, &[None; 2]);
        }
        while let Some(view) = chase.game.view() {
            if view.prompt() == Prompt::CombatCard && view.round() > round {
                round = view.round();
                let hands = chase.mixes(victim);
                estimate += chase.expected_change(round, &hands);
            }
            chase.step();
            if is_stop_requested() || self.breakdown.get().is_some() {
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
    outsiders: Outsiders<'h>,
    forecast: &'h Forecast,
    room: Inference,
}

impl Chase<'_> {
    /// Has both players think about this round's combat card, the `victim` first. A searcher's hand
    /// has just the card that it has found. A player who will follow the network has none, nor has
    /// an outsider.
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
                    let victim =
                        self.outsiders[victim].map_or(Victim::Network(bias), Victim::Outsider);
                    searcher.answer(&view, victim, &mut self.stream).map(Hand::only)
                }
                _ if self.outsiders[seat].is_some() => None,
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

    /// Estimates how much the outlook will change in `round`, on average. Round 0 is all that comes
    /// before the first combat cards.
    fn expected_change(&mut self, round: u16, hands: &[Option<Hand>; 2]) -> f32 {
        let [a, b] = hands.each_ref().map(|hand| match hand {
            Some(hand) => (0..CLASSES).map(|it| (hand.actions[it], hand.chances[it])).collect(),
            None => vec![(None, 1.0)],
        });
        let pairs = a.iter().flat_map(|a| b.iter().map(|b| ([a.0, b.0], a.1 * b.1)));
        let Chase { game, outsiders, forecast, .. } = *self;
        let replay = async |cards, seed: u64| {
            let (mut before, mut after, room) = (game, game, &mut Inference::default());
            forecast.play_past_with(outsiders, &mut after, round, cards, seed, room).await;
            // With the same seeds for the same rounds, the two differ by less luck.
            let next = seed.wrapping_add(1);
            if round == 0 {
                forecast.play_past(&mut before, 0, [None; 2], seed, room);
            }
            outlook(forecast, after, next, room)
                - outlook(forecast, before, if round == 0 { next } else { seed }, room)
        };
        let replays = spread(pairs, REPLAYS, &mut self.stream).into_iter();
        let replays = replays.map(|cards| replay(cards, self.stream.next_u64()));
        let changes = drive(outsiders.into_iter().flatten(), side_by_side(replays));
        changes.iter().sum::<f32>() / REPLAYS as f32
    }

    /// Plays one decision.
    fn step(&mut self) {
        let Some(view) = self.game.view() else { return };
        let mut players = self.players.each_mut().map(Contestant::strategy);
        let action = match (&mut players[view.seat()], self.outsiders[view.seat()]) {
            (_, Some(outsider)) => {
                drive([outsider], outsider.choose(None, &view, &mut self.stream))
            }
            (Some(player), _) => player.choose(&view, &mut self.stream),
            (None, None) => self.forecast.choose(&view, &mut self.stream, &mut self.room),
        };
        tell(&self.game, action, &self.luck, players);
        self.game.play(action, &mut self.luck, &mut Silent).expect("the action was offered");
    }
}
