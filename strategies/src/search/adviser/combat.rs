//! Advice on a combat card, from solving the round for both sides.

use std::sync::Arc;

use yomi_engine::internal::GameExt;
use yomi_engine::{Seat, View, Zone};
use yomi_trials::internal::is_stop_requested;
use yomi_trials::{Key, Stream};

use super::trials::Trials;
use super::{Adviser, Appraisal, Care};
use crate::agent::Luck;
use crate::policy::lenders;
use crate::search::belief::Reading;
use crate::search::forecast::{Forecast, NO_BIAS, is_near_end};
use crate::search::range::{dot, spread};
use crate::search::solver::{sample_range, solve};
use crate::train::rehearse;

/// The matches of a rehearsal, for each pair of hands of a solve.
const REHEARSED_PER_PAIR: u64 = 4;

impl Adviser {
    /// A solve takes every later choice from the network, which has hardly seen a deck run out. So
    /// if one is about to, this round is judged by a network that has first trained on the rest of
    /// the match.
    fn rehearse(&mut self, view: &View, stream: &mut Stream) {
        let is_due = |_: &u32| is_near_end(|seat| view.player(seat).count(Zone::Deck));
        let (Some(effort), Some(weights)) = (self.effort.filter(is_due), self.policy.network())
        else {
            return;
        };
        let (matchup, key) = (view.matchup(), Key::new(stream.next_u64()));
        let hands =
            Seat::BOTH.map(|seat| self.belief.hands(matchup, seat, effort as usize, stream));
        let (lenders, world) =
            (lenders(self.policy.training(), matchup), self.belief.world(matchup));
        let matches = REHEARSED_PER_PAIR * u64::from(effort);
        let weights = rehearse((weights, &lenders), (matchup, &world), hands, matches, key);
        let forecast = Forecast::of_weights([&weights; 2], [&lenders; 2], self.seat, matchup);
        self.reading = Arc::new(Reading { forecast, manners: self.usual.manners });
    }

    /// One solve has luck of its own, so the mix is the mean of several: `solver` as it plays over
    /// many matches. The options then meet the opponent's side of those solves.
    pub(super) fn appraise_combat_card(
        &mut self,
        view: &View,
        care: Care,
        stream: &mut Stream,
    ) -> Appraisal {
        self.rehearse(view, stream);
        let (seat, matchup, samples) = (self.seat, view.matchup(), Adviser::samples(self.effort));
        let mut candidates = self.candidates(view);
        let (belief, forecast, room) = (&mut self.belief, &self.reading.forecast, &mut *self.room);
        let (mut opposing, mut mix) = (Vec::new(), vec![0.0; candidates.len()]);
        for _ in 0..care.solves {
            let (range, biases) = match self.effort {
                Some(effort) => {
                    let ([a, b], biases) = solve(belief, forecast, matchup, effort, stream, room);
                    (if seat as usize == 0 { b } else { a }, biases)
                }
                None => (
                    sample_range(belief, forecast, matchup, !seat, samples, stream, room),
                    [NO_BIAS; 2],
                ),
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
