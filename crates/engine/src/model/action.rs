//! One fixed space of actions for every decision, and sets of them.

use std::fmt;
use std::ops::BitOr;

use super::{Kind, MAX_ABILITIES};
use crate::cards::{AnyProcessor, Card, CardSet, Face, Play, PlaySet, Processor, bits};

/// An answer that names no card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// Decline, or stop.
    Pass,
    /// Take what is offered, or go on.
    Accept,
    /// Name the kind attack.
    Attack,
    /// Name the kind throw.
    Throw,
    /// Name the kind block.
    Block,
    /// Name the kind dodge.
    Dodge,
    /// Gain life.
    Heal,
    /// Draw the bottom card of the deck.
    DrawBottom,
    /// Knock the opponent down.
    KnockDown,
    /// Take back the combo's face cards.
    TakeBack,
    /// Take any card from the deck.
    Search,
    /// Draw cards.
    Draw,
    /// Damage the opponent.
    Damage,
    /// Stake an Ace on Blackjack.
    Blackjack,
    /// Lose life so that an ability resolves.
    PayLife,
    /// Hand over the pile that the opponent set apart.
    FirstPile,
    /// Hand over the other pile.
    SecondPile,
}

impl Choice {
    const ALL: [Choice; 17] = {
        use Choice::*;
        [
            Pass, Accept, Attack, Throw, Block, Dodge, Heal, DrawBottom, KnockDown, TakeBack,
            Search, Draw, Damage, Blackjack, PayLife, FirstPile, SecondPile,
        ]
    };

    pub(crate) const KINDS: [Choice; 4] =
        [Choice::Attack, Choice::Throw, Choice::Block, Choice::Dodge];

    /// The kind of move that this names, if any.
    pub fn kind(self) -> Option<Kind> {
        Choice::KINDS.iter().position(|&choice| choice == self).map(|index| Kind::MOVES[index])
    }
}

/// One answer to a [`Prompt`](crate::Prompt): a card, a card with a face up, a [`Choice`], or
/// an ability that is not played as a card. The prompt says what is done with it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action(u8);

const CHOICES: u8 = Play::COUNT as u8;
const ABILITIES: u8 = CHOICES + 32;

impl Action {
    /// One more than the greatest [`Action::index`].
    pub const COUNT: usize = ABILITIES as usize + MAX_ABILITIES;
    /// Decline, or stop.
    pub const PASS: Action = Action::choice(Choice::Pass);
    /// Take what is offered, or go on.
    pub const ACCEPT: Action = Action::choice(Choice::Accept);
    /// Never legal: the answer of a strategy that has broken down.
    pub const NONE: Action = Action(u8::MAX);

    /// Names a card. It is the same action as playing its first face.
    pub const fn card(card: Card) -> Action {
        Action::play(Play::new(card, Face::First))
    }

    /// Plays a card with one face up.
    pub const fn play(play: Play) -> Action {
        Action(play.index() as u8)
    }

    /// Gives an answer that names no card.
    pub const fn choice(choice: Choice) -> Action {
        Action(CHOICES + choice as u8)
    }

    #[inline(always)]
    pub(crate) const fn at(index: u32) -> Action {
        Action(index as u8)
    }

    /// The action's number in the fixed action space.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The action with this number. Some numbers are never legal.
    pub fn from_index(index: usize) -> Option<Action> {
        let is_gap = index < Play::COUNT && index % 64 >= Card::COUNT;
        (index < Action::COUNT && !is_gap).then_some(Action(index as u8))
    }

    /// The card and face that this names, if any.
    #[inline]
    pub const fn as_play(self) -> Option<Play> {
        if self.0 < CHOICES { Some(Play::at(self.0)) } else { None }
    }

    /// Reads the answer to a question that offers only plays. It takes no branch.
    #[inline(always)]
    pub(crate) const fn into_play(self) -> Play {
        debug_assert!(self.0 < CHOICES);
        Play::at(self.0)
    }

    /// The card that this names, if any.
    #[inline]
    pub fn as_card(self) -> Option<Card> {
        self.as_play().map(Play::card)
    }

    /// The choice that this makes, if any.
    pub fn as_choice(self) -> Option<Choice> {
        Choice::ALL.get(usize::from(self.0.checked_sub(CHOICES)?)).copied()
    }

    pub(crate) fn as_slot(self) -> Option<usize> {
        self.0.checked_sub(ABILITIES).map(usize::from)
    }
}

impl fmt::Debug for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.as_play(), self.as_choice(), self.as_slot()) {
            _ if *self == Action::NONE => f.write_str("no action"),
            (Some(play), ..) => write!(f, "{play}"),
            (_, Some(choice), _) => write!(f, "{choice:?}"),
            (.., Some(slot)) => write!(f, "ability {slot}"),
            _ => write!(f, "action {}", self.0),
        }
    }
}

/// A set of [`Action`]s, such as those that are legal now.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Actions([u64; 3]);

impl Actions {
    pub(crate) const NONE: Actions = Actions([0; 3]);

    /// Keeps the actions if `condition` holds, and otherwise none.
    pub(crate) const fn when(self, condition: bool) -> Actions {
        if condition { self } else { Actions::NONE }
    }

    /// The uses of the abilities at these places in the character's list, a bit for each.
    #[inline(always)]
    pub(crate) const fn slots(slots: u16) -> Actions {
        Actions([0, 0, (slots as u64) << (ABILITIES - CHOICES)])
    }

    /// How many actions there are.
    #[inline]
    pub fn len(&self) -> u32 {
        self.0.iter().map(|&word| AnyProcessor.count(word)).sum()
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] == 0
    }

    /// Whether `action` is one of these.
    #[inline]
    pub const fn contains(&self, action: Action) -> bool {
        action.index() < 192 && self.0[action.index() / 64] >> (action.index() % 64) & 1 == 1
    }

    /// A bit for each action, at its [`Action::index`], 64 to a word.
    pub(crate) const fn bits(&self) -> [u64; 3] {
        self.0
    }

    /// The cards and faces among them.
    pub const fn plays(&self) -> PlaySet {
        PlaySet::new(CardSet::from_bits(self.0[0]), CardSet::from_bits(self.0[1]))
    }

    /// The cards among them.
    #[inline]
    pub fn cards(&self) -> CardSet {
        self.plays().cards()
    }

    /// The action at the place that `place` picks, given how many there are.
    /// `None` if that is past the end.
    #[inline]
    pub fn select(&self, place: impl FnOnce(u32) -> u32) -> Option<Action> {
        bits::try_select(self.0, place).map(Action::at)
    }

    /// Lists the actions in the order of [`Action::index`].
    pub fn iter(&self) -> impl Iterator<Item = Action> + use<> {
        self.plays().iter().map(Action::play).chain(self.others())
    }

    /// Lists the actions that name no card.
    #[inline]
    pub fn others(&self) -> impl Iterator<Item = Action> + use<> {
        CardSet::from_bits(self.0[2]).iter().map(|bit| Action(CHOICES + bit.index() as u8))
    }

    /// The action, if there is just one.
    #[inline]
    pub(crate) fn only(&self) -> Option<Action> {
        let [first, second, third] = self.0;
        let any = first | second | third;
        let shared = (first & second) | (first & third) | (second & third);
        let word = u8::from(second != 0) + 2 * u8::from(third != 0);
        ((any & any.wrapping_sub(1)) | shared == 0)
            .then(|| Action(64 * word + any.trailing_zeros() as u8))
    }
}

impl From<Action> for Actions {
    #[inline]
    fn from(action: Action) -> Actions {
        let word = |word| u64::from(action.0 / 64 == word) << (action.0 % 64);
        Actions([word(0), word(1), word(2)])
    }
}

impl From<Choice> for Actions {
    #[inline]
    fn from(choice: Choice) -> Actions {
        Actions([0, 0, 1 << choice as u8])
    }
}

impl From<CardSet> for Actions {
    #[inline]
    fn from(cards: CardSet) -> Actions {
        Actions([cards.bits(), 0, 0])
    }
}

impl From<PlaySet> for Actions {
    #[inline]
    fn from(plays: PlaySet) -> Actions {
        Actions([plays.with_face(Face::First).bits(), plays.with_face(Face::Second).bits(), 0])
    }
}

impl<T: Into<Actions>> BitOr<T> for Actions {
    type Output = Actions;

    #[inline]
    fn bitor(self, other: T) -> Actions {
        let ([a, b, c], Actions([x, y, z])) = (self.0, other.into());
        Actions([a | x, b | y, c | z])
    }
}

impl<T: Into<Actions>> FromIterator<T> for Actions {
    fn from_iter<I: IntoIterator<Item = T>>(actions: I) -> Actions {
        actions.into_iter().fold(Actions::NONE, BitOr::bitor)
    }
}

impl fmt::Debug for Actions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
