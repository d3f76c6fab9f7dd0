//! What happens in a match, as plain data for a [`Sink`].

use serde::Serialize;

use super::{Ability, Kind, Position};
use crate::cards::{Card, CardSet, Play, Seat};

/// A place where a player's cards can be (R2.6).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Zone {
    /// Left to draw.
    Deck,
    /// The card is in the hand.
    Hand,
    /// The discard pile.
    Discard,
    /// The combat area.
    Combat,
    /// Laid against a combo (R12.4).
    FaceDown,
    /// The card is in play by its own text (R5.4).
    Ongoing,
    /// The card lies with the character card (R5.4).
    Attached,
    /// Out of the game.
    Banished,
    /// Dealt off the deck by Bare Your Soul.
    Row,
    /// Face up while an ability resolves.
    Shown,
}

impl Zone {
    /// Every zone.
    pub const ALL: &[Zone] = {
        use Zone::*;
        &[Deck, Hand, Discard, Combat, FaceDown, Ongoing, Attached, Banished, Row, Shown]
    };
    pub(crate) const COUNT: usize = Zone::ALL.len();
}

/// How a move came to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// It opens a combo, or hits alone in a tie or against armor.
    FirstHit,
    /// It opens a combo after a dodge.
    HitBack,
    /// It continues a combo.
    Added,
}

/// Why life was lost. A play belongs to the opponent of the player who lost it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// A move hit, with its bonuses.
    Hit(Play),
    /// A move was pumped.
    Pump(Play),
    /// An attack was blocked.
    Chip(Play),
    /// A bonus to a combo's hits, dealt once the combo is complete.
    Bonus(Ability),
    /// Ability damage, or a cost in life; the ability may be either player's.
    Ability(Ability),
}

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// One player ran out of life.
    Knockout,
    /// One event took both to zero (R15.2).
    DoubleKnockout,
    /// A deck ran out (R15.5-6).
    Timeout,
    /// It reached [`MAX_ROUNDS`](crate::MAX_ROUNDS) or 1,000 decisions in one round.
    Endless,
}

impl Ending {
    /// Its word in files and results, such as `double_knockout`.
    pub const fn id(self) -> &'static str {
        match self {
            Ending::Knockout => "knockout",
            Ending::DoubleKnockout => "double_knockout",
            Ending::Timeout => "timeout",
            Ending::Endless => "endless",
        }
    }
}

/// The result of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Seat>,
    /// Why it ended.
    pub ending: Ending,
}

/// Something that happened. Events hide nothing: they are for onlookers, not for players.
/// More kinds may come, but a kind never gains a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Event {
    /// A round starts; the first is 1.
    RoundBegan { round: u16 },
    /// A card went from the deck to the hand, unseen by the opponent.
    Drew { seat: Seat, card: Card },
    /// Cards changed zone in full view.
    Moved { seat: Seat, cards: CardSet, from: Zone, to: Zone },
    /// Cards of a hand were shown and stay there.
    Showed { seat: Seat, cards: CardSet },
    /// A player privately saw a card of their deck.
    Looked { seat: Seat, card: Card },
    /// A card was put at a known place in the deck or the discard pile.
    Placed { seat: Seat, card: Card, zone: Zone },
    /// A combat card turned up, or `None` from an empty hand. `down` is the player's own state
    /// for this combat, and `opponent_down` the other's.
    Revealed { seat: Seat, play: Option<Play>, down: bool, opponent_down: bool },
    /// The combat card now shows this face.
    Rotated { seat: Seat, play: Play },
    /// The combat card does nothing (R7.4).
    Fizzled { seat: Seat, play: Play },
    /// Combat has a result. It comes again if an ability overturns the first.
    Decided { winner: Option<Seat> },
    /// An attack or throw entered a combo. Its damage follows, now or when the combo is settled.
    Played { seat: Seat, play: Play, role: Role },
    /// Pump cards were spent on a move.
    Pumped { seat: Seat, play: Play, cards: CardSet },
    /// The last move made a chain long enough for one more Ace (R13.3).
    Chained { seat: Seat },
    /// The loser was free to lay a card face down, unseen by the opponent, and did or did not.
    FaceDown { seat: Seat, card: Option<Card> },
    /// The face-down card turned up. A Joker rewinds the combo (R12.6).
    TurnedUp { seat: Seat, card: Card },
    /// A player lost life, and has `life` left. A hit for 0 is reported too.
    Damaged { seat: Seat, amount: u16, life: u16, cause: Cause },
    /// A player gained life, possibly 0, and now has `life`.
    Healed { seat: Seat, amount: u16, life: u16 },
    /// A player was knocked down, by `ability` or else by the opponent's last move.
    KnockedDown { seat: Seat, ability: Option<Ability> },
    /// A player discarded these sets, possibly none, and took these cards (R13).
    PoweredUp { seat: Seat, sets: CardSet, taken: CardSet },
    /// An ability on a card was played or triggered, and may yet be countered.
    Announced { seat: Seat, ability: Ability, card: Card },
    /// An ability took effect.
    Used { seat: Seat, ability: Ability },
    /// This player's ability was countered.
    Countered { seat: Seat, ability: Ability },
    /// A player named a kind of move.
    Named { seat: Seat, kind: Kind },
    /// The match is over.
    Ended { outcome: Outcome },
    /// The combat card's speed, in tenths, is not what is printed or was last reported. It comes
    /// straight after a reveal or a rotation, or else before the combat is decided.
    Retimed { seat: Seat, play: Play, speed: u16 },
    /// A player's attacks and throws will be slower next round, by this many tenths.
    Slowed { seat: Seat, by: u8, ability: Ability },
}

/// Receives the events of a match. The engine is compiled for each sink, so an event that a sink
/// ignores costs nothing.
pub trait Sink {
    /// Whether discard piles are kept in order (R2.7) even where no ability reads it.
    const ORDERED: bool = false;

    /// Whether it needs [`Event::Retimed`], which takes work to find.
    const TIMED: bool = true;

    /// Takes one event.
    fn record(&mut self, event: Event);

    /// Offers the position at the start of each round, just before [`Event::RoundBegan`].
    #[inline(always)]
    fn position(&mut self, _position: impl FnOnce() -> Position) {}
}

/// The sink that ignores everything.
#[derive(Clone, Copy, Debug, Default)]
pub struct Silent;

impl Sink for Silent {
    const TIMED: bool = false;

    #[inline(always)]
    fn record(&mut self, _: Event) {}
}

/// Keeps every event.
impl Sink for Vec<Event> {
    const ORDERED: bool = true;

    fn record(&mut self, event: Event) {
        self.push(event);
    }
}
