//! Playing on by the policies, with nothing learned.

use yomi_engine::Seat;
use yomi_trials::{Key, Stream};

use super::arena::{Arena, Rival, Status};
use super::clashes::Guess;
use crate::net::{Decision, LOGIT_ONE, Net, Odds};

/// The place of the critic among a matchup's three networks.
pub(super) const CRITIC: usize = 2;

/// The most milestones that a match passes with odd habits.
const LONGEST_WANDER: u32 = 12;
/// The most that a habit adds to a logit, or takes off.
const ODDEST: i32 = 4 * LOGIT_ONE;

/// A network as it is now, and as it has been on average.
#[derive(Clone, Default)]
pub(super) struct Pair {
    pub(super) now: Net,
    pub(super) average: Net,
}

/// A match, with the dice of its players.
#[derive(Clone)]
pub(super) struct Line<State> {
    pub(super) state: State,
    pub(super) dice: [Stream; 2],
    /// The last milestone that it passed.
    pub(super) milestone: Option<u16>,
}

impl<State> Line<State> {
    #[inline(always)]
    pub(super) fn reaches(&self, milestone: Option<u16>) -> bool {
        milestone.is_some() && milestone != self.milestone
    }
}

/// The second of two blind choices.
pub(super) struct Reply {
    seat: Seat,
    action: u8,
    /// Its player's, after the choice.
    dice: Stream,
    pub(super) guess: Guess,
}

/// Both sides of one matchup, and its critic.
pub(super) struct Players<'a, A: Arena> {
    arena: &'a A,
    nets: &'a [Pair],
    rivals: [Option<Rival<'a, A::State<'a>>>; 2],
    /// What a network was last asked by one of these methods.
    pub(super) latest: Decision,
}

impl<'a, A: Arena> Players<'a, A> {
    pub(super) fn new(arena: &'a A, nets: &'a [Pair]) -> Players<'a, A> {
        let rivals = Seat::BOTH.map(|seat| arena.rival(seat));
        Players { arena, nets, rivals, latest: Decision::default() }
    }

    pub(super) fn deal(&self, stream: &mut Stream) -> Line<A::State<'a>> {
        let dice = Seat::BOTH.map(|_| Stream::new(stream.next_u64()));
        Line { state: self.arena.deal(stream), dice, milestone: None }
    }

    pub(super) fn learns(&self, seat: Seat) -> bool {
        self.rivals[seat].is_none()
    }

    /// Fills `decision` with what the policy of `seat` makes of `state`.
    pub(super) fn consider(&self, seat: Seat, state: &A::State<'a>, decision: &mut Decision) {
        self.nets[seat as usize].now.examine(&self.arena.observe(state), decision);
    }

    /// What the average policy of `seat` makes of `state`.
    pub(super) fn recall(&mut self, seat: Seat, state: &A::State<'a>) -> &Decision {
        self.nets[seat as usize].average.weigh(&self.arena.observe(state), &mut self.latest);
        &self.latest
    }

    /// The action of `seat`, whose logits get `bias` for each habit.
    #[inline(always)]
    pub(super) fn choose(
        &mut self,
        seat: Seat,
        line: &mut Line<A::State<'a>>,
        bias: impl Fn(u8) -> i32,
    ) -> u8 {
        if let Some(rival) = &mut self.rivals[seat] {
            return rival(&line.state, &mut line.dice[seat]);
        }
        self.nets[seat as usize].now.weigh(&self.arena.observe(&line.state), &mut self.latest);
        let alternatives = self.latest.alternatives_mut();
        for alternative in &mut *alternatives {
            alternative.logit = alternative.logit.saturating_add(bias(alternative.habit));
        }
        alternatives[Odds::of(alternatives).sample(&mut line.dice[seat])].action
    }

    /// The opponent's half of a blind choice, if it comes next and is a policy's.
    pub(super) fn reply(
        &mut self,
        mut line: Line<A::State<'a>>,
        seat: Seat,
        action: u8,
    ) -> Option<Reply> {
        A::play(&mut line.state, action);
        let Status::Open { seat: next, milestone } = A::status(&line.state) else { return None };
        if next == seat || line.reaches(milestone) || !self.learns(next) {
            return None;
        }
        let action = self.choose(next, &mut line, |_| 0);
        let dice = line.dice[next].clone();
        let guess = self.latest.is_blind.then(|| Guess::new(&self.latest, action))?;
        Some(Reply { seat: next, action, dice, guess })
    }

    /// Side A's payoff after `action`, as the critic sees it at the next milestone. A `reply` is
    /// the same whatever the action, so is not worked out again.
    pub(super) fn score(
        &mut self,
        line: &Line<A::State<'a>>,
        mut action: u8,
        mut reply: Option<&Reply>,
    ) -> f32 {
        let mut line = line.clone();
        loop {
            A::play(&mut line.state, action);
            let seat = match A::status(&line.state) {
                Status::Over(payoff) => return payoff,
                Status::Open { milestone, .. } if line.reaches(milestone) => {
                    let critic = &self.nets[CRITIC].now;
                    return squashed(
                        critic.value(&self.arena.appraise(&line.state), &mut self.latest),
                    );
                }
                Status::Open { seat, .. } => seat,
            };
            action = match reply.take().filter(|reply| reply.seat == seat) {
                Some(reply) => {
                    line.dice[seat] = reply.dice.clone();
                    reply.action
                }
                None => self.choose(seat, &mut line, |_| 0),
            };
        }
    }

    /// The critic's estimate of side A's payoff, with `latest` filled for it to learn from.
    pub(super) fn judge(&mut self, state: &A::State<'a>) -> f32 {
        self.nets[CRITIC].now.examine(&self.arena.appraise(state), &mut self.latest);
        squashed(self.latest.alternatives()[0].real_logit())
    }

    /// Plays the first rounds with odd habits. That reaches positions which self-play avoids and
    /// an opponent need not, such as those after ten blocks running.
    pub(super) fn wander(&mut self, line: &mut Line<A::State<'a>>, stream: &mut Stream) {
        let tastes = Seat::BOTH
            .map(|_| (Key::new(stream.next_u64()), stream.below(ODDEST as u32 >> 7) as i32));
        let mut rounds = 1 + stream.below(LONGEST_WANDER);
        while let Status::Open { seat, milestone } = A::status(&line.state) {
            if line.reaches(milestone) {
                let Some(left) = rounds.checked_sub(1) else { return };
                (line.milestone, rounds) = (milestone, left);
            }
            let (taste, oddness) = tastes[seat];
            let bias = |habit: u8| oddness * i32::from(taste.with(habit.into()).bits() as i8);
            let action = self.choose(seat, line, bias);
            A::play(&mut line.state, action);
        }
    }
}

/// A rational stand-in for tanh.
pub(crate) fn squashed(logit: f32) -> f32 {
    let x = logit.clamp(-3.0, 3.0);
    x * (27.0 + x * x) / (27.0 + 9.0 * x * x)
}
