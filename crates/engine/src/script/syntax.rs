//! What the rules of one ability say.

use super::words::{Aspect, Deed, Fact, Place, Point, Verb};
use crate::cards::{PlaySet, Rank, Seat, Suit};
use crate::model::{ComboType, Kind, Tag};

/// Every value is held in tenths, so that speeds and counts can be mixed.
pub(crate) const ONE: i32 = 10;

/// The rules of one ability.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script {
    pub(crate) triggers: Vec<Trigger>,
    pub(crate) modifiers: Vec<Modifier>,
    pub(crate) is_uncounterable: bool,
    /// The ability counts as in force while this holds, and has no copies of its own.
    pub(crate) active_if: Option<(Who, Fact)>,
}

/// A player, as the ability's owner sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who {
    Own,
    Foe,
}

impl Who {
    #[inline(always)]
    pub(crate) fn seat(self, owner: Seat) -> Seat {
        if self == Who::Own { owner } else { !owner }
    }

    pub(crate) fn other(self) -> Who {
        if self == Who::Own { Who::Foe } else { Who::Own }
    }
}

/// Steps that happen at a timing point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Trigger {
    pub(crate) head: Head,
    pub(crate) point: Point,
    /// The moves that it fires for, at a point that is about one.
    pub(crate) moves: Option<Selection>,
    pub(crate) conditions: Vec<Condition>,
    pub(crate) cost: Option<Cost>,
    pub(crate) repeat: Option<Repeat>,
    pub(crate) source: Source,
    /// Whether it only carries on what an earlier rule began, and so is not reported again.
    pub(crate) is_sequel: bool,
    pub(crate) steps: Vec<RuleStep>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Head {
    /// Played from the hand.
    Play,
    /// Optional.
    May,
    /// Compulsory.
    On,
}

/// The card that a rule acts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// It is an innate, or a sequel.
    NoCard,
    Hand,
    CombatCard,
    /// The move that the point is about.
    Move,
    /// Each card of [`Repeat::Cards`].
    Each,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Cost {
    Cards(Value, Selection),
    Life(Value),
    Native,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Repeat {
    Cards(Selection),
    Times(Value),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RuleStep {
    /// What a player does, or has done to them. The amount is 0 where there is none.
    Deed(Who, Deed, Value),
    Handle(Handling),
    /// Sees the deck's top cards, keeps some and stacks the rest.
    Look {
        count: Value,
        keep: Value,
    },
    /// Ends every copy of an ability: those in force, or else those due next round.
    End {
        ability: Named,
        is_next: bool,
    },
    /// Counters, unless the opponent pays this much life.
    Counter(Option<Value>),
    Choose(Who, Vec<Vec<RuleStep>>),
    If {
        conditions: Vec<Condition>,
        then: Vec<RuleStep>,
        otherwise: Vec<RuleStep>,
    },
    Native,
}

/// A step that moves or shows cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Handling {
    pub(crate) actor: Who,
    pub(crate) verb: Verb,
    pub(crate) share: Share,
    pub(crate) cards: Selection,
}

/// Which cards of a set a step takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Share {
    All,
    Random,
    Pick { least: Value, most: Value, is_distinct: bool },
}

/// A change that holds for as long as its conditions do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Modifier {
    pub(crate) conditions: Vec<Condition>,
    pub(crate) source: Source,
    pub(crate) is_sequel: bool,
    pub(crate) aspect: Aspect,
    pub(crate) moves: Selection,
    /// The other player's moves that it holds against.
    pub(crate) against: Selection,
    pub(crate) change: Change,
    pub(crate) amount: Value,
    /// What a subtraction stops at.
    pub(crate) floor: Value,
}

/// The changes are listed in the order in which they apply to a speed (R5.9).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Change {
    Set,
    Add,
    Subtract,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    /// The value is above 0.
    Holds(Value),
    /// The first value is less than, equal to or greater than the second, as far as each is true.
    Compare(Value, [bool; 3], Value),
    /// The two sets share a card, with the same face up.
    Is(Selection, Set),
    Not(Box<Condition>),
    Either(Vec<Condition>),
    Native,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    Tenths(i32),
    /// One of an ability's numbers.
    Number(Named, String),
    Count(Selection),
    Life(Who),
    Round,
    OfMove(Who, Stat),
    Fact(Who, Fact),
    Counter(Named, Counter),
    Sum(Box<Value>, Operator, Box<Value>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stat {
    Speed,
    Damage,
    Rank,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Counter {
    /// Copies in force.
    Active,
    /// Whether it has taken effect this round.
    Used,
    /// Kinds that it named and the opponent revealed.
    Guessed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Plus,
    Minus,
    Times,
}

impl Operator {
    pub(crate) fn apply(self, left: i32, right: i32) -> i32 {
        match self {
            Operator::Plus => left.saturating_add(right),
            Operator::Minus => left.saturating_sub(right),
            Operator::Times => left.saturating_mul(right) / ONE,
        }
    }
}

/// One of the owner's abilities.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    This,
    Id(String),
    /// Its place in the character's list, once the rule has been compiled.
    Slot(u8),
}

/// Some of one player's cards, each with one face or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Selection {
    pub(crate) of: Who,
    pub(crate) set: Set,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Set {
    Class(Class),
    Place(Place),
    /// Every card that shares a suit with one of these.
    SuitOf(Box<Selection>),
    RankOf(Box<Selection>),
    Both(Box<[Set; 2]>),
    Either(Box<[Set; 2]>),
    Without(Box<[Set; 2]>),
    /// The first set loses a whole card for either of its faces in the second.
    WithoutCards(Box<[Set; 2]>),
    /// What compiling leaves of a set that never changes.
    Fixed(PlaySet),
    /// What it leaves of the part of one or two places that is in such a set.
    Within([Place; 2], PlaySet),
}

/// Cards or faces, by what is printed on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Any,
    /// The faces that the ability is printed on.
    This,
    Ranks(Rank, Rank),
    Suit(Suit),
    Red,
    Black,
    Kind(Kind),
    Strike,
    Combo(ComboType),
    Tag(Tag),
    Knockdown,
    /// The face has no ability.
    Plain,
}

impl Class {
    /// Whether it takes in whole cards, whichever face is up.
    pub(crate) fn is_of_cards(self) -> bool {
        matches!(self, Class::Ranks(..) | Class::Suit(_) | Class::Red | Class::Black)
    }
}

impl Set {
    pub(crate) const ANY: Set = Set::Class(Class::Any);
    pub(crate) const THIS: Set = Set::Class(Class::This);

    /// The two sets that it is made of, if it is so made.
    pub(crate) fn halves(&self) -> &[Set] {
        match self {
            Set::Both(it) | Set::Either(it) | Set::Without(it) | Set::WithoutCards(it) => &**it,
            _ => &[],
        }
    }

    /// Whether `test` holds for the set or for any part of it.
    pub(crate) fn has(&self, test: &impl Fn(&Set) -> bool) -> bool {
        test(self) || self.halves().iter().any(|half| half.has(test))
    }

    pub(crate) fn names(&self, place: Place) -> bool {
        self.has(&|set| match set {
            Set::Within(places, _) => places.contains(&place),
            _ => *set == Set::Place(place),
        })
    }

    /// Whether each of its cards is in a part for which `test` holds.
    pub(crate) fn lies_in(&self, test: &impl Fn(&Set) -> bool) -> bool {
        match self {
            Set::Both(it) => it.iter().any(|half| half.lies_in(test)),
            Set::Either(it) => it.iter().all(|half| half.lies_in(test)),
            Set::Without(it) | Set::WithoutCards(it) => it[0].lies_in(test),
            _ => test(self),
        }
    }

    pub(crate) fn is_part_of_this(&self) -> bool {
        self.lies_in(&|set| *set == Set::THIS)
    }
}

impl Condition {
    /// Whether it holds only after the ability has been used, or has marked a card.
    pub(crate) fn needs_earlier_use(&self) -> bool {
        match self {
            Condition::Holds(value) => matches!(value, Value::Counter(Named::This, _)),
            Condition::Is(cards, set) => cards.of == Who::Own && *set == Set::Place(Place::Marked),
            _ => false,
        }
    }
}

impl RuleStep {
    /// Whether `test` holds for this step or for one inside it.
    fn has(&self, test: &impl Fn(&RuleStep) -> bool) -> bool {
        test(self)
            || match self {
                RuleStep::Choose(_, options) => options.iter().flatten().any(|it| it.has(test)),
                RuleStep::If { then, otherwise, .. } => {
                    then.iter().chain(otherwise).any(|it| it.has(test))
                }
                _ => false,
            }
    }
}

impl Trigger {
    pub(crate) fn has_step(&self, test: impl Fn(&RuleStep) -> bool) -> bool {
        self.steps.iter().any(|step| step.has(&test))
    }

    pub(crate) fn does(&self, deeds: &[Deed]) -> bool {
        self.has_step(|step| matches!(step, RuleStep::Deed(_, deed, _) if deeds.contains(deed)))
    }

    pub(crate) fn uses(&self, verb: Verb) -> bool {
        self.has_step(|step| matches!(step, RuleStep::Handle(it) if it.verb == verb))
    }
}

impl Script {
    /// The point at which it is played from the hand, if it is.
    pub(crate) fn played_at(&self) -> Option<Point> {
        self.triggers.iter().find(|it| it.head == Head::Play).map(|it| it.point)
    }

    pub(crate) fn does(&self, deeds: &[Deed]) -> bool {
        self.triggers.iter().any(|trigger| trigger.does(deeds))
    }

    /// Whether it can be in force for a while.
    pub(crate) fn lasts(&self) -> bool {
        self.active_if.is_some() || self.does(&[Deed::LastRound, Deed::LastNext, Deed::Stay])
    }
}
