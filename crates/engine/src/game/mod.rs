//! What programs do with a [`Game`]: start it, play it, see it as a player, and search its combos.

mod combo;
mod invariants;
mod view;

pub use combo::{Combo, Line, Practice};
pub use view::{Continuation, Player, View};

use crate::cards::{Chance, OPENING_HAND, Seat};
use crate::matchup::{Matchup, PositionError};
use crate::model::{Action, Outcome, Position, Sink};
use crate::round::{Context, Game, Stepping, World};
use crate::state::State;

/// A [`Game`] without its matchup, which a strategy can keep from one decision to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Snapshot(State);

impl Snapshot {
    /// The match as it stands.
    pub fn of(game: &Game) -> Snapshot {
        Snapshot(game.state)
    }

    /// The match again. `matchup` must be equal to the one that it was played on.
    #[inline]
    pub fn resume<'m>(&self, matchup: &'m Matchup) -> Game<'m> {
        Game::in_state(matchup, self.0)
    }
}

/// An action that the match did not offer. The match is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a legal action here")]
pub struct IllegalAction(Action);

impl<'m> Game<'m> {
    /// Shuffles, deals, and runs to the first decision (R2.5).
    pub fn new(matchup: &'m Matchup, chance: &mut impl Chance, sink: &mut impl Sink) -> Game<'m> {
        let mut game = Game::undealt(matchup);
        Context::new(&mut game, Stepping::new(chance, sink, Action::NONE)).start([OPENING_HAND; 2]);
        game
    }

    /// Sets up `position`, deals what it leaves open, and runs to the first decision.
    ///
    /// # Errors
    /// If the position cannot arise in this matchup; see [`Position::check`].
    pub fn from_position(
        matchup: &'m Matchup,
        position: &Position,
        chance: &mut impl Chance,
        sink: &mut impl Sink,
    ) -> Result<Game<'m>, PositionError> {
        let mut game = position.set_up(matchup)?;
        Context::new(&mut game, Stepping::new(chance, sink, Action::NONE))
            .start(position.cards_to_deal());
        Ok(game)
    }

    /// Answers the open question, and runs to the next one or to the end of the match.
    ///
    /// # Errors
    /// If `action` is not legal now.
    #[inline]
    pub fn play<C: Chance, S: Sink>(
        &mut self,
        action: Action,
        chance: &mut C,
        sink: &mut S,
    ) -> Result<(), IllegalAction> {
        if !self.state.legal.contains(action) {
            return Err(IllegalAction(action));
        }
        Context::new(self, Stepping::new(chance, sink, action)).play_rounds(None);
        Ok(())
    }

    /// The open question as the player who must answer it sees the match, or `None` at the end.
    #[inline]
    pub fn view(&self) -> Option<View<'_, 'm>> {
        self.state.decider.map(|seat| View::new(self, seat))
    }

    /// The result, once there is one.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// The characters and the rules.
    pub fn matchup(&self) -> &'m Matchup {
        self.matchup
    }

    /// A player as they see themselves, hand included. Strategies get a [`View`] instead.
    #[inline]
    pub fn player(&self, seat: Seat) -> Player<'_, 'm> {
        Player::new(self, seat, seat)
    }
}

/// Plays a whole match, from `position` or else from the deal, asking `world` for each decision
/// as it comes, and shows both to `finish`. That is quicker than [`Game::play`], but the views
/// that `world` gets cannot be sampled. If it gives an action that is not legal, the match is
/// left at that question.
///
/// # Errors
/// As for [`Game::from_position`].
#[inline(always)]
pub fn play_through<'m, W: World<Hold<'m, 'm> = Game<'m>>, R>(
    matchup: &'m Matchup,
    position: Option<&Position>,
    world: W,
    finish: impl FnOnce(&Game<'m>, &mut W) -> R,
) -> Result<R, PositionError> {
    let mut context = Context::<'m, 'm, W>::new(Game::undealt(matchup), world);
    if let Some(position) = position {
        context.game = position.set_up(matchup)?;
    }
    context.start(position.map_or([OPENING_HAND; 2], Position::cards_to_deal));
    Ok(finish(&context.game, &mut context.world))
}
