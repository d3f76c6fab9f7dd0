//! One training match.
//!
//! At each decision of a side that learns, the alternatives are tried on copies of the match.
//! Every copy has the same luck and the same random numbers for both players' later choices, and
//! is played on to the next milestone, where the critic scores it. The differences are sampled regrets.

use yomi_engine::Seat;
use yomi_trials::Stream;

use super::action_values::{ActionValue, ActionValues};
use super::baselines::{BaselineSample, Baselines, Guess};
use super::rollout::{CRITIC, Players, Rollout};
use super::schedule::{Exploration, Hyperparameters};
use super::trajectory::Trajectory;
use super::{Environment, Status};
use crate::agent::side_by_side;
use crate::nn::{Alternative, Inference, Odds};

/// How far the critic's error at one milestone is passed back to the one before.
const TD_LAMBDA: f32 = 0.3;
/// How often a side that has a goal pursues it when it can.
const GOAL_CHANCE: f32 = 0.5;

/// What a match has taught.
#[derive(Default)]
pub(super) struct Experience {
    /// There is one each for side A's policy, side B's and the critic.
    pub(super) trajectories: [Trajectory; 3],
    pub(super) baselines: Vec<BaselineSample>,
}

/// The part of a match from one milestone to the next.
#[derive(Default)]
struct Segment {
    /// The critic's value at its start.
    value: f32,
    /// The score of the policy at its first decision, which leaves out that decision's luck.
    expected: Option<f32>,
    has_explored: bool,
    /// Who has explored unseen. Their opponent must not learn to expect it.
    strayed: [bool; 2],
    /// The first blind choice, until the second is made.
    committed: Option<Guess>,
    /// The score of the alternative that the match is following, which need not be played again.
    foreseen: Option<f32>,
}

pub(super) struct Episode<'a, E: Environment> {
    players: Players<'a, E>,
    baselines: &'a Baselines,
    hyperparameters: Hyperparameters,
    /// It decides when to explore and what to try, and leaves the players' random numbers alone.
    stream: Stream,
    action_values: ActionValues,
    segment: Segment,
    earlier: Vec<Segment>,
    experience: Experience,
    /// Each seat's importance weight: how much likelier the policy was to make its choices so far
    /// than exploration was.
    importance: [f32; 2],
    /// The side that has a goal in this match, and the goal. A plan of several steps, such as
    /// playing an Ace and then attaching others, is too rare among even choices to be learned.
    goal: Option<(Seat, u32)>,
}

impl<'a, E: Environment> Episode<'a, E> {
    pub(super) async fn play(
        players: Players<'a, E>,
        baselines: &'a Baselines,
        hyperparameters: Hyperparameters,
        stream: Stream,
    ) -> Experience {
        let (action_values, segment, earlier, experience) = Default::default();
        let mut episode = Episode {
            players,
            baselines,
            hyperparameters,
            stream,
            action_values,
            segment,
            earlier,
            experience,
            importance: [1.0; 2],
            goal: None,
        };
        let payoff = episode.run().await;
        episode.add_td_errors(payoff)
    }

    async fn run(&mut self) -> f32 {
        let (mut rollout, mut decision) =
            (self.players.deal(&mut self.stream), Inference::default());
        if self.stream.fraction() < self.hyperparameters.exploring_starts {
            self.players.explore_start(&mut rollout, &mut self.stream);
        }
        if self.hyperparameters.goal_rate > 0.0
            && self.stream.fraction() < self.hyperparameters.goal_rate
        {
            let seat = Seat::BOTH[self.stream.below(2) as usize];
            self.goal = Some((seat, self.stream.next_u64() as u32));
        }
        loop {
            let (seat, milestone) = match E::status(&rollout.state) {
                Status::Over(payoff) => return payoff,
                Status::Open { seat, milestone } => (seat, milestone),
            };
            if rollout.reaches(milestone) {
                let segment =
                    Segment { value: self.players.evaluate(&rollout.state), ..Segment::default() };
                self.experience.trajectories[CRITIC]
                    .record(self.players.latest.get_mut(), [(0, 0.0)].into_iter());
                self.earlier.push(std::mem::replace(&mut self.segment, segment));
                rollout.milestone = milestone;
            }
            let action = match self.players.learns(seat) {
                true => self.decide(&mut rollout, seat, &mut decision).await,
                false => self.players.ask(&mut rollout).await,
            };
            E::play(&mut rollout.state, action);
        }
    }

    /// Perhaps learns from a decision, and returns the action to go on with.
    async fn decide(
        &mut self,
        rollout: &mut Rollout<E::State<'a>>,
        seat: Seat,
        decision: &mut Inference,
    ) -> u8 {
        self.players.consider(seat, &rollout.state, decision);
        let alternatives = decision.alternatives();
        let mut chosen = Odds::of(alternatives).sample(&mut rollout.rngs[seat]);
        if alternatives.len() == 1 {
            return alternatives[0].action;
        }

        self.action_values.0.clear();
        if self.segment.expected.is_none()
            || self.stream.fraction() < self.hyperparameters.sample_rate(decision)
        {
            self.learn(rollout, seat, decision, chosen).await;
        }
        let epsilon = self.hyperparameters.epsilon(decision.is_fork);
        let tried = match self.stream.fraction() < epsilon {
            true => Some(self.stream.below(alternatives.len() as u32) as usize),
            false => self.pursue_goal(&rollout.state, seat, alternatives, chosen),
        };
        let explores = tried.is_some();
        if let Some(tried) = tried {
            (self.segment.has_explored, self.segment.foreseen, chosen) = (true, None, tried);
        }
        match self.hyperparameters.exploration {
            Exploration::Lightly => self.segment.strayed[seat] |= explores && decision.is_guess,
            Exploration::Widely { tremble, .. } => {
                let own = Odds::of(alternatives).probability(chosen) as f32;
                let even = 1.0 / alternatives.len() as f32;
                self.importance[seat] *=
                    (own + tremble * (even - own)) / (own + epsilon * (even - own));
            }
        }
        let value = self.action_values.0.iter().find(|it| it.index == chosen);
        self.segment.foreseen = value.map(|it| it.score).or(self.segment.foreseen);
        alternatives[chosen].action
    }

    /// Now and then, gives the likeliest alternative that serves the side's goal, if `chosen` does not.
    fn pursue_goal(
        &mut self,
        state: &E::State<'a>,
        seat: Seat,
        alternatives: &[Alternative],
        chosen: usize,
    ) -> Option<usize> {
        let (_, goal) = self.goal.filter(|it| it.0 == seat)?;
        let serves_goal = |&index: &usize| E::serves_goal(state, goal, alternatives[index].action);
        let best =
            (0..alternatives.len()).filter(serves_goal).max_by_key(|&it| alternatives[it].logit);
        best.filter(|_| !serves_goal(&chosen) && self.stream.fraction() < GOAL_CHANCE)
    }

    /// Tries the alternatives, and notes the regrets.
    async fn learn(
        &mut self,
        rollout: &Rollout<E::State<'a>>,
        seat: Seat,
        decision: &Inference,
        chosen: usize,
    ) {
        let (alternatives, odds) = (decision.alternatives(), Odds::of(decision.alternatives()));
        let (action, first) = (alternatives[chosen].action, self.segment.committed.take());
        let (mut reply, weighting) = (None, self.hyperparameters.weighting);
        if decision.is_blind && first.is_none() {
            self.segment.committed = Some(Guess::new(decision, action));
            reply = self.players.reply(rollout.clone(), seat, action);
        }
        for index in 0..alternatives.len() {
            let probability = odds.probability(index) as f32;
            if index == chosen || self.stream.fraction() < weighting.chance_if_unchosen(probability)
            {
                self.action_values.0.push(ActionValue::new(index, probability, 0.0, weighting));
            }
        }
        let (players, foreseen) = (&self.players, self.segment.foreseen);
        let scorings = self.action_values.0.iter_mut().map(async |value| {
            let action = alternatives[value.index].action;
            value.score = match foreseen.filter(|_| value.index == chosen) {
                Some(score) => score,
                None => players.score(rollout, action, reply.as_ref()).await,
            };
        });
        if players.is_batched() {
            side_by_side(scorings).await;
        } else {
            for scoring in scorings {
                scoring.await;
            }
        }
        if !self.segment.strayed[!seat] && self.action_values.0.len() > 1 {
            let theirs = first.or(reply.map(|reply| reply.guess));
            if let Some(theirs) = theirs.filter(|_| decision.is_blind) {
                self.discount_luck(seat, decision, &theirs);
            }
            let regularisation =
                self.hyperparameters.regularisation(decision.is_guess, self.action_values.spread());
            if regularisation.magnet > 0.0 {
                let average = self.players.recall(seat, &rollout.state).alternatives();
                for ActionValue { index, drift, .. } in &mut self.action_values.0 {
                    *drift = alternatives[*index].real_logit() - average[*index].real_logit();
                }
            }
            let weighed = |(index, gradient)| (index, gradient * self.importance[!seat]);
            let gradients =
                self.action_values.gradients(seat, odds, regularisation, weighting).map(weighed);
            self.experience.trajectories[seat as usize].record(decision, gradients);
        }
        self.segment.expected.get_or_insert_with(|| self.action_values.expected());
    }

    fn discount_luck(&mut self, seat: Seat, decision: &Inference, theirs: &Guess) {
        for value in &mut self.action_values.0 {
            let class = decision.alternatives()[value.index].class;
            let (luck, sample) =
                self.baselines.luck(seat, class, theirs, self.segment.value, value.score);
            value.luck = luck;
            self.experience.baselines.push(sample);
        }
    }

    fn add_td_errors(mut self, payoff: f32) -> Experience {
        // The next milestone's value, and by how much that turned out to be too low.
        let (mut next, mut error) = (payoff, 0.0);
        let segments = self.earlier.iter().chain([&self.segment]).rev();
        for (segment, gradient) in
            segments.zip(self.experience.trajectories[CRITIC].gradients_mut().rev())
        {
            let lambda = if segment.has_explored { 0.0 } else { TD_LAMBDA };
            error = segment.expected.unwrap_or(next) + lambda * error - segment.value;
            (*gradient, next) = (error, segment.value);
        }
        self.experience
    }
}
