//! Reading files and patches.

pub(crate) use yomi_source::{
    Fields, Node, Result, SourceError, Value, nearest, parse, quoted, read, same_word, suggestion,
};

use crate::card::Rank;

/// One of the thirteen ranks on a character's sheet.
pub(crate) fn rank(node: &Node) -> Result<Rank> {
    let numbered = node.whole(2..=10_usize).ok().map(|number| Rank::PRINTED[number - 2]);
    let rank = numbered.or_else(|| node.word()?.parse().ok());
    rank.filter(|&rank| rank != Rank::Joker)
        .ok_or_else(|| node.unfit("write 2 to 10, J, Q, K or A"))
}
