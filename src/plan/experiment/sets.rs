//! The `[sets]` of an experiment.

use yomi_source::internal::{Node, Result};

use super::keys::{Blame, word, words};
use crate::plan::set_format::{DrawRule, SetFormat};

pub(super) fn read(table: &Node) -> Result<SetFormat> {
    let fields = table.fields(&["best_of", "ban", "pool_a", "pool_b", "draws"])?;
    let names = |key| -> Result<Vec<String>> {
        let items = fields.get(key).map(words).transpose()?.unwrap_or_default();
        items.iter().map(|item| word(item).map(String::from)).collect()
    };
    let mut format = SetFormat::default();
    if let Some(node) = fields.get("best_of") {
        format.best_of = node.whole(1..=SetFormat::MAX_BEST_OF)?;
        format.choices(&[""]).blame(node)?;
    }
    if let Some(node) = fields.get("draws") {
        let rules = [("replay", DrawRule::Replay), ("both-win", DrawRule::BothWin)];
        format.draws = node.choice(&rules, |rule| rule.0)?.1;
    }
    Ok(SetFormat { bans: names("ban")?, pools: [names("pool_a")?, names("pool_b")?], ..format })
}
