//! The alternatives that were tried at one decision, and the regrets that come of them.

use yomi_engine::Seat;

use crate::nn::Odds;

/// An alternative is always tried if its weight is above this.
const THOROUGH_ABOVE: f32 = 0.4;

/// How much the regret of an alternative counts: by the root of its probability. That lies between
/// a policy gradient, which gets stuck, and Hedge, which is noisy.
#[derive(Clone, Copy, Debug)]
pub(super) struct RegretWeighting {
    /// The least weight, which keeps every alternative in mind. At 1 this is Hedge.
    pub(super) least: f32,
    /// A logit that is this far below the greatest is driven no lower. A sure blunder would
    /// otherwise drive the weights up without end.
    pub(super) hopeless: f32,
}

impl RegretWeighting {
    pub(super) const BY_ROOT: RegretWeighting = RegretWeighting { least: 0.01, hopeless: 8.0 };

    fn weight(self, probability: f32) -> f32 {
        probability.sqrt().max(self.least)
    }

    /// How often to try an alternative that the player did not choose.
    pub(super) fn chance_if_unchosen(self, probability: f32) -> f32 {
        (self.weight(probability) / THOROUGH_ABOVE).min(1.0)
    }
}

/// One sample of an action's Q-value.
#[derive(Clone, Copy)]
pub(super) struct ActionValue {
    /// The alternative's place in its decision.
    pub(super) index: usize,
    /// Its probability, divided by the chance that it had of being tried.
    share: f32,
    /// Its weight, divided by that chance too.
    weight: f32,
    /// Side A's payoff, as the critic estimates it.
    pub(super) score: f32,
    /// The part of the score that came of the opponent's guess.
    pub(super) luck: f32,
    /// How far its logit is above that of the average policy.
    pub(super) drift: f32,
}

impl ActionValue {
    pub(super) fn new(
        index: usize,
        probability: f32,
        score: f32,
        weighting: RegretWeighting,
    ) -> ActionValue {
        let unchosen = weighting.chance_if_unchosen(probability);
        let chance = unchosen + (1.0 - unchosen) * probability;
        let (share, weight) = (probability / chance, weighting.weight(probability) / chance);
        ActionValue { index, share, weight, score, luck: 0.0, drift: 0.0 }
    }
}

/// What holds a logit back, in payoff for each unit that it strays. Without it the two sides'
/// mixes circle the equilibrium, and the higher the stakes, the more it takes to stop them.
#[derive(Clone, Copy)]
pub(super) struct Regularisation {
    /// The entropy bonus, or temperature. It leaves the policy a little too even, so it must end small.
    pub(super) entropy: f32,
    /// The pull towards the average policy, which costs nothing once the policy has settled.
    pub(super) magnet: f32,
}

/// The alternatives that were tried at one decision, of which there is at least one.
#[derive(Default)]
pub(super) struct ActionValues(pub(super) Vec<ActionValue>);

impl ActionValues {
    /// The score of following the policy.
    pub(super) fn expected(&self) -> f32 {
        self.mean(|it| it.share, |it| it.score - it.luck)
    }

    /// How much is at stake: the standard deviation of the scores.
    pub(super) fn spread(&self) -> f32 {
        let mean = self.mean(|it| it.weight, |it| it.score);
        self.mean(|it| it.weight, |it| (it.score - mean) * (it.score - mean)).sqrt()
    }

    /// The gradient for each logit: its regret, with the regularisation.
    pub(super) fn gradients(
        &self,
        seat: Seat,
        odds: Odds,
        regularisation: Regularisation,
        weighting: RegretWeighting,
    ) -> impl Iterator<Item = (usize, f32)> {
        let advantage = move |tried: &ActionValue| {
            let bonus = regularisation.entropy * odds.shortfall(tried.index)
                - regularisation.magnet * tried.drift;
            [1.0, -1.0][seat] * (tried.score - tried.luck) + bonus
        };
        let usual = self.mean(|it| it.weight, advantage);
        let weight = move |tried: &ActionValue| {
            let is_settled =
                odds.shortfall(tried.index) > weighting.hopeless && advantage(tried) < usual;
            if is_settled { 0.0 } else { tried.weight }
        };
        let baseline = self.mean(weight, advantage);
        self.0.iter().map(move |tried| (tried.index, weight(tried) * (advantage(tried) - baseline)))
    }

    fn mean(
        &self,
        weight: impl Fn(&ActionValue) -> f32,
        value: impl Fn(&ActionValue) -> f32,
    ) -> f32 {
        let total: f32 = self.0.iter().map(|tried| weight(tried) * value(tried)).sum();
        total / self.0.iter().map(weight).sum::<f32>().max(f32::MIN_POSITIVE)
    }
}
