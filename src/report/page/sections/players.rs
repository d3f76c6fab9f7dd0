//! The rows of a table, gathered by who played.

use std::collections::HashMap;

use serde::de::DeserializeOwned;

use super::{grouped_by, joined};
use crate::base::Error;
use crate::report::page::source::{RowKey, Source, plain};

/// With more players than this, those of one strategy are taken together.
const MOST_PLAYERS: usize = 64;
/// With more than this, each does not get a chart of its cards.
pub(super) const FEW_PLAYERS: usize = 4;

/// A character as one strategy plays it, or all the characters of a strategy.
pub(super) struct PlayerRows<R> {
    pub(super) name: String,
    pub(super) matches: f64,
    pub(super) rows: Vec<R>,
}

impl<R> PlayerRows<R> {
    pub(super) fn is_one_character(&self, character: fn(&R) -> &String) -> bool {
        self.rows.iter().all(|row| character(row) == character(&self.rows[0]))
    }
}

/// The rows of a file, by player.
pub(super) fn players<R: DeserializeOwned>(
    source: &Source,
    file: &str,
) -> Result<Vec<PlayerRows<R>>, Error> {
    Ok(by_player(source, source.unpatched_rows(file)?))
}

pub(super) fn by_player<R>(source: &Source, rows: Vec<(RowKey, R)>) -> Vec<PlayerRows<R>> {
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
    for (key, row) in rows {
        let own = who(key.characters(), key.setting(), usize::from(key.side == "b"));
        if let Some(&place) = places.get(&own) {
            players[place].rows.push(row);
        }
    }
    players.retain(|player| !player.rows.is_empty());
    players
}
