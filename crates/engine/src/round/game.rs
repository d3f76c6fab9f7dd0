//! A match, and the shorthands in which the rules read it. `game` has what programs do with one.

use crate::cards::{CardSet, Rules, Seat};
use crate::matchup::{CompiledCharacter, Matchup};
use crate::model::{Move, Zone};
use crate::state::{RoundState, State, Zones};

/// One match, stopped at a decision or at its end. It is `Copy` and owns no memory.
///
/// [`Game::view`] says who must decide and what is legal,
/// and [`Game::play`] takes the answer and runs on to the next decision.
#[derive(Clone, Copy)]
pub struct Game<'m> {
    pub(crate) matchup: &'m Matchup,
    /// The next three fields copy the matchup's, to save the rules a load.
    compiled: [&'m CompiledCharacter; 2],
    rules: Rules,
    pub(crate) pile_is_read: [bool; 2],
    pub(crate) state: State,
}

impl<'m> Game<'m> {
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

    /// The round being played; the first is 1.
    #[inline]
    pub fn round(&self) -> u16 {
        self.state.round
    }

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
    pub(crate) fn cards(&self, seat: Seat) -> &Zones {
        &self.state.sides[seat].cards
    }

    #[inline(always)]
    pub(crate) fn cards_mut(&mut self, seat: Seat) -> &mut Zones {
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
