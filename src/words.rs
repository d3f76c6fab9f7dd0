//! The words and notation that results use for the engine's values.

use yomi_engine::{Character, Kind, Play, Rank, Rules};

/// A plain enum's word, the same in CSV and in a terminal as in JSON.
pub(crate) fn word_for(value: impl serde::Serialize) -> String {
    match serde_json::to_value(value) {
        Ok(serde_json::Value::String(word)) => word,
        _ => String::new(),
    }
}

/// A move in combo notation: `4`, `t7` for a throw, `AAA` for three Aces, and `J[Charged Shot]`
/// where the card's two faces would otherwise read the same.
pub(crate) fn move_notation(character: &Character, play: Play) -> String {
    let short = |play: Play| {
        let printed = character.printed(play);
        let rank = if play.rank() == Rank::Ten { "T" } else { play.rank().symbol() };
        let prefix = if printed.kind == Kind::Throw { "t" } else { "" };
        format!("{prefix}{}", rank.repeat(printed.aces.max(1).into()))
    };
    let other = character.printed(play.rotated());
    let differs = other.kind.strikes() && other != character.printed(play);
    match character.move_name(play) {
        Some(name) if differs && short(play) == short(play.rotated()) => {
            format!("{}[{name}]", short(play))
        }
        _ => short(play),
    }
}

/// A combo such as `2>K+>J`, from each move and its number of pump cards.
pub(crate) fn line_notation(character: &Character, moves: &[(Play, u8)]) -> String {
    let pumped =
        |&(play, pumps): &(Play, u8)| move_notation(character, play) + &"+".repeat(pumps.into());
    moves.iter().map(pumped).collect::<Vec<_>>().join(">")
}

/// Such as `standard rules, last-card time-out`.
pub(crate) fn rules_in_words(rules: Rules) -> String {
    format!("{} rules, {} time-out", word_for(rules.ruleset()), word_for(rules.timeout()))
}
