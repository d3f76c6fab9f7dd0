//! Plans, moves and combos in words.

use yomi_engine::{Character, Kind, Play, Rank, Rules, View};

use crate::base::{counted, distinct, fixed, listed, printable, rules_in_words};
use crate::plan::PlanSummary;

/// Every kind of combat card.
pub(crate) const KINDS: [Kind; 5] =
    [Kind::Attack, Kind::Throw, Kind::Block, Kind::Dodge, Kind::Joker];

pub(crate) const NOTATION: &str =
    "t7 is the throw on the 7, > leads to the next move, and each + is a pump card.";

/// Says what `cfr` is, if it or `solver` is among these strategies.
pub(crate) fn about_strategies<'n>(
    names: impl IntoIterator<Item = &'n String>,
) -> Option<&'static str> {
    let is_network =
        |name: &String| matches!(name.split([':', '[']).next(), Some("cfr" | "solver"));
    names.into_iter().any(is_network).then_some(
        "cfr is a computer player: a small neural network that has learned, over millions of \
         matches against itself, to mix its moves so that they are hard to read.",
    )
}

pub(crate) fn kind_in_words(kind: Kind) -> &'static str {
    if kind == Kind::Joker { "Joker" } else { kind.name() }
}

/// What `view` asks for, and for whom.
pub(crate) fn question_in_words(view: &View) -> String {
    let whose = if view.owner() == view.seat() { "" } else { ", for the opponent" };
    format!("{}{whose}", view.prompt().describe())
}

/// A rank as a card prints it.
pub(crate) fn rank_in_words(rank: Rank) -> &'static str {
    if rank == Rank::Ten { "10" } else { rank.symbol() }
}

/// A rank and a face, whatever the suit: `block 8`, `Whirlwind K` or `Gold Burst`.
pub(crate) fn class_in_words(character: &Character, play: Play) -> String {
    let name = character.move_name(play).unwrap_or(character.printed(play).kind.name());
    match play.card().is_joker() {
        true => "Gold Burst".into(),
        false => format!("{name} {}", rank_in_words(play.rank())),
    }
}

/// Wins and losses in ten matches, as players write a matchup: `6-4`, or `5.3-4.7`.
pub(crate) fn out_of_ten(rate: f64) -> String {
    let tenths = (100.0 * rate).round_ties_even();
    format!("{}-{}", tenths / 10.0, (100.0 - tenths) / 10.0)
}

/// A sort of combo as `combos.csv` counts it, such as `3 moves from t7`.
pub(crate) fn combo_in_words(length: usize, opener: &str, is_hit_back: bool) -> String {
    format!("{length} moves from {opener}{}", if is_hit_back { " hit-back" } else { "" })
}

/// Tells `rules`, then the position if the plan has one, and its seed.
pub(crate) fn setting_in_words(summary: &PlanSummary, rules: &[Rules]) -> String {
    let start =
        summary.position.as_ref().map(|it| format!("; from a position in round {}", it.round));
    let rules: Vec<_> = rules.iter().copied().map(rules_in_words).collect();
    format!("{}{}; seed {}", rules.join("; "), start.unwrap_or_default(), summary.seed)
}

/// Gives text such as `3 matchups of 1,000 matches`.
pub(crate) fn size_in_words(bouts: usize, matches: u64) -> String {
    match bouts {
        1 => counted(matches, "match"),
        _ => format!("{} of {}", counted(bouts as u64, "matchup"), counted(matches, "match")),
    }
}

/// A few lines on who plays, how, and how often.
pub(crate) fn plan_in_words(summary: &PlanSummary) -> String {
    let pairings = summary.lineup.pairings();
    let [a, b] =
        [0, 1].map(
            |side| match &distinct(pairings.iter().map(|pairing| pairing[side].name()))[..] {
                [only] => only.clone(),
                many => counted(many.len() as u64, "character"),
            },
        );
    let lineup = match summary.champion().is_none() && a == b {
        true => format!("Pairings of {a}"),
        false => format!("{a} (A) against {b} (B)"),
    };
    let strategies = match summary.is_round_robin {
        true => format!("a round robin of {}", listed(distinct(summary.strategies.concat()))),
        false => {
            listed(summary.strategies.iter().map(|pair| distinct(pair.clone()).join(" against ")))
        }
    };
    let size = size_in_words(summary.bouts.len(), summary.matches);
    let mut lines = vec![
        format!("{lineup}, played by {strategies}"),
        format!("{size}; {}", setting_in_words(summary, &summary.rules)),
    ];
    lines.extend(summary.retraining().map(|it| {
        let matches = counted(it.matches, "match");
        format!("Both players are retrained for {matches} at each point, with {} seeds", it.seeds)
    }));
    lines.extend(summary.adapting.filter(|_| summary.retraining().is_none()).map(|matches| {
        format!(
            "A policy adapts for {} to each matchup that it was not trained on",
            counted(matches, "match")
        )
    }));
    lines.extend(summary.shard.map(|shard| format!("Shard {shard}")));
    lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
}

/// An interval whose ends may be unknown.
pub(crate) fn bounds_in_words(bounds: [Option<f64>; 2]) -> String {
    match bounds.map(|end| end.map(|end| fixed(end, 1))) {
        [Some(low), Some(high)] => format!("{low} to {high}"),
        [Some(low), None] => format!("{low} or more"),
        [None, Some(high)] => format!("{high} or less"),
        [None, None] => "wider than the sweep".into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bound_that_rounds_to_zero_has_no_sign() {
        assert_eq!(bounds_in_words([Some(-0.04), Some(0.26)]), "0.0 to 0.3");
    }
}
