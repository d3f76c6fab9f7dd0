//! What is compared of each table that is read back.

use std::borrow::Cow;

use sha2::{Digest, Sha256};

use crate::base::{Error, Table};
use crate::store::names::{
    ABILITIES, COMBOS, EVEN, MATCHUPS, MOVES, PICKS, RATINGS, ROUND_ROBIN, ROUNDS, SITUATIONS,
    SWEEP, TIERS,
};
use crate::store::spreadsheet::{Columns, Row, canonical, tidied};

const ABILITY: Columns = &[
    "character_a",
    "strategy_a",
    "character_b",
    "strategy_b",
    "rules",
    "timeout_rule",
    "side",
    "character",
    "ability",
];
pub(super) const SIDE: Columns = ABILITY.split_at(7).0;
/// The columns that say which bout a row is about.
pub(crate) const BOUT: Columns = ABILITY.split_at(6).0;
pub(super) const CHARACTER: Columns = &["strategy", "rules", "timeout_rule", "character"];
const POINT: Columns = &[
    "strategy_a",
    "strategy_b",
    "rules",
    "timeout_rule",
    "opponent",
    "path",
    "path_2",
    "value_2",
    "value",
];

/// The columns with a value that a patch sets, which may be a number, a flag or other text.
pub(super) const PATCHED: Columns = &["value", "value_2", "was"];

/// The columns of a table that no spreadsheet rounds.
///
/// Folders hold checksums of these, so a table's lists can never change.
#[derive(Debug)]
pub(super) struct Shape {
    pub(super) file: &'static str,
    /// The columns that say which part of the plan a row is about.
    pub(super) key: Columns<'static>,
    texts: Columns<'static>,
    pub(super) counts: Columns<'static>,
}

const SHAPES: &[Shape] = &[
    Shape::new(MATCHUPS, BOUT, &[], &["wins_a", "wins_b", "draws", "timeouts"]),
    Shape::new(COMBOS, SIDE, &["opener", "max_line"], &["length", "count", "max_damage"]),
    Shape::new(MOVES, SIDE, &["character", "rank", "kind", "name"], &["revealed", "won"]),
    Shape::new(SITUATIONS, SIDE, &["situation"], &["combats", "won", "face_down_chances"]),
    Shape::new(ABILITIES, ABILITY, &[], &["uses"]),
    Shape::new(ROUNDS, BOUT, &["ending"], &["rounds", "matches"]),
    Shape::new(TIERS, CHARACTER, &["best_matchup", "worst_matchup"], &[]),
    Shape::new(PICKS, CHARACTER, &[], &[]),
    Shape::new(RATINGS, &["rules", "timeout_rule", "strategy"], &[], &["matches"]),
    Shape::new(ROUND_ROBIN, &["rules", "timeout_rule", "strategy", "opponent"], &[], &["matches"]),
    Shape::new(SWEEP, POINT, &["was"], &["wins_a", "wins_b"]),
    Shape::new(EVEN, POINT.split_at(8).0, &[], &[]),
];

impl Shape {
    const fn new(
        file: &'static str,
        key: Columns<'static>,
        texts: Columns<'static>,
        counts: Columns<'static>,
    ) -> Shape {
        Shape { file, key, texts, counts }
    }

    pub(super) fn of(file: &str) -> Option<&'static Shape> {
        SHAPES.iter().find(|shape| shape.file == file)
    }

    pub(super) fn columns(&self) -> Vec<&'static str> {
        [self.key, self.texts, self.counts].concat()
    }
}

/// The cells of `row` in these columns, in one string.
pub(crate) fn cells_of(row: &Row, columns: Columns) -> Result<String, Error> {
    let cells = columns.iter().map(|name| row.text(name)).collect::<Result<Vec<_>, _>>()?;
    Ok(cells.join(BETWEEN))
}

/// No cell that yomi writes has a control character.
pub(super) const BETWEEN: &str = "\t";

/// The checksum of a table's contents, whatever the order of its rows and columns.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Checksum(Option<u64>);

impl Checksum {
    /// Adds rows of the table in `file`, as they are written.
    pub(crate) fn add_table(&mut self, file: &str, table: &Table) {
        let Some(shape) = Shape::of(file) else { return };
        let place = |name| table.header().iter().position(|it| it == name);
        let columns: Vec<_> = (shape.columns().into_iter())
            .map(|name| (place(name).expect("no column is dropped"), PATCHED.contains(&name)))
            .collect();
        for row in table.rows() {
            let cell = |&(place, is_value): &(usize, bool)| {
                let text = row[place].to_string();
                let text = tidied(&text);
                if is_value { canonical(text) } else { Cow::from(text) }.into_owned()
            };
            self.add_row(&Vec::from_iter(columns.iter().map(cell)).join(BETWEEN));
        }
    }

    pub(super) fn add_row(&mut self, cells: &str) {
        let hash = Sha256::digest(cells);
        let hash = u64::from_be_bytes(std::array::from_fn(|byte| hash[byte]));
        self.0 = Some(self.0.unwrap_or(0).wrapping_add(hash));
    }

    /// As `run.json` has it. A table that has no rows, or is never read back, has none.
    pub(crate) fn text(self) -> Option<String> {
        self.0.map(|sum| format!("{sum:016x}"))
    }
}
