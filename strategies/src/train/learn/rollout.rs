//! Playing on by the policies, with nothing learned.

use std::cell::RefCell;

use yomi_engine::Seat;
use yomi_trials::{Key, Stream};

use super::baselines::Guess;
use super::{Environment, Status};
use crate::agent::Respondent;
use crate::nn::{Inference, LOGIT_ONE, Net, Odds, squashed};

/// The place of the critic among a matchup's three networks.
pub(super) const CRITIC: usize = 2;

/// The most milestones that an exploring start lasts.
const LONGEST_START: u32 = 12;
/// The most that an exploring start adds to a logit, or takes off.
const MAX_START_BIAS: i32 = 4 * LOGIT_ONE;

/// A network as it is now, and as it has been on average.
#[derive(Clone, Default)]
pub(super) struct NetPair {
    pub(super) now: Net,
    pub(super) average: Net,
}

/// A match, with the random numbers of its players.
#[derive(Clone)]
pub(super) struct Rollout<State> {
    pub(super) state: State,
    pub(super) rngs: [Stream; 2],
    /// The last milestone that it passed.
    pub(super) milestone: Option<u16>,
}

impl<State> Rollout<State> {
    #[inline(always)]
    pub(super) fn reaches(&self, milestone: Option<u16>) -> bool {
        milestone.is_some() && milestone != self.milestone
    }
}

/// The second of two blind choices.
pub(super) struct Reply {
    seat: Seat,
    action: u8,
    /// Its player's random numbers, as the choice left them.
    rngs: Stream,
    pub(super) guess: Guess,
}

/// Both sides of one matchup, and its critic.
pub(super) struct Players<'a, E: Environment> {
    environment: &'a E,
    nets: &'a [NetPair],
    opponent: Option<&'a Respondent<'a>>,
    /// What a network was last asked by one of these methods. Rollouts that go on side by side
    /// share it, and none holds it while it waits.
    pub(super) latest: RefCell<Inference>,
}

impl<'a, E: Environment> Players<'a, E> {
    pub(super) fn new(
        environment: &'a E,
        nets: &'a [NetPair],
        opponent: Option<&'a Respondent<'a>>,
    ) -> Players<'a, E> {
        Players { environment, nets, opponent, latest: RefCell::default() }
    }

    pub(super) fn deal(&self, stream: &mut Stream) -> Rollout<E::State<'a>> {
        let rngs = Seat::BOTH.map(|_| Stream::new(stream.next_u64()));
        Rollout { state: self.environment.deal(stream), rngs, milestone: None }
    }

    pub(super) fn learns(&self, seat: Seat) -> bool {
        self.opponent.is_none_or(|it| it.seat != seat)
    }

    pub(super) fn is_batched(&self) -> bool {
        self.opponent.is_some_and(Respondent::is_batched)
    }

    /// Fills `decision` with what the policy of `seat` makes of `state`.
    pub(super) fn consider(&self, seat: Seat, state: &E::State<'a>, decision: &mut Inference) {
        self.nets[seat as usize].now.examine(&self.environment.observe(state), decision);
    }

    /// What the average policy of `seat` makes of `state`.
    pub(super) fn recall(&mut self, seat: Seat, state: &E::State<'a>) -> &Inference {
        let latest = self.latest.get_mut();
        self.nets[seat as usize].average.weigh(&self.environment.observe(state), latest);
        latest
    }

    /// The action of the side that does not learn.
    pub(super) async fn ask(&self, rollout: &mut Rollout<E::State<'a>>) -> u8 {
        let (opponent, view) = self.opponent.zip(E::view(&rollout.state)).expect("it is to play");
        opponent.choose(None, &view, &mut rollout.rngs[opponent.seat]).await.index() as u8
    }

    /// The action of the policy of `seat`, whose logits get `bias` for each habit.
    #[inline(always)]
    fn choose(
        &self,
        seat: Seat,
        rollout: &mut Rollout<E::State<'a>>,
        bias: impl Fn(u8) -> i32,
    ) -> u8 {
        let mut latest = self.latest.borrow_mut();
        self.nets[seat as usize].now.weigh(&self.environment.observe(&rollout.state), &mut latest);
        let alternatives = latest.alternatives_mut();
        for alternative in &mut *alternatives {
            alternative.logit = alternative.logit.saturating_add(bias(alternative.habit));
        }
        alternatives[Odds::of(alternatives).sample(&mut rollout.rngs[seat])].action
    }

    /// The opponent's half of a blind choice, if it comes next and is a policy's.
    pub(super) fn reply(
        &mut self,
        mut rollout: Rollout<E::State<'a>>,
        seat: Seat,
        action: u8,
    ) -> Option<Reply> {
        E::play(&mut rollout.state, action);
        let Status::Open { seat: next, milestone } = E::status(&rollout.state) else { return None };
        if next == seat || rollout.reaches(milestone) || !self.learns(next) {
            return None;
        }
        let action = self.choose(next, &mut rollout, |_| 0);
        let (rngs, latest) = (rollout.rngs[next].clone(), self.latest.get_mut());
        let guess = latest.is_blind.then(|| Guess::new(latest, action))?;
        Some(Reply { seat: next, action, rngs, guess })
    }

    /// Side A's payoff after `action`, as the critic sees it at the next milestone. A `reply` is
    /// the same whatever the action, so is not worked out again.
    pub(super) async fn score(
        &self,
        rollout: &Rollout<E::State<'a>>,
        mut action: u8,
        mut reply: Option<&Reply>,
    ) -> f32 {
        let mut rollout = rollout.clone();
        loop {
            E::play(&mut rollout.state, action);
            let seat = match E::status(&rollout.state) {
                Status::Over(payoff) => return payoff,
                Status::Open { milestone, .. } if rollout.reaches(milestone) => {
                    let critic = &self.nets[CRITIC].now;
                    return squashed(critic.value(
                        &self.environment.critic_input(&rollout.state),
                        &mut self.latest.borrow_mut(),
                    ));
                }
                Status::Open { seat, .. } => seat,
            };
            action = match reply.take().filter(|reply| reply.seat == seat) {
                Some(reply) => {
                    rollout.rngs[seat] = reply.rngs.clone();
                    reply.action
                }
                None if self.learns(seat) => self.choose(seat, &mut rollout, |_| 0),
                None => self.ask(&mut rollout).await,
            };
        }
    }

    /// The critic's estimate of side A's payoff, with `latest` filled for it to learn from.
    pub(super) fn evaluate(&mut self, state: &E::State<'a>) -> f32 {
        let latest = self.latest.get_mut();
        self.nets[CRITIC].now.examine(&self.environment.critic_input(state), latest);
        squashed(latest.alternatives()[0].real_logit())
    }

    /// Plays the first rounds with a random bias for each habit. That reaches positions which self-play avoids and
    /// an opponent need not, such as those after ten blocks running. Both sides must learn.
    pub(super) fn explore_start(
        &mut self,
        rollout: &mut Rollout<E::State<'a>>,
        stream: &mut Stream,
    ) {
        let biases = Seat::BOTH.map(|_| {
            (Key::new(stream.next_u64()), stream.below(MAX_START_BIAS as u32 >> 7) as i32)
        });
        let mut rounds = 1 + stream.below(LONGEST_START);
        while let Status::Open { seat, milestone } = E::status(&rollout.state) {
            if rollout.reaches(milestone) {
                let Some(left) = rounds.checked_sub(1) else { return };
                (rollout.milestone, rounds) = (milestone, left);
            }
            let (key, scale) = biases[seat];
            let bias = |habit: u8| scale * i32::from(key.with(habit.into()).bits() as i8);
            let action = self.choose(seat, rollout, bias);
            E::play(&mut rollout.state, action);
        }
    }
}
