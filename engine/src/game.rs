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
        Game::undealt(matchup).start([OPENING_HAND; 2], chance, sink)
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
        let to_deal = position.sides.each_ref().map(|side| side.cards_to_deal());
        Ok(position.set_up(matchup)?.start(to_deal, chance, sink))
    }

    pub(crate) fn undealt(matchup: &'m Matchup) -> Game<'m> {
        let mut state = State { round: 1, ..State::default() };
        for seat in Seat::BOTH {
            state.sides[seat].life = matchup.character(seat).life;
            state.sides[seat].cards = Cards::shuffled(matchup.rules.deck());
        }
        Game { matchup, state }
    }

    #[inline]
    fn start(self, to_deal: [u8; 2], chance: &mut impl Chance, sink: &mut impl Sink) -> Game<'m> {
        let Running(mut table) = self.running(chance, sink);
        table.deal_hand(Seat::A, to_deal[Seat::A]);
        table.deal_hand(Seat::B, to_deal[Seat::B]);
        // It can only stop at a question or at the end.
        let _ = table.run();
        table.game
    }

    /// A copy of this match with its chance and its sink at hand, for playing many actions.
    #[inline]
    #[doc(hidden)]
    pub fn running<'a, C: Chance, S: Sink>(
        self,
        chance: &'a mut C,
        sink: &'a mut S,
    ) -> Running<'a, 'm, C, S> {
        Running(Table { game: self, chance, sink })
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
        let mut running = self.running(chance, sink);
        running.play(action)?;
        *self = *running.game();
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

/// A [`Game`] with its chance and its sink at hand. It spares the two copies of the state that
/// each [`Game::play`] makes.
pub struct Running<'a, 'm, C: Chance, S: Sink>(Table<'a, 'm, (C, S)>);

impl<'m, C: Chance, S: Sink> Running<'_, 'm, C, S> {
    /// As [`Game::play`].
    ///
    /// # Errors
    /// If `action` is not legal now.
    #[inline(always)]
    pub fn play(&mut self, action: Action) -> Result<(), IllegalAction> {
        let table = &mut self.0;
        if !table.state.legal.contains(action) {
            return Err(IllegalAction(action));
        }
        let _ = table.decide(action).and_then(|()| table.run());
        Ok(())
    }

    /// The match as it stands.
    #[inline]
    pub fn game(&self) -> &Game<'m> {
        &self.0.game
    }

    /// The match, and the sink that its events go to.
    #[inline]
    pub fn game_and_sink(&mut self) -> (&Game<'m>, &mut S) {
        (&self.0.game, self.0.sink)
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
