//! What compiled rules test, count and move. The common cases get flat forms that a match reads in
//! a few instructions, and the rest keep the words that they were written in.

use super::bind::Binder;
use crate::cards::{Card, CardSet, PlaySet, Seat};
use crate::model::{Ability, Zone};
use crate::script::*;
use crate::state::Question;

/// The most that any amount can be.
const MAX_AMOUNT: i32 = 999;

/// One thing that has to hold. Each `bool` is what it has to be.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Check {
    Fact(Seat, Fact, bool),
    /// The ability in a slot is in force.
    InForce(u8, bool),
    /// It holds if the bit for the number of cards in the pile is set.
    Count(u64, Pile),
    /// The move that the point is about is one of these.
    Move(Selection),
    /// Apart from the card that is being played, there are so many.
    CanPay(Amount, Pile),
    /// The owner has more life than this.
    Outlives(Amount),
    /// The rule's `each` would fire it at least once.
    Repeats,
    /// The part of this ability's condition that is written in Rust.
    Native(Ability),
    Other(Condition),
}

/// Some of one player's cards.
#[derive(Clone, Debug)]
#[repr(u8)]
pub(crate) enum Pile {
    Zones(Seat, [Zone; 2], CardSet),
    Place(Seat, Place, PlaySet),
    Other(Selection),
}

/// A value, and what it comes to if it never changes.
#[derive(Clone, Debug)]
pub(crate) struct Amount {
    pub(crate) fixed: Option<u16>,
    pub(crate) value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Price {
    Cards(Amount, Pile),
    Life(Amount),
    Native,
}

/// What a rule fires once for each of.
#[derive(Clone, Debug)]
pub(crate) enum Each {
    Card(Pile),
    Time(Amount),
}

/// A step that moves or shows cards.
#[derive(Clone, Debug)]
pub(crate) struct Transfer {
    /// The cards' owner.
    pub(crate) seat: Seat,
    /// Where the verb can find cards, with repeats to fill the list.
    pub(crate) zones: [Zone; 4],
    /// `None` for the one card that the rule acts from.
    pub(crate) cards: Option<Pile>,
    /// Whether the opponent picks, and so only among cards that they know.
    pub(crate) is_opposed: bool,
    /// Whether it looks through the deck even if it finds nothing there.
    pub(crate) searches: bool,
    /// For a pick: the question, with its counts if they never change.
    pub(crate) question: Question,
    /// Otherwise the least and the most.
    pub(crate) counts: Option<[Amount; 2]>,
    pub(crate) handling: Handling,
}

/// A number of tenths rounded down, and never below 0.
#[inline(always)]
pub(crate) fn whole(tenths: i32) -> u16 {
    (tenths / ONE).clamp(0, MAX_AMOUNT) as u16
}

/// An amount as a number of cards.
#[inline(always)]
pub(crate) fn as_cards(amount: u16) -> u8 {
    amount.min(Card::COUNT as u16) as u8
}

impl Amount {
    pub(super) fn new(value: Value) -> Amount {
        let fixed = if let Value::Tenths(tenths) = value { Some(whole(tenths)) } else { None };
        Amount { fixed, value }
    }
}

/// These methods take words that have been bound.
impl Binder<'_> {
    pub(super) fn check(&self, condition: Condition) -> Check {
        self.flat_check(&condition, true).unwrap_or(Check::Other(condition))
    }

    fn flat_check(&self, condition: &Condition, wanted: bool) -> Option<Check> {
        let count = |cards: &Selection, holds: &dyn Fn(i32) -> bool| {
            let counts = (0..=Card::COUNT as i32).filter(|count| holds(count * ONE) == wanted);
            Check::Count(counts.fold(0, |all, count| all | 1 << count), self.pile(cards.clone()))
        };
        Some(match condition {
            Condition::Not(inner) => self.flat_check(inner, !wanted)?,
            Condition::Holds(Value::Fact(who, fact)) => {
                Check::Fact(who.seat(self.owner), *fact, wanted)
            }
            Condition::Holds(Value::Counter(Named::Slot(slot), Counter::Active)) => {
                Check::InForce(*slot, wanted)
            }
            Condition::Compare(Value::Count(cards), signs, Value::Tenths(other)) => {
                count(cards, &|tenths| signs[(tenths.cmp(other) as i8 + 1) as usize])
            }
            Condition::Is(Selection { of, set: Set::Place(place) }, Set::Fixed(plays)) => {
                count(&Selection { of: *of, set: Set::Within([*place; 2], *plays) }, &|it| it > 0)
            }
            _ => return None,
        })
    }

    pub(super) fn pile(&self, cards: Selection) -> Pile {
        let seat = cards.of.seat(self.owner);
        let (places, plays) = match cards.set {
            Set::Place(place) => ([place; 2], PlaySet::ALL),
            Set::Within(places, plays) => (places, plays),
            _ => return Pile::Other(cards),
        };
        match places.map(Place::zone) {
            [Some(one), Some(other)] => Pile::Zones(seat, [one, other], plays.cards()),
            _ if places[0] == places[1] => Pile::Place(seat, places[0], plays),
            _ => Pile::Other(cards),
        }
    }

    pub(super) fn transfer(&self, handling: Handling, question: Question) -> Transfer {
        let Handling { actor, verb, share, cards } = &handling;
        let places = verb.places();
        let zone = |index: usize| places[index % places.len()].zone().expect("verbs reach zones");
        let (mut question, mut counts) = (question, None);
        if let Share::Pick { least, most, is_distinct } = share {
            question.is_distinct = *is_distinct;
            match [least, most].map(|count| Amount::new(count.clone())) {
                [Amount { fixed: Some(least), .. }, Amount { fixed: Some(most), .. }] => {
                    question = question.between(as_cards(least), as_cards(most));
                }
                varying => counts = Some(varying),
            }
        }
        Transfer {
            seat: cards.of.seat(self.owner),
            zones: std::array::from_fn(zone),
            cards: (cards.set != Set::THIS).then(|| self.pile(cards.clone())),
            is_opposed: *actor != cards.of && matches!(share, Share::Pick { .. }),
            searches: *verb == Verb::Banish && cards.set.names(Place::Deck),
            question,
            counts,
            handling,
        }
    }
}

impl Place {
    /// The zone that it is, if it is one.
    #[inline(always)]
    pub(crate) const fn zone(self) -> Option<Zone> {
        match self {
            Place::Hand => Some(Zone::Hand),
            Place::Deck => Some(Zone::Deck),
            Place::Discard => Some(Zone::Discard),
            Place::Attached => Some(Zone::Attached),
            Place::Combat => Some(Zone::Combat),
            _ => None,
        }
    }
}
