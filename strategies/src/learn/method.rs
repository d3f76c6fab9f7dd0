//! How fast to learn and how much to mix, from the first match to the last.

use yomi_engine::Position;

use super::alternatives::{Pulls, Weighing};
use super::optimiser::Pace;
use crate::net::Decision;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Method {
    /// The policy's, at the start. The critic's is always the same.
    rate: f32,
    /// The share of it that is left at the end, apart from the slowing.
    last_rate: f32,
    /// The share of the budget in which the critic catches up before the policy moves.
    warm_up: f32,
    /// Update number n counts in the average as n to the power of one less than this.
    recency: f32,
    /// The pull towards even play in a guess, as a share of what is at stake: at first, and once it has cooled.
    mixing: [f32; 2],
    /// The same in any decision, in payoff.
    calm: [f32; 2],
    /// The pull towards the average policy in a guess, as a share of what is at stake.
    magnet: f32,
    /// The same in any decision, in payoff.
    anchor: f32,
    /// The share of the budget in which it cools.
    cooling: f32,
    wandering: f32,
    whimsy: f32,
    forking: f32,
    exploring: Exploring,
    weighing: Weighing,
    /// The least number of matches in a step.
    pub(super) batch: u64,
    /// The share that it learns from of the decisions after a guess, which need less data.
    attention: f32,
    /// Whether the input rows follow the natural gradient, by K-FAC. Only a small network in one
    /// arena can, and it cannot be resumed.
    pub(super) is_natural: bool,
}

/// How often a match goes on with an alternative picked evenly, apart from forks, and how the
/// opponent is kept from learning to expect that.
#[derive(Clone, Copy, Debug)]
pub(super) enum Exploring {
    /// Seldom. After an unseen try, the opponent learns nothing for the rest of the round.
    Lightly,
    /// In this share of all decisions. From then on the opponent's regrets are weighed by how much
    /// likelier the policy was to get there. In a long match those weights would vary too much.
    Widely {
        share: f32,
        /// The opponent does learn to expect even picks in this share of decisions.
        tremble: f32,
    },
}

/// The settings of one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Climate {
    mixing: f32,
    calm: f32,
    magnet: f32,
    anchor: f32,
    pub(super) exploring: Exploring,
    pub(super) weighing: Weighing,
    /// The share of matches that start with odd habits.
    pub(super) wandering: f32,
    /// The share of matches in which one side has a whim to try something, such as an ability.
    pub(super) whimsy: f32,
    forking: f32,
    attention: f32,
}

impl Climate {
    pub(super) fn pulls(&self, is_guess: bool, stakes: f32) -> Pulls {
        let stakes = if is_guess { stakes } else { 0.0 };
        Pulls {
            to_even: self.calm + self.mixing * stakes,
            to_average: self.anchor + self.magnet * stakes,
        }
    }

    pub(super) fn needs_average(&self) -> bool {
        self.magnet + self.anchor > 0.0
    }

    /// How often to learn from such a decision.
    pub(super) fn attention(&self, decision: &Decision) -> f32 {
        if decision.group == 0 { 1.0 } else { self.attention }
    }

    /// How often the match goes on with an alternative picked evenly. An ability that is never
    /// tried is never learned, and neither is the defence against it.
    pub(super) fn exploration(&self, is_fork: bool) -> f32 {
        match self.exploring {
            Exploring::Widely { share, .. } => share,
            Exploring::Lightly if is_fork => self.forking,
            Exploring::Lightly => 0.02,
        }
    }
}

impl Method {
    /// Both sides learn, from nothing.
    pub(crate) const SELF_PLAY: Method = Method {
        rate: 0.0009,
        last_rate: 0.5,
        warm_up: 0.0,
        recency: 3.0,
        mixing: [0.15, 0.025],
        calm: [0.008, 0.002],
        magnet: 0.15,
        anchor: 0.0,
        cooling: 0.3,
        wandering: 0.25,
        whimsy: 0.2,
        forking: 0.2,
        exploring: Exploring::Lightly,
        weighing: Weighing::BY_ROOT,
        batch: 32,
        attention: 0.5,
        is_natural: false,
    };

    /// Both sides learn, from a trained policy.
    pub(crate) const FINE_TUNING: Method = Method {
        rate: 0.0004,
        warm_up: 0.05,
        mixing: [0.04, 0.025],
        calm: [0.003, 0.002],
        ..Method::SELF_PLAY
    };

    /// One side learns, against a player that does not.
    pub(crate) const BEST_RESPONSE: Method = Method {
        rate: 0.0008,
        last_rate: 0.3,
        warm_up: 0.02,
        recency: 6.0,
        mixing: [0.05, 0.02],
        calm: [0.004, 0.002],
        magnet: 0.0,
        anchor: 0.0,
        cooling: 1.0,
        wandering: 0.0,
        whimsy: 0.0,
        forking: 0.1,
        exploring: Exploring::Lightly,
        weighing: Weighing::BY_ROOT,
        batch: 32,
        attention: 1.0,
        is_natural: false,
    };

    /// Both sides learn poker. A bet that is dropped must be taken up again as soon as the answer
    /// to it is forgotten, so every bet weighs the same and is expected now and then.
    pub(crate) const POKER: Method = Method {
        rate: 0.0018,
        last_rate: 0.2,
        calm: [0.015, 0.002],
        anchor: 0.07,
        cooling: 0.7,
        exploring: Exploring::Widely { share: 0.15, tremble: 0.01 },
        weighing: Weighing { least: 1.0, hopeless: 6.0 },
        batch: 128,
        is_natural: true,
        ..Method::ENDGAME
    };

    /// Both sides learn an endgame of a round or two, which is short enough to explore widely.
    pub(crate) const ENDGAME: Method = Method {
        rate: 0.00025,
        last_rate: 0.03,
        recency: 6.0,
        mixing: [0.0; 2],
        calm: [0.5, 0.02],
        magnet: 0.0,
        anchor: 0.2,
        wandering: 0.0,
        whimsy: 0.0,
        exploring: Exploring::Widely { share: 0.3, tremble: 0.0 },
        batch: 64,
        attention: 1.0,
        ..Method::SELF_PLAY
    };

    /// [`Method::FINE_TUNING`] for so many matches. With few, it has to take longer steps.
    pub(crate) fn fine_tuning(matches: u64) -> Method {
        let haste = (100_000.0 / matches as f32).sqrt().clamp(1.0, 3.0);
        Method { rate: haste * Method::FINE_TUNING.rate, ..Method::FINE_TUNING }
    }

    /// This method for matches that all start alike, if they do. Their gradients agree, so each step
    /// goes much further, and full steps would circle the equilibrium for ever.
    pub(crate) fn starting_from(self, position: Option<&Position>) -> Method {
        let (rate, magnet) = (self.rate / 18.0, 3.0 * self.magnet);
        position.map_or(self, |_| Method {
            rate,
            magnet,
            recency: 6.0,
            wandering: 0.0,
            whimsy: 0.0,
            ..self
        })
    }

    /// `progress` goes from 0 to 1.
    pub(super) fn climate(&self, progress: f32) -> Climate {
        let cooled = (progress / self.cooling).min(1.0);
        let [mixing, calm] = [self.mixing, self.calm]
            .map(|[hot, cold]| if hot > 0.0 { hot * libm::powf(cold / hot, cooled) } else { 0.0 });
        Climate {
            mixing,
            calm,
            magnet: self.magnet,
            anchor: self.anchor,
            exploring: self.exploring,
            weighing: self.weighing,
            wandering: self.wandering,
            whimsy: self.whimsy,
            forking: self.forking,
            attention: self.attention,
        }
    }

    pub(super) fn pace(&self, progress: f32) -> Pace {
        let warmth =
            if progress < self.warm_up { 2.0 * progress / self.warm_up - 1.0 } else { 1.0 };
        let left = 1.0 - progress * (1.0 - self.last_rate);
        Pace {
            policy: self.rate * left * warmth.max(0.0),
            critic: 0.0007 * left.max(0.1),
            recency: self.recency,
            is_natural: self.is_natural,
        }
    }
}
