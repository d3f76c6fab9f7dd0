//! What changes to a character would do.

use std::collections::HashMap;

use serde::Deserialize;

use super::{Part, grouped_by, joined, lead, note, table};
use crate::base::{Error, fixed, percent, printable};
use crate::report::page::charts::{Curve, Dot, Dots, Heading, Lines, Unit};
use crate::report::page::source::{Setting, Source};
use crate::report::wording::bounds_in_words;
use crate::store::{EVEN, SWEEP};

/// How many nudges are charted.
const MOST_NUDGES: usize = 30;

#[derive(Deserialize)]
struct EffectRow {
    path: String,
    value: String,
    path_2: String,
    value_2: String,
    was: String,
    opponent: String,
    strategy_a: String,
    strategy_b: String,
    rules: String,
    timeout_rule: String,
    win_rate_a: f64,
    ci_low: f64,
    ci_high: f64,
    delta: f64,
    delta_low: f64,
    delta_high: f64,
    baseline: f64,
}

#[derive(Deserialize)]
struct EvenRow {
    path: String,
    path_2: String,
    value_2: String,
    opponent: String,
    strategy_a: String,
    strategy_b: String,
    rules: String,
    timeout_rule: String,
    even_value: Option<f64>,
    even_low: Option<f64>,
    even_high: Option<f64>,
}

impl EffectRow {
    fn setting(&self) -> Setting<'_> {
        [&self.strategy_a, &self.strategy_b, &self.rules, &self.timeout_rule]
    }

    fn dot(&self, label: String) -> Dot {
        let values = [self.delta, self.delta_low, self.delta_high];
        Dot { label: printable(&label).into(), values, notes: vec![percent(self.win_rate_a)] }
    }
}

impl EvenRow {
    fn setting(&self) -> Setting<'_> {
        [&self.strategy_a, &self.strategy_b, &self.rules, &self.timeout_rule]
    }

    fn interval(&self) -> String {
        bounds_in_words([self.even_low, self.even_high])
    }
}

/// Gives text such as `life=90`, or nothing.
fn patch(path: &str, value: &str) -> String {
    if path.is_empty() { String::new() } else { printable(&format!("{path}={value}")).into() }
}

/// What the values of a sweep are: a number itself, or steps from it.
fn varied_in_words(path: &str) -> String {
    let steps = [('+', "change in"), ('-', "cut in")];
    let step = |(sign, words)| Some(format!("{words} {}", path.strip_suffix(sign)?));
    printable(&steps.into_iter().find_map(step).unwrap_or(path.into())).into()
}

/// The rows against all the opponents together, or else against the only one, and who that is.
fn headline(source: &Source) -> Result<(Vec<EffectRow>, String), Error> {
    let mut rows: Vec<EffectRow> = source.results.rows(SWEEP)?;
    let opponent = rows.first().map(|row| row.opponent.clone()).unwrap_or_default();
    rows.retain(|row| row.opponent == opponent);
    let a = source.plan().matchups.first().map(|pair| source.name(&pair[0])).unwrap_or_default();
    let b = if opponent == "all" { "the other characters".into() } else { source.name(&opponent) };
    Ok((rows, format!("{a} against {b}")))
}

fn changes(dots: Vec<Dot>, name: &'static str, players: &str, setting: Setting) -> Part {
    let chart = Dots { dots, unit: Unit::Points, origin: 0.0, columns: vec!["change", "win rate"] };
    let title = format!("Change in the win rate of {players}, in points");
    let about =
        format!("{}; on the same deals as the unpatched game", Source::setting_in_words(setting));
    Part::Chart(chart.draw(Heading::new(name, title, about)))
}

pub(super) fn sweeps(source: &Source) -> Result<Vec<Part>, Error> {
    let ((rows, players), mut parts) = (headline(source)?, Vec::new());
    let evens: Vec<EvenRow> = source.results.rows(EVEN)?;
    let evens: HashMap<_, _> =
        grouped_by(&evens, |it| (it.setting(), &it.path, &it.path_2)).into_iter().collect();
    let varied = rows.iter().filter(|row| row.was.is_empty());
    for ((setting, path, path_2), rows) in
        grouped_by(varied, |it| (it.setting(), &it.path, &it.path_2))
    {
        let evens = evens.get(&(setting, path, path_2)).into_iter().flatten().copied();
        let (own, others): (Vec<_>, Vec<_>) = evens.partition(|it| it.opponent == rows[0].opponent);
        let verdict = match own[..] {
            [even @ EvenRow { even_value: Some(value), .. }] => {
                format!(
                    " It comes out even at {path}={} (95% interval {}).",
                    fixed(*value, 1),
                    even.interval()
                )
            }
            [_] if rows.iter().any(|it| (it.ci_low..=it.ci_high).contains(&0.5)) => {
                " No value in the sweep came out even, but some are within chance of that.".into()
            }
            [_] => " No value in the sweep makes it even.".into(),
            _ => String::new(),
        };
        parts.push(lead(printable(&format!(
            "Unpatched, the win rate of {players} is {}.{verdict}",
            percent(rows[0].baseline)
        ))));
        parts.extend((!own.is_empty()).then(|| curves(&rows, &own, &players)));
        let dot = |row: &&EffectRow| {
            row.dot(joined([patch(path, &row.value), patch(path_2, &row.value_2)]))
        };
        parts.push(changes(rows.iter().map(dot).collect(), "changes", &players, setting));
        let listed = if own.len() > 1 { own } else { others };
        let row = |it: &&EvenRow| {
            let [value, interval] =
                it.even_value.map_or(["not in the sweep".into(), String::new()], |value| {
                    [fixed(value, 1), it.interval()]
                });
            [joined([source.name(&it.opponent), patch(path_2, &it.value_2)]), value, interval]
        };
        let title = format!("{} that is even", varied_in_words(path));
        parts.extend(
            (!listed.is_empty())
                .then(|| table(["Against", &title, "95% interval"], listed.iter().map(row))),
        );
    }
    Ok(parts)
}

fn curves(rows: &[&EffectRow], evens: &[&EvenRow], players: &str) -> Part {
    let curve = |(value_2, rows): (&String, Vec<&&EffectRow>)| {
        let point = |row: &&&EffectRow| {
            Some((row.value.parse().ok()?, [row.win_rate_a, row.ci_low, row.ci_high]))
        };
        let mut points: Vec<(f64, _)> = rows.iter().filter_map(point).collect();
        points.sort_by(|one, other| one.0.total_cmp(&other.0));
        Curve { name: patch(&rows[0].path_2, value_2), points }
    };
    let mark = |even: &&EvenRow| {
        even.even_value.map(|value| (value, format!("even at {}", fixed(value, 1))))
    };
    let chart = Lines {
        curves: grouped_by(rows, |row| &row.value_2).into_iter().map(curve).collect(),
        across: varied_in_words(&rows[0].path),
        level: 0.5,
        marks: evens.iter().filter(|_| evens.len() == 1).filter_map(mark).collect(),
    };
    let about = format!("{}; with 95% intervals", Source::setting_in_words(rows[0].setting()));
    Part::Chart(chart.draw(Heading::new("sweep", format!("Win rate of {players}"), about)))
}

pub(super) fn nudges(source: &Source) -> Result<Vec<Part>, Error> {
    let ((rows, players), mut parts) = (headline(source)?, Vec::new());
    for (setting, rows) in
        grouped_by(rows.iter().filter(|row| !row.was.is_empty()), |row| row.setting())
    {
        let dot = |row: &&EffectRow| {
            let path = row.path.split_once('.').map_or(&*row.path, |(_, path)| path);
            row.dot(if row.value.starts_with('{') {
                format!("{path} → {}", row.value)
            } else {
                format!("{path} {} → {}", row.was, row.value)
            })
        };
        parts.push(changes(
            rows.iter().take(MOST_NUDGES).map(dot).collect(),
            "sensitivity",
            &players,
            setting,
        ));
        parts.push(note(format!(
            "These are the greatest effects of {} changes; sweep.csv has them all. By chance alone, about \
             one interval in twenty misses the truth.",
            rows.len()
        )));
    }
    Ok(parts)
}
