//! How each character is played: its moves, its combos and its abilities.

use std::collections::HashMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use yomi_engine::Ability;

use super::{Part, grouped_by, joined, note, table};
use crate::base::{Error, percent, printable};
use crate::report::page::charts::{Bar, Bars, Heading};
use crate::report::page::source::{Source, plain};
use crate::report::wording::combo_in_words;
use crate::store::{ABILITIES, COMBOS, MOVES, SITUATIONS};

/// With more players than this, those of one strategy are taken together.
const MOST_PLAYERS: usize = 64;
/// With more than this, each does not get a chart of its cards.
const FEW_PLAYERS: usize = 4;

/// A character as one strategy plays it, or all the characters of a strategy.
struct PlayerRows<R> {
    name: String,
    matches: f64,
    rows: Vec<R>,
}

impl<R> PlayerRows<R> {
    fn is_one_character(&self, character: fn(&R) -> &String) -> bool {
        self.rows.iter().all(|row| character(row) == character(&self.rows[0]))
    }
}

/// The rows of a file, by player.
fn players<R: DeserializeOwned>(source: &Source, file: &str) -> Result<Vec<PlayerRows<R>>, Error> {
    type Who<'s> = (&'s str, [&'s str; 4]);
    fn who<'s>(characters: [&'s str; 2], setting: [&'s str; 4], side: usize) -> Who<'s> {
        let [a, b, rules, timeout] = plain(setting);
        (characters[side], [[a, b][side], [a, b][side], rules, timeout])
    }
    let sides = source.unpatched().flat_map(|row| {
        [0, 1].map(|side| {
            (who([&row.character_a, &row.character_b], row.setting(), side), row.record().matches())
        })
    });
    let sides = grouped_by(sides, |it| it.0);
    let is_pooled =
        sides.len() > MOST_PLAYERS || source.plan().round_robin && sides.len() > 2 * FEW_PLAYERS;
    let name = |&(label, setting): &Who| {
        let character = if is_pooled { String::new() } else { source.name(label) };
        let name = joined([character, source.setting_label(setting)]);
        if name.is_empty() { "All characters".into() } else { name }
    };
    let (mut players, mut places) = (Vec::new(), HashMap::new());
    for (name, sides) in grouped_by(sides, |(who, _)| name(who)) {
        places.extend(sides.iter().map(|(who, _)| (*who, players.len())));
        let matches = sides.iter().flat_map(|(_, own)| own).map(|it| it.1 as f64).sum();
        players.push(PlayerRows { name, matches, rows: Vec::new() });
    }
    for (key, row) in source.unpatched_rows::<R>(file)? {
        let own = who(key.characters(), key.setting(), usize::from(key.side == "b"));
        if let Some(&place) = places.get(&own) {
            players[place].rows.push(row);
        }
    }
    players.retain(|player| !player.rows.is_empty());
    Ok(players)
}

#[derive(Deserialize)]
struct SituationRow {
    combats: u64,
    attack_rate: Option<f64>,
    throw_rate: Option<f64>,
    block_rate: Option<f64>,
    dodge_rate: Option<f64>,
    joker_rate: Option<f64>,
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
    let mix = |player: &PlayerRows<SituationRow>| {
        let combats: f64 = player.rows.iter().map(|row| row.combats as f64).sum();
        let share = |kind: usize| {
            let rates = |it: &SituationRow| {
                [it.attack_rate, it.throw_rate, it.block_rate, it.dodge_rate, it.joker_rate]
            };
            player
                .rows
                .iter()
                .map(|it| it.combats as f64 * rates(it)[kind].unwrap_or(0.0))
                .sum::<f64>()
                / combats.max(1.0)
        };
        Bar { label: player.name.clone(), values: (0..5).map(share).collect(), note: String::new() }
    };
    let mut bars: Vec<_> = players(source, SITUATIONS)?.iter().map(mix).collect();
    if bars.len() > FEW_PLAYERS {
        bars.sort_by(|one, other| other.values[0].total_cmp(&one.values[0]));
    }
    let mut parts = Vec::new();
    if !bars.is_empty() {
        let chart = Bars { bars, parts: vec!["attack", "throw", "block", "dodge", "Joker"] };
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
    Ok(vec![
        Part::Chart(chart.draw(Heading::new(
            "combos",
            "Where the damage comes from",
            "Share of the damage of hits, by the length of their combo",
        ))),
        table(
            ["", "Most common combo", "per match", "mean damage", "Biggest seen", "damage"],
            players.iter().map(row),
        ),
        note(
            "t7 is the throw on the 7, > leads to the next move, and each + is a pump card. A hit-back \
             after a dodge is counted apart from the same combo as a first hit. Each row is over all of \
             that player's matchups, and both sides of a mirror match.",
        ),
    ])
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
