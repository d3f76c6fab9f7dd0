//! Goofspiel with four cards.

use std::cmp::Ordering;

use tinyvec::ArrayVec;
use yomi_engine::Seat;

use super::{remaining, showdown};
use crate::solve::game::{GameState, Turn};

const CARDS: usize = 4;

/// Goofspiel with bids of 1 to 4, for prizes of 4, 3, 2 and 1 in that order. Players learn only
/// who won a prize, and a tied one goes to nobody. More points pay 1.
///
/// The actions are the cards left, lowest first. The default is the start of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goofspiel {
    bids: [ArrayVec<[u8; CARDS]>; 2],
}

impl Goofspiel {
    fn seat(&self) -> Seat {
        Seat::BOTH[self.bids[Seat::A].len() - self.bids[Seat::B].len()]
    }

    /// How A's bid compared with B's, for each prize that both have bid for.
    fn results(&self) -> impl Iterator<Item = Ordering> {
        self.bids[Seat::A].iter().zip(&self.bids[Seat::B]).map(|(a, b)| a.cmp(b))
    }
}

impl GameState for Goofspiel {
    /// The player's own bids, and how A's compared with B's.
    type Information = Vec<(u8, Ordering)>;

    fn turn(&self) -> Turn {
        let seat = self.seat();
        match CARDS - self.bids[seat].len() {
            // The last bids are forced.
            1 => {
                let prizes = (1..=CARDS as i32).rev();
                let end = self.after(0).after(0);
                let lead = end.results().zip(prizes).map(|(result, prize)| result as i32 * prize);
                Turn::End(showdown([lead.sum(), 0]))
            }
            actions => Turn::Player { seat, actions },
        }
    }

    fn after(&self, branch: usize) -> Goofspiel {
        let (mut next, seat) = (*self, self.seat());
        next.bids[seat].push(remaining(&self.bids[seat], branch));
        next
    }

    fn information(&self) -> Self::Information {
        self.bids[self.seat()].iter().copied().zip(self.results()).collect()
    }
}
