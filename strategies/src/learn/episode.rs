//! One training match.
//!
//! At each decision of a side that learns, the alternatives are tried on copies of the match.
//! Every copy has the same luck and the same dice for both players' later choices, and is played
//! on to the next milestone, where the critic scores it. The differences are sampled regrets.

use yomi_engine::Seat;
use yomi_trials::Stream;

use super::alternatives::{Trial, Trials};
use super::arena::{Arena, Status};
use super::clashes::{Clash, Clashes, Guess};
use super::line::{CRITIC, Line, Players};
use super::method::{Climate, Exploring};
use super::tape::Tape;
use crate::net::{Alternative, Decision, Odds};

/// The lambda of TD(lambda).
const HINDSIGHT: f32 = 0.3;
/// How often a side that has a whim indulges it when it can.
const INDULGENCE: f32 = 0.5;

/// What a match has taught.
#[derive(Default)]
pub(super) struct Lessons {
    /// For side A's policy, side B's and the critic.
    pub(super) tapes: [Tape; 3],
    pub(super) clashes: Vec<Clash>,
}

/// The part of a match from one milestone to the next.
#[derive(Default)]
struct Leg {
    /// What the critic made of its start.
    value: f32,
    /// The score of the policy at its first decision, which leaves out that decision's luck.
    expected: Option<f32>,
    has_explored: bool,
    /// Who has explored unseen. Their opponent must not learn to expect it.
    strayed: [bool; 2],
    /// The first blind choice, until the second is made.
    committed: Option<Guess>,
    /// The score of the trial that the match is following, which need not be played again.
    foreseen: Option<f32>,
}

pub(super) struct Episode<'a, A: Arena> {
    players: Players<'a, A>,
    clashes: &'a Clashes,
    climate: Climate,
    /// For exploring and for choosing trials, apart from the players' dice.
    stream: Stream,
    trials: Trials,
    leg: Leg,
    earlier: Vec<Leg>,
    lessons: Lessons,
    /// By seat: how much likelier the policy was to make its choices so far than exploring made them.
    likeliness: [f32; 2],
    /// The side that has a whim in this match, and the whim. A plan of several steps, such as
    /// playing an Ace and then attaching others, is too rare among even choices to be learned.
    whim: Option<(Seat, u32)>,
}

impl<'a, A: Arena> Episode<'a, A> {
    pub(super) fn play(
        players: Players<'a, A>,
        clashes: &'a Clashes,
        climate: Climate,
        stream: Stream,
    ) -> Lessons {
        let (trials, leg, earlier, lessons) = Default::default();
        let mut episode = Episode {
            players,
            clashes,
            climate,
            stream,
            trials,
            leg,
            earlier,
            lessons,
            likeliness: [1.0; 2],
            whim: None,
        };
        let payoff = episode.walk();
        episode.teach_critic(payoff)
    }

    fn walk(&mut self) -> f32 {
        let (mut line, mut decision) = (self.players.deal(&mut self.stream), Decision::default());
        if self.stream.fraction() < self.climate.wandering {
            self.players.wander(&mut line, &mut self.stream);
        }
        if self.climate.whimsy > 0.0 && self.stream.fraction() < self.climate.whimsy {
            let seat = Seat::BOTH[self.stream.below(2) as usize];
            self.whim = Some((seat, self.stream.next_u64() as u32));
        }
        loop {
            let (seat, milestone) = match A::status(&line.state) {
                Status::Over(payoff) => return payoff,
                Status::Open { seat, milestone } => (seat, milestone),
            };
            if line.reaches(milestone) {
                let leg = Leg { value: self.players.judge(&line.state), ..Leg::default() };
                self.lessons.tapes[CRITIC].record(&self.players.latest, [(0, 0.0)].into_iter());
                self.earlier.push(std::mem::replace(&mut self.leg, leg));
                line.milestone = milestone;
            }
            let action = match self.players.learns(seat) {
                true => self.decide(&mut line, seat, &mut decision),
                false => self.players.choose(seat, &mut line, |_| 0),
            };
            A::play(&mut line.state, action);
        }
    }

    /// Perhaps learns from a decision, and returns the action to go on with.
    fn decide(&mut self, line: &mut Line<A::State<'a>>, seat: Seat, decision: &mut Decision) -> u8 {
        self.players.consider(seat, &line.state, decision);
        let alternatives = decision.alternatives();
        let mut chosen = Odds::of(alternatives).sample(&mut line.dice[seat]);
        if alternatives.len() == 1 {
            return alternatives[0].action;
        }

        self.trials.0.clear();
        if self.leg.expected.is_none() || self.stream.fraction() < self.climate.attention(decision)
        {
            self.learn(line, seat, decision, chosen);
        }
        let exploration = self.climate.exploration(decision.is_fork);
        let tried = match self.stream.fraction() < exploration {
            true => Some(self.stream.below(alternatives.len() as u32) as usize),
            false => self.indulge(&line.state, seat, alternatives, chosen),
        };
        let explores = tried.is_some();
        if let Some(tried) = tried {
            (self.leg.has_explored, self.leg.foreseen, chosen) = (true, None, tried);
        }
        match self.climate.exploring {
            Exploring::Lightly => self.leg.strayed[seat] |= explores && decision.is_guess,
            Exploring::Widely { tremble, .. } => {
                let own = Odds::of(alternatives).probability(chosen) as f32;
                let even = 1.0 / alternatives.len() as f32;
                self.likeliness[seat] *=
                    (own + tremble * (even - own)) / (own + exploration * (even - own));
            }
        }
        let trial = self.trials.0.iter().find(|it| it.index == chosen);
        self.leg.foreseen = trial.map(|it| it.score).or(self.leg.foreseen);
        alternatives[chosen].action
    }

    /// Perhaps the likeliest alternative that indulges a whim, if `chosen` does not.
    fn indulge(
        &mut self,
        state: &A::State<'a>,
        seat: Seat,
        alternatives: &[Alternative],
        chosen: usize,
    ) -> Option<usize> {
        let (_, whim) = self.whim.filter(|it| it.0 == seat)?;
        let indulges = |&index: &usize| A::indulges(state, whim, alternatives[index].action);
        let best =
            (0..alternatives.len()).filter(indulges).max_by_key(|&it| alternatives[it].logit);
        best.filter(|_| !indulges(&chosen) && self.stream.fraction() < INDULGENCE)
    }

    /// Tries the alternatives, and notes the regrets.
    fn learn(&mut self, line: &Line<A::State<'a>>, seat: Seat, decision: &Decision, chosen: usize) {
        let (alternatives, odds) = (decision.alternatives(), Odds::of(decision.alternatives()));
        let (action, first) = (alternatives[chosen].action, self.leg.committed.take());
        let (mut reply, weighing) = (None, self.climate.weighing);
        if decision.is_blind && first.is_none() {
            self.leg.committed = Some(Guess::new(decision, action));
            reply = self.players.reply(line.clone(), seat, action);
        }
        for (index, alternative) in alternatives.iter().enumerate() {
            let probability = odds.probability(index) as f32;
            if index == chosen || self.stream.fraction() < weighing.chance_if_unchosen(probability)
            {
                let score = (self.leg.foreseen.filter(|_| index == chosen)).unwrap_or_else(|| {
                    self.players.score(line, alternative.action, reply.as_ref())
                });
                self.trials.0.push(Trial::new(index, probability, score, weighing));
            }
        }
        if !self.leg.strayed[!seat] && self.trials.0.len() > 1 {
            let theirs = first.or(reply.map(|reply| reply.guess));
            if let Some(theirs) = theirs.filter(|_| decision.is_blind) {
                self.discount_luck(seat, decision, &theirs);
            }
            let pulls = self.climate.pulls(decision.is_guess, self.trials.spread());
            if pulls.to_average > 0.0 {
                let average = self.players.recall(seat, &line.state).alternatives();
                for Trial { index, drift, .. } in &mut self.trials.0 {
                    *drift = alternatives[*index].real_logit() - average[*index].real_logit();
                }
            }
            let weighed = |(index, push)| (index, push * self.likeliness[!seat]);
            let pushes = self.trials.pushes(seat, odds, pulls, weighing).map(weighed);
            self.lessons.tapes[seat as usize].record(decision, pushes);
        }
        self.leg.expected.get_or_insert_with(|| self.trials.expected());
    }

    fn discount_luck(&mut self, seat: Seat, decision: &Decision, theirs: &Guess) {
        for trial in &mut self.trials.0 {
            let class = decision.alternatives()[trial.index].class;
            let (luck, clash) = self.clashes.luck(seat, class, theirs, self.leg.value, trial.score);
            trial.luck = luck;
            self.lessons.clashes.push(clash);
        }
    }

    fn teach_critic(mut self, payoff: f32) -> Lessons {
        // The next milestone's value, and by how much that turned out to be too low.
        let (mut next, mut error) = (payoff, 0.0);
        let legs = self.earlier.iter().chain([&self.leg]).rev();
        for (leg, push) in legs.zip(self.lessons.tapes[CRITIC].pushes_mut().rev()) {
            let hindsight = if leg.has_explored { 0.0 } else { HINDSIGHT };
            error = leg.expected.unwrap_or(next) + hindsight * error - leg.value;
            (*push, next) = (error, leg.value);
        }
        self.lessons
    }
}
