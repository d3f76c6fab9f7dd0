//! The `[sweep]` and `[retrain]` of an experiment.

use yomi_source::internal::{Fields, Node, Result, Value};

use super::keys::{Blame, assignments, count, word};
use super::request::Places;
use crate::plan::request::{Field, Variation};
use crate::plan::sweep::Retraining;

/// Each `[sweep]` table of the file.
pub(super) fn variations(fields: &Fields, places: &mut Places) -> Result<Vec<Variation>> {
    let read = |(place, table): (usize, &Node)| {
        places.note(Field::Variation(place), Some(table));
        let own = table.fields(&["vary", "sensitivity"])?;
        let mut variation = Variation::default();
        if let Some(node) = places.note(Field::Axes(place), own.get("vary")) {
            let axes = variation.axes.insert(Vec::new());
            for (index, item) in assignments(node)?.iter().enumerate() {
                places.note(Field::Axis(place, index), Some(item));
                axes.push(word(item)?.parse().blame(item)?);
            }
        }
        if let Some(node) = places.note(Field::Sensitivity(place), own.get("sensitivity")) {
            variation.sensitivity = node.flag()?;
        }
        Ok(variation)
    };
    fields.get("sweep").map_or(&[][..], Node::items).iter().enumerate().map(read).collect()
}

/// `retrain` is true, false, or a table of its settings.
pub(super) fn retraining(node: &Node) -> Result<Option<Retraining>> {
    let usual = Retraining::default();
    if !matches!(node.value, Value::Table(_)) {
        return Ok(node.flag()?.then_some(usual));
    }
    let fields = node.fields(&["matches", "seeds"])?;
    Ok(Some(Retraining {
        matches: fields.get("matches").map_or(Ok(usual.matches), count)?,
        seeds: fields.get("seeds").map_or(Ok(usual.seeds), |it| it.whole(Retraining::SEEDS))?,
    }))
}
