//! Any sum of dice, in neither system: the odds of each total, and seeded rolls.

use num_traits::Zero;
use yomi_source::SourceError as Error;
use yomi_source::internal::Result;

use crate::expression::Dice;
use crate::sum::Sum;
use crate::tray::Tray;
use crate::trial::{Chance, Roll, fraction};

/// The most totals that the dice may have, leaving aces aside.
const MAX_TOTALS: i32 = 1000;
/// Dice that ace have no greatest total, so their list ends where one roll in so many goes further.
const RARE: i32 = 10_000;

/// One total of some [`Dice`], and how likely it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// The total includes the number that is added.
    pub total: i32,
    /// The chance of just this total.
    pub exactly: Chance,
    /// The chance of this total or more.
    pub at_least: Chance,
}

impl Dice {
    /// Each total that can come up, from the least. If a die aces, the list ends where fewer than
    /// one roll in 10,000 goes further, and each chance in it is exact all the same.
    ///
    /// ```
    /// let totals = "2d6+1".parse::<yomi_dice::Dice>()?.totals()?;
    /// assert_eq!((totals[5].total, totals[5].exactly.fraction()), (8, "1/6".into()));
    /// # Ok::<(), yomi_dice::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the dice have over 1,000 totals even without aces.
    pub fn totals(&self) -> Result<Vec<Total>> {
        let (least, most) = (self.dice.len() as i32, self.dice.iter().sum::<i32>());
        if most - least >= MAX_TOTALS {
            let cause = format!("{self} has over {MAX_TOTALS} totals to list");
            return Err(Error::new(cause, "ask about fewer dice, or roll them"));
        }
        let is_rare = |sum: &Sum, total| sum.reaches(total) < fraction(1, RARE);
        let (mut end, mut sum) = (most + 1, Sum::of(self.each(), most + 1));
        while !is_rare(&sum, end) {
            end *= 2;
            sum = Sum::of(self.each(), end);
        }
        let listed = (least..end).take_while(|&it| self.acing.is_empty() || !is_rare(&sum, it));
        let chances = listed.map(|total| (total, sum.shows(total))).filter(|it| !it.1.is_zero());
        let total = |(total, exactly)| Total {
            total: total + self.bonus,
            exactly: Chance::new("exactly", exactly),
            at_least: Chance::new("at_least", sum.reaches(total)),
        };
        Ok(chances.map(total).collect())
    }

    /// Roll `number`, from 0, of this seed. It has no outcomes, and its result is its total.
    pub fn seeded_roll(&self, seed: u64, number: u64) -> Roll {
        let mut tray = Tray::new(seed, number).telling();
        let total = self.roll(&mut tray);
        Roll::new(&tray, total, [], total.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::trial::agrees;

    fn listed(dice: &str) -> Vec<String> {
        let line = |it: &Total| {
            format!("{} {} {}", it.total, it.exactly.fraction(), it.at_least.fraction())
        };
        dice.parse::<Dice>().unwrap().totals().unwrap().iter().map(line).collect()
    }

    #[test]
    fn plain_dice_list_every_total_however_rare() {
        assert_eq!(listed("d2+d3-3"), ["-1 1/6 1/1", "0 1/3 5/6", "1 1/3 1/2", "2 1/6 1/6"]);
        assert_eq!(listed("5d10").last().unwrap(), "50 1/100000 1/100000");
    }

    #[test]
    fn an_acing_die_skips_its_top_face_and_only_marked_dice_ace() {
        let d4 = listed("d4!");
        assert_eq!(d4[2..5], ["3 1/4 1/2", "5 1/16 1/4", "6 1/16 3/16"]);
        // 27 is six aces and a 3, and only one roll in 16,384 goes further.
        assert_eq!(d4.last().unwrap(), "27 1/16384 1/8192");
        // The first d2 shows 1, 3, 5 and so on, each half as often as the last.
        assert_eq!(listed("d2!+d2")[..3], ["2 1/4 1/1", "3 1/4 3/4", "4 1/8 1/2"]);
    }

    #[test]
    fn rolls_agree_with_the_odds() {
        let dice: Dice = "2d4!+d4+d3-1".parse().unwrap();
        let rolls = Vec::from_iter((0..30_000).map(|number| dice.seeded_roll(1, number).total));
        for Total { total, at_least, .. } in dice.totals().unwrap() {
            let events = rolls.iter().filter(|&&it| it >= total).count();
            assert!(agrees(events, rolls.len(), at_least.probability()), "{total}");
        }
    }
}
