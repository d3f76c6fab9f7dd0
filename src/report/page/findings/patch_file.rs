//! A balance patch as the file that `--patch` reads.

use std::fmt::Write;

use yomi_engine::Character;

use crate::analysis::Change;
use crate::base::distinct;
use crate::plan::{Fighter, PATCH_FORMAT, Study};

/// It also has the patches that the study started from, so that it alone gives the final roster. Ids
/// and paths are all words that TOML takes as they are, and it writes a list of texts as JSON does.
pub(super) fn patch_file(study: &Study, changes: &[Change]) -> String {
    let id = |it: &Fighter| it.character().id().to_owned();
    let everyone = distinct(study.pairings().iter().flatten());
    let custom =
        everyone.iter().copied().map(id).filter(|id| !Character::BUILTIN_IDS.contains(&&**id));
    let first = everyone.iter().flat_map(|it| it.patches()).map(|it| it.to_string());
    let mut text = format!("# A balance patch, for --patch.\nformat = {PATCH_FORMAT}\n");
    for (key, list) in [("custom", Vec::from_iter(custom)), ("first", first.collect())] {
        if !list.is_empty() {
            let _ = writeln!(text, "{key} = {}", serde_json::Value::from(list));
        }
    }
    for own in changes.chunk_by(|one, next| one.fighter == next.fighter) {
        let _ = writeln!(text, "\n[patches.{}]", id(&own[0].fighter));
        for Change { lever, steps, .. } in own {
            let dial = &lever.dial;
            let _ =
                writeln!(text, "{} = {}  # was {}", dial.path(), dial.text(*steps), dial.text(0));
        }
    }
    text
}
