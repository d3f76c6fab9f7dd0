//! The odds of sets in words, for a terminal.

use std::fmt;

use yomi_engine::Seat;

use crate::analysis::SetOdds;
use crate::base::{Table, listed, percent, printable};

impl fmt::Display for SetOdds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [strategy, rules, timeout] = self.chart.0.each_ref().map(|word| printable(word));
        if !strategy.is_empty() {
            writeln!(f, "Played by {strategy}; {rules} rules, {timeout} time-out")?;
        }
        writeln!(
            f,
            "Best of {}: player A wins {} of sets",
            self.format.best_of,
            percent(self.value)
        )?;
        for seat in Seat::BOTH {
            let picked =
                self.choices[seat].iter().zip(&self.first_picks[seat]).filter(|it| *it.1 > 0.0);
            let picks = listed(picked.map(|(label, &rate)| format!("{label} {}", percent(rate))));
            writeln!(f, "First pick of {seat:?}: {}", printable(&picks))?;
        }
        let sides = if self.choices[0] == self.choices[1] { 1 } else { 2 };
        for &loser in Seat::BOTH[..sides].iter().filter(|_| self.goal() > 1) {
            let score = Seat::BOTH.map(|seat| usize::from(seat != loser));
            let rows = self.choices[!loser].iter().enumerate().map(|(kept, label)| {
                let (picks, rates) = self.answer(score, !loser, kept);
                let labels = [label, &self.choices[loser][picks[loser]]].map(String::clone);
                labels.into_iter().chain(rates.map(percent)).map(Into::into).collect()
            });
            let first = format!("{loser:?} lost game 1 to");
            write!(
                f,
                "\n{}",
                Table::new([&first, "counterpick", "wins game 2", "wins the set"], rows)
            )?;
        }
        Ok(())
    }
}
