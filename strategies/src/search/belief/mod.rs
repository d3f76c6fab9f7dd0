//! Which cards each player is likely to hold, to someone who sees neither hand.
//!
//! The belief keeps one guess at the cards that each player has drawn, and changes it by the rule
//! of Metropolis: the likelier the policy was to play as the record shows, the longer a guess
//! stays. So the guesses that it passes through are a sample of the hands.
//!
//! It starts from a view, with every hand as likely. It knows only what [`Belief::see`] and
//! [`Belief::reach`] tell it, and uses nothing of the player's own hand.

mod draws;
mod record;
mod replay;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use yomi_engine::internal::{GameExt, Snapshot};
use yomi_engine::{Card, CardSet, Game, Matchup, Prompt, Seat, Sighting, View, Zone};
use yomi_trials::Stream;
use yomi_trials::internal::is_stop_requested;

use super::forecast::{Bias, Forecast};
use crate::agent::fixed_luck;
use crate::nn::Inference;
use draws::{Change, Draws};
use record::Record;
use replay::{Replay, Stretch};

/// Rounds before the latest so many are taken to tell nothing, which bounds the work.
const MEMORY: usize = 20;
/// The likelihood of a guess that does not give the record.
const IMPOSSIBLE: f64 = 1e-60;
/// Steps that settle a guess after it has been brought up to date.
const BURN_IN: usize = 40;
/// The share of steps that also try two draws the other way round.
const SWAPPING: f32 = 0.3;

/// How a player chooses among cards that differ only in suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    /// The lowest, as `cfr` does. Its spade tells that it holds no other card of that rank.
    Plain,
    /// Any. A belief that assumes this reads nothing into suits, whoever plays.
    Shuffling,
}

/// How both players are thought to play.
pub(crate) struct Reading {
    pub(crate) forecast: Forecast,
    pub(crate) manners: [Manner; 2],
}

/// The choice of combat cards in one round, and what came of it.
#[derive(Clone)]
struct Round {
    /// The opponent's cards are dealt at random in this.
    start: Snapshot,
    /// How long the record was.
    time: usize,
    biases: [Option<Bias>; 2],
    /// `None` for the latest round.
    stretch: Option<Stretch>,
    /// Indexed by seat, it holds the chance of its play in that stretch, by the guess.
    likelihoods: [f64; 2],
}

/// What one player believes of both hands.
#[derive(Clone)]
pub(crate) struct Belief {
    reading: Arc<Reading>,
    seat: Seat,
    record: Record,
    rounds: Vec<Round>,
    /// It is empty until the first round.
    guesses: Vec<Draws>,
    /// Room for the replays.
    decision: Box<Inference>,
    draws: [Vec<Card>; 2],
}

impl Belief {
    pub(crate) fn new(reading: Arc<Reading>, seat: Seat) -> Belief {
        let (record, rounds, guesses, decision, draws) = Default::default();
        Belief { reading, seat, record, rounds, guesses, decision, draws }
    }

    /// How many of the rounds that it has reached it still remembers.
    pub(crate) fn rounds(&self) -> usize {
        self.rounds.len()
    }

    pub(crate) fn forget(&mut self) {
        self.record.entries.clear();
        self.rounds.clear();
    }

    pub(crate) fn see(&mut self, sighting: Sighting) {
        self.record.add(sighting, self.seat);
    }

    /// Whether the belief can [reach](Belief::reach) `view`: a combat card that is chosen blind,
    /// by a player who would have been asked whatever their cards.
    pub(crate) fn covers(view: &View) -> bool {
        let has_choice = view.player(view.seat()).count(Zone::Hand) > 1;
        view.prompt() == Prompt::CombatCard && !view.has_command() && has_choice
    }

    /// Whether `view` is the last that it reached, and nothing has happened since.
    pub(crate) fn is_at(&self, view: &View) -> bool {
        self.rounds.last().is_some_and(|round| {
            round.time == self.record.entries.len()
                && round.start == Snapshot::of(&view.sample(&mut fixed_luck()))
        })
    }

    /// Moves on to `view`, which it [covers](Belief::covers). If what it has seen does not lead
    /// there, it starts afresh.
    pub(crate) fn reach(&mut self, view: &View, stream: &mut Stream) {
        let game = view.sample(&mut fixed_luck());
        let players = Seat::BOTH.map(|seat| game.player(seat));
        let entries = &self.record.entries;
        let start = self.rounds.last().map(|round| round.time).filter(|&it| it < entries.len());
        let follows = start.is_some_and(|start| {
            let mut guesses = self.guesses.iter_mut().zip(players);
            guesses.all(|(guess, player)| guess.update(entries, start, player, stream))
        });
        if !follows {
            self.forget();
            self.guesses = Seat::BOTH.map(|seat| Draws::new(seat, players[seat], stream)).into();
        }
        let (time, entries) = (self.record.entries.len(), &self.record.entries);
        if let Some(last) = self.rounds.last_mut() {
            last.stretch = Some(Stretch::new(&entries[last.time..], view.round()));
        }
        let (start, biases) = (Snapshot::of(&game), [None; 2]);
        self.rounds.push(Round { start, time, biases, stretch: None, likelihoods: [1.0; 2] });
        if let Some(forgotten) = self.rounds.len().checked_sub(MEMORY + 2) {
            self.rounds.remove(forgotten);
        }
        for place in 0..self.rounds.len() {
            let likelihoods = Seat::BOTH.map(|seat| self.likelihood(view.matchup(), place, seat));
            self.rounds[place].likelihoods = likelihoods;
        }
    }

    /// Notes that the combat card of `seat` is chosen with this bias in the round last reached.
    pub(crate) fn expect(&mut self, seat: Seat, bias: Bias) {
        self.rounds.last_mut().into_iter().for_each(|round| round.biases[seat] = Some(bias));
    }

    /// The match at the round last reached, with the player's own cards as they are and the
    /// opponent's dealt at random.
    pub(crate) fn world<'m>(&self, matchup: &'m Matchup) -> Game<'m> {
        self.rounds.last().expect("a round has been reached").start.resume(matchup)
    }

    /// Draws so many samples of the unseen cards in the hand of `seat`. Neighbours are much alike.
    pub(crate) fn hands(
        &mut self,
        matchup: &Matchup,
        seat: Seat,
        count: usize,
        stream: &mut Stream,
    ) -> Vec<CardSet> {
        let (mut hands, mut offers) = (Vec::new(), Vec::new());
        for _ in 0..BURN_IN + count {
            if is_stop_requested() && hands.len() > BURN_IN {
                break;
            }
            if offers.is_empty() {
                offers = self.guesses[seat as usize].sweep(stream);
            }
            self.consider(matchup, seat, offers.pop(), stream);
            if stream.fraction() < SWAPPING {
                let swap = self.guesses[seat as usize].propose_swapping(stream);
                self.consider(matchup, seat, swap, stream);
            }
            hands.push(self.guesses[seat as usize].held_at(self.record.entries.len()));
        }
        hands.split_off(BURN_IN)
    }

    /// Makes a change to the guess about `seat`, and keeps it with the chance of Metropolis.
    fn consider(
        &mut self,
        matchup: &Matchup,
        seat: Seat,
        change: Option<Change>,
        stream: &mut Stream,
    ) {
        let Some(mut change) = change else { return };
        let Some(times) = self.guesses[seat as usize].apply(&mut change) else { return };
        let (mut likelihoods, mut ratio) = ([0.0; MEMORY + 1], 1.0);
        let places = self.rounds_within(times);
        for place in places.clone() {
            likelihoods[place] = self.likelihood(matchup, place, seat);
            ratio *= likelihoods[place] / self.rounds[place].likelihoods[seat];
        }
        if f64::from(stream.fraction()) < ratio {
            places.for_each(|place| self.rounds[place].likelihoods[seat] = likelihoods[place]);
        } else {
            self.guesses[seat as usize].apply(&mut change);
        }
    }

    /// The places of the rounds whose stretches have any of these `times`.
    fn rounds_within(&self, times: RangeInclusive<usize>) -> std::ops::Range<usize> {
        let begun_before = |time: usize| self.rounds.partition_point(|round| round.time < time);
        begun_before(*times.start()).saturating_sub(1)..begun_before(*times.end())
    }

    fn likelihood(&mut self, matchup: &Matchup, place: usize, seat: Seat) -> f64 {
        let Round { start, time, biases, stretch: Some(stretch), .. } = &self.rounds[place] else {
            return 1.0;
        };
        let (mut game, mut luck) = (start.resume(matchup), fixed_luck());
        for (each, guess) in Seat::BOTH.into_iter().zip(&self.guesses) {
            game.suppose(each, guess.held_at(*time), &mut luck);
            self.draws[each].clear();
            self.draws[each].extend(guess.after(*time).take(stretch.draws));
        }
        let (reading, draws, room) = (&*self.reading, &self.draws, &mut *self.decision);
        let mut replay =
            Replay { reading, stretch, draws, seat, bias: biases[seat].as_ref(), room };
        replay.likelihood(&game).unwrap_or(IMPOSSIBLE)
    }
}
