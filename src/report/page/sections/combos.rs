//! Each player's combos.

use serde::Deserialize;

use super::players::{FEW_PLAYERS, PlayerRows, by_player, players};
use super::{Part, grouped_by, note, table};
use crate::base::{Error, counted, fixed};
use crate::report::page::charts::{Bar, Bars, Heading};
use crate::report::page::document::paragraph;
use crate::report::page::source::Source;
use crate::report::wording::{NOTATION, combo_in_words};
use crate::stats::LineCounts;
use crate::store::COMBOS;

#[derive(Deserialize)]
struct ComboRow {
    opener: String,
    hit_back: bool,
    length: u8,
    count: u64,
    mean_damage: f64,
    max_damage: u32,
    max_line: String,
}

pub(super) fn combos(source: &Source) -> Result<Vec<Part>, Error> {
    let players = players::<ComboRow>(source, COMBOS)?;
    let total = |rows: &[&ComboRow], of: fn(&ComboRow) -> f64| {
        rows.iter().map(|row| row.count as f64 * of(row)).sum::<f64>()
    };
    let bar = |player: &PlayerRows<ComboRow>| {
        let damage = |length: u8| {
            let own: Vec<_> =
                player.rows.iter().filter(|row| row.length.min(4) == length).collect();
            total(&own, |row| row.mean_damage)
        };
        let all: f64 = (1..=4).map(damage).sum();
        Bar {
            label: player.name.clone(),
            values: (1..=4).map(|it| damage(it) / all.max(1.0)).collect(),
            note: String::new(),
        }
    };
    let row = |player: &PlayerRows<ComboRow>| {
        let sorts = grouped_by(player.rows.iter().filter(|row| row.length > 1), |row| {
            (&row.opener, row.length, row.hit_back)
        });
        let commonest = sorts
            .iter()
            .map(|(sort, rows)| (sort, total(rows, |_| 1.0), total(rows, |it| it.mean_damage)));
        // Of equals the first is taken, as in the terminal.
        let commonest = commonest.rev().max_by(|one, other| one.1.total_cmp(&other.1));
        let [sort, often, damage] = commonest.map_or_else(
            Default::default,
            |(&(opener, length, hit_back), count, damage)| {
                [
                    combo_in_words(length.into(), opener, hit_back),
                    format!("{:.3}", count / player.matches),
                    format!("{:.1}", damage / count),
                ]
            },
        );
        let biggest = player.rows.iter().rev().max_by_key(|row| row.max_damage);
        let [line, most] = biggest
            .map_or_else(Default::default, |it| [it.max_line.clone(), it.max_damage.to_string()]);
        [player.name.clone(), sort, often, damage, line, most]
    };
    if players.is_empty() {
        return Ok(Vec::new());
    }
    let chart = Bars {
        bars: players.iter().map(bar).collect(),
        parts: vec!["one hit", "two moves", "three", "four or more"],
    };
    let mut parts = vec![
        Part::Chart(chart.draw(Heading::new(
            "combos",
            "Where the damage comes from",
            "Share of the damage of hits, by the length of their combo",
        ))),
        table(
            ["", "Most common combo", "per match", "mean damage", "Biggest seen", "damage"],
            players.iter().map(row),
        ),
    ];
    parts.extend(lines(source));
    parts.push(note(format!(
        "{NOTATION} A hit-back after a dodge is counted apart from the same combo as a first hit, but \
         not among the lines. Each row is over all of that player's matchups, and both sides of a \
         mirror match."
    )));
    Ok(parts)
}

/// Each player's commonest lines, if the folder's matches can be played again.
fn lines(source: &Source) -> Vec<Part> {
    let Some((matches, rows)) = source.lines() else { return Vec::new() };
    let players = by_player(source, rows);
    let most = if players.len() > FEW_PLAYERS { 3 } else { 6 };
    let rows = players.into_iter().flat_map(|player| {
        let played = (matches * player.rows.len() as u64) as f64;
        let mut counts = LineCounts::default();
        player.rows.into_iter().for_each(|it| counts.merge(it));
        let row = |(line, count, damage): (&str, u64, f64)| {
            [player.name.clone(), line.into(), fixed(count as f64 / played, 2), fixed(damage, 1)]
        };
        Vec::from_iter(counts.commonest().into_iter().take(most).map(row))
    });
    let about = format!(
        "These are the commonest lines in the first {} of each matchup.",
        counted(matches, "match")
    );
    vec![paragraph(about), table(["", "Line", "per match", "mean damage"], rows)]
}
