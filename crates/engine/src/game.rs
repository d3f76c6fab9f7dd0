//! A match that can be played, copied and looked at.

use crate::action::Action;
use crate::card_set::CardSet;
use crate::chance::Chance;
use crate::context::{Context, Stepping, World};
use crate::event::{Outcome, Sink, Zone};
use crate::matchup::{CompiledCharacter, Matchup};
use crate::moves::Move;
use crate::position::{Position, PositionError};
use crate::rules::{OPENING_HAND, Rules};
use crate::seat::Seat;
use crate::state::{Cards, RoundState, State};
use crate::view::{Player, View};

/// One match, stopped at a decision or at its end. It is `Copy` and owns no memory.
///
/// [`Game::view`] says who must decide and what is legal,
/// and [`Game::play`] takes the answer and runs on to the next decision.
#[derive(Clone, Copy)]
pub struct Game<'m> {
    pub(crate) matchup: &'m Matchup,
    /// These three are the matchup's, a step nearer.
    compiled: [&'m CompiledCharacter; 2],
    rules: Rules,
    pub(crate) pile_is_read: [bool; 2],
    pub(crate) state: State,
}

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

    /// Plays a whole match, from `position` or else from the deal, asking `world` for each decision
    /// as it comes, and shows both to `finish`. That is quicker than [`Game::play`], but the views
    /// that `world` gets cannot be sampled. If it gives an action that is not legal, the match is
    /// left at that question.
    ///
    /// # Errors
    /// As for [`Game::from_position`].
    #[inline(always)]
    #[doc(hidden)]
    pub fn play_through<W: World<Hold<'m, 'm> = Game<'m>>, R>(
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

    #[inline(always)]
    pub(crate) fn undealt(matchup: &'m Matchup) -> Game<'m> {
        Game::in_state(matchup, matchup.undealt)
    }

    #[inline(always)]
    pub(crate) fn in_state(matchup: &'m Matchup, state: State) -> Game<'m> {
        let compiled = matchup.compiled.each_ref();
        let pile_is_read = compiled.map(|it| !it.pile_readers.is_empty());
        Game { matchup, compiled, rules: matchup.rules, pile_is_read, state }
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

    /// The round being played; the first is 1.
    #[inline]
    pub fn round(&self) -> u16 {
        self.state.round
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

/// Shorthands for the rules.
impl<'m> Game<'m> {
    #[inline(always)]
    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    #[inline(always)]
    pub(crate) fn compiled(&self, seat: Seat) -> &'m CompiledCharacter {
        self.compiled[seat]
    }

    #[inline(always)]
    pub(crate) fn life(&self, seat: Seat) -> u16 {
        self.state.sides[seat].life
    }

    #[inline(always)]
    pub(crate) fn cards(&self, seat: Seat) -> &Cards {
        &self.state.sides[seat].cards
    }

    #[inline(always)]
    pub(crate) fn cards_mut(&mut self, seat: Seat) -> &mut Cards {
        &mut self.state.sides[seat].cards
    }

    #[inline(always)]
    pub(crate) fn hand(&self, seat: Seat) -> CardSet {
        self.cards(seat)[Zone::Hand]
    }

    #[inline(always)]
    pub(crate) fn now(&self, seat: Seat) -> &RoundState {
        &self.state.sides[seat].now
    }

    #[inline(always)]
    pub(crate) fn now_mut(&mut self, seat: Seat) -> &mut RoundState {
        &mut self.state.sides[seat].now
    }

    /// What is printed on the combat card as it fights, unless the player has played nothing.
    #[inline]
    pub(crate) fn combat_move(&self, seat: Seat) -> Option<&'m Move> {
        self.now(seat).play.get().map(|play| self.compiled(seat).printed(play))
    }

    #[inline]
    pub(crate) fn has_won(&self, seat: Seat) -> bool {
        self.state.combat.winner == Some(seat)
    }

    #[inline]
    pub(crate) fn is_down(&self, seat: Seat) -> bool {
        self.state.sides[seat].down
    }

    /// Whether the player has lost every optional decision for this round.
    #[inline]
    pub(crate) fn is_frozen(&self, seat: Seat) -> bool {
        self.now(seat).frozen
    }

    /// Whether this player's block stopped an attack or a Joker, and was not overturned.
    #[inline]
    pub(crate) fn block_stands(&self, seat: Seat) -> bool {
        self.now(!seat).blocked & self.has_won(seat)
    }
}

/// Two games are equal if they are in the same state of the same [`Matchup`] value.
impl PartialEq for Game<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.matchup, other.matchup) && self.state == other.state
    }
}

impl std::fmt::Debug for Game<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.state.fmt(f)
    }
}
