//! Who beats whom: the chart, the tiers and the picks.

use std::collections::HashMap;

use maud::html;
use serde::Deserialize;

use super::{Part, grouped_by, joined, lead, note, spread};
use crate::analysis::{Record, ranked_rows};
use crate::base::{Error, listed, percent};
use crate::report::page::charts::{Bar, Bars, Dot, Dots, Heading, HeatMap, Shading, Unit};
use crate::report::page::source::{Setting, Source, plain};
use crate::store::{MatchupRow, PICKS, TIERS};

#[derive(Deserialize)]
struct TierRow {
    character: String,
    win_rate: f64,
    ci_low: f64,
    ci_high: f64,
    best_matchup: String,
    best_win_rate: f64,
    worst_matchup: String,
    worst_win_rate: f64,
    strategy: String,
    rules: String,
    timeout_rule: String,
}

#[derive(Deserialize)]
struct PickRow {
    character: String,
    pick_rate: f64,
    win_rate_vs_picks: f64,
    strategy: String,
    rules: String,
    timeout_rule: String,
}

pub(super) fn matchups(source: &Source) -> Result<Vec<Part>, Error> {
    let plan = source.plan();
    let sides = [0, 1].map(|side| {
        let labels = grouped_by(&plan.matchups, |pair| pair[side].as_str());
        labels.into_iter().map(|(label, _)| label).collect::<Vec<_>>()
    });
    let is_grid = sides.iter().all(|labels| labels.len() > 1);
    // Retraining's interval is in the sweep, and a round robin has too many charts to show.
    if plan.sweep.is_some() || source.matchups.is_empty() || is_grid && plan.round_robin {
        return Ok(Vec::new());
    }
    let settings = grouped_by(source.unpatched(), |row| plain(row.setting()));
    if is_grid {
        return Ok(settings
            .into_iter()
            .map(|(setting, rows)| heat_map(source, sides.clone(), setting, &rows))
            .collect());
    }
    let dot = |row: &MatchupRow| {
        let [a, b] = [&row.character_a, &row.character_b].map(|label| source.marked_name(label));
        let label = joined([format!("{a} against {b}"), source.setting_label(row.setting())]);
        Dot { label, values: spread(row.record().win_rate()), notes: Vec::new() }
    };
    let mut dots: Vec<_> = source.unpatched().map(dot).collect();
    if settings.len() == 1 {
        dots.sort_by(|one, other| other.values[0].total_cmp(&one.values[0]));
    }
    let about = if settings.len() == 1 {
        Source::setting_in_words(settings[0].0)
    } else {
        "A draw counts half".into()
    };
    let chart = Dots { dots, unit: Unit::Percent, origin: 0.5, columns: vec!["win rate"] };
    Ok(vec![Part::Chart(chart.draw(Heading::new(
        "matchups",
        "The first-named character's win rate",
        about,
    )))])
}

fn heat_map(
    source: &Source,
    [down, mut across]: [Vec<&str>; 2],
    setting: Setting,
    rows: &[&MatchupRow],
) -> Part {
    let mut records: HashMap<[&str; 2], Record> =
        rows.iter().map(|row| ([&*row.character_a, &*row.character_b], row.record())).collect();
    let is_square = down == across;
    let is_symmetric = is_square && setting[0] == setting[1];
    for row in rows.iter().filter(|_| is_symmetric) {
        records.entry([&row.character_b, &row.character_a]).or_insert(row.record().reversed());
    }
    let rate = |a, b| Some(records.get(&[a, b]).filter(|_| a != b || !is_symmetric)?.win_rate());
    let ranked = ranked_rows([&down, &across], 0.5, |a, b| Some(rate(a, b)?.rate()));
    let down: Vec<_> = ranked.into_iter().map(|(label, _)| label).collect();
    if is_square {
        across = down.clone();
    }
    let margins = records.values().map(|it| it.win_rate()).map(|it| (it.high() - it.low()) / 2.0);
    let about = format!(
        "{}; each cell ±{:.1} points",
        Source::setting_in_words(setting),
        100.0 * margins.fold(0.0, f64::max)
    );
    let heading = |label| if is_square { source.name(label) } else { source.marked_name(label) };
    let chart = HeatMap {
        rows: down.iter().map(|label| source.marked_name(label)).collect(),
        columns: across.iter().copied().map(heading).collect(),
        rates: down
            .iter()
            .map(|a| across.iter().map(|b| Some(rate(a, b)?.rate())).collect())
            .collect(),
        shading: Shading::USUAL,
    };
    Part::Chart(chart.draw(Heading::new(
        "matchups",
        "Each row's win rate against each column, in percent",
        about,
    )))
}

pub(super) fn tiers(source: &Source) -> Result<Vec<Part>, Error> {
    let rows: Vec<TierRow> = source.results.rows(TIERS)?;
    let (mut parts, mut is_measured) = (Vec::new(), false);
    for (setting, rows) in grouped_by(&rows, |it| {
        [&it.strategy, &it.strategy, &it.rules, &it.timeout_rule].map(String::as_str)
    }) {
        let [first, last] = [rows[0], rows[rows.len() - 1]]
            .map(|it| format!("{} ({})", source.name(&it.character), percent(it.win_rate)));
        let player =
            joined([format!("As {} plays them", setting[0]), source.setting_label(setting)]);
        parts.push(lead(format!("{player}, {first} is the strongest and {last} the weakest.")));
        let gain = |row: &TierRow| source.exploitability(&row.character, setting);
        is_measured |= rows.iter().any(|row| gain(row).is_some());
        let dot = |row: &&TierRow| {
            let matchup = |label, rate: f64| format!("{} {:.0}", source.name(label), 100.0 * rate);
            let notes = vec![
                matchup(&row.best_matchup, row.best_win_rate),
                matchup(&row.worst_matchup, row.worst_win_rate),
                gain(row).map_or("not measured".into(), |gain| Unit::Points.write(gain, 1)),
            ];
            Dot {
                label: source.marked_name(&row.character),
                values: [row.win_rate, row.ci_low, row.ci_high],
                notes,
            }
        };
        let columns = vec!["win rate", "best matchup", "worst matchup", "exploitability"];
        let chart = Dots {
            dots: rows.iter().map(dot).collect(),
            unit: Unit::Percent,
            origin: 0.5,
            columns,
        };
        let heading = Heading::new(
            "tiers",
            "Mean win rate against the other characters",
            Source::setting_in_words(setting),
        );
        parts.push(Part::Chart(chart.draw(heading)));
    }
    if !parts.is_empty() {
        parts.push(Part::Html(html! {
            p.note {
                "Exploitability is the points of win rate that an opponent gains by knowing how the "
                "strategy plays that character. A character with a high figure is played badly, and "
                "may be stronger than it looks. "
                @if is_measured { "It is a lower bound: the larger gain of the methods that were tried." } @else { code { "yomi exploit" } " measures it." }
            }
        }));
    }
    Ok(parts)
}

pub(super) fn picks(source: &Source) -> Result<Vec<Part>, Error> {
    let rows: Vec<PickRow> = source.results.rows(PICKS)?;
    let mut parts = Vec::new();
    for (setting, rows) in grouped_by(&rows, |it| {
        [&it.strategy, &it.strategy, &it.rules, &it.timeout_rule].map(String::as_str)
    }) {
        let pick = |row: &&PickRow| PickLine {
            names: [source.name(&row.character), source.marked_name(&row.character)],
            rate: row.pick_rate,
            win_rate_against_mix: row.win_rate_vs_picks,
        };
        parts.extend(pick_parts(rows.iter().map(pick), Source::setting_in_words(setting)));
    }
    Ok(parts)
}

/// One character's part in the best mix of picks.
pub(in crate::report::page) struct PickLine {
    /// Its name in a sentence, and in the chart.
    pub(in crate::report::page) names: [String; 2],
    pub(in crate::report::page) rate: f64,
    pub(in crate::report::page) win_rate_against_mix: f64,
}

pub(in crate::report::page) fn pick_parts(
    picks: impl Iterator<Item = PickLine>,
    about: String,
) -> [Part; 2] {
    let (picked, others): (Vec<_>, Vec<_>) = picks.partition(|it| it.rate > 0.0);
    let bar = |it: &PickLine| Bar {
        label: it.names[1].clone(),
        values: vec![it.rate],
        note: percent(it.rate),
    };
    let heading = Heading::new("picks", "The mix of blind picks that no character beats", about);
    let nearest = others.iter().take(3);
    let nearest =
        listed(nearest.map(|it| format!("{} ({})", it.names[0], percent(it.win_rate_against_mix))));
    let nearest = Some(nearest).filter(|it| !it.is_empty());
    let nearest =
        nearest.map_or(String::new(), |it| format!("Of the rest, {it} do best against that mix. "));
    [
        Part::Chart(
            Bars { bars: picked.iter().map(bar).collect(), parts: Vec::new() }.draw(heading),
        ),
        note(format!("{nearest}A point or two in one matchup can change the mix a great deal.")),
    ]
}
