//! Results in words, for a terminal.

mod chart;
mod effects;
mod sets;

use std::fmt::{self, Formatter};

use yomi_engine::Seat;
use yomi_trials::Interval;

use super::wording::{combo_in_words, out_of_ten, plan_in_words, setting_in_words, size_in_words};
use crate::analysis::{SweepEffects, Tournament, strongest_first};
use crate::base::{
    Cell, Column, Table, counted, distinct, fixed, grouped, printable, rules_in_words, signed,
};
use crate::plan::Fighter;
use crate::stats::{ComboCounts, Results, Standing};
use chart::TextChart;

impl fmt::Display for Results {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (summary, tournaments) = (&self.summary, Tournament::all(self));
        let is_one_pairing = summary.lineup.pairings().len() == 1;
        let is_general = summary.sweep.is_some()
            || summary.shard.is_some()
            || !tournaments.is_empty()
            || is_one_pairing && summary.bouts.len() > 1;
        if is_general {
            writeln!(f, "{}", plan_in_words(summary))?;
            self.cautions(f)?;
            return match SweepEffects::of(self) {
                Some(effects) => write!(f, "{effects}"),
                None if !tournaments.is_empty() => {
                    tournaments.iter().try_for_each(|it| ratings(f, it))
                }
                None if is_one_pairing && summary.sweep.is_none() => self.each_setting(f),
                None => writeln!(f, "{} played", counted(self.matches_played(), "match")),
            };
        }
        if self.standings.is_empty() {
            return writeln!(f, "No matches were finished.");
        }
        if self.has_sections() && (self.is_partial() || !self.warnings.is_empty()) {
            self.cautions(f)?;
        }
        self.sections().enumerate().try_for_each(|(index, section)| {
            f.write_str(if index > 0 { "\n" } else { "" })?;
            match summary.champion() {
                _ if is_one_pairing => self.one_matchup(f, &section[0]),
                Some(a) => self.against_the_field(f, a, section),
                None => self.matrix(f, section),
            }
        })
    }
}

impl Results {
    fn heading(&self, f: &mut Formatter<'_>, [a, b]: [&str; 2], first: &Standing) -> fmt::Result {
        let (summary, [strategy_a, strategy_b]) = (&self.summary, first.bout().strategies());
        let players = format!("{a} (A, {strategy_a}) against {b} (B, {strategy_b})");
        let size = size_in_words(summary.lineup.pairings().len(), summary.matches);
        writeln!(f, "{}", printable(&players))?;
        writeln!(f, "{size}; {}", setting_in_words(summary, &[first.bout().rules()]))?;
        if self.has_sections() { writeln!(f) } else { self.cautions(f) }
    }

    /// Whether it has several, which its cautions then come before.
    fn has_sections(&self) -> bool {
        self.sections().nth(1).is_some()
    }

    fn cautions(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for warning in &self.warnings {
            writeln!(f, "WARNING: {}", printable(warning))?;
        }
        if self.is_partial() {
            writeln!(f, "PARTIAL: stopped after {}", counted(self.matches_played(), "match"))?;
        }
        writeln!(f)
    }

    fn each_setting(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let setting: &[Column<Standing>] = &[
            ("Strategies", |it| distinct(it.bout().strategies()).join(" against ").into()),
            ("rules", |it| rules_in_words(it.bout().rules()).into()),
        ];
        write!(
            f,
            "{}",
            Table::of(setting, &self.standings).beside(Table::of(RESULT, &self.standings))
        )
    }

    fn one_matchup(&self, f: &mut Formatter<'_>, standing: &Standing) -> fmt::Result {
        let names = standing.pairing().each_ref().map(|it| printable(&it.name()).into_owned());
        self.heading(f, [&names[0], &names[1]], standing)?;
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
                let opener = character.move_notation(best.opener());
                vec![
                    name.clone().into(),
                    combo_in_words(best.length(), &opener, best.hit_back).into(),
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

    fn against_the_field(
        &self,
        f: &mut Formatter<'_>,
        a: &Fighter,
        section: &[Standing],
    ) -> fmt::Result {
        self.heading(f, [&a.name(), "each opponent"], &section[0])?;
        let opponent: &[Column<Standing>] =
            &[("Opponent (B)", |it| it.pairing()[Seat::B].name().into())];
        let best_first = strongest_first(section, |it| rate_of_a(it));
        writeln!(
            f,
            "{}",
            Table::of(opponent, best_first.clone()).beside(Table::of(RESULT, best_first))
        )?;
        let others = section.iter().filter(|it| it.pairing()[Seat::B] != *a).map(rate_of_a);
        let mean = 100.0 * others.clone().sum::<f64>() / others.count().max(1) as f64;
        writeln!(f, "Mean win rate of {} (A) against the others: {mean:.1}%", printable(&a.name()))
    }

    fn matrix(&self, f: &mut Formatter<'_>, section: &[Standing]) -> fmt::Result {
        self.heading(f, ["Rows", "columns"], &section[0])?;
        let pairings = self.summary.lineup.pairings();
        let on_side = |seat: Seat| distinct(pairings.iter().map(|it| it[seat].label())).len();
        let reversible = pairings.len() < on_side(Seat::A) * on_side(Seat::B);
        writeln!(f, "{}", TextChart { standings: section, reversible })?;
        let margins = section.iter().map(|standing| {
            let rate = standing.outcomes().win_rate(Seat::A);
            (rate.high() - rate.rate()).max(rate.rate() - rate.low())
        });
        let margin = 100.0 * margins.fold(0.0, f64::max);
        writeln!(f, "Each cell is the row's win rate in percent, ±{margin:.2} at most (95%).")?;
        writeln!(f, "The mean leaves out the mirror match.")
    }
}

const RESULT: &[Column<Standing>] = &[
    ("A's win rate", |it| percent(it.outcomes().win_rate(Seat::A)).into()),
    ("95% interval", |it| range(it.outcomes().win_rate(Seat::A)).into()),
    ("A-B", |it| out_of_ten(rate_of_a(it)).into()),
    ("time-outs", |it| percent(it.outcomes().timeout_rate()).into()),
    ("rounds", |it| {
        format!("{:.1}", it.outcomes().rounds() as f64 / it.outcomes().matches() as f64).into()
    }),
];

fn ratings(f: &mut Formatter<'_>, tournament: &Tournament) -> fmt::Result {
    let (ranking, names) = (tournament.ranking(), &tournament.names);
    let rows = ranking.iter().map(|own| {
        let against = ranking.iter().map(|other| {
            let rate = tournament.records[own.place][other.place].win_rate().rate();
            (own.place != other.place).then(|| format!("{:.1}%", 100.0 * rate))
        });
        let rating = [names[own.place].clone(), signed(own.value, 0), format!("{:.1}", own.margin)];
        rating.map(Some).into_iter().chain(against).map(Cell::from).collect()
    });
    let opponents = ranking.iter().map(|it| format!("vs {}", names[it.place]));
    let header = [rules_in_words(tournament.rules), "Elo".into(), "±".into()];
    write!(f, "{}", Table::new(header.into_iter().chain(opponents), rows))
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
    format!("{}%", fixed(100.0 * interval.rate(), decimals(interval)))
}

fn range(interval: Interval) -> String {
    let [low, high] =
        [interval.low(), interval.high()].map(|end| fixed(100.0 * end, decimals(interval)));
    format!("{low}% to {high}%")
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
