//! Kuhn poker.

use tinyvec::ArrayVec;
use yomi_engine::Seat;

use super::{remaining, showdown};
use crate::solve::game::{GameState, Turn};

const CARDS: usize = 3;

/// Kuhn poker: three cards, an ante of 1 and one bet of 1. Action 0 checks or folds, and action 1
/// bets or calls. The default is the start of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Kuhn {
    cards: ArrayVec<[u8; 2]>,
    /// For each action so far, whether it put a chip in.
    bets: ArrayVec<[bool; 3]>,
}

impl GameState for Kuhn {
    /// The game without the opponent's card.
    type Information = Kuhn;

    fn turn(&self) -> Turn {
        let &[a, b] = self.cards.as_slice() else {
            return Turn::even_chance(CARDS - self.cards.len());
        };
        match self.bets.as_slice() {
            [false, false] => Turn::End(showdown([a, b])),
            [.., true, true] => Turn::End(2.0 * showdown([a, b])),
            [true, false] => Turn::End(1.0),
            [false, true, false] => Turn::End(-1.0),
            bets => Turn::Player { seat: Seat::BOTH[bets.len() % 2], actions: 2 },
        }
    }

    fn after(&self, branch: usize) -> Kuhn {
        let mut next = *self;
        match self.cards.len() {
            2 => next.bets.push(branch == 1),
            _ => next.cards.push(remaining(&self.cards, branch)),
        }
        next
    }

    fn information(&self) -> Kuhn {
        let mut seen = *self;
        seen.cards.remove(1 - self.bets.len() % 2);
        seen
    }
}
