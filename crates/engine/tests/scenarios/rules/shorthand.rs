//! Shorthands for short scenarios. Grave is A and Jaina is B unless others are named, and each
//! player's first two draws are 8d and 9d.

pub(crate) use crate::duel::{AFTER_COMBO, AFTER_POWER_UP, DRAW_PHASE, END_OF_COMBAT, REVEAL};
pub(crate) use crate::table::{Setup, card, cards};
pub(crate) use yomi_engine::Prompt::*;
pub(crate) use yomi_engine::Seat::{A, B};
pub(crate) use yomi_engine::{Ability, Ending, Event, Rules, Timeout, Zone};

use yomi_engine::{Action, Card, CardSet, Chance, Character, Matchup, Prompt, Seat};

use crate::duel::clash;
use crate::table::{End, Table};

/// Two characters, each with a hand, under `standard` rules.
pub(crate) fn versus(a: (&str, &str), b: (&str, &str)) -> Setup {
    Setup::new(a.0, b.0).hand(A, a.1).hand(B, b.1).top(A, "8d 9d").top(B, "8d 9d")
}

pub(crate) fn standard(grave: &str, jaina: &str) -> Setup {
    versus(("grave", grave), ("jaina", jaina))
}

pub(crate) fn beginner(grave: &str, jaina: &str) -> Setup {
    standard(grave, jaina).rules(Rules::BEGINNER)
}

pub(crate) fn both(grave: &str, jaina: &str) -> [Setup; 2] {
    standard(grave, jaina).in_both_rulesets()
}

pub(crate) fn matchup(a: &str, b: &str, rules: Rules) -> Matchup {
    Matchup::new(Character::builtin(a).unwrap(), Character::builtin(b).unwrap(), rules)
}

/// Deals the highest card first, and counts the tosses of the coin.
#[derive(Default)]
pub(crate) struct HighestFirst {
    pub(crate) tosses: u32,
}

impl Chance for HighestFirst {
    fn pick(&mut self, _: Seat, cards: CardSet) -> Card {
        cards.last().unwrap()
    }

    fn coin(&mut self) -> Seat {
        self.tosses += 1;
        B
    }
}

pub(crate) trait Opening {
    /// Starts the match and commits both combat cards.
    fn reveal(&self, a: &str, b: &str) -> Table;
}

impl Opening for Setup {
    #[track_caller]
    fn reveal(&self, a: &str, b: &str) -> Table {
        clash(self.clone(), a, b)
    }
}

pub(crate) trait Shorthand {
    /// Whether a decision is still to come in this round.
    fn asks(&self, seat: Seat, prompt: Prompt) -> bool;
    /// The winner of the first combat.
    fn first_winner(&self) -> Option<Seat>;
    /// Picks the sets to power up with.
    fn power_up(&mut self, seat: Seat, sets: &str) -> &mut Self;
    /// How many Aces the player may take in this round if they do nothing more.
    fn aces_earned(&self, seat: Seat) -> u8;
    /// Plays out the round, in which the match must end.
    fn result(&mut self) -> (Option<Seat>, Ending);
}

impl Shorthand for Table {
    fn asks(&self, seat: Seat, prompt: Prompt) -> bool {
        !self.offers(seat, prompt).is_empty()
    }

    fn first_winner(&self) -> Option<Seat> {
        let winner = |event: &Event| match *event {
            Event::Decided { winner } => Some(winner),
            _ => None,
        };
        self.events().iter().find_map(winner).expect("no combat has been decided")
    }

    #[track_caller]
    fn power_up(&mut self, seat: Seat, sets: &str) -> &mut Table {
        self.reach(seat, PowerUp);
        for name in sets.split_whitespace() {
            // The second card of a lone pair picks itself.
            let view = self.view();
            if (view.owner(), view.prompt()) == (seat, PowerUp)
                && view.legal().contains(Action::card(card(name)))
            {
                self.choose(seat, PowerUp, name);
            }
        }
        self
    }

    fn aces_earned(&self, seat: Seat) -> u8 {
        if !self.asks(seat, TakeAces) {
            return 0;
        }
        *self.clone().reach(seat, TakeAces).view().picks_left().end()
    }

    #[track_caller]
    fn result(&mut self) -> (Option<Seat>, Ending) {
        let outcome = self.end_match();
        (outcome.winner, outcome.ending)
    }
}

/// Both players at the end of a round. Cards are listed lowest first, except in a pile.
pub(crate) trait Summary {
    fn lives(&self) -> [u16; 2];
    fn down(&self) -> [bool; 2];
    fn hands(&self) -> [String; 2];
    fn discards(&self) -> [String; 2];
    /// The discard piles from the bottom up.
    fn piles(&self) -> [String; 2];
}

fn list(cards: impl IntoIterator<Item = Card>) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

impl Summary for [End; 2] {
    fn lives(&self) -> [u16; 2] {
        self.each_ref().map(|end| end.life)
    }

    fn down(&self) -> [bool; 2] {
        self.each_ref().map(|end| end.knocked_down)
    }

    fn hands(&self) -> [String; 2] {
        self.each_ref().map(|end| list(end.hand))
    }

    fn discards(&self) -> [String; 2] {
        self.each_ref().map(|end| list(end.discard))
    }

    fn piles(&self) -> [String; 2] {
        self.each_ref().map(|end| list(end.side.discard.iter().copied()))
    }
}
