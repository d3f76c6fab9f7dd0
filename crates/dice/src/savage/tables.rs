//! The five tables that are rolled on.

use num_traits::Zero;
use yomi_source::internal::Result;

use super::blow::find;
use crate::expression::Dice;
use crate::number::limited;
use crate::tray::Tray;
use crate::trial::{Chance, Fraction, Roll, Trial, fraction};

/// A table, and what is added to its dice.
#[derive(Clone, Copy, Debug)]
pub struct Table {
    pub(super) name: &'static str,
    /// How many dice, and their sides.
    pub(super) dice: (usize, i32),
    pub(super) rows: &'static [Row],
    modifier: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    /// The highest total that gives it. Rows with the same one share it evenly, by a d6.
    pub(super) last: i32,
    pub(super) outcome: &'static str,
    pub(super) effect: &'static str,
}

const fn row(last: i32, outcome: &'static str, effect: &'static str) -> Row {
    Row { last, outcome, effect }
}

const fn table(name: &'static str, dice: (usize, i32), rows: &'static [Row]) -> Table {
    Table { name, dice, rows, modifier: 0 }
}

#[rustfmt::skip]
pub(super) const FEAR: Table = table("fear", (1, 20), &[
    row(4, "adrenaline_surge", "the next action has +2 on its trait and damage rolls"),
    row(8, "shaken", "Shaken"),
    row(12, "panicked", "flees by Pace and the running die, and is then Shaken"),
    row(16, "minor_phobia", "gains a minor Phobia of the cause"),
    row(18, "major_phobia", "gains a major Phobia of the cause"),
    row(20, "mark_of_fear", "Shaken, and visibly marked for Charisma -1"),
    row(21, "heart_attack", "Incapacitated; Vigor at -2 to be only Shaken for d4 rounds, or else dies in 2d6 rounds without Healing at -4"),
]);

#[rustfmt::skip]
pub(super) const INJURY: Table = table("injury", (2, 6), &[
    row(2, "groin", "if it lasts, no children without surgery or magic"),
    row(4, "arm", "one arm, at random, is of no use"),
    row(9, "guts_broken", "Agility drops one die step"),
    row(9, "guts_battered", "Vigor drops one die step"),
    row(9, "guts_busted", "Strength drops one die step"),
    row(10, "leg", "one leg, at random, is maimed for Pace -1"),
    row(12, "head_scar", "gains the Hindrance Ugly"),
    row(12, "head_blinded", "gains One Eye, or Blind if no good eye is left"),
    row(12, "head_brain_damage", "Smarts drops one die step"),
]);

#[rustfmt::skip]
pub(super) const TABLES: [Table; 5] = [
    FEAR,
    INJURY,
    table("reaction", (2, 6), &[
        row(2, "hostile", "hinders the heroes, unless the reward is huge"),
        row(4, "uncooperative", "helps only for a large gain"),
        row(9, "neutral", "asks little for an easy job, and much for a hard one"),
        row(11, "friendly", "does an easy job for almost nothing, and a risky one for modest pay or a favour"),
        row(12, "helpful", "helps for little or nothing"),
    ]),
    table("out-of-control", (2, 6), &[
        row(2, "roll_over", "slips, then rolls over d6 times; collision damage to all aboard, and outside gear is lost"),
        row(4, "spin", "moves d6\", and faces the hour of a d12"),
        row(9, "skid", "moves d4\" to the side"),
        row(11, "slip", "moves d6\" to the side"),
        row(12, "flip", "somersaults d4 lengths, with collision damage to all aboard and in the way; a slow, heavy vehicle may skid or slip instead"),
    ]),
    table("vehicle-critical", (2, 6), &[
        row(2, "scratch", "no lasting harm"),
        row(3, "engine", "half the acceleration, rounded down; the brakes still work"),
        row(4, "locomotion", "half the top speed; if animals draw it, one takes the hit instead"),
        row(5, "controls", "turns only left (1 to 3 on a d6) or only right, until it is repaired"),
        row(8, "chassis", "nothing more, though the cargo may suffer"),
        row(10, "crew", "a new damage roll on one of the crew, less the vehicle's armour if inside; area damage hits all"),
        row(11, "weapon", "a weapon on that side is lost; if there is none, as chassis"),
        row(12, "wrecked", "destroyed, and out of control"),
    ]),
];

impl Table {
    /// `fear`, `injury`, `reaction`, `out-of-control` or `vehicle-critical`.
    ///
    /// # Errors
    /// If there is no such table, or the modifier is past ±1000.
    pub fn new(name: &str, modifier: i32) -> Result<Table> {
        Ok(find(name, "table", &TABLES, |it| it.name)?.plus(limited(modifier)?))
    }

    pub(super) fn plus(self, modifier: i32) -> Table {
        Table { modifier, ..self }
    }

    /// The rows of a total. One that is off either end counts as that end.
    fn rows_of(&self, total: i32) -> &'static [Row] {
        let mut lots = self.rows.chunk_by(|one, other| one.last == other.last);
        let last = lots.next_back().unwrap_or_default();
        lots.find(|rows| total <= rows[0].last).unwrap_or(last)
    }

    /// The row of this total, with a d6 if it needs one.
    pub(super) fn row_of(&self, total: i32, tray: &mut Tray) -> Row {
        match self.rows_of(total) {
            [only] => *only,
            rows => rows[(tray.roll(6) as usize - 1) * rows.len() / 6],
        }
    }

    pub(super) fn total(&self, tray: &mut Tray) -> i32 {
        Dice::of(self.dice.0, self.dice.1).roll(tray) + self.modifier
    }
}

impl Trial for Table {
    fn odds(&self) -> Vec<Chance> {
        let (count, sides) = self.dice;
        let add_die =
            |totals: Vec<i32>, _| totals.iter().flat_map(|it| it + 1..=it + sides).collect();
        let totals: Vec<i32> = (0..count).fold(vec![self.modifier], add_die);
        let chance = |row: &Row| {
            let lots = totals
                .iter()
                .map(|&total| self.rows_of(total))
                .filter(|rows| rows[0].last == row.last);
            lots.fold(Fraction::zero(), |sum, rows| sum + fraction(1, totals.len() * rows.len()))
        };
        Chance::list(self.rows.iter().map(|row| (row.outcome, chance(row))))
    }

    fn roll(&self, seed: u64, number: u64) -> Roll {
        let mut tray = Tray::new(seed, number).telling();
        let total = self.total(&mut tray);
        let Row { outcome, effect, .. } = self.row_of(total, &mut tray);
        Roll::new(&tray, total, [(outcome, true)], format!("{outcome}: {effect}"))
    }
}
