//! A combo taken one move at a time, with the reason whenever a move is refused.
//!
//! What may follow what, and what it costs and deals, all comes from [`Moves`]. Unlike the search
//! that strategies use, this can be paused, compared and resumed.

use crate::cards::{CardSet, Play, PlaySet, Rank};
use crate::model::{CardCost, PumpCost};
use crate::round::Moves;

/// All that decides how a combo can go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    /// The cards that have not been played as moves.
    hand: CardSet,
    /// Pump cards and extra Aces are only counted, so that the suits stay free for later moves.
    debts: CardCost,
    /// The faces that may come next, cards apart.
    next: PlaySet,
    pub(super) points_left: u8,
    has_opened: bool,
}

/// Why a move cannot come next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Refusal {
    /// The rules do not allow it here, whatever the hand.
    OutOfPlace,
    /// It takes no more pump cards than this.
    Pumps(u8),
    /// The hand cannot pay for it as well as for what came before.
    Cards,
}

/// A move that has been accepted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Advance {
    pub(super) play: Play,
    pub(super) pumps: u8,
    pub(super) damage: u16,
    pub(super) cards: u8,
    pub(super) progress: Progress,
}

/// So many Aces are enough for any move: the Aces are counted here, as debts.
pub(super) const ALL_ACES: u32 = 4;

impl Progress {
    pub(super) fn new(moves: Moves, openers: PlaySet, hand: CardSet) -> Progress {
        let (next, points_left) = (openers & moves.strikes(ALL_ACES), moves.combo_limit());
        Progress { hand, debts: CardCost::default(), next, points_left, has_opened: false }
    }

    pub(super) fn advance(&self, moves: Moves, play: Play, pumps: u8) -> Result<Advance, Refusal> {
        if !self.next.contains(play) {
            return Err(Refusal::OutOfPlace);
        }
        let (printed, pump) = (moves.printed(play), moves.pump(play));
        let most = pump.map_or(0, |pump| pump.max);
        if pumps > most {
            return Err(Refusal::Pumps(most));
        }
        let (hand, mut debts) = (self.hand - play.card(), self.debts);
        let extra_aces = printed.cards() - 1;
        debts.add(PumpCost::Rank(Rank::Ace), extra_aces);
        pump.inspect(|pump| debts.add(pump.cost, pumps));
        if !self.hand.contains(play.card()) || !debts.can_be_paid(hand) {
            return Err(Refusal::Cards);
        }
        // R9.10: the fresh combo takes the place of any pump.
        let starts_afresh =
            moves.compiled.fresh_starts.contains(play) && !self.has_opened && pumps == 0;
        let (points_left, next) = if starts_afresh {
            (moves.combo_limit(), moves.openers(ALL_ACES))
        } else {
            let points_left = self.points_left.saturating_sub(moves.points(play));
            (points_left, moves.after(play, points_left, ALL_ACES))
        };
        let pumped = pump.map_or(0, |pump| u16::from(pump.damage) * u16::from(pumps));
        Ok(Advance {
            play,
            pumps,
            damage: moves.damage(play) + pumped,
            cards: 1 + extra_aces + pumps,
            progress: Progress { hand, debts, next, points_left, has_opened: true },
        })
    }

    /// Whether no move may follow.
    pub(super) fn is_over(&self) -> bool {
        self.next.is_empty()
    }

    /// Lists the `plays` that are in the hand, with only one suit of those that are alike.
    pub(super) fn holding(&self, moves: Moves, plays: PlaySet) -> impl Iterator<Item = Play> {
        moves.distinct_plays(plays & self.hand).iter()
    }

    /// Every way to add one move.
    pub(super) fn advances(self, moves: Moves) -> Vec<Advance> {
        let pumped =
            |play| (0..=u8::MAX).map_while(move |pumps| self.advance(moves, play, pumps).ok());
        self.holding(moves, self.next).flat_map(pumped).collect()
    }
}
