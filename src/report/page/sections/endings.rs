//! How matches end, and when.

use std::collections::BTreeMap;

use serde::Deserialize;
use yomi_trials::Interval;

use super::{Part, grouped_by, joined, lead, note, spread};
use crate::base::{Error, distinct, grouped};
use crate::plan::id_in;
use crate::report::page::charts::{Curve, Dot, Dots, Heading, Lines, Unit};
use crate::report::page::source::{Source, plain};
use crate::store::{MatchupRow, ROUNDS};

/// With more settings than this, time-outs are not given by character.
const MOST_SETTINGS: usize = 2;

#[derive(Deserialize)]
struct LengthRow {
    rounds: u16,
    matches: u64,
}

pub(super) fn timeouts(source: &Source) -> Result<Vec<Part>, Error> {
    let dot = |label: String, rows: &[&MatchupRow]| {
        let total = |count: fn(&MatchupRow) -> u64| {
            rows.iter().map(|it| count(it)).fold(0, u64::saturating_add)
        };
        let matches = total(|row| row.record().matches());
        let timeouts = total(|row| row.timeouts).min(matches);
        let notes = vec![format!("{} of {}", grouped(timeouts), grouped(matches))];
        let deals = rows.iter().map(|row| {
            let [a, b] = [&row.character_a, &row.character_b].map(|label| id_in(label));
            (a.min(b), a.max(b), &row.strategy_a)
        });
        let rate = Interval::exact(timeouts, matches).with_shared(deals).at_least(0.0);
        Dot { label, values: spread(rate), notes }
    };
    let draw = |dots, title, about: String| {
        let chart =
            Dots { dots, unit: Unit::Percent, origin: 0.0, columns: vec!["rate", "matches"] };
        Part::Chart(chart.draw(Heading::new("timeouts", title, about)))
    };
    let settings = grouped_by(source.unpatched(), |row| plain(row.setting()));
    let label = |setting| Some(source.setting_label(setting)).filter(|it| !it.is_empty());
    let overall = settings.iter().map(|(it, rows)| dot(label(*it).unwrap_or_default(), rows));
    let mut parts = vec![match &overall.collect::<Vec<_>>()[..] {
        [] => return Ok(Vec::new()),
        [Dot { values, notes, .. }] => {
            let [rate, low, high] = values.map(|rate| Unit::Percent.write(rate, 3));
            let count = &notes[0];
            lead(format!(
                "A deck ran out in {count} matches: {rate} (95% interval {low} to {high})."
            ))
        }
        dots => {
            draw(dots.into(), "Matches in which a deck runs out", "The intervals are exact".into())
        }
    }];
    for (setting, rows) in settings.iter().filter(|_| settings.len() <= MOST_SETTINGS) {
        let sides = rows.iter().flat_map(|&row| {
            distinct([&row.character_a, &row.character_b]).into_iter().map(move |it| (it, row))
        });
        let of_character = |(label, own): (&String, Vec<(_, &MatchupRow)>)| {
            dot(source.name(label), &own.into_iter().map(|it| it.1).collect::<Vec<_>>())
        };
        let mut dots: Vec<_> = grouped_by(sides, |it| it.0).into_iter().map(of_character).collect();
        dots.sort_by(|one, other| other.values[0].total_cmp(&one.values[0]));
        if dots.len() > 2 {
            parts.push(draw(
                dots,
                "Time-outs in each character's matches",
                Source::setting_in_words(*setting),
            ));
        }
    }
    Ok(parts)
}

pub(super) fn lengths(source: &Source) -> Result<Vec<Part>, Error> {
    let rows = source.unpatched_rows::<LengthRow>(ROUNDS)?;
    let curve = |(setting, rows): (_, Vec<&(_, LengthRow)>)| {
        let rows: Vec<_> = rows.into_iter().map(|(_, row)| row).collect();
        let total: f64 = rows.iter().map(|row| row.matches as f64).sum();
        let mut shares = BTreeMap::<u16, f64>::new();
        rows.iter()
            .for_each(|row| *shares.entry(row.rounds).or_default() += row.matches as f64 / total);
        let mean: f64 = shares.iter().map(|(&rounds, share)| f64::from(rounds) * share).sum();
        let last = shares.keys().last().copied().unwrap_or(0);
        let points =
            (1..=last).map(|it| (f64::from(it), [shares.get(&it).copied().unwrap_or(0.0); 3]));
        Curve {
            name: joined([source.setting_label(setting), format!("{mean:.1} rounds on average")]),
            points: points.collect(),
        }
    };
    let settings = grouped_by(&rows, |(key, _)| key.setting());
    let curves: Vec<_> = settings.into_iter().map(curve).collect();
    let about = match &curves[..] {
        [] => return Ok(Vec::new()),
        [only] => only.name.clone(),
        _ => "Over all matchups".into(),
    };
    let chart = Lines { curves, across: "rounds".into(), level: 0.0, marks: Vec::new() };
    let mut parts = vec![Part::Chart(chart.draw(Heading::new(
        "lengths",
        "Share of matches that end in each round",
        about,
    )))];
    parts.extend(
        source
            .plan()
            .sweep
            .as_ref()
            .map(|_| note("This and what follows are of the unpatched game.")),
    );
    Ok(parts)
}
