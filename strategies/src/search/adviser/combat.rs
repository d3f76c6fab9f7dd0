//! Advice on a combat card, from solving the round for both sides.

use yomi_engine::View;
use yomi_engine::internal::GameExt;
use yomi_trials::Stream;
use yomi_trials::internal::is_stop_requested;

use super::trials::Trials;
use super::{Adviser, Appraisal, Care};
use crate::agent::Luck;
use crate::search::forecast::NO_BIAS;
use crate::search::range::{dot, spread};
use crate::search::solver::{sample_range, solve};

impl Adviser {
    /// One solve has luck of its own, so the mix is the mean of several: `solver` as it plays over
    /// many matches. The options then meet the opponent's side of those solves.
    pub(super) fn appraise_combat_card(
        &mut self,
        view: &View,
        care: Care,
        stream: &mut Stream,
    ) -> Appraisal {
        let (seat, matchup, samples) = (self.seat, view.matchup(), self.samples());
        let mut candidates = self.candidates(view);
        let (belief, forecast, room) = (&mut self.belief, &self.reading.forecast, &mut *self.room);
        let (mut opposing, mut mix) = (Vec::new(), vec![0.0; candidates.len()]);
        for _ in 0..care.solves {
            let (range, biases) = match self.effort {
                Some(effort) => {
                    let ([a, b], biases) = solve(belief, matchup, effort, stream, room);
                    (if seat as usize == 0 { b } else { a }, biases)
                }
                None => (sample_range(belief, matchup, !seat, samples, stream, room), [NO_BIAS; 2]),
            };
            let biased = forecast.mix(view, Some(&biases[seat]), room);
            for (sum, (_, _, chance)) in mix.iter_mut().zip(biased.iter()) {
                *sum += f64::from(chance) / f64::from(care.solves);
            }
            let bias = &biases[!seat];
            let cards = range.iter().flat_map(|hand| {
                let total = dot(&hand.chances, bias);
                hand.classes().map(move |class| {
                    ((hand.unseen, hand.actions[class]), hand.chances[class] * bias[class] / total)
                })
            });
            opposing.extend(spread(cards, samples as usize, stream));
        }
        candidates.iter_mut().zip(mix).for_each(|(candidate, share)| candidate.probability = share);

        let (world, mut trials) = (belief.world(matchup), Trials::new(forecast, seat, candidates));
        for (unseen, theirs) in opposing.into_iter().take_while(|_| !is_stop_requested()) {
            let mut world = world;
            world.suppose(!seat, unseen, &mut Luck::from_stream(stream));
            let reply = theirs.and_then(|action| action.as_play());
            trials.add(&world, reply, stream, room, |game, candidate, seed, room| {
                let mut cards = [theirs; 2];
                cards[seat] = Some(candidate.action);
                forecast.play_past(game, view.round(), cards, seed, room);
            });
        }
        trials.appraisal(self.effort.map_or([0; 2], |effort| [care.solves, effort]), true)
    }
}
