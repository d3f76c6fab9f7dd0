//! How each character is played: its mix in each situation, its moves and its abilities.

use serde::Deserialize;
use yomi_engine::Ability;

use super::players::{FEW_PLAYERS, PlayerRows, players};
use super::{Part, grouped_by};
use crate::base::{Error, percent, printable};
use crate::report::page::charts::{Bar, Bars, Heading};
use crate::report::page::source::Source;
use crate::report::wording::{KINDS, kind_in_words};
use crate::stats::Situation;
use crate::store::{ABILITIES, MOVES, SITUATIONS};

#[derive(Deserialize)]
struct SituationRow {
    situation: String,
    combats: u64,
    attack_rate: Option<f64>,
    throw_rate: Option<f64>,
    block_rate: Option<f64>,
    dodge_rate: Option<f64>,
    joker_rate: Option<f64>,
}

/// The share of each kind of combat card, over all these rows.
fn mix_bar<'r>(label: String, rows: impl IntoIterator<Item = &'r SituationRow>) -> Bar {
    let (mut combats, mut counts) = (0.0, [0.0; KINDS.len()]);
    for it in rows {
        combats += it.combats as f64;
        let rates = [it.attack_rate, it.throw_rate, it.block_rate, it.dodge_rate, it.joker_rate];
        for (count, rate) in counts.iter_mut().zip(rates) {
            *count += it.combats as f64 * rate.unwrap_or(0.0);
        }
    }
    Bar { label, values: counts.map(|it| it / f64::max(combats, 1.0)).into(), note: String::new() }
}

pub(super) fn situations(source: &Source) -> Result<Vec<Part>, Error> {
    let mut players = players::<SituationRow>(source, SITUATIONS)?;
    if players.len() > FEW_PLAYERS {
        let rows = players.into_iter().flat_map(|player| player.rows).collect();
        players = vec![PlayerRows { name: "All players".into(), matches: 0.0, rows }];
    }
    let mut bars = Vec::new();
    for player in &players {
        for situation in Situation::ALL.map(Situation::word) {
            let rows = player.rows.iter().filter(|it| it.situation == situation && it.combats > 0);
            let label = format!("{}, {}", player.name, situation.replace('_', " "));
            bars.extend(rows.clone().next().map(|_| mix_bar(label, rows)));
        }
    }
    let heading = Heading::new(
        "situations",
        "How the mix changes with the situation",
        "Share of the combats in that situation",
    );
    let parts = KINDS.map(kind_in_words).into();
    Ok(Vec::from_iter((!bars.is_empty()).then(|| Part::Chart(Bars { bars, parts }.draw(heading)))))
}

#[derive(Deserialize)]
struct MoveRow {
    character: String,
    rank: String,
    kind: String,
    name: String,
    revealed: u64,
    won: u64,
}

pub(super) fn moves(source: &Source) -> Result<Vec<Part>, Error> {
    let mix = |player: &PlayerRows<SituationRow>| mix_bar(player.name.clone(), &player.rows);
    let mut bars: Vec<_> = players(source, SITUATIONS)?.iter().map(mix).collect();
    if bars.len() > FEW_PLAYERS {
        bars.sort_by(|one, other| other.values[0].total_cmp(&one.values[0]));
    }
    let mut parts = Vec::new();
    if !bars.is_empty() {
        let chart = Bars { bars, parts: KINDS.map(kind_in_words).into() };
        parts.push(Part::Chart(chart.draw(Heading::new(
            "moves",
            "What is played as the combat card",
            "Share of all combats",
        ))));
    }

    let players = players::<MoveRow>(source, MOVES)?;
    let few = players.iter().filter(|_| players.len() <= FEW_PLAYERS);
    for player in few.filter(|player| player.is_one_character(|row| &row.character)) {
        let combats: f64 = player.rows.iter().map(|row| row.revealed as f64).sum();
        let bar = |((rank, name), rows): ((&String, &String), Vec<&MoveRow>)| {
            let [revealed, won] = [0, 1]
                .map(|it| rows.iter().map(|row| [row.revealed, row.won][it] as f64).sum::<f64>());
            let note =
                format!("{}, wins {:.0}%", percent(revealed / combats), 100.0 * won / revealed);
            (revealed > 0.0).then(|| Bar {
                label: printable(&format!("{name} ({rank})")).into(),
                values: vec![revealed],
                note,
            })
        };
        let faces = grouped_by(&player.rows, |it| {
            (&it.rank, if it.name.is_empty() { &it.kind } else { &it.name })
        });
        let mut bars: Vec<_> = faces.into_iter().filter_map(bar).collect();
        bars.sort_by(|one, other| other.values[0].total_cmp(&one.values[0]));
        let heading = Heading::new(
            "cards",
            format!("Combat cards of {}", player.name),
            "How often each is revealed, and how often it then wins the combat",
        );
        parts.push(Part::Chart(Bars { bars, parts: Vec::new() }.draw(heading)));
    }
    Ok(parts)
}

#[derive(Deserialize)]
struct AbilityRow {
    character: String,
    ability: String,
    uses: u64,
}

pub(super) fn abilities(source: &Source) -> Result<Vec<Part>, Error> {
    let mut bars = Vec::new();
    for player in players::<AbilityRow>(source, ABILITIES)? {
        if !player.is_one_character(|row| &row.character) {
            continue;
        }
        for (id, rows) in grouped_by(&player.rows, |row| &row.ability) {
            let printed = Ability::ALL.iter().find(|it| it.id() == id);
            let name = printed.map_or_else(|| id.replace('_', " "), |it| it.name().into());
            let uses =
                rows.iter().map(|row| row.uses as f64).sum::<f64>() / player.matches.max(1.0);
            let label = printable(&format!("{}: {name}", player.name)).into();
            bars.push(Bar { label, values: vec![uses], note: format!("{uses:.2}") });
        }
    }
    let heading =
        Heading::new("abilities", "How often each ability takes effect", "Times in a match");
    Ok(Vec::from_iter(
        (!bars.is_empty()).then(|| Part::Chart(Bars { bars, parts: Vec::new() }.draw(heading))),
    ))
}
