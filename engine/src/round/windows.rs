//! Timing windows: who goes when, and playing an ability (R5).

use crate::abilities::{self, Window};
use crate::action::{Action, Actions, Choice};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::event::Zone;
use crate::game::Game;
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::{Origin, Question, Task};
use crate::table::{Flow, Table, World};

impl Game<'_> {
    /// Of `cards`, those in hand whose ability can be played and paid for now.
    #[inline]
    pub(super) fn playable_abilities(&self, seat: Seat, cards: CardSet) -> CardSet {
        let held = (cards & self.hand(seat)).iter();
        held.filter(|&card| abilities::can_play(self, seat, card)).collect()
    }
}

impl<W: World> Table<'_, '_, W> {
    #[inline]
    pub(super) fn open_window(&mut self, window: Window) -> Flow {
        match Seat::BOTH.map(|seat| self.kit(seat).acts_in(window)) {
            [true, true] => {
                let [first, _] = self.order();
                self.start_go(first, window, true)
            }
            [a, _] => self.start_go(if a { Seat::A } else { Seat::B }, window, false),
        }
    }

    /// Compulsory abilities come before those that the player chooses (R5.8).
    #[inline]
    fn start_go(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        match abilities::compulsory(self, seat, window) {
            Some(effect) => {
                self.in_turn([Task::Effect(seat, effect), Task::Go(seat, window, opponent_due)])
            }
            None => self.go(seat, window, opponent_due),
        }
    }

    #[inline]
    pub(super) fn go(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        let cards = self.playable_abilities(seat, self.kit(seat).window_cards[window as usize]);
        let usable = abilities::optional(self, seat, window) | cards;
        if usable.is_empty() || self.is_frozen(seat) {
            return self.end_go(seat, window, opponent_due);
        }
        let question = Question { opponent_due, ..Question::new(seat, Prompt::Window(window)) };
        self.ask(question, usable | Actions::from(Choice::Pass))
    }

    #[inline]
    fn end_go(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        if opponent_due { self.start_go(!seat, window, false) } else { Ok(()) }
    }

    pub(super) fn answer_window(
        &mut self,
        question: Question,
        window: Window,
        action: Action,
    ) -> Flow {
        let Question { seat, opponent_due, .. } = question;
        if action == Action::PASS {
            return self.end_go(seat, window, opponent_due);
        }
        // R5.7: only the Combat Reveal window repeats.
        self.later(Task::Go(seat, window, opponent_due || window == Window::CombatReveal));
        match action.as_card() {
            Some(card) if self.hand(seat).contains(card) => {
                self.play_ability(seat, card, Origin::Hand)
            }
            Some(card) => self.play_ability(seat, card, Origin::Combat),
            None => self.use_innate(seat, action),
        }
    }

    /// Uses the ability that `action` names by its slot, if it names one.
    pub(super) fn use_innate(&mut self, seat: Seat, action: Action) -> Flow {
        match action.as_slot() {
            Some(slot) => {
                abilities::use_unplayed(self, seat, self.kit(seat).character.abilities[slot].0)
            }
            None => Ok(()),
        }
    }

    /// Shows a card, pays for its ability, and leaves that open to a Reaction (R5.2, R6.1).
    pub(super) fn play_ability(&mut self, seat: Seat, card: Card, origin: Origin) -> Flow {
        if origin == Origin::Hand {
            self.shift(seat, card, Zone::Hand, Zone::Shown);
            self.cards_mut(seat).set_place(card.into(), u8::MAX);
        }
        self.announce(seat, card, origin);
        abilities::pay(self, seat, card)
    }

    /// The cost of a card's ability stays in view, since a counter gives it back (R6.2).
    pub(super) fn pay_cost(&mut self, seat: Seat, card: Option<Card>, cost: CardSet) {
        let Some(card) = card else { return self.discard(seat, cost, Zone::Hand) };
        self.shift(seat, cost, Zone::Hand, Zone::Shown);
        self.cards_mut(seat).set_place(cost, card.index() as u8);
    }
}
