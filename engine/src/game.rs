//! A match that can be played, copied and looked at.

use crate::action::Action;
use crate::card_set::CardSet;
use crate::chance::Chance;
use crate::event::{Outcome, Sink, Zone};
use crate::matchup::{Kit, Matchup};
use crate::moves::Move;
use crate::position::{Position, PositionError};
use crate::rules::{OPENING_HAND, Rules};
use crate::seat::Seat;
use crate::state::{Cards, State, Turn};
use crate::table::Table;
use crate::view::{Player, View};

/// One match, stopped at a decision or at its end. It is `Copy` and owns no memory.
///
/// The engine never calls a strategy: [`Game::view`] says who must decide and what is legal,
/// and [`Game::play`] takes the answer and runs on to the next decision.
#[derive(Clone, Copy)]
pub struct Game<'m> {
    pub(crate) matchup: &'m Matchup,
    pub(crate) state: State,
}

/// An action that the match did not offer. The match is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a legal action here")]
pub struct IllegalAction(Action);

impl<'m> Game<'m> {
    /// Shuffles, deals, and runs to the first decision (R2.5).
    pub fn new(matchup: &'m Matchup, chance: &mut impl Chance, sink: &mut impl Sink) -> Game<'m> {
        let mut game = Game::undealt(matchup);
        game.start([OPENING_HAND; 2], chance, sink);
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
        game.start(position.sides.each_ref().map(|side| side.cards_to_deal()), chance, sink);
        Ok(game)
    }

    pub(crate) fn undealt(matchup: &'m Matchup) -> Game<'m> {
        let mut state = State { round: 1, ..State::default() };
        for seat in Seat::BOTH {
            state.sides[seat].life = matchup.character(seat).life;
            state.sides[seat].cards = Cards::shuffled(matchup.rules.deck());
        }
        Game { matchup, state }
    }

    fn start<C: Chance, S: Sink>(&mut self, to_deal: [u8; 2], chance: &mut C, sink: &mut S) {
        let mut table = Table::<(C, S)> { game: self, chance, sink };
        for seat in Seat::BOTH {
            for _ in 0..to_deal[seat] {
                if let Some(card) = table.pick_at_random(seat, table.cards(seat).middle()) {
                    table.take_unseen(seat, card);
                }
            }
        }
        // It can only stop at a question or at the end.
        let _ = table.run();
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
        let mut table = Table::<(C, S)> { game: self, chance, sink };
        let _ = table.decide(action).and_then(|()| table.run());
        Ok(())
    }

    /// The open question as the player who must answer it sees the match, or `None` at the end.
    #[inline]
    pub fn view(&self) -> Option<View<'_, 'm>> {
        self.state.outcome.is_none().then(|| View::new(self))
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
        self.matchup.rules
    }

    #[inline(always)]
    pub(crate) fn kit(&self, seat: Seat) -> &'m Kit {
        &self.matchup.kits[seat]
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
    pub(crate) fn now(&self, seat: Seat) -> &Turn {
        &self.state.sides[seat].now
    }

    #[inline(always)]
    pub(crate) fn now_mut(&mut self, seat: Seat) -> &mut Turn {
        &mut self.state.sides[seat].now
    }

    /// What is printed on the combat card as it fights, unless the player has played nothing.
    #[inline]
    pub(crate) fn combat_move(&self, seat: Seat) -> Option<&'m Move> {
        self.now(seat).play.map(|play| self.kit(seat).printed(play))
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
        self.now(seat).effects.frozen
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
