//! How strong the strategies are: a round robin, and learning curves.

use std::collections::HashMap;

use serde::Deserialize;

use super::{Part, grouped_by, note};
use crate::base::{Error, percent, printable};
use crate::report::page::charts::{Curve, Dot, Dots, Heading, HeatMap, Lines, Shading, Unit};
use crate::report::page::source::{CurveRow, Source};
use crate::store::{RATINGS, ROUND_ROBIN};

#[derive(Deserialize)]
struct RatingRow {
    strategy: String,
    rating: f64,
    ci_low: f64,
    ci_high: f64,
    win_rate: f64,
    rules: String,
    timeout_rule: String,
}

#[derive(Deserialize)]
struct PairRow {
    strategy: String,
    opponent: String,
    win_rate: f64,
    rules: String,
    timeout_rule: String,
}

pub(super) fn ratings(source: &Source) -> Result<Vec<Part>, Error> {
    let ratings: Vec<RatingRow> = source.results.rows(RATINGS)?;
    let pairs: Vec<PairRow> = source.results.rows(ROUND_ROBIN)?;
    let rates: HashMap<_, _> = (pairs.iter())
        .map(|it| ([&it.strategy, &it.opponent, &it.rules, &it.timeout_rule], it.win_rate))
        .collect();
    let mut parts = Vec::new();
    for ((rules, timeout), rows) in grouped_by(&ratings, |row| (&row.rules, &row.timeout_rule)) {
        let about = printable(&format!(
            "Over all pairings, from both sides; {rules} rules, {timeout} time-out"
        ))
        .into_owned();
        let names: Vec<String> = rows.iter().map(|row| printable(&row.strategy).into()).collect();
        let dot = |(row, name): (&&RatingRow, &String)| Dot {
            label: name.clone(),
            values: [row.rating, row.ci_low, row.ci_high],
            notes: vec![percent(row.win_rate)],
        };
        let dots = rows.iter().zip(&names).map(dot).collect();
        let chart =
            Dots { dots, unit: Unit::Plain, origin: 0.0, columns: vec!["rating", "win rate"] };
        parts.push(Part::Chart(chart.draw(Heading::new(
            "ratings",
            "Elo rating, with a mean of 0",
            &about,
        ))));

        let rate = |a: &RatingRow, b: &RatingRow| {
            rates.get(&[&a.strategy, &b.strategy, rules, timeout]).copied()
        };
        let rates = rows.iter().map(|a| rows.iter().map(|b| rate(a, b)).collect()).collect();
        let heading = Heading::new(
            "round-robin",
            "Each row's win rate against each column, in percent",
            about,
        );
        parts.push(Part::Chart(
            HeatMap { rows: names.clone(), columns: names, rates, shading: Shading::USUAL }
                .draw(heading),
        ));
    }
    if !parts.is_empty() {
        parts.push(note("A rating sums up results against these opponents. It does not say how hard a strategy is to exploit."));
    }
    Ok(parts)
}

pub(super) fn curves(source: &Source) -> Result<Vec<Part>, Error> {
    type Rate = fn(&CurveRow) -> f64;
    let yardsticks: [(&str, Rate); 3] = [
        ("against random", |row| row.win_rate_vs_random),
        ("against greedy", |row| row.win_rate_vs_greedy),
        ("against heuristic", |row| row.win_rate_vs_heuristic),
    ];
    let chart = |(name, rows): &(String, Vec<CurveRow>)| {
        let curves = yardsticks.map(|(name, rate)| Curve {
            name: name.into(),
            points: rows.iter().map(|row| (row.matches as f64, [rate(row); 3])).collect(),
        });
        let chart = Lines {
            curves: curves.into(),
            across: "matches of training".into(),
            level: 0.5,
            marks: Vec::new(),
        };
        let about = "Beating these shows progress, not that it is hard to exploit";
        Part::Chart(chart.draw(Heading::new(
            "learning",
            format!("Win rate of {name} as it learned"),
            about,
        )))
    };
    Ok(source.curves.iter().map(chart).collect())
}
