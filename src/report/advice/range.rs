//! What the opponent probably holds, and will probably play.

use yomi_engine::{CardSet, Character, Kind, Play, PlaySet, Rank};
use yomi_strategies::internal::Appraisal;

use crate::report::wording::{KINDS, class_in_words, kind_in_words};
use crate::stats::{Worths, all_plays, class_of};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Topic {
    /// A kind of move, or the Aces for a super.
    Holds,
    HoldsRank,
    PlaysKind,
    Plays,
}

impl Topic {
    pub(super) fn id(self) -> &'static str {
        ["holds", "holds_rank", "plays_kind", "plays"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Read {
    pub(super) topic: Topic,
    pub(super) text: String,
    pub(super) probability: f64,
}

/// All that `appraisal` says of an opponent who plays `character`.
pub(super) fn reads(appraisal: &Appraisal, character: &Character) -> Vec<Read> {
    let holding = |topic, text, cards: CardSet, least: u32| {
        let hands = appraisal.hands.iter().filter(|(hand, _)| (*hand & cards).len() >= least);
        Read { topic, text, probability: hands.map(|it| it.1).sum() }
    };
    let mut reads = Vec::new();
    for kind in KINDS.into_iter().rev() {
        // A super is no move until it can be paid for, so it has a row of its own.
        let is_it = |play: &Play| {
            let printed = character.printed(*play);
            printed.kind == kind
                && printed.aces <= 1
                && play.card().is_joker() == (kind == Kind::Joker)
        };
        let cards = all_plays().filter(is_it).collect::<PlaySet>().cards();
        let text =
            format!("{} {}", if kind == Kind::Attack { "an" } else { "a" }, kind_in_words(kind));
        reads.extend((!cards.is_empty()).then(|| holding(Topic::Holds, text, cards, 1)));
    }
    for play in all_plays().filter(|&it| it.rank() == Rank::Ace && it == class_of(it)) {
        let (aces, name) = (character.printed(play).aces.max(1), character.move_name(play));
        let cost = if aces == 1 { "an Ace".into() } else { format!("{aces} Aces") };
        let text = format!("{cost} for {}", name.unwrap_or(character.printed(play).kind.name()));
        if reads.iter().all(|it| it.text != text) {
            reads.push(holding(Topic::Holds, text, CardSet::ACES, aces.into()));
        }
    }
    let of_rank =
        |rank: Rank| holding(Topic::HoldsRank, rank.to_string(), CardSet::of_rank(rank), 1);
    reads.extend(Worths::ranks().map(of_rank));

    let replies = appraisal.replies.iter().filter_map(|it| Some((it.play?, it.probability)));
    let mut kinds = Vec::from_iter(KINDS.map(|kind| {
        let own = replies.clone().filter(|it| character.printed(it.0).kind == kind);
        let probability = own.map(|it| it.1).sum();
        Read { topic: Topic::PlaysKind, text: kind_in_words(kind).into(), probability }
    }));
    kinds.sort_by(|one, other| other.probability.total_cmp(&one.probability));
    reads.extend(kinds.into_iter().filter(|_| replies.clone().next().is_some()));
    reads.extend(replies.map(|(play, probability)| Read {
        topic: Topic::Plays,
        text: class_in_words(character, play),
        probability,
    }));
    reads
}
