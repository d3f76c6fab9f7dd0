//! Many matchups at a glance: a chart with a row for each character on side A.

use std::fmt;

use yomi_engine::Seat;

use crate::analysis::ranked_rows;
use crate::base::printable;
use crate::plan::Fighter;
use crate::stats::Standing;

/// Side A's win rates in percent, strongest row first.
pub(super) struct TextChart<'a> {
    pub(super) standings: &'a [Standing],
    /// Whether each result also tells its reverse, the pairs having been played one way only.
    pub(super) reversible: bool,
}

impl TextChart<'_> {
    fn fighters(&self, side: usize) -> Vec<&Fighter> {
        let sides = if self.reversible { 0..2 } else { side..side + 1 };
        let mut fighters = Vec::<&Fighter>::new();
        for fighter in self.standings.iter().flat_map(|it| &it.pairing()[sides.clone()]) {
            if fighters.iter().all(|known| known.label() != fighter.label()) {
                fighters.push(fighter);
            }
        }
        fighters
    }

    fn percent(&self, row: &Fighter, column: &Fighter) -> Option<f64> {
        let find = |labels: [&str; 2]| {
            let is_it = |it: &&Standing| it.pairing().each_ref().map(Fighter::label) == labels;
            self.standings
                .iter()
                .find(is_it)
                .map(|it| 100.0 * it.outcomes().win_rate(Seat::A).rate())
        };
        let reverse = || find([column.label(), row.label()]).filter(|_| self.reversible);
        find([row.label(), column.label()]).or_else(|| reverse().map(|percent| 100.0 - percent))
    }
}

impl fmt::Display for TextChart<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut columns = self.fighters(1);
        let cell = |row, column| self.percent(row, column).filter(|_| row != column);
        let rows = ranked_rows([&self.fighters(0), &columns], 50.0, cell);
        let place = |column: &Fighter| {
            let id = column.character().id();
            (rows.iter().position(|(row, _)| row.label() == column.label()))
                .or_else(|| rows.iter().position(|(row, _)| row.character().id() == id))
        };
        columns.sort_by_key(|column| place(column).unwrap_or(rows.len()));

        // Four columns a cell keep the whole roster within 100.
        let names: Vec<_> = rows.iter().map(|(row, _)| printable(row.label())).collect();
        let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        let headings = headings(&columns);
        write!(f, "{:width$}", "")?;
        headings.iter().try_for_each(|heading| write!(f, " {heading:>3}"))?;
        writeln!(f, "   mean")?;
        for ((row, mean), name) in rows.iter().zip(names) {
            write!(f, "{name:width$}")?;
            for column in &columns {
                match self.percent(row, column) {
                    Some(percent) => write!(f, " {percent:3.0}")?,
                    None => write!(f, "   .")?,
                }
            }
            writeln!(f, " {mean:6.1}")?;
        }
        let numbered = headings.iter().zip(&columns).filter(|(it, _)| it.starts_with('#'));
        for (heading, column) in numbered {
            writeln!(f, "{heading} is {}", printable(column.label()))?;
        }
        Ok(())
    }
}

/// The first three letters of each id, or a number where those are shared.
fn headings(columns: &[&Fighter]) -> Vec<String> {
    let short: Vec<String> =
        columns.iter().map(|it| it.character().id().chars().take(3).collect()).collect();
    let is_unique = |name: &String| short.iter().filter(|&other| other == name).count() == 1;
    let heading = |(name, number): (&String, u32)| match is_unique(name) {
        true => name.clone(),
        false => format!("#{number}"),
    };
    short.iter().zip(1..).map(heading).collect()
}
