//! Ties the words of a rule to a matchup: numbers get their values, abilities their slots, and
//! sets that never change become bits.

use crate::cards::{CardSet, PlaySet, Seat, Suit};
use crate::character::{Character, Held};
use crate::model::{ComboType, Move};
use crate::script::{Aspect, Class, Condition, Counter, Named, Place, Selection, Set, Value, Who};

pub(super) struct Binder<'c> {
    pub(super) owner: Seat,
    /// The owner and then the opponent; so too in `told_apart`.
    pub(super) characters: [&'c Character; 2],
    pub(super) slot: u8,
    /// Every set that a rule has been seen to pick out.
    pub(super) told_apart: [Vec<PlaySet>; 2],
    /// Indexed by slot, it holds the abilities of which a rule has asked whether they were used.
    pub(super) uses_read: u16,
}

impl<'c> Binder<'c> {
    pub(super) fn new(owner: Seat, characters: [&'c Character; 2]) -> Binder<'c> {
        Binder { owner, characters, slot: 0, told_apart: Default::default(), uses_read: 0 }
    }

    pub(super) fn held(&self) -> &'c Held {
        &self.characters[0].abilities[usize::from(self.slot)]
    }

    /// `None` for one that the character lacks.
    pub(super) fn slot_of(&self, ability: &Named) -> Option<u8> {
        match ability {
            Named::This => Some(self.slot),
            Named::Id(id) => self.characters[0].slot_called(id).map(|slot| slot as u8),
            Named::Slot(slot) => Some(*slot),
        }
    }

    pub(super) fn conditions(&mut self, conditions: &[Condition]) -> Vec<Condition> {
        conditions.iter().map(|it| self.condition(it)).collect()
    }

    fn condition(&mut self, condition: &Condition) -> Condition {
        match condition {
            Condition::Holds(value) => Condition::Holds(self.value(value)),
            Condition::Compare(left, signs, right) => {
                Condition::Compare(self.value(left), *signs, self.value(right))
            }
            Condition::Is(cards, set) => {
                Condition::Is(self.cards(cards), self.whole_set(cards.of, set))
            }
            Condition::Not(inner) => Condition::Not(Box::new(self.condition(inner))),
            Condition::Either(any) => Condition::Either(self.conditions(any)),
            Condition::Native => Condition::Native,
        }
    }

    pub(super) fn value(&mut self, value: &Value) -> Value {
        let abilities = &self.characters[0].abilities;
        match value {
            Value::Number(ability, name) => Value::Tenths(
                self.slot_of(ability).map_or(0, |slot| abilities[usize::from(slot)].tenths(name)),
            ),
            Value::Count(cards) => Value::Count(self.cards(cards)),
            Value::Counter(ability, counter) => match self.slot_of(ability) {
                Some(slot) => match abilities[usize::from(slot)].definition.script.active_if {
                    Some((who, fact)) if *counter == Counter::Active => Value::Fact(who, fact),
                    _ => {
                        self.uses_read |= u16::from(*counter == Counter::Used) << slot;
                        Value::Counter(Named::Slot(slot), *counter)
                    }
                },
                None => Value::Tenths(0),
            },
            Value::Sum(left, operator, right) => match (self.value(left), self.value(right)) {
                (Value::Tenths(left), Value::Tenths(right)) => {
                    Value::Tenths(operator.apply(left, right))
                }
                (left, right) => Value::Sum(Box::new(left), *operator, Box::new(right)),
            },
            Value::Tenths(_)
            | Value::Life(_)
            | Value::Round
            | Value::OfMove(..)
            | Value::Fact(..) => value.clone(),
        }
    }

    pub(super) fn cards(&mut self, cards: &Selection) -> Selection {
        Selection { of: cards.of, set: self.whole_set(cards.of, &cards.set) }
    }

    fn whole_set(&mut self, of: Who, set: &Set) -> Set {
        let set = self.set(of, set);
        self.note_parts(of, &set);
        set
    }

    fn note_parts(&mut self, of: Who, set: &Set) {
        let suits = Suit::ALL.map(|suit| PlaySet::from(CardSet::of_suit(suit)));
        match set {
            Set::Fixed(plays) | Set::Within(_, plays) => self.told_apart[of as usize].push(*plays),
            Set::SuitOf(cards) => [of, cards.of]
                .into_iter()
                .for_each(|who| self.told_apart[who as usize].extend(suits)),
            _ => set.halves().iter().for_each(|half| self.note_parts(of, half)),
        }
    }

    fn set(&mut self, of: Who, set: &Set) -> Set {
        let join = match set {
            Set::Class(class) => return Set::Fixed(self.class(of, *class)),
            Set::SuitOf(cards) => return Set::SuitOf(Box::new(self.cards(cards))),
            Set::RankOf(cards) => return Set::RankOf(Box::new(self.cards(cards))),
            Set::Place(_) | Set::Fixed(_) | Set::Within(..) => return set.clone(),
            Set::Both(_) => Set::Both,
            Set::Either(_) => Set::Either,
            Set::Without(_) => Set::Without,
            Set::WithoutCards(_) => Set::WithoutCards,
        };
        let halves = [0, 1].map(|half| self.set(of, &set.halves()[half]));
        let within = |set: &Set| match *set {
            Set::Place(place) => Some(([place; 2], PlaySet::ALL)),
            Set::Within(places, plays) => Some((places, plays)),
            _ => None,
        };
        let narrowed = |set: &Set, to: PlaySet| {
            within(set).map(|(places, plays)| Set::Within(places, plays & to))
        };
        let folded = match (set, &halves) {
            (_, [Set::Fixed(left), Set::Fixed(right)]) => {
                Some(Set::Fixed(set.combine(*left, *right)))
            }
            (Set::Both(_), [Set::Fixed(plays), other]) => narrowed(other, *plays),
            (Set::Either(_), [Set::Place(left), Set::Place(right)]) => {
                Some(Set::Within([*left, *right], PlaySet::ALL))
            }
            (Set::Either(_), _) => None,
            (_, [other, Set::Fixed(plays)]) => narrowed(other, set.combine(PlaySet::ALL, *plays)),
            _ => None,
        };
        folded.unwrap_or_else(|| join(Box::new(halves)))
    }

    pub(super) fn class(&self, of: Who, class: Class) -> PlaySet {
        self.characters[of as usize].class(class, self.held())
    }
}

impl Character {
    /// The faces in a class, for the rules of `held`.
    pub(crate) fn class(&self, class: Class, held: &Held) -> PlaySet {
        let faces = |test: &dyn Fn(&Move) -> bool| {
            PlaySet::ALL.iter().filter(|&it| test(self.printed(it))).collect()
        };
        match class {
            Class::Any => PlaySet::ALL,
            Class::This => self.faces_with(held),
            Class::Ranks(low, high) => CardSet::ALL
                .iter()
                .filter(|card| (low..=high).contains(&card.rank()))
                .collect::<CardSet>()
                .into(),
            Class::Suit(suit) => CardSet::of_suit(suit).into(),
            Class::Red => CardSet::RED.into(),
            Class::Black => CardSet::BLACK.into(),
            Class::Kind(kind) => faces(&|face| face.kind == kind),
            Class::Strike => faces(&|face| face.kind.strikes()),
            Class::Combo(combo) => faces(&|face| face.combo == combo),
            Class::Tag(tag) => faces(&|face| face.is(tag)),
            Class::Knockdown => faces(&|face| face.knockdown),
            Class::Plain => faces(&|face| face.ability.is_none()),
        }
    }

    /// The moves that the ability in `slot` can let into a combo for no points.
    pub(crate) fn free_moves(&self, slot: usize) -> PlaySet {
        let mut binder = Binder { slot: slot as u8, ..Binder::new(Seat::A, [self; 2]) };
        let (held, mut free) = (binder.held(), PlaySet::EMPTY);
        for modifier in held
            .definition
            .script
            .modifiers
            .iter()
            .filter(|it| matches!(it.aspect, Aspect::Free | Aspect::Linker))
        {
            let class = if modifier.aspect == Aspect::Free {
                Class::Any
            } else {
                Class::Combo(ComboType::CantCombo)
            };
            free |= binder.set(Who::Own, &modifier.moves.set).reach()
                & self.class(Class::Strike, held)
                & self.class(class, held);
        }
        free
    }
}

impl Set {
    /// What a set that has two halves makes of them.
    #[inline]
    pub(crate) fn combine(&self, left: PlaySet, right: PlaySet) -> PlaySet {
        match self {
            Set::Both(_) => left & right,
            Set::Without(_) => left - right,
            Set::WithoutCards(_) => left - right.cards(),
            _ => left | right,
        }
    }

    /// All that a compiled set can ever hold.
    pub(crate) fn reach(&self) -> PlaySet {
        match self {
            Set::Fixed(plays) | Set::Within(_, plays) => *plays,
            Set::Both(it) | Set::Either(it) => self.combine(it[0].reach(), it[1].reach()),
            Set::Without(it) | Set::WithoutCards(it) => it[0].reach(),
            _ => PlaySet::ALL,
        }
    }

    pub(super) fn is_combat_card(&self) -> bool {
        *self == Set::Place(Place::Move)
    }
}
