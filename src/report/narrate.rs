//! Events in a player's words.

use std::borrow::Cow;
use std::cell::Cell;

use yomi_engine::{Ability, CardSet, Cause, Ending, Event, Move, Outcome, Play, Role, Seat, Zone};

use super::wording::setting_in_words;
use crate::base::printable;
use crate::plan::{Fighter, PlanSummary};
use crate::sim::Deal;

/// Tells the events of a match between two fighters.
pub(crate) struct Narrator<'a> {
    pairing: &'a [Fighter; 2],
    pub(crate) names: [String; 2],
    /// The event that the last sentence has told ahead of its turn.
    foretold: Cell<Option<Event>>,
}

impl<'a> Narrator<'a> {
    pub(crate) fn new(pairing: &'a [Fighter; 2]) -> Narrator<'a> {
        let [a, b] = pairing.each_ref().map(|it| printable(&it.name()).into_owned());
        let names = if a == b { [format!("{a} A"), format!("{b} B")] } else { [a, b] };
        Narrator { pairing, names, foretold: Cell::default() }
    }

    /// A sentence, unless the event is routine or is told by the one beside it.
    pub(crate) fn tell(&self, event: Event, next: Option<Event>) -> Option<String> {
        if self.foretold.take() == Some(event) {
            return None;
        }
        let (seat, deed) = match event {
            Event::Drew { seat, card } => (seat, format!("draws {card}")),
            Event::Moved { seat, cards, from, to } => (seat, moved(cards, from, to)?),
            Event::Showed { seat, cards } if !cards.is_empty() => (seat, format!("shows {cards}")),
            Event::Looked { seat, card } => (seat, format!("sees {card} in the deck")),
            Event::Placed { seat, card, zone } => {
                (seat, format!("stacks {card} in {}", place(zone)))
            }
            Event::Revealed { seat, play, down, .. } => {
                let face = play.map_or("nothing".into(), |play| self.face(seat, play, next));
                (seat, format!("reveals {face}{}", if down { " while knocked down" } else { "" }))
            }
            Event::Rotated { seat, play } => {
                (seat, format!("rotates to {}", self.face(seat, play, next)))
            }
            Event::Fizzled { seat, play } => {
                return Some(format!("{}'s {} fizzles.", self.names[seat], self.card(seat, play)));
            }
            Event::Retimed { seat, play, speed } => {
                let (name, card) = (&self.names[seat], self.card(seat, play));
                return Some(format!("{name}'s {card} now has speed {}.", tenths(speed)));
            }
            Event::Slowed { seat, by, ability } => (
                seat,
                format!("is slowed by {} next round ({})", tenths(by), self.ability(ability)),
            ),
            Event::Decided { winner: Some(seat) } => (seat, "wins the combat".into()),
            Event::Decided { winner: None } => return Some("Nobody wins the combat.".into()),
            Event::Played { seat, play, role } => {
                let verb = match role {
                    Role::HitBack => "hits back with",
                    Role::Added => "combos into",
                    _ => "hits with",
                };
                (seat, format!("{verb} {}", self.card(seat, play)))
            }
            Event::Pumped { seat, cards, .. } => (seat, format!("pumps it with {cards}")),
            Event::Chained { seat } => (seat, "earns an Ace for the chain".into()),
            Event::FaceDown { seat, card: Some(card) } => (seat, format!("lays {card} face down")),
            Event::TurnedUp { seat, card } => {
                let meaning = if card.is_joker() { "Rewind Time" } else { "a bluff" };
                (seat, format!("turns up {card}: {meaning}"))
            }
            Event::Damaged { seat, amount, life, cause } => {
                (seat, format!("loses {amount} to {} ({life} left)", self.cause(!seat, cause)))
            }
            Event::Healed { seat, amount, life } => (seat, format!("heals {amount} (now {life})")),
            Event::KnockedDown { seat, ability } => {
                let by = ability
                    .map_or(String::new(), |ability| format!(" by {}", self.ability(ability)));
                (seat, format!("is knocked down{by}"))
            }
            Event::PoweredUp { seat, sets, .. } if !sets.is_empty() => (seat, "powers up".into()),
            Event::Announced { seat, ability, card } => {
                (seat, format!("announces {} ({card})", self.ability(ability)))
            }
            Event::Used { seat, ability } => (seat, format!("uses {}", self.ability(ability))),
            Event::Countered { seat, ability } => {
                return Some(format!(
                    "{}'s {} is countered.",
                    self.names[seat],
                    self.ability(ability)
                ));
            }
            Event::Named { seat, kind } => (seat, format!("names {}", kind.name())),
            Event::Ended { outcome } => return Some(self.result(outcome)),
            _ => return None,
        };
        Some(format!("{} {deed}.", self.names[seat]))
    }

    fn result(&self, outcome: Outcome) -> String {
        let how = match outcome.ending {
            Ending::Knockout => "by knockout",
            Ending::DoubleKnockout => "by double knockout",
            Ending::Timeout => "on time-out",
            _ => "as endless",
        };
        match outcome.winner {
            Some(seat) => format!("{} wins the match {how}.", self.names[seat]),
            None => format!("The match is drawn {how}."),
        }
    }

    /// Gives text such as `Dragonheart Qs (attack, speed 0.0)`, `throw 7h (speed 7.6)` or `block
    /// 8h`. The `next` event may say that another speed applies than the printed one.
    fn face(&self, seat: Seat, play: Play, next: Option<Event>) -> String {
        let character = self.pairing[seat].character();
        let Move { kind, speed, .. } = *character.printed(play);
        let named = character.move_name(play).map(|_| kind.name().to_owned());
        let timed = match next {
            Some(Event::Retimed { seat: who, speed: real, .. }) if who == seat => {
                self.foretold.set(next);
                Some(format!("speed {}, printed {}", tenths(real), tenths(speed)))
            }
            _ => kind.strikes().then(|| format!("speed {}", tenths(speed))),
        };
        let notes: Vec<String> = named.into_iter().chain(timed).collect();
        match notes.is_empty() {
            true => self.card(seat, play),
            false => format!("{} ({})", self.card(seat, play), notes.join(", ")),
        }
    }

    fn card(&self, seat: Seat, play: Play) -> String {
        self.pairing[seat].character().describe(play)
    }

    fn ability(&self, ability: Ability) -> Cow<'_, str> {
        let owner = &self.pairing[ability.written_for().unwrap_or(Seat::A)];
        printable(owner.character().name_of(ability))
    }

    fn cause(&self, by: Seat, cause: Cause) -> String {
        match cause {
            Cause::Hit(play) => self.card(by, play),
            Cause::Pump(play) => format!("the pump on {}", self.card(by, play)),
            Cause::Chip(play) => format!("chip from {}", self.card(by, play)),
            Cause::Bonus(ability) | Cause::Ability(ability) => self.ability(ability).into(),
            _ => "damage".into(),
        }
    }
}

fn tenths(speed: impl Into<u16>) -> String {
    let speed = speed.into();
    format!("{}.{}", speed / 10, speed % 10)
}

fn moved(cards: CardSet, from: Zone, to: Zone) -> Option<String> {
    Some(match (from, to) {
        (Zone::Hand, Zone::Combat | Zone::Shown | Zone::FaceDown) => return None,
        (Zone::Combat | Zone::Shown | Zone::FaceDown, Zone::Discard) => return None,
        (Zone::Hand, Zone::Discard) => format!("discards {cards}"),
        (Zone::Combat, Zone::Hand) => format!("takes back {cards}"),
        (Zone::Shown, Zone::Hand) => format!("takes {cards} into the hand"),
        (_, Zone::Hand) => format!("takes {cards} from {}", place(from)),
        (Zone::Deck, Zone::Shown) => format!("turns up {cards} from the deck"),
        (_, Zone::Ongoing) => format!("keeps {cards} in play"),
        (_, Zone::Attached) => format!("attaches {cards}"),
        (_, Zone::Banished) => format!("has {cards} banished from {}", place(from)),
        _ => format!("moves {cards} from {} to {}", place(from), place(to)),
    })
}

fn place(zone: Zone) -> &'static str {
    match zone {
        Zone::Deck => "the deck",
        Zone::Hand => "the hand",
        Zone::Discard => "the discard pile",
        Zone::Combat => "the combat area",
        Zone::Ongoing => "the ongoing cards",
        Zone::Attached => "the attached cards",
        Zone::Banished => "the banished cards",
        Zone::Row => "the face-up row",
        _ => "the table",
    }
}

impl Deal {
    pub(crate) fn heading(&self, summary: &PlanSummary) -> String {
        let [a, b] = Narrator::new(self.bout.pairing()).names;
        let [strategy_a, strategy_b] = self.bout.strategies().map(|it| printable(&it).into_owned());
        let (number, setting) = (self.number, setting_in_words(summary, &[self.bout.rules()]));
        format!("{a} (A, {strategy_a}) against {b} (B, {strategy_b})\nMatch {number}; {setting}")
    }
}
