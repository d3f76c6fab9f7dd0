//! Leduc poker.

use tinyvec::ArrayVec;
use yomi_engine::Seat;

use super::{remaining, showdown};
use crate::solve::game::{GameState, Turn};

const CARDS: usize = 6;
const ANTE: f64 = 1.0;
/// It is indexed by round.
const RAISES: [f64; 2] = [2.0, 4.0];

/// Leduc poker: a private card each and one public card, from three ranks in two suits. There is
/// an ante of 1, and two rounds of at most two raises, of 2 and then of 4. A pair wins, or else
/// the higher card.
///
/// Cards are 0 to 5, and a card's rank is half its number, rounded down. The default is the start
/// of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leduc {
    /// A's, B's and the public one.
    cards: ArrayVec<[u8; 3]>,
    /// It is indexed by round. The longest is a check, two raises and an answer.
    bets: [ArrayVec<[Bet; 4]>; 2],
}

/// An action in [`Leduc`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Bet {
    /// Give up against a raise.
    Fold,
    /// Check, or match a raise.
    #[default]
    Call,
    /// Match any raise, and add to it.
    Raise,
}

impl Leduc {
    /// A player's card, once it is dealt.
    pub fn private_card(&self, seat: Seat) -> Option<u8> {
        self.cards.get(seat as usize).copied()
    }

    /// The card that is dealt between the rounds.
    pub fn public_card(&self) -> Option<u8> {
        self.cards.get(2).copied()
    }

    /// 0 before the public card, and 1 after it.
    pub fn round(&self) -> usize {
        usize::from(self.public_card().is_some())
    }

    /// The actions of each round so far. A opens both.
    pub fn bets(&self) -> [&[Bet]; 2] {
        self.bets.each_ref().map(ArrayVec::as_slice)
    }

    /// What each action means, when it is a player's turn.
    pub fn legal(&self) -> &'static [Bet] {
        match self.raises(self.round()) {
            0 => &[Bet::Call, Bet::Raise],
            1 => &[Bet::Fold, Bet::Call, Bet::Raise],
            _ => &[Bet::Fold, Bet::Call],
        }
    }

    fn raises(&self, round: usize) -> usize {
        self.bets[round].iter().filter(|&&bet| bet == Bet::Raise).count()
    }

    /// What a player who has matched every raise has put in.
    fn stake(&self) -> f64 {
        ANTE + RAISES[0] * self.raises(0) as f64 + RAISES[1] * self.raises(1) as f64
    }

    fn seat(&self) -> Seat {
        Seat::BOTH[self.bets[self.round()].len() % 2]
    }

    fn is_dealing(&self) -> bool {
        self.cards.len() < 2 || (self.round() == 0 && matches!(self.bets()[0], [_, .., Bet::Call]))
    }
}

impl GameState for Leduc {
    /// The game without the opponent's card.
    type Information = Leduc;

    fn turn(&self) -> Turn {
        if self.is_dealing() {
            return Turn::even_chance(CARDS - self.cards.len());
        }
        match self.bets()[self.round()] {
            [.., Bet::Fold] => {
                let lost = self.stake() - RAISES[self.round()];
                Turn::End(if self.seat() == Seat::A { lost } else { -lost })
            }
            [_, .., Bet::Call] => {
                let [a, b, public] = self.cards.into_inner().map(|card| card / 2);
                Turn::End(self.stake() * showdown([a, b].map(|rank| (rank == public, rank))))
            }
            _ => Turn::Player { seat: self.seat(), actions: self.legal().len() },
        }
    }

    fn after(&self, branch: usize) -> Leduc {
        let mut next = *self;
        match self.is_dealing() {
            true => next.cards.push(remaining(&self.cards, branch)),
            false => next.bets[self.round()].push(self.legal()[branch]),
        }
        next
    }

    fn information(&self) -> Leduc {
        let mut seen = *self;
        seen.cards.remove(!self.seat() as usize);
        seen
    }
}
