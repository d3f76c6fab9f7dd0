//! Acing dice, trait rolls and opposed rolls.

use std::fmt;
use std::str::FromStr;

use yomi_source::SourceError as Error;
use yomi_source::internal::{Result, quoted};

use crate::expression::Dice;
use crate::number::parse_number;
use crate::tray::Tray;
use crate::trial::counted;

/// What each raise takes, and each wound.
pub(super) const RAISE: i32 = 4;
pub(super) const WILD_DIE: i32 = 6;
pub(super) const MAX_BENNIES: i32 = 100;
pub(super) const SIDES: [i32; 5] = [4, 6, 8, 10, 12];

/// A trait: a d4, d6, d8, d10 or d12, with any number that its rolls add, as in `d12+2` or `d4-2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Die {
    pub(super) sides: i32,
    /// Its steps above a d12, which are part of the trait.
    pub(super) excess: i32,
    /// Any other number, which counts only in its rolls.
    pub(super) bonus: i32,
}

impl Die {
    /// How stat blocks write a skill that someone lacks.
    pub(super) const UNSKILLED: Die = Die { bonus: -2, ..Die::plain(4) };

    pub(super) const fn plain(sides: i32) -> Die {
        Die { sides, excess: 0, bonus: 0 }
    }

    /// The number that Parry, Toughness, load and range follow from: 14 for `d12+2`.
    pub(super) fn rating(self) -> i32 {
        self.sides + self.excess
    }

    /// Moves the die so many steps up or down: no lower than a d4, and no higher than a d12 or than
    /// it was.
    pub(super) fn stepped(self, steps: i32) -> Die {
        let level = (self.sides + 2 * (self.excess + steps)).clamp(4, 12 + 2 * self.excess);
        Die { sides: level.min(12), excess: (level - 12).max(0) / 2, ..self }
    }
}

impl FromStr for Die {
    type Err = Error;

    fn from_str(text: &str) -> Result<Die> {
        let die = match text.parse() {
            Ok(Dice { dice, bonus: excess @ 0.., .. }) if dice == [12] => {
                Some(Die { excess, ..Die::plain(12) })
            }
            Ok(Dice { dice, bonus, .. }) if dice.len() == 1 => {
                Some(Die { bonus, ..Die::plain(dice[0]) })
            }
            _ => parse_number(text).ok().map(Die::plain),
        };
        die.filter(|die| SIDES.contains(&die.sides)).ok_or_else(|| {
            let fix = "write d4, d6, d8, d10 or d12, with any bonus after it, as in d12+2";
            Error::new(format!("{} is not a trait die", quoted(text)), fix)
        })
    }
}

/// A trait die, and the wild die beside it for a Wild Card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TraitRoll {
    pub(super) sides: i32,
    pub(super) is_wild: bool,
    pub(super) modifier: i32,
}

/// How a trait roll fell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Rolled {
    pub(super) total: i32,
    /// The trait die's first face.
    pub(super) natural: i32,
    pub(super) is_critical: bool,
}

impl TraitRoll {
    /// The roll of an Extra, or of a Wild Card.
    pub fn new(die: Die, is_wild: bool) -> TraitRoll {
        TraitRoll { sides: die.sides, is_wild, modifier: die.excess + die.bonus }
    }

    pub(super) fn plus(self, modifier: i32) -> TraitRoll {
        TraitRoll { modifier: self.modifier + modifier, ..self }
    }

    pub(super) fn roll(self, tray: &mut Tray) -> Rolled {
        let mut one = [Rolled::NONE];
        self.roll_each(&mut one, tray);
        one[0]
    }

    /// Several trait dice with a single wild die, which replaces the lowest if it is higher.
    pub(super) fn roll_each(self, rolls: &mut [Rolled], tray: &mut Tray) {
        for rolled in &mut *rolls {
            let total = tray.ace(self.sides);
            *rolled = Rolled { total, natural: total.min(self.sides), is_critical: false };
        }
        if let Some(lowest) = rolls.iter_mut().min_by_key(|it| it.total).filter(|_| self.is_wild) {
            lowest.total = lowest.total.max(tray.ace(WILD_DIE));
        }
        let is_critical = self.is_wild && rolls.iter().all(|it| it.total == 1);
        for rolled in rolls {
            (rolled.total, rolled.is_critical) = (rolled.total + self.modifier, is_critical);
        }
    }
}

impl Rolled {
    pub(super) const NONE: Rolled = Rolled { total: 0, natural: 0, is_critical: false };

    pub(super) fn plus(self, modifier: i32) -> Rolled {
        Rolled { total: self.total + modifier, ..self }
    }

    /// 0 for a failure, 1 for a success, and one more for each raise.
    pub(super) fn successes(self, target: i32) -> i32 {
        if self.is_critical || self.total < target { 0 } else { 1 + (self.total - target) / RAISE }
    }

    /// Counts the successes in an opposed roll, where a tie achieves nothing.
    pub(super) fn successes_over(self, other: Rolled) -> i32 {
        if self.total > other.total { self.successes(other.total) } else { 0 }
    }

    /// Gives text such as `success with 2 raises`.
    pub(super) fn verdict(self, target: i32) -> String {
        match self.successes(target) {
            _ if self.is_critical => "critical failure".into(),
            0 => "failure".into(),
            1 => "success".into(),
            more => format!("success with {}", counted(more - 1, "raise")),
        }
    }
}

impl fmt::Display for Rolled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.total, if self.is_critical { " (critical failure)" } else { "" })
    }
}
