//! What each table should hold, going by the plan and by `matchups.csv`.

use std::collections::HashMap;

use yomi_engine::{Character, Seat};

use super::group::{Amount, Expected, Group, counted, key};
use super::shape::{BETWEEN, CHARACTER, SIDE};
use super::{MatchupRow, PlacedRow, Tables, cells_of, charts, key_of_bout, sweep};
use crate::analysis::{Matrix, Record, strongest_first};
use crate::base::{Error, distinct};
use crate::plan::{Bout, PlanSummary};
use crate::stats::{Situation, distinct_faces};
use crate::store::names::{
    ABILITIES, COMBOS, EVEN, MOVES, PICKS, RATINGS, ROUND_ROBIN, ROUNDS, SITUATIONS, SWEEP, TIERS,
};
use crate::store::spreadsheet::{Number, Row};

/// `picks.csv` keeps six digits of a win rate.
const PICKS_ROUNDING: f64 = 1e-6;

/// The place in the plan of each bout that has been started, and its matches. Bouts are played in
/// order, so only the last may be short.
pub(super) fn played(summary: &PlanSummary, mut matches: u64) -> Vec<(usize, u64)> {
    let take = |bout| {
        let share = summary.share(bout);
        let own = matches.min(share.end - share.start);
        matches -= own;
        (own > 0).then_some((bout, own))
    };
    summary.own_bouts().map_while(take).collect()
}

pub(super) fn matchups(summary: &PlanSummary, played: &[(usize, u64)]) -> Expected {
    let group = |&(bout, matches): &(usize, u64)| {
        Group::new(key_of_bout(&summary.bouts[bout])).totalling(matches as f64)
    };
    Expected::new(played.iter().map(group)).measuring("number of matches", |row| {
        Ok(Number::exact(row.parse::<MatchupRow>()?.record().matches() as f64))
    })
}

/// What any table but `matchups.csv` should hold.
pub(super) fn of(file: &str, tables: &Tables) -> Result<Expected, Error> {
    Ok(match file {
        TIERS => tiers(tables),
        PICKS => picks(tables)?,
        RATINGS => Expected::new(strategies(tables, false))
            .measuring("win rate", win_rate)
            .ranked_by(|row| row.number("rating")),
        ROUND_ROBIN => Expected::new(strategies(tables, true)).measuring("win rate", win_rate),
        SWEEP => sweep::effects(tables),
        EVEN => sweep::evens(tables),
        ROUNDS => rounds(tables),
        COMBOS => combos(tables)?,
        ABILITIES => abilities(tables),
        MOVES => fixed_rows(tables, |character| distinct_faces(character).len()),
        SITUATIONS => fixed_rows(tables, |_| Situation::ALL.len()),
        _ => Expected::new([]),
    })
}

fn win_rate(row: &Row) -> Result<Number, Error> {
    row.number("win_rate")
}

fn rounds(tables: &Tables) -> Expected {
    let group = |(bout, played): (&Bout, &PlacedRow)| {
        let matches = played.row.record().matches() as f64;
        let rounds =
            played.mean_rounds.map_or(Amount::at_least(0.0), |it| it.times(matches).into());
        Group::new(key_of_bout(bout)).of_rows(1..=usize::MAX).totalling(matches).totalling(rounds)
    };
    Expected::new(tables.bouts().map(group))
        .measuring("number of matches", |row| counted(row, "matches"))
        .measuring("number of rounds", |row| {
            Ok(counted(row, "rounds")?.times(row.count("matches")? as f64))
        })
}

/// Each side of each bout, with its key.
fn sides(tables: &Tables) -> impl Iterator<Item = (&Bout, Seat, String)> {
    tables.bouts().flat_map(|(bout, _)| {
        Seat::BOTH.map(|seat| (bout, seat, [&key_of_bout(bout), seat.id()].join(BETWEEN)))
    })
}

/// With no checksum, only the damage of the moves shows that combos are missing.
fn combos(tables: &Tables) -> Result<Expected, Error> {
    let mut damage = HashMap::<String, f64>::new();
    if tables.manifest.checksums.is_empty() && tables.manifest.has(MOVES) {
        let read = |row: &Row, _| Ok((cells_of(row, SIDE)?, row.count("damage")?));
        for (side, dealt) in tables.checked(MOVES, of(MOVES, tables)?, read)? {
            *damage.entry(side).or_default() += dealt as f64;
        }
    }
    // Bouts that share a key have one total between them.
    let group = |(_, _, key): (_, _, String)| {
        let least = Amount::at_least(damage.remove(&key).unwrap_or(0.0));
        Group::new(key).of_rows(0..=usize::MAX).totalling(least)
    };
    Ok(Expected::new(sides(tables).map(group)).measuring("damage", |row| {
        Ok(row.number("mean_damage")?.times(row.count("count")? as f64))
    }))
}

/// The rows are in the order in which each character lists its abilities.
fn abilities(tables: &Tables) -> Expected {
    Expected::new(sides(tables).flat_map(|(bout, seat, side)| {
        let fighter = &bout.pairing()[seat];
        fighter.character().abilities().map(move |(ability, _)| {
            let id = fighter.character().id_of(ability);
            Group::new([side.as_str(), &key([fighter.label(), id])].join(BETWEEN))
        })
    }))
}

/// The rows of a table in which a character has so `many`, whatever was played.
fn fixed_rows(tables: &Tables, many: fn(&Character) -> usize) -> Expected {
    let mut sizes = HashMap::new();
    Expected::new(sides(tables).map(|(bout, seat, key)| {
        let fighter = &bout.pairing()[seat];
        let size = *sizes.entry(fighter.label()).or_insert_with(|| many(fighter.character()));
        Group::new(key).of_rows(size..=size)
    }))
}

/// A group for each character of each chart, with the total that `total` gives for it. That is
/// told the chart, the keys of its characters, and which one it is.
fn characters(tables: &Tables, total: impl Fn(&Matrix, &[String], usize) -> Number) -> Expected {
    let mut groups = Vec::new();
    for (section, (matrix, chart)) in charts(&tables.matchups()).into_iter().enumerate() {
        let keys =
            Vec::from_iter(matrix.entries.iter().map(|it| key(chart.0.iter().chain([&it.label]))));
        let totals = (0..keys.len()).map(|row| (row, total(&matrix, &keys, row)));
        let totals = strongest_first(totals, |it| it.1.value);
        groups.extend(totals.into_iter().map(|(row, total)| {
            Group::new(keys[row].clone()).in_section(section).totalling(total)
        }));
    }
    Expected::new(groups)
}

fn tiers(tables: &Tables) -> Expected {
    let rate = |matrix: &Matrix, keys: &[String], row| {
        let others = (0..keys.len()).filter(|&column| column != row);
        Number::exact(others.map(|it| matrix.record(row, it)).sum::<Record>().win_rate().rate())
    };
    characters(tables, rate).measuring("win rate", win_rate)
}

/// Several mixes may be best, so the win rates are worked out against the file's own.
fn picks(tables: &Tables) -> Result<Expected, Error> {
    let read = |row: &Row, _| Ok((cells_of(row, CHARACTER)?, row.number("pick_rate")?));
    let anyone = characters(tables, |_, _, _| Number::exact(0.0));
    let mix: HashMap<_, _> = tables.checked(PICKS, anyone, read)?.into_iter().collect();
    let against_mix = |matrix: &Matrix, keys: &[String], row| {
        let parts =
            (0..).zip(keys).map(|(column, key)| mix[key].times(matrix.win_rate(row, column)));
        let value = parts.clone().map(|part| part.value).sum();
        Number { value, rounding: parts.map(|part| part.rounding).sum::<f64>() + PICKS_ROUNDING }
    };
    Ok(characters(tables, against_mix)
        .measuring("win rate", |row| row.number("win_rate_vs_picks"))
        .ranked_by(|row| row.number("pick_rate")))
}

/// Each strategy of a round robin, or each of its pairs, with its win rate.
fn strategies(tables: &Tables, by_opponent: bool) -> Vec<Group> {
    let (summary, mut records) = (&tables.summary, HashMap::<_, Record>::new());
    let key_of = |rules: yomi_engine::Rules, pair: [&String; 2]| {
        let names = pair.into_iter().take(if by_opponent { 2 } else { 1 }).map(String::as_str);
        key([rules.ruleset().id(), rules.timeout().id()].into_iter().chain(names))
    };
    for (bout, played) in tables.bouts() {
        let ([a, b], record) = (&bout.players, played.row.record());
        for (pair, record) in [([a, b], record), ([b, a], record.reversed())] {
            let total = records.entry(key_of(bout.rules(), pair)).or_default();
            *total = [*total, record].into_iter().sum();
        }
    }
    let (names, mut groups) = (distinct(summary.strategies.concat()), Vec::new());
    for (section, &rules) in summary.rules.iter().enumerate() {
        for pair in names.iter().flat_map(|a| names.iter().map(move |b| [a, b])) {
            let key = key_of(rules, pair);
            let rate = records.remove(&key).map(|record| record.win_rate().rate());
            groups.extend(rate.map(|rate| Group::new(key).in_section(section).totalling(rate)));
        }
    }
    groups
}
