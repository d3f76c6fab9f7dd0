//! What each class of combat card gains against each other, from playing pairs of hands out.

use yomi_engine::internal::GameExt;
use yomi_engine::{Game, Seat};
use yomi_trials::Stream;
use yomi_trials::internal::is_stop_requested;

use crate::agent::Luck;
use crate::nn::Inference;
use crate::search::forecast::{CLASSES, Forecast};
use crate::search::range::{ByClass, Hand};

/// A class that a hand plays less often than this is tried less often, and counts for more.
const THOROUGH_ABOVE: f32 = 0.1;
/// Added to the chance of each class, so that one which the network neglects is still tried.
const CURIOSITY: f32 = 0.003;
/// The fit takes turns at the classes and at the deals. A class that few hands have, and that they
/// nearly always play, is slow to be told from the level of their deals.
const MAX_PASSES: usize = 200;
/// The fit ends once a pass moves the gains by less than this share of their size.
const SETTLED: f32 = 5e-4;
/// Draws a gain that has hardly been tried towards zero.
const RIDGE: f32 = 0.001;

/// One pair of combat cards, played out.
struct Playout {
    classes: [usize; 2],
    weight: f32,
    /// The payoff to side A.
    value: f32,
}

/// The trials of one pair of hands, which all had the same luck.
type Deal = Vec<Playout>;

/// For each seat, each class of its own and each of the opponent's: what it gains.
pub(super) struct Payoffs(pub(super) [[ByClass; CLASSES]; 2]);

/// Some of the classes of `hand`, each with its weight.
fn classes_to_try(hand: &Hand, stream: &mut Stream) -> Vec<(usize, f32)> {
    let tried = hand.classes().filter_map(|class| {
        let chance = hand.chances[class] + CURIOSITY;
        (stream.fraction() * THOROUGH_ABOVE < chance).then_some((class, chance.max(THOROUGH_ABOVE)))
    });
    tried.collect()
}

fn play_out(
    mut game: Game,
    hands: [&Hand; 2],
    forecast: &Forecast,
    stream: &mut Stream,
    room: &mut Inference,
) -> Deal {
    let (mut luck, seed) = (Luck::from_stream(stream), stream.next_u64());
    Seat::BOTH.into_iter().for_each(|seat| game.suppose(seat, hands[seat].unseen, &mut luck));
    let [of_a, of_b] = hands.map(|hand| classes_to_try(hand, stream));
    let pairs = of_a.iter().flat_map(|&a| of_b.iter().map(move |&b| (a, b)));
    let trial = |((a, weight_a), (b, weight_b)): ((usize, f32), (usize, f32))| {
        let cards = [hands[0].actions[a], hands[1].actions[b]];
        let value = forecast.roll_out(game, cards, seed, room);
        Playout { classes: [a, b], weight: weight_a * weight_b, value }
    };
    pairs.map(trial).collect()
}

impl Payoffs {
    /// Plays out so many `pairs` of hands from the two `ranges`, in `world`.
    pub(super) fn measure(
        world: &Game,
        ranges: &[Vec<Hand>; 2],
        pairs: usize,
        forecast: &Forecast,
        stream: &mut Stream,
        room: &mut Inference,
    ) -> Payoffs {
        // Neighbours in a range are alike, so they get partners from far apart.
        let mut partners = Vec::from_iter(0..pairs);
        partners.sort_by_cached_key(|_| stream.next_u64());
        let deal = |(pair, partner): (usize, usize)| {
            let hand =
                |seat: Seat| &ranges[seat][[pair, partner][seat] * ranges[seat].len() / pairs];
            play_out(*world, Seat::BOTH.map(hand), forecast, stream, room)
        };
        let pairs = partners.into_iter().enumerate().take_while(|_| !is_stop_requested());
        Payoffs::fit(&Vec::from_iter(pairs.map(deal)))
    }

    /// The least-squares fit of each value as the gain of its two classes plus a level for its deal.
    fn fit(deals: &[Deal]) -> Payoffs {
        let mut gains = [[0.0; CLASSES]; CLASSES];
        for _ in 0..MAX_PASSES {
            let (mut sums, mut weights) = ([[0.0; CLASSES]; CLASSES], [[RIDGE; CLASSES]; CLASSES]);
            for trials in deals {
                let rest =
                    |it: &Playout| it.weight * (it.value - gains[it.classes[0]][it.classes[1]]);
                let weight: f32 = trials.iter().map(|it| it.weight).sum();
                let level = trials.iter().map(rest).sum::<f32>() / weight;
                for &Playout { classes: [a, b], weight, value } in trials {
                    sums[a][b] += weight * (value - level);
                    weights[a][b] += weight;
                }
            }
            let next = by_classes(|a, b| sums[a][b] / weights[a][b]);
            let size = |of: [ByClass; CLASSES]| -> f32 {
                let squares = by_classes(|a, b| weights[a][b] * of[a][b] * of[a][b]);
                squares.as_flattened().iter().sum::<f32>().sqrt()
            };
            let change = size(by_classes(|a, b| next[a][b] - gains[a][b]));
            gains = next;
            if change <= SETTLED * size(gains) {
                break;
            }
        }
        Payoffs([gains, by_classes(|b, a| -gains[a][b])])
    }
}

fn by_classes(value: impl Fn(usize, usize) -> f32) -> [ByClass; CLASSES] {
    std::array::from_fn(|own| std::array::from_fn(|other| value(own, other)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_that_one_hand_nearly_always_plays_is_told_from_that_hands_level() {
        // Side A wins, unless its class 1 meets class 2, which only the second hand has.
        let deal = |mix: [(usize, f32); 2]| {
            let playout = |a, (b, weight)| Playout {
                classes: [a, b],
                weight,
                value: if [a, b] == [1, 2] { -1.0 } else { 1.0 },
            };
            Vec::from_iter((0..2).flat_map(|a| mix.map(|it| playout(a, it))))
        };
        let mixes = [[(0, 0.9), (1, 0.1)], [(0, 0.1), (2, 0.9)]].repeat(100);
        let Payoffs([gains, _]) = Payoffs::fit(&Vec::from_iter(mixes.into_iter().map(deal)));
        let found = [gains[0][1], gains[0][2], gains[1][2]].map(|it| it - gains[0][0]);
        let is_near = |(found, exact): (&f32, f32)| (found - exact).abs() < 0.02;
        assert!(found.iter().zip([0.0, 0.0, -2.0]).all(is_near), "{found:?}");
    }
}
