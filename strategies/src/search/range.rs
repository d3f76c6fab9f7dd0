//! The hands that a player may hold at a combat card, and how the network would play each.

use yomi_engine::internal::GameExt;
use yomi_engine::{Action, CardSet, Game, Prompt, Seat, Silent};
use yomi_trials::Stream;

use crate::agent::{Luck, fixed_luck};
use crate::nn::Inference;
use crate::search::forecast::{Bias, CLASSES, Forecast};

/// The class of the card of a player who has no choice.
const FORCED: usize = CLASSES - 1;

/// A number for each class of combat card.
pub(super) type ByClass = [f32; CLASSES];

#[derive(Clone, Copy)]
pub(super) struct Hand {
    /// Its cards that have not been seen.
    pub(super) unseen: CardSet,
    /// The network's mix.
    pub(super) chances: ByClass,
    /// The likeliest action of each class.
    pub(super) actions: [Option<Action>; CLASSES],
}

/// The match once `seat` is asked for their combat card, unless they have no choice.
pub(super) fn turn_of<'m>(seat: Seat, mut game: Game<'m>) -> Option<Game<'m>> {
    let (round, mut luck) = (game.round(), fixed_luck());
    loop {
        let view = game.view().filter(|view| view.round() == round)?;
        match view.prompt() {
            Prompt::CombatCard if view.seat() == seat => return Some(game),
            Prompt::CombatCard | Prompt::SecondCard => {
                game.play(view.legal().iter().next()?, &mut luck, &mut Silent).ok()?;
            }
            _ => return None,
        }
    }
}

impl Hand {
    /// The hand that `seat` has in `game`, which stands at the first combat card of a round.
    pub(super) fn of(
        game: &Game,
        seat: Seat,
        forecast: &Forecast,
        bias: Option<&Bias>,
        room: &mut Inference,
    ) -> Hand {
        let player = game.player(seat);
        let unseen = player.hand() - player.exposed();
        let mut hand = Hand { unseen, chances: [0.0; CLASSES], actions: [None; CLASSES] };
        let asked = turn_of(seat, *game);
        let Some(view) = asked.as_ref().and_then(Game::view) else {
            hand.chances[FORCED] = 1.0;
            return hand;
        };
        let mut likeliest = [-1.0; CLASSES];
        for (action, class, chance) in forecast.mix(&view, bias, room).iter() {
            hand.chances[class] += chance;
            if chance > likeliest[class] {
                (likeliest[class], hand.actions[class]) = (chance, Some(action));
            }
        }
        hand
    }

    /// A hand that is sure to play `action`.
    pub(super) fn only(action: Action) -> Hand {
        let mut hand =
            Hand { unseen: CardSet::EMPTY, chances: [0.0; CLASSES], actions: [None; CLASSES] };
        (hand.chances[FORCED], hand.actions[FORCED]) = (1.0, Some(action));
        hand
    }

    /// The classes that it has.
    pub(super) fn classes(&self) -> impl Iterator<Item = usize> + Clone {
        (0..CLASSES).filter(|&class| self.chances[class] > 0.0 || self.actions[class].is_some())
    }
}

/// The hands that `seat` would have in `world` with each set of `unseen` cards.
pub(super) fn range(
    world: &Game,
    seat: Seat,
    unseen: &[CardSet],
    forecast: &Forecast,
    bias: Option<&Bias>,
    stream: &mut Stream,
    room: &mut Inference,
) -> Vec<Hand> {
    let (mut hands, mut luck) = (Vec::<Hand>::new(), Luck::from_stream(stream));
    for &cards in unseen {
        let same = hands.last().copied().filter(|last| last.unseen == cards);
        hands.push(same.unwrap_or_else(|| {
            let mut game = *world;
            game.suppose(seat, cards, &mut luck);
            Hand::of(&game, seat, forecast, bias, room)
        }));
    }
    hands
}

/// Adds in an order that suits vectors, and is the same on any processor.
#[inline(always)]
pub(super) fn dot(one: &ByClass, other: &ByClass) -> f32 {
    let mut lanes = [0.0; 8];
    for (one, other) in one.as_chunks::<8>().0.iter().zip(other.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += one[lane] * other[lane];
        }
    }
    lanes.iter().sum()
}

/// Picks from a list by weight, with its picks spread evenly, which leaves less to luck than
/// separate draws do. Each has its own offset, or a list that repeats could give one item alone.
pub(super) fn spread<T: Copy>(
    weighted: impl Iterator<Item = (T, f32)> + Clone,
    count: usize,
    stream: &mut Stream,
) -> Vec<T> {
    let total: f64 = weighted.clone().map(|it| f64::from(it.1)).sum();
    let (mut offset, mut so_far, mut picks) = (f64::from(stream.fraction()), 0.0, Vec::new());
    for (item, weight) in weighted {
        so_far += f64::from(weight);
        while picks.len() < count && (picks.len() as f64 + offset) * total < so_far * count as f64 {
            picks.push(item);
            offset = stream.fraction().into();
        }
    }
    picks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn picks_from_a_list_that_repeats_at_their_own_pace_follow_its_weights() {
        let picks =
            spread([(1, 0.3), (0, 0.7)].repeat(2000).into_iter(), 2000, &mut Stream::new(1));
        assert_eq!(picks.len(), 2000);
        assert!((540..660).contains(&picks.iter().sum::<u32>()));
    }
}
