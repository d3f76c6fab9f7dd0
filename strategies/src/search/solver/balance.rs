//! The biases at which neither side's classes of combat card are better than its others.

use yomi_engine::Seat;

use super::payoffs::Payoffs;
use crate::nn::vectorised;
use crate::search::forecast::{Bias, CLASSES, NO_BIAS};
use crate::search::range::{ByClass, Hand, dot};

/// How much of the network's mix a solve keeps.
#[derive(Clone, Copy)]
pub(super) struct Temperature {
    /// The temperature, as a share of a usual gain. Each step goes the same share of the way, since a
    /// longer one would circle the answer.
    share: f32,
    /// The least that is taken for a usual gain.
    least_gain: f32,
}

impl Temperature {
    pub(super) const USUAL: Temperature = Temperature { share: 0.04, least_gain: 1e-3 };
    /// One card can turn the whole match here, even if none of the network's likely ones does.
    pub(super) const NEAR_END: Temperature = Temperature { share: 0.01, least_gain: 1.0 };
}

/// The steps add up to so many whole ways.
const SETTLING: f32 = 4.0;
/// The most that a bias adds to a logit, or takes off.
const MOST: f32 = 8.0;

// How often each class is played, over all the hands.
vectorised! {
    fn overall_mix(hands: &[Hand], bias: &Bias) -> ByClass {
        let mut total = [0.0; CLASSES];
        for hand in hands {
            let scale = 1.0 / dot(&hand.chances, bias);
            for (total, chance) in total.iter_mut().zip(&hand.chances) {
                *total += scale * chance;
            }
        }
        std::array::from_fn(|class| total[class] * bias[class] / hands.len() as f32)
    }
}

/// Each bias is `exp(gain / temperature)`, where the gain is against the other side's biased mix.
pub(super) fn balance(
    ranges: &[Vec<Hand>; 2],
    payoffs: &Payoffs,
    Temperature { share, least_gain }: Temperature,
) -> [Bias; 2] {
    let mut mixes = Seat::BOTH.map(|seat| overall_mix(&ranges[seat], &NO_BIAS));
    let squares = payoffs.0[0].map(|row| dot(&mixes[1], &row.map(|gain| gain * gain)));
    let temperature = share * dot(&mixes[0], &squares).sqrt().max(least_gain);
    let (mut gains, mut biases) = ([[0.0; CLASSES]; 2], [NO_BIAS; 2]);
    for _ in 0..libm::roundf(SETTLING / share) as usize {
        for seat in Seat::BOTH {
            for (gain, row) in gains[seat].iter_mut().zip(&payoffs.0[seat]) {
                *gain += share * (dot(row, &mixes[!seat]) - *gain);
            }
            let mean = dot(&gains[seat], &mixes[seat]);
            let bias = |gain: f32| libm::expf(((gain - mean) / temperature).clamp(-MOST, MOST));
            biases[seat] = gains[seat].map(bias);
            mixes[seat] = overall_mix(&ranges[seat], &biases[seat]);
        }
    }
    biases
}

#[cfg(test)]
mod tests {
    use yomi_engine::{Action, CardSet};

    use super::*;

    #[test]
    fn lopsided_players_are_brought_to_the_equilibrium_of_rock_paper_scissors() {
        // Where rock's win counts twice, the equilibrium is a quarter, a half and a quarter.
        let mut gains = [[0.0; CLASSES]; CLASSES];
        for (winner, loser, gain) in [(0, 2, 2.0), (1, 0, 1.0), (2, 1, 1.0)] {
            (gains[winner][loser], gains[loser][winner]) = (gain, -gain);
        }
        let ranges = [[0.6, 0.2, 0.2], [0.1, 0.3, 0.6]].map(|mix| {
            let mut chances = [0.0; CLASSES];
            chances[..3].copy_from_slice(&mix);
            vec![Hand { unseen: CardSet::EMPTY, chances, actions: [Some(Action::PASS); CLASSES] }]
        });
        let biases = balance(&ranges, &Payoffs([gains; 2]), Temperature::USUAL);
        for (range, bias) in ranges.iter().zip(&biases) {
            let mix = overall_mix(range, bias);
            let is_near = |(found, exact): (&f32, f32)| (found - exact).abs() < 0.05;
            assert!(mix.iter().zip([0.25, 0.5, 0.25]).all(is_near), "{:?}", &mix[..3]);
        }
    }
}
