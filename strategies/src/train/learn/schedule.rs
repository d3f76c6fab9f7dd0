//! How fast to learn and how much to mix, from the first match to the last.

use yomi_engine::Position;

use super::TASKS_PER_STEP;
use super::action_values::{RegretWeighting, Regularisation};
use super::optimiser::LearningRates;
use crate::nn::Inference;

/// The hyperparameters of a whole course, of which some change as it goes on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    /// The policy's learning rate at the start. The critic's is the same in every schedule.
    rate: f32,
    /// How many times that rate the rows of one matchup get.
    matchup_pace: f32,
    /// The share of that rate which is left at the end. Each row also slows as it is updated.
    last_rate: f32,
    /// The share of the budget in which the critic catches up before the policy moves.
    warm_up: f32,
    /// Update number n counts in the average policy as n to the power of one less than this.
    pub(super) averaging_power: f32,
    /// The entropy bonus in a guess, as a share of what is at stake, before and after annealing.
    entropy_scale: [f32; 2],
    /// The entropy bonus in any decision, in payoff, before and after annealing.
    entropy_floor: [f32; 2],
    /// The pull towards the average policy in a guess, as a share of what is at stake.
    magnet_scale: f32,
    /// The pull towards the average policy in any decision, in payoff.
    magnet_floor: f32,
    /// The share of the budget over which the entropy bonus falls.
    annealing: f32,
    /// The share of matches whose first rounds are played with random biases.
    exploring_starts: f32,
    /// The share of matches in which one side has a goal to try something, such as an ability.
    goal_rate: f32,
    /// The chance of an evenly picked action at a decision that offers an ability.
    epsilon: f32,
    exploration: Exploration,
    weighting: RegretWeighting,
    /// The least number of matches in a step.
    pub(super) batch: u64,
    /// The share of the decisions after a guess that are learned from. They need less data.
    sample_rate: f32,
    /// Whether the input rows follow the natural gradient, by K-FAC. Only a small network in one
    /// environment can, and it cannot be resumed.
    pub(super) is_natural: bool,
}

/// How often a match goes on with an alternative picked evenly, apart from forks, and how the
/// opponent is kept from learning to expect that.
#[derive(Clone, Copy, Debug)]
pub(super) enum Exploration {
    /// It seldom does. After an unseen try, the opponent learns nothing for the rest of the round.
    Lightly,
    /// It does in this share of all decisions, and the opponent's later regrets get importance
    /// weights. In a long match those weights would vary too much.
    Widely {
        share: f32,
        /// The opponent does learn to expect even picks in this share of decisions.
        tremble: f32,
    },
}

/// What a [`Schedule`] sets for one step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hyperparameters {
    entropy_scale: f32,
    entropy_floor: f32,
    magnet_scale: f32,
    magnet_floor: f32,
    pub(super) exploration: Exploration,
    pub(super) weighting: RegretWeighting,
    pub(super) exploring_starts: f32,
    pub(super) goal_rate: f32,
    epsilon: f32,
    sample_rate: f32,
}

impl Hyperparameters {
    pub(super) fn regularisation(&self, is_guess: bool, stakes: f32) -> Regularisation {
        let stakes = if is_guess { stakes } else { 0.0 };
        Regularisation {
            entropy: self.entropy_floor + self.entropy_scale * stakes,
            magnet: self.magnet_floor + self.magnet_scale * stakes,
        }
    }

    pub(super) fn needs_average(&self) -> bool {
        self.magnet_scale + self.magnet_floor > 0.0
    }

    /// How often to learn from such a decision.
    pub(super) fn sample_rate(&self, decision: &Inference) -> f32 {
        if decision.group == 0 { 1.0 } else { self.sample_rate }
    }

    /// How often the match goes on with an alternative picked evenly. An ability that is never
    /// tried is never learned, and neither is the defence against it.
    pub(super) fn epsilon(&self, is_fork: bool) -> f32 {
        match self.exploration {
            Exploration::Widely { share, .. } => share,
            Exploration::Lightly if is_fork => self.epsilon,
            Exploration::Lightly => 0.02,
        }
    }
}

impl Schedule {
    /// Both sides learn, from nothing.
    pub(crate) const SELF_PLAY: Schedule = Schedule {
        rate: 0.0009,
        matchup_pace: 1.0,
        last_rate: 0.5,
        warm_up: 0.0,
        averaging_power: 3.0,
        entropy_scale: [0.15, 0.025],
        entropy_floor: [0.008, 0.002],
        magnet_scale: 0.15,
        magnet_floor: 0.0,
        annealing: 0.3,
        exploring_starts: 0.25,
        goal_rate: 0.2,
        epsilon: 0.2,
        exploration: Exploration::Lightly,
        weighting: RegretWeighting::BY_ROOT,
        batch: 32,
        sample_rate: 0.5,
        is_natural: false,
    };

    /// Both sides learn to play from one position, starting from a trained policy.
    pub(crate) const FINE_TUNING: Schedule = Schedule {
        rate: 0.0004,
        warm_up: 0.05,
        entropy_scale: [0.04, 0.025],
        entropy_floor: [0.003, 0.002],
        ..Schedule::SELF_PLAY
    };

    /// Both sides learn the last rounds of one match, in some thousands of plays.
    pub(crate) const REHEARSAL: Schedule = Schedule {
        rate: 0.00011,
        averaging_power: 6.0,
        entropy_floor: [0.02, 0.002],
        magnet_scale: 0.45,
        exploring_starts: 0.0,
        goal_rate: 0.0,
        ..Schedule::FINE_TUNING
    };

    /// One side learns, against a player that does not.
    pub(crate) const BEST_RESPONSE: Schedule = Schedule {
        rate: 0.0008,
        matchup_pace: 1.0,
        last_rate: 0.3,
        warm_up: 0.02,
        averaging_power: 6.0,
        entropy_scale: [0.05, 0.02],
        entropy_floor: [0.004, 0.002],
        magnet_scale: 0.0,
        magnet_floor: 0.0,
        annealing: 1.0,
        exploring_starts: 0.0,
        goal_rate: 0.0,
        epsilon: 0.1,
        exploration: Exploration::Lightly,
        weighting: RegretWeighting::BY_ROOT,
        batch: 32,
        sample_rate: 1.0,
        is_natural: false,
    };

    /// Both sides learn poker. A bet that is dropped must be taken up again as soon as the answer
    /// to it is forgotten, so every bet weighs the same and is expected now and then.
    pub(crate) const POKER: Schedule = Schedule {
        rate: 0.0018,
        last_rate: 0.2,
        entropy_floor: [0.015, 0.002],
        magnet_floor: 0.07,
        annealing: 0.7,
        exploration: Exploration::Widely { share: 0.15, tremble: 0.01 },
        weighting: RegretWeighting { least: 1.0, hopeless: 6.0 },
        batch: 128,
        is_natural: true,
        ..Schedule::ENDGAME
    };

    /// Both sides learn an endgame of a round or two, which is short enough to explore widely.
    pub(crate) const ENDGAME: Schedule = Schedule {
        rate: 0.00025,
        last_rate: 0.03,
        averaging_power: 6.0,
        entropy_scale: [0.0; 2],
        entropy_floor: [0.5, 0.02],
        magnet_scale: 0.0,
        magnet_floor: 0.2,
        exploring_starts: 0.0,
        goal_rate: 0.0,
        exploration: Exploration::Widely { share: 0.3, tremble: 0.0 },
        batch: 64,
        sample_rate: 1.0,
        ..Schedule::SELF_PLAY
    };

    /// Both sides learn whole matches, starting from a trained policy. With few `matches` it has to
    /// take longer steps, and so do the rows of a matchup that must wait for its turn.
    ///
    /// Mixing pays only in a guess, so the entropy bonus of the other decisions is small.
    pub(crate) fn fine_tuning(matches: u64, matchups: usize) -> Schedule {
        let factor = (100_000.0 / matches as f32).sqrt().clamp(1.0, 3.0);
        Schedule {
            rate: factor * Schedule::FINE_TUNING.rate,
            matchup_pace: if matchups > TASKS_PER_STEP { 3.0 } else { 1.0 },
            entropy_scale: [0.04, 0.035],
            entropy_floor: [0.001, 0.0006],
            magnet_scale: 0.3,
            ..Schedule::FINE_TUNING
        }
    }

    /// This schedule for matches that all start alike, if they do. Their gradients agree, so each step
    /// goes much further, and full steps would circle the equilibrium for ever.
    pub(crate) fn starting_from(self, position: Option<&Position>) -> Schedule {
        let (rate, magnet_scale) = (self.rate / 18.0, 3.0 * self.magnet_scale);
        position.map_or(self, |_| Schedule {
            rate,
            magnet_scale,
            averaging_power: 6.0,
            exploring_starts: 0.0,
            goal_rate: 0.0,
            ..self
        })
    }

    /// `progress` goes from 0 to 1.
    pub(super) fn hyperparameters(&self, progress: f32) -> Hyperparameters {
        let annealed = (progress / self.annealing).min(1.0);
        let [entropy_scale, entropy_floor] =
            [self.entropy_scale, self.entropy_floor].map(|[hot, cold]| {
                if hot > 0.0 { hot * libm::powf(cold / hot, annealed) } else { 0.0 }
            });
        Hyperparameters {
            entropy_scale,
            entropy_floor,
            magnet_scale: self.magnet_scale,
            magnet_floor: self.magnet_floor,
            exploration: self.exploration,
            weighting: self.weighting,
            exploring_starts: self.exploring_starts,
            goal_rate: self.goal_rate,
            epsilon: self.epsilon,
            sample_rate: self.sample_rate,
        }
    }

    pub(super) fn rates(&self, progress: f32) -> LearningRates {
        let ramp = if progress < self.warm_up { 2.0 * progress / self.warm_up - 1.0 } else { 1.0 };
        let left = 1.0 - progress * (1.0 - self.last_rate);
        LearningRates {
            policy: self.rate * left * ramp.max(0.0),
            critic: 0.0007 * left.max(0.1),
            matchup_pace: self.matchup_pace,
            averaging_power: self.averaging_power,
            is_natural: self.is_natural,
        }
    }
}
