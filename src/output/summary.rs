//! A report in words, for a terminal.

use std::fmt::{self, Formatter};

use yomi_engine::Seat;
use yomi_trials::Interval;

use super::chart::Chart;
use crate::stats::ComboCounts;
use crate::words::setting_in_words;
use crate::{Cell, Column, Fighter, Report, Standing, Table, grouped, printable};

impl fmt::Display for Report {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Some(first) = self.standings.first() else {
            return writeln!(f, "No matches were finished.");
        };
        let pairings = self.plan.pairings();
        if pairings.len() == 1 {
            self.one_matchup(f, first)
        } else if pairings.iter().all(|[a, _]| a.label() == pairings[0][0].label()) {
            self.against_the_field(f, &pairings[0][0])
        } else {
            self.matrix(f)
        }
    }
}

impl Report {
    fn heading(&self, f: &mut Formatter<'_>, [a, b]: [&str; 2]) -> fmt::Result {
        let (plan, [strategy_a, strategy_b]) = (&self.plan, self.plan.strategies());
        writeln!(
            f,
            "{}",
            printable(&format!("{a} (A, {strategy_a}) against {b} (B, {strategy_b})"))
        )?;
        let planned = match plan.pairings().len() {
            1 => matches(plan.matches()),
            many => format!("{many} matchups of {}", matches(plan.matches())),
        };
        writeln!(f, "{planned}; {}; seed {}", setting_in_words(plan), plan.seed())?;
        for (_, warning) in plan.warnings() {
            writeln!(f, "WARNING: {}", printable(&warning))?;
        }
        if self.is_partial() {
            writeln!(f, "PARTIAL: stopped after {}", matches(self.matches_played()))?;
        }
        writeln!(f)
    }

    fn one_matchup(&self, f: &mut Formatter<'_>, standing: &Standing) -> fmt::Result {
        let names = standing.pairing().each_ref().map(|it| printable(&it.name()).into_owned());
        self.heading(f, [&names[0], &names[1]])?;
        let names = [format!("{} (A)", names[0]), format!("{} (B)", names[1])];
        let outcomes = standing.outcomes();
        let (rate, timeouts) = (outcomes.win_rate(Seat::A), outcomes.timeout_rate());
        let [wins_a, wins_b] = Seat::BOTH.map(|seat| grouped(outcomes.wins(seat)));
        let mean = |total: u64| total as f64 / outcomes.matches() as f64;
        let [a, b] = &names;

        writeln!(f, "Win rate   {a} {} (95% interval {})", percent(rate), range(rate))?;
        writeln!(f, "Matchup    {a} {} {b}", out_of_ten(rate.rate()))?;
        writeln!(f, "Wins       {a} {wins_a}, {b} {wins_b}, drawn {}", grouped(outcomes.draws()))?;
        writeln!(f, "Time-outs  {} (95% interval {})", percent(timeouts), range(timeouts))?;
        let (rounds, decisions) = (mean(outcomes.rounds()), mean(outcomes.decisions()));
        writeln!(f, "Length     {rounds:.1} rounds and {decisions:.1} decisions on average")?;

        let sides = Seat::BOTH.map(|seat| {
            (&names[seat], standing.pairing()[seat].character(), &standing.highlights[seat])
        });
        let commonest = sides.iter().flat_map(|&(name, character, highlights)| {
            highlights.commonest.iter().map(move |ComboCounts { totals, best, .. }| {
                let role = if best.hit_back { " hit-back" } else { "" };
                let opener = character.move_notation(best.opener());
                vec![
                    name.clone().into(),
                    format!("{} moves from {opener}{role}", best.length()).into(),
                    format!("{:.3}", mean(totals.count)).into(),
                    format!("{:.1}", totals.damage as f64 / totals.count as f64).into(),
                ]
            })
        });
        let biggest = sides.iter().flat_map(|&(name, character, highlights)| {
            highlights.biggest.iter().map(move |ComboCounts { best, best_match, .. }| {
                let line = character.line_notation(best.moves());
                vec![name.clone().into(), line.into(), best.damage.into(), (*best_match).into()]
            })
        });
        let tables = [
            Table::new(["Most common combos", "", "per match", "mean damage"], commonest),
            Table::new(["Biggest combos", "", "damage", "in match"], biggest),
        ];
        tables.iter().filter(|it| !it.rows().is_empty()).try_for_each(|it| write!(f, "\n{it}"))
    }

    fn against_the_field(&self, f: &mut Formatter<'_>, a: &Fighter) -> fmt::Result {
        self.heading(f, [&a.name(), "each opponent"])?;
        let columns: &[Column<&Standing>] = &[
            ("Opponent (B)", |it| it.pairing()[Seat::B].name().into()),
            ("A's win rate", |it| percent(it.outcomes().win_rate(Seat::A)).into()),
            ("95% interval", |it| range(it.outcomes().win_rate(Seat::A)).into()),
            ("A-B", |it| out_of_ten(rate_of_a(it)).into()),
            ("time-outs", |it| percent(it.outcomes().timeout_rate()).into()),
            ("rounds", |it| {
                let outcomes = it.outcomes();
                Cell::from(format!("{:.1}", outcomes.rounds() as f64 / outcomes.matches() as f64))
            }),
        ];
        let mut best_first: Vec<_> = self.standings.iter().collect();
        best_first.sort_by(|one, other| rate_of_a(other).total_cmp(&rate_of_a(one)));
        let mean = self.standings.iter().map(rate_of_a).sum::<f64>() / best_first.len() as f64;
        writeln!(f, "{}", Table::of(columns, best_first))?;
        writeln!(f, "Mean win rate of {} (A): {:.1}%", printable(&a.name()), 100.0 * mean)
    }

    fn matrix(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.heading(f, ["Rows", "columns"])?;
        let pairings = self.plan.pairings();
        let on_side = |seat: Seat| -> std::collections::BTreeSet<_> {
            pairings.iter().map(|pairing| pairing[seat].label()).collect()
        };
        let reversible = pairings.len() < on_side(Seat::A).len() * on_side(Seat::B).len();
        writeln!(f, "{}", Chart { standings: &self.standings, reversible })?;
        let margins = self.standings.iter().map(|standing| {
            let rate = standing.outcomes().win_rate(Seat::A);
            (rate.high() - rate.rate()).max(rate.rate() - rate.low())
        });
        let margin = 100.0 * margins.fold(0.0, f64::max);
        writeln!(f, "Each cell is the row's win rate in percent, ±{margin:.2} at most (95%).")
    }
}

fn matches(count: u64) -> String {
    format!("{} {}", grouped(count), if count == 1 { "match" } else { "matches" })
}

fn rate_of_a(standing: &Standing) -> f64 {
    standing.outcomes().win_rate(Seat::A).rate()
}

/// Enough decimals for the ends of an interval to differ, however narrow it is.
fn decimals(interval: Interval) -> usize {
    let width = 100.0 * (interval.high() - interval.low());
    (1..12).find(|&decimals| width * 10f64.powi(decimals) >= 5.0).unwrap_or(12) as usize
}

fn percent(interval: Interval) -> String {
    format!("{:.*}%", decimals(interval), 100.0 * interval.rate())
}

fn range(interval: Interval) -> String {
    let [low, high] = [interval.low(), interval.high()].map(|end| 100.0 * end);
    format!("{low:.0$}% to {high:.0$}%", decimals(interval))
}

/// Wins and losses in ten matches, as players write a matchup: `6-4`, or `5.3-4.7`.
fn out_of_ten(rate: f64) -> String {
    let tenths = (100.0 * rate).round_ties_even();
    format!("{}-{}", tenths / 10.0, (100.0 - tenths) / 10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matchup_is_written_out_of_ten() {
        let written = [0.6, 0.5, 0.532, 0.0, 0.999].map(out_of_ten);
        assert_eq!(written, ["6-4", "5-5", "5.3-4.7", "0-10", "10-0"]);
    }

    #[test]
    fn a_narrow_interval_gets_more_decimals_and_never_reads_as_empty() {
        assert_eq!(range(Interval::win_rate(1, 0, 0)), "5.5% to 100.0%");
        // With no events the upper end is 3.689 / n.
        assert_eq!(range(Interval::exact(0, 100_000_000)), "0.0000000% to 0.0000037%");
    }
}
