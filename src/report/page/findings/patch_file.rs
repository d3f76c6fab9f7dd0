//! A balance patch as the file that `--patch` reads.

use std::fmt::Write;

use yomi_engine::Character;

use crate::analysis::Change;
use crate::base::distinct;
use crate::plan::PATCH_FORMAT;

/// Ids and paths are all words that TOML takes as they are.
pub(super) fn patch_file(changes: &[Change]) -> String {
    let id = |it: &Change| it.fighter.character().id().to_owned();
    let mut text = format!("# A balance patch, for --patch.\nformat = {PATCH_FORMAT}\n");
    let custom =
        distinct(changes.iter().map(id).filter(|id| !Character::BUILTIN_IDS.contains(&&**id)));
    if !custom.is_empty() {
        let _ = writeln!(text, "custom = {custom:?}");
    }
    for own in changes.chunk_by(|one, next| one.fighter == next.fighter) {
        let _ = writeln!(text, "\n[patches.{}]", id(&own[0]));
        for Change { lever, steps, .. } in own {
            let dial = &lever.dial;
            let _ =
                writeln!(text, "{} = {}  # was {}", dial.path(), dial.text(*steps), dial.text(0));
        }
    }
    text
}
