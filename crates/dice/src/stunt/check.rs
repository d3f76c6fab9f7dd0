//! One throw of three dice, and what it means.

use crate::tray::Tray;
use crate::trial::counted;

#[derive(Clone, Copy, Debug)]
pub(super) struct Throw {
    pub(super) dice: [i32; 3],
    pub(super) bonus: i32,
}

/// The classes are in the order in which they beat each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Class {
    CriticalFailure,
    Ordinary,
    Legendary,
}

impl Throw {
    pub(super) fn new(bonus: i32, tray: &mut Tray) -> Throw {
        Throw { dice: [(); 3].map(|()| tray.roll(6)), bonus }
    }

    /// All 216.
    pub(super) fn all(bonus: i32) -> impl Iterator<Item = Throw> + Clone {
        (0..216)
            .map(move |it| Throw { dice: [it / 36, it / 6 % 6, it % 6].map(|it| it + 1), bonus })
    }

    pub(super) fn total(self) -> i32 {
        self.dice.iter().sum::<i32>() + self.bonus
    }

    pub(super) fn class(self) -> Class {
        match self.dice {
            [1, 1, 1] => Class::CriticalFailure,
            [6, 6, 6] => Class::Legendary,
            _ => Class::Ordinary,
        }
    }

    /// What an opposed check compares.
    pub(super) fn score(self) -> (Class, i32) {
        (self.class(), self.total())
    }

    pub(super) fn passes(self, difficulty: i32) -> bool {
        self.score() >= (Class::Ordinary, difficulty)
    }

    /// The face outside the pair, or 0 if no two dice match.
    pub(super) fn stunt_points(self) -> i32 {
        match self.dice {
            [a, b, odd] | [a, odd, b] | [odd, a, b] if a == b => odd,
            _ => 0,
        }
    }

    /// Gives text such as `, with 5 stunt points`.
    pub(super) fn stunt_in_words(self) -> String {
        match self.stunt_points() {
            0 => String::new(),
            points => format!(", with {}", counted(points, "stunt point")),
        }
    }
}

/// The winner of an opposed check among these bonuses, and their last throw.
pub(super) fn contest(bonuses: &[i32], tray: &mut Tray) -> (usize, Throw) {
    let mut left: Vec<_> = (0..bonuses.len()).collect();
    loop {
        let mut throws: Vec<_> =
            left.iter().map(|&it| (it, Throw::new(bonuses[it], tray))).collect();
        let best = throws.iter().map(|it| it.1.score()).max();
        throws.retain(|it| Some(it.1.score()) == best);
        match throws[..] {
            [winner] => return winner,
            _ => left = throws.iter().map(|it| it.0).collect(),
        }
    }
}
