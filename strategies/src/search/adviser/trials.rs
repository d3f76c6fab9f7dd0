//! From options that have been played out to their win rates.
//!
//! The critic's values are steady, and so tell options apart, but their level can be off by some
//! points. Matches that are played to the end are noisy and true, so they set that level.

use yomi_engine::{CardSet, Game, Play, Seat};
use yomi_trials::Stream;

use super::{Appraisal, Basis, Candidate, OpposingCard};
use crate::nn::Inference;
use crate::search::forecast::Forecast;
use crate::search::range::spread;

/// Neighbouring trials have like hands, so an interval comes from the means of so many runs of them.
const BATCHES: usize = 16;
/// Student's quantile for a 95% interval from that many.
const QUANTILE: f64 = 2.13;
/// The critic's own level counts as much as so many playouts, since it is good to about 3 points.
const CRITIC_WEIGHT: f64 = 200.0;

/// Every option against one sample of the hidden cards.
pub(super) struct Trial {
    pub(super) weight: f64,
    /// The opponent's whole hand.
    pub(super) hand: CardSet,
    /// The opponent's combat card, if that is what is being chosen.
    pub(super) reply: Option<Play>,
    /// It is indexed by candidate.
    pub(super) win_rates: Vec<f64>,
}

/// The trials of one decision, as they are played.
pub(super) struct Trials<'f> {
    forecast: &'f Forecast,
    seat: Seat,
    candidates: Vec<Candidate>,
    trials: Vec<Trial>,
    /// For each match that was played to its end: the critic's win rate, and the result.
    playouts: Vec<[f64; 2]>,
}

pub(super) fn win_rate_of(payoff: f64) -> f64 {
    (1.0 + payoff) / 2.0
}

impl<'f> Trials<'f> {
    pub(super) fn new(forecast: &'f Forecast, seat: Seat, mut candidates: Vec<Candidate>) -> Self {
        candidates.iter_mut().for_each(|candidate| candidate.wins_at_once = true);
        Trials { forecast, seat, candidates, trials: Vec::new(), playouts: Vec::new() }
    }

    /// Adds a trial in `world`. `play` takes it to the next round's combat cards with an option and
    /// a seed, which is the same for all of them.
    pub(super) fn add<'m>(
        &mut self,
        world: &Game<'m>,
        reply: Option<Play>,
        stream: &mut Stream,
        room: &mut Inference,
        play: impl Fn(&mut Game<'m>, &Candidate, u64, &mut Inference),
    ) {
        let (seat, seed) = (self.seat, stream.next_u64());
        let own = |payoff: f32| win_rate_of([payoff, -payoff][seat].into());
        let mix = self.candidates.iter().map(|it| it.probability as f32).enumerate();
        let (followed, mut win_rates) = (spread(mix, 1, stream).pop(), Vec::new());
        for (place, candidate) in self.candidates.iter_mut().enumerate() {
            let mut game = *world;
            play(&mut game, candidate, seed, room);
            candidate.wins_at_once &= game.outcome().is_some_and(|it| it.winner == Some(seat));
            win_rates.push(own(self.forecast.judge(game, seed, room)));
            if followed == Some(place) {
                let result = own(self.forecast.play_out(game, seed, room));
                self.playouts.push([win_rates[place], result]);
            }
        }
        self.trials.push(Trial { weight: 1.0, hand: world.player(!seat).hand(), reply, win_rates });
    }

    /// `solves` of so many `pairs` gave the mix. The options `have_replies` at a combat card.
    pub(super) fn appraisal(mut self, [solves, pairs]: [u32; 2], have_replies: bool) -> Appraisal {
        let (factor, level_error) = self.level();
        for trial in &mut self.trials {
            trial.win_rates.iter_mut().for_each(|rate| *rate = with_odds_times(*rate, factor));
        }
        let mix = Vec::from_iter(self.candidates.iter().map(|it| it.probability));
        let of_mix = |trial: &Trial| -> f64 {
            trial.win_rates.iter().zip(&mix).map(|(rate, share)| rate * share).sum()
        };
        for (place, candidate) in self.candidates.iter_mut().enumerate() {
            let error = standard_error(&self.trials, |trial| trial.win_rates[place]);
            // No level can move a match that is over.
            let is_open = |trial: &Trial| ![0.0, 1.0].contains(&trial.win_rates[place]);
            let level_error = if self.trials.iter().any(is_open) { level_error } else { 0.0 };
            candidate.margin = QUANTILE * libm::hypot(error, level_error);
            candidate.relative_margin =
                QUANTILE * standard_error(&self.trials, |it| it.win_rates[place] - of_mix(it));
        }
        let basis = Basis::Sampled { solves, pairs, samples: self.trials.len() };
        summed_up(self.candidates, &self.trials, have_replies, basis)
    }

    /// What the critic's odds must be multiplied by to agree with the playouts, and the standard
    /// error of the win rates that come of that.
    fn level(&self) -> (f64, f64) {
        let count = self.playouts.len() as f64;
        let surprises = self.playouts.iter().map(|[expected, result]| result - expected);
        let rise = surprises.clone().sum::<f64>() / (count + CRITIC_WEIGHT);
        let variance = surprises.map(|it| it * it).sum::<f64>() / count.max(1.0);
        let risen = |factor: f64| {
            let rises = self.playouts.iter().map(|it| with_odds_times(it[0], factor) - it[0]);
            rises.sum::<f64>() / count
        };
        let (mut factor, mut step) = (1.0, 4.0f64);
        for _ in 0..if rise == 0.0 { 0 } else { 20 } {
            factor *= if risen(factor) < rise { step } else { 1.0 / step };
            step = step.sqrt();
        }
        (factor, (variance / (count + CRITIC_WEIGHT)).sqrt())
    }
}

fn with_odds_times(rate: f64, factor: f64) -> f64 {
    rate * factor / (rate * factor + (1.0 - rate))
}

/// That of the mean of `value` over `trials` of equal weight.
fn standard_error(trials: &[Trial], value: impl Fn(&Trial) -> f64) -> f64 {
    let batches = trials.chunks(trials.len().div_ceil(BATCHES).max(1));
    let means =
        Vec::from_iter(batches.map(|it| it.iter().map(&value).sum::<f64>() / it.len() as f64));
    let count = means.len() as f64;
    let mean = means.iter().sum::<f64>() / count;
    let squares: f64 = means.iter().map(|it| (it - mean) * (it - mean)).sum();
    // One trial tells nothing of the spread.
    if means.len() > 1 { (squares / (count * (count - 1.0))).sqrt() } else { 0.5 }
}

/// Gives the `candidates` their mean win rates, and groups the `trials` by the opposing card.
pub(super) fn summed_up(
    mut candidates: Vec<Candidate>,
    trials: &[Trial],
    have_replies: bool,
    basis: Basis,
) -> Appraisal {
    let total: f64 = trials.iter().map(|it| it.weight).sum();
    let class = |play: Option<Play>| play.map(|it| (it.rank(), it.face()));
    let mut replies = Vec::<OpposingCard>::new();
    for trial in trials {
        let place = replies.iter().position(|it| class(it.play) == class(trial.reply));
        let reply = match place {
            Some(place) => &mut replies[place],
            None => {
                let win_rates = vec![0.0; candidates.len()];
                replies.push_mut(OpposingCard { play: trial.reply, probability: 0.0, win_rates })
            }
        };
        reply.probability += trial.weight;
        for (sum, rate) in reply.win_rates.iter_mut().zip(&trial.win_rates) {
            *sum += trial.weight * rate;
        }
    }
    for (place, candidate) in candidates.iter_mut().enumerate() {
        candidate.win_rate = replies.iter().map(|it| it.win_rates[place]).sum::<f64>() / total;
    }
    for reply in &mut replies {
        reply.win_rates.iter_mut().for_each(|sum| *sum /= reply.probability);
        reply.probability /= total;
    }
    replies.retain(|_| have_replies);
    let hands = trials.iter().map(|it| (it.hand, it.weight / total)).collect();
    Appraisal { candidates, replies, hands, basis }.sorted()
}
