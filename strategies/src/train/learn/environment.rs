//! What the learner needs of a game.

use yomi_engine::{Seat, View};
use yomi_trials::Stream;

use crate::agent::Respondent;
use crate::nn::{Layout, Observation};

/// The slots of side A's policy, side B's and the critic.
pub(crate) type Layouts = [Layout; 3];

pub(crate) enum Status {
    /// The match has ended with this payoff to side A, from -1 to 1.
    Over(f32),
    Open {
        seat: Seat,
        /// The critic judges the first state that has each number.
        milestone: Option<u16>,
    },
}

/// A zero-sum game of two players.
pub(crate) trait Environment: Sync {
    /// It holds its own luck, so that its clones draw the same cards.
    type State<'a>: Clone
    where
        Self: 'a;

    fn deal(&self, stream: &mut Stream) -> Self::State<'_>;

    fn status(state: &Self::State<'_>) -> Status;

    /// What the deciding player knows, and what they can do.
    fn observe(&self, state: &Self::State<'_>) -> impl Observation;

    /// The whole state, for the critic, with its output as the one alternative.
    fn critic_input(&self, state: &Self::State<'_>) -> impl Observation;

    fn play(state: &mut Self::State<'_>, action: u8);

    /// Whether `action` is of the kind that a player with this `goal` wants to try. Any number is
    /// a goal.
    fn serves_goal(_state: &Self::State<'_>, _goal: u32, _action: u8) -> bool {
        false
    }

    /// A fresh player for the side that does not learn, if there is one.
    fn opponent(&self) -> Option<Respondent<'_>> {
        None
    }

    /// What that player is shown.
    fn view<'s>(_state: &'s Self::State<'_>) -> Option<View<'s, 's>> {
        None
    }

    /// Whether that player has broken down, or been cut short.
    fn has_failed(&self) -> bool {
        false
    }
}
