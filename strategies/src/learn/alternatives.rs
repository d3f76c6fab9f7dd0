//! The alternatives that were tried at one decision, and the regrets that come of them.

use yomi_engine::Seat;

use crate::net::Odds;

/// An alternative is always tried if its weight is above this.
const THOROUGH_ABOVE: f32 = 0.4;

/// How much the regret of an alternative counts: by the root of its probability. That lies between
/// a policy gradient, which gets stuck, and Hedge, which is noisy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighing {
    /// The least weight, which keeps every alternative in mind. At 1 this is Hedge.
    pub(super) least: f32,
    /// A logit that is this far below the greatest is pushed no lower. A sure blunder would
    /// otherwise drive the weights up without end.
    pub(super) hopeless: f32,
}

impl Weighing {
    pub(super) const BY_ROOT: Weighing = Weighing { least: 0.01, hopeless: 8.0 };

    fn weight(self, probability: f32) -> f32 {
        probability.sqrt().max(self.least)
    }

    /// How often to try an alternative that the player did not choose.
    pub(super) fn chance_if_unchosen(self, probability: f32) -> f32 {
        (self.weight(probability) / THOROUGH_ABOVE).min(1.0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Trial {
    /// The alternative's place in its decision.
    pub(super) index: usize,
    /// Its probability, divided by the chance that it had of being tried.
    share: f32,
    /// Its weight, divided by that chance too.
    weight: f32,
    /// For side A.
    pub(super) score: f32,
    /// The part of the score that came of the opponent's guess.
    pub(super) luck: f32,
    /// How far its logit is above that of the average policy.
    pub(super) drift: f32,
}

impl Trial {
    pub(super) fn new(index: usize, probability: f32, score: f32, weighing: Weighing) -> Trial {
        let unchosen = weighing.chance_if_unchosen(probability);
        let chance = unchosen + (1.0 - unchosen) * probability;
        let (share, weight) = (probability / chance, weighing.weight(probability) / chance);
        Trial { index, share, weight, score, luck: 0.0, drift: 0.0 }
    }
}

/// What holds a logit back, in payoff for each unit that it strays. Without them the two sides'
/// mixes circle the equilibrium, and the higher the stakes, the more it takes to stop them.
#[derive(Clone, Copy)]
pub(super) struct Pulls {
    /// A temperature. It leaves the policy a little too even, so it must end small.
    pub(super) to_even: f32,
    /// It costs nothing once the policy has settled.
    pub(super) to_average: f32,
}

/// At least one trial.
#[derive(Default)]
pub(super) struct Trials(pub(super) Vec<Trial>);

impl Trials {
    /// The score of following the policy.
    pub(super) fn expected(&self) -> f32 {
        self.mean(|it| it.share, |it| it.score - it.luck)
    }

    /// How much is at stake: the standard deviation of the scores.
    pub(super) fn spread(&self) -> f32 {
        let mean = self.mean(|it| it.weight, |it| it.score);
        self.mean(|it| it.weight, |it| (it.score - mean) * (it.score - mean)).sqrt()
    }

    /// For each trial, a push on its logit: its regret, less the pulls.
    pub(super) fn pushes(
        &self,
        seat: Seat,
        odds: Odds,
        pulls: Pulls,
        weighing: Weighing,
    ) -> impl Iterator<Item = (usize, f32)> {
        let merit = move |trial: &Trial| {
            let lift = pulls.to_even * odds.shortfall(trial.index) - pulls.to_average * trial.drift;
            [1.0, -1.0][seat] * (trial.score - trial.luck) + lift
        };
        let usual = self.mean(|it| it.weight, merit);
        let weight = move |trial: &Trial| {
            let is_settled =
                odds.shortfall(trial.index) > weighing.hopeless && merit(trial) < usual;
            if is_settled { 0.0 } else { trial.weight }
        };
        let baseline = self.mean(weight, merit);
        self.0.iter().map(move |trial| (trial.index, weight(trial) * (merit(trial) - baseline)))
    }

    fn mean(&self, weight: impl Fn(&Trial) -> f32, value: impl Fn(&Trial) -> f32) -> f32 {
        let total: f32 = self.0.iter().map(|trial| weight(trial) * value(trial)).sum();
        total / self.0.iter().map(weight).sum::<f32>().max(f32::MIN_POSITIVE)
    }
}
