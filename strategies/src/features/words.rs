//! The words that name a policy's rows. Policy files hold them, so they must never change.
//!
//! A card is named twice: by its rank, which finds what a known character has learned about it,
//! and by what is printed on it, which carries over to an edited or a new character.

use yomi_engine::internal::CardSetExt;
use yomi_engine::{
    Ability, Card, CardSet, Character, Choice, Face, Kind, Move, Play, Rank, Suit, Term,
};

use super::{CRITIC_PREFIX, OUTPUT_PREFIX};
use crate::nn::{Block, CountBlock, Inputs, Layout, Terms};

/// The thirteen printed ranks and the Joker.
pub(super) const RANKS: usize = 14;

/// How much a printed property counts, beside the rank.
const PROPERTY: f32 = 0.5;

/// Whether each matchup has a row of this name, beside the character's. The right mix of moves
/// differs most between matchups, and a file has room for only the rows that bear most on it.
pub(super) fn has_twin(name: &str) -> bool {
    const MINOR: &[&str] = &["discard.", "last.", "plays.", "coming", "marked.", "asked_by."];
    const REDUNDANT: &[&str] = &["bias", "me", "foe", "first", "combat_card"];
    let (part, word) = (name.split('/').next(), name.rsplit('/').next().unwrap_or(name));
    let is_count = ["x2", "x3", "x4"].iter().any(|count| word.ends_with(count));
    match part {
        Some(OUTPUT_PREFIX) => word.starts_with("use.") || word.starts_with("pass."),
        Some("guess" | CRITIC_PREFIX) => {
            let is_minor = is_count || MINOR.iter().any(|start| word.starts_with(start));
            matches!(word, "discard.A" | "discard.Joker" | "exposed.Ax2" | "hand.Ax2")
                || !is_minor && !REDUNDANT.contains(&word)
        }
        _ => false,
    }
}

pub(super) fn rank_at(index: usize) -> Rank {
    Rank::PRINTED.get(index).copied().unwrap_or(Rank::Joker)
}

/// A number for each face of each rank.
#[inline(always)]
pub(super) fn face_index(play: Play) -> usize {
    2 * play.rank().index() + play.face() as usize
}

/// One of the cards that [`face_index`] gives this number.
pub(super) fn face_at(index: usize) -> Play {
    Play::new(Card::new(rank_at(index / 2), Suit::Clubs), Face::BOTH[index % 2])
}

fn speed_class(printed: &Move) -> usize {
    let limits: &[u8] = match printed.kind {
        Kind::Attack => &[5, 15, 25, 35, 50, 70],
        _ => &[30, 60, 80, 100],
    };
    limits.partition_point(|&limit| limit < printed.speed)
}

/// What matters about a face that may be played some time.
fn outline(terms: &mut Terms, subject: &str, printed: &Move, share: f32) {
    let kind = printed.kind.name();
    terms.shared(format_args!("{subject}.{kind}"), share);
    if printed.kind.strikes() {
        terms.shared(format_args!("{subject}.{kind}.speed{}", speed_class(printed)), share);
    }
}

/// Describes a card, whichever face will be up.
pub(super) fn describe_card(
    terms: &mut Terms,
    subject: &str,
    character: &Character,
    card: Card,
    share: f32,
) {
    terms.both(format_args!("{subject}.{}", card.rank().symbol()), character.id(), share);
    let [first, second] = Face::BOTH.map(|face| character.printed(Play::new(card, face)));
    outline(terms, subject, first, PROPERTY * share);
    if second != first {
        outline(terms, subject, second, PROPERTY * share);
    }
    describe_printed_ability(terms, subject, character, card.rank(), share);
}

/// Describes a card with one face up.
pub(super) fn describe_move(terms: &mut Terms, subject: &str, character: &Character, play: Play) {
    let printed = character.printed(play);
    let (rank, kind) = (play.rank().symbol(), printed.kind.name());
    terms.shared(format_args!("{subject}.{rank}.{kind}"), PROPERTY);
    terms.own(
        format_args!("{subject}.{rank}.{kind}{}", play.face() as u8 + 1),
        character.id(),
        1.0,
    );
    terms.own(format_args!("{subject}.{kind}"), character.id(), PROPERTY);
    outline(terms, subject, printed, PROPERTY);
    if printed.kind.strikes() {
        let damage = [3, 6, 9, 13, 20, 30].partition_point(|&limit| limit < printed.damage);
        terms.shared(format_args!("{subject}.damage{damage}"), PROPERTY);
        terms.shared(format_args!("{subject}.{}", printed.combo.id()), PROPERTY);
        terms.shared(format_args!("{subject}.aces{}", printed.aces), PROPERTY);
        terms.shared(format_args!("{subject}.knockdown"), PROPERTY * f32::from(printed.knockdown));
        terms.shared(format_args!("{subject}.pump"), PROPERTY * f32::from(printed.pump.is_some()));
    }
    describe_printed_ability(terms, subject, character, play.rank(), 1.0);
}

/// Describes a written ability by when it acts and what it does.
pub(super) fn describe_written(
    terms: &mut Terms,
    subject: &str,
    character: &Character,
    ability: Ability,
    share: f32,
) {
    for term in written_terms(character, ability) {
        terms.shared(format_args!("{subject}.term.{term}"), PROPERTY * share * size(&term));
        describe_effect(terms, subject, &term, share);
    }
}

/// Describes what a term does, whenever that may be.
pub(super) fn describe_effect(terms: &mut Terms, subject: &str, term: &Term, share: f32) {
    let name = term.to_string();
    let effect = name.split_once('.').map_or("", |(_timing, effect)| effect);
    terms.shared(format_args!("{subject}.effect.{effect}"), PROPERTY * share * size(term));
}

/// The roster's abilities have rows of their own. A written one is read by its terms, so that what
/// is learned of one carries over to others.
pub(super) fn written_terms(character: &Character, ability: Ability) -> Vec<Term> {
    if ability.is_written() { character.terms(ability) } else { Vec::new() }
}

fn size(term: &Term) -> f32 {
    term.amount().abs().sqrt().copysign(term.amount())
}

/// Describes the ability that is printed on a rank, if there is one.
fn describe_printed_ability(
    terms: &mut Terms,
    subject: &str,
    character: &Character,
    rank: Rank,
    share: f32,
) {
    for (ability, _) in character.abilities().filter(|it| it.1 == Some(rank)) {
        terms.shared(format_args!("{subject}.{}", character.id_of(ability)), PROPERTY * share);
        for term in written_terms(character, ability) {
            describe_effect(terms, subject, &term, PROPERTY * share);
        }
    }
}

/// A number with a slot for each value. Each is a blend of the rows of the two nearest `knots`,
/// so that what is learned at one value holds for its neighbours.
pub(super) struct Scale {
    pub(super) name: &'static str,
    pub(super) knots: &'static [u16],
    /// The value that counts as average.
    pub(super) middle: f32,
}

impl Scale {
    pub(super) fn lay_out(&self, layout: &mut Layout, prefix: &str, id: &str, most: u16) -> Block {
        let Scale { name, knots, middle } = *self;
        let values = usize::from(most.min(knots[knots.len() - 1])) + 1;
        layout.block(prefix, values, |terms, value| {
            let above = knots.partition_point(|&knot| usize::from(knot) < value).max(1);
            let (low, high) = (knots[above - 1], knots[above]);
            let blend = (value as f32 - f32::from(low)) / f32::from(high - low);
            terms.shared(name, 2.0 * (value as f32 / middle - 1.0));
            terms.both(format_args!("{name}{low}"), id, 1.0 - blend);
            terms.both(format_args!("{name}{high}"), id, blend);
        })
    }
}

/// Slots for how many cards of each rank are in some place.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts(CountBlock);

impl Counts {
    /// Each card of rank `lowest` or above counts for `share`.
    pub(super) fn new(
        layout: &mut Layout,
        prefix: &str,
        place: &str,
        character: &Character,
        lowest: Rank,
        share: f32,
    ) -> Counts {
        Counts(layout.counts(prefix, |terms, rank, count| {
            let rank = rank_at(rank);
            if rank < lowest {
                return;
            }
            let card = Card::new(rank, Suit::Clubs);
            describe_card(terms, place, character, card, share * count as f32);
            if count > 1 {
                terms.shared(format_args!("{place}.x{count}"), share * PROPERTY);
                terms.both(
                    format_args!("{place}.{}x{count}", rank.symbol()),
                    character.id(),
                    share,
                );
            }
        }))
    }

    /// Looking at every rank costs less than a mispredicted loop.
    #[inline(always)]
    pub(super) fn push(self, cards: CardSet, lowest: Rank, inputs: &mut impl Inputs) {
        inputs.push_counts(self.0, cards.counts_by_rank(), lowest.index());
    }
}

pub(super) fn suit_word(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => "Clubs",
        Suit::Diamonds => "Diamonds",
        Suit::Hearts => "Hearts",
        Suit::Spades => "Spades",
    }
}

pub(super) fn choice_word(choice: Choice) -> &'static str {
    match choice {
        Choice::Pass => "Pass",
        Choice::Accept => "Accept",
        Choice::Attack => "Attack",
        Choice::Throw => "Throw",
        Choice::Block => "Block",
        Choice::Dodge => "Dodge",
        Choice::Heal => "Heal",
        Choice::DrawBottom => "DrawBottom",
        Choice::KnockDown => "KnockDown",
        Choice::TakeBack => "TakeBack",
        Choice::Search => "Search",
        Choice::Draw => "Draw",
        Choice::Damage => "Damage",
        Choice::Blackjack => "Blackjack",
        Choice::PayLife => "PayLife",
        Choice::FirstPile => "FirstPile",
        Choice::SecondPile => "SecondPile",
        // The engine may gain a choice. It shares this row until it is given a word here.
        _ => "Other",
    }
}
