//! All that one player has seen and done.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};
use yomi_engine::internal::CharacterExt;
use yomi_engine::{
    Ability, Action, Actions, Card, CardSet, Event, Game, PlaySet, Prompt, Seat, Sighting, View,
    Zone,
};

use super::script::Happening;

/// One thing that a player has seen or done.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Memory {
    /// An event, as far as the player saw it.
    Saw(Sighting),
    /// This player won the toss for who goes first (R5.6).
    Toss(Seat),
    /// The player had to decide.
    Asked(Box<Question>),
    /// The player's answer.
    Chose(Action),
    /// The player's own cards, where no event has told them: the hand, the face-down card, those
    /// stacked on the deck, and its top and bottom card.
    Held(Box<[CardSet; 5]>),
}

/// A decision, with those parts of its [`View`] that no event tells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Question {
    asked: (Seat, Prompt, Option<Ability>),
    legal: Actions,
    /// The piles of Two Truths.
    piles: [CardSet; 2],
    /// The faces of two combat cards.
    committed: [PlaySet; 2],
    /// What Mistress's Command has uncovered of the opposing hand and deck.
    uncovered: [CardSet; 2],
    /// The opposing discards in order, if that matters (R2.7).
    discards: Box<[Card]>,
}

impl Question {
    fn of(view: &View) -> Box<Question> {
        let opponent = view.player(!view.seat());
        let is_ordered = opponent.character().reads_pile_order();
        Box::new(Question {
            asked: (view.owner(), view.prompt(), view.ability()),
            legal: *view.legal(),
            piles: [view.picked(), view.turned()],
            committed: Seat::BOTH.map(|seat| view.player(seat).committed()),
            uncovered: [opponent.hand(), opponent.cards(Zone::Deck)],
            discards: if is_ordered { opponent.discard_pile().collect() } else { Box::default() },
        })
    }
}

/// A player's memories since the position: the key of an information set of an
/// [`Endgame`](super::Endgame).
///
/// It has no mark between the engine's steps, which would count the opponent's decisions (R3.5).
/// Histories share their common past, so a copy costs nothing.
#[derive(Clone, Default)]
pub struct History(Option<Arc<Link>>);

struct Link {
    earlier: History,
    memory: Memory,
    /// The hash covers the whole history.
    hash: u64,
    /// The memory as text, once that has been asked for.
    line: OnceLock<Box<str>>,
}

/// Adds what each player has seen of a step that has led to `game`.
pub(super) fn remember(histories: &mut [History; 2], happenings: &[Happening], game: &Game) {
    for &happening in happenings {
        Seat::BOTH.into_iter().for_each(|seat| histories[seat].witness(happening, seat));
    }
    if let Some(view) = game.view() {
        histories[view.seat()].push(Memory::Asked(Question::of(&view)));
    }
}

impl Memory {
    fn to_json(&self) -> Value {
        match self {
            Memory::Saw(Sighting::Whole(event)) => json!(event),
            Memory::Saw(part) => json!({ "saw": format!("{part:?}") }),
            Memory::Toss(winner) => json!({ "toss": winner }),
            Memory::Chose(action) => json!({ "chose": action.index() }),
            Memory::Held(cards) => json!({ "held": cards }),
            Memory::Asked(question) => {
                let Question { asked, legal, piles, committed, uncovered, discards } = &**question;
                let legal = Vec::from_iter(legal.iter().map(Action::index));
                let committed = committed.map(|plays| Vec::from_iter(plays.iter()));
                json!({ "asked": asked, "legal": legal, "sees": (piles, committed, uncovered, discards) })
            }
        }
    }
}

impl History {
    /// A line of JSON for each memory of `observer`, in order. Cards that the opponent is stacking
    /// come only once all are stacked, since their order is secret.
    pub(super) fn to_text(&self, observer: Seat) -> String {
        let is_stacking = self.last_stacked(!observer).is_some();
        let mut lines = Vec::from_iter(self.links().skip(is_stacking.into()).map(|link| {
            link.line.get_or_init(|| link.memory.to_json().to_string().into()).as_ref()
        }));
        lines.reverse();
        lines.join("\n")
    }

    /// Those of its events and tosses that `other` has seen too.
    pub(super) fn shared_with(&self, other: Seat) -> History {
        let mut shared = History::default();
        for memory in Vec::from_iter(backwards(self)).into_iter().rev() {
            match *memory {
                Memory::Saw(Sighting::Whole(event)) => {
                    shared.witness(Happening::Event(event), other)
                }
                Memory::Toss(winner) => shared.push(Memory::Toss(winner)),
                _ => {}
            }
        }
        shared
    }

    fn links(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.0.as_deref(), |link| link.earlier.0.as_deref())
    }

    pub(super) fn push(&mut self, memory: Memory) {
        let mut hasher = DefaultHasher::new();
        (&*self, &memory).hash(&mut hasher);
        let (earlier, hash) = (std::mem::take(self), hasher.finish());
        let link = Link { earlier, memory, hash, line: OnceLock::new() };
        self.0 = Some(Arc::new(link));
    }

    fn witness(&mut self, happening: Happening, observer: Seat) {
        match happening {
            Happening::Toss(winner) => self.push(Memory::Toss(winner)),
            Happening::Event(event) => {
                if let Some(sighting) = self.join_stacked(event, observer).seen_by(observer) {
                    self.push(Memory::Saw(sighting));
                }
            }
        }
    }

    /// Cards that the opponent stacks from the discard pile are remembered as one move, since
    /// their order is secret.
    fn join_stacked(&mut self, event: Event, observer: Seat) -> Event {
        if let Some(cards) = stacked(event, !observer)
            && let Some(before) = self.last_stacked(!observer)
            && let Some(last) = &self.0
        {
            *self = last.earlier.clone();
            let (from, to) = (Zone::Discard, Zone::Deck);
            return Event::Moved { seat: !observer, cards: before | cards, from, to };
        }
        event
    }

    fn last_stacked(&self, seat: Seat) -> Option<CardSet> {
        let Memory::Saw(Sighting::Whole(event)) = self.0.as_ref()?.memory else { return None };
        stacked(event, seat)
    }
}

/// The cards that `event` puts back from the discard pile of `stacker` on to the deck.
fn stacked(event: Event, stacker: Seat) -> Option<CardSet> {
    let Event::Moved { seat, cards, from: Zone::Discard, to: Zone::Deck } = event else {
        return None;
    };
    (seat == stacker).then_some(cards)
}

/// One link at a time, since a long match has more of them than a stack has frames.
impl Drop for History {
    fn drop(&mut self) {
        let mut last = self.0.take();
        while let Some(mut link) = last.and_then(Arc::into_inner) {
            last = link.earlier.0.take();
        }
    }
}

impl PartialEq for History {
    fn eq(&self, other: &History) -> bool {
        let mut pair = (self, other);
        while let (History(Some(one)), History(Some(other))) = pair {
            if Arc::ptr_eq(one, other) || one.memory != other.memory {
                return Arc::ptr_eq(one, other);
            }
            pair = (&one.earlier, &other.earlier);
        }
        matches!(pair, (History(None), History(None)))
    }
}

impl Eq for History {}

impl Hash for History {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.as_ref().map_or(0, |link| link.hash));
    }
}

impl fmt::Debug for History {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(backwards(self)).finish()
    }
}

/// The memories, the latest first.
pub fn backwards(history: &History) -> impl Iterator<Item = &Memory> {
    history.links().map(|link| &link.memory)
}
