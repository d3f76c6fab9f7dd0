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
    #[inline(always)]
    pub(super) fn playable_abilities(&self, seat: Seat, cards: CardSet) -> CardSet {
        let (held, free) = (cards & self.hand(seat), self.kit(seat).free_ability_cards);
        let playable = (held - free).iter().filter(|&card| abilities::can_play(self, seat, card));
        (held & free) | playable.collect::<CardSet>()
    }
}

impl<W: World> Table<'_, '_, W> {
    #[inline(always)]
    pub(super) fn open_window(&mut self, window: Window) -> Flow {
        let [a, b] = Seat::both(|seat| self.kit(seat).acts_in(window));
        if a & b && self.life(Seat::A) == self.life(Seat::B) {
            // Tossed whatever they hold, so that the coin gives nothing away (R3.5).
            self.order();
        }
        // Mostly nobody has anything to use, and then the order does not matter.
        let is_busy =
            (a && self.has_business(Seat::A, window)) | (b && self.has_business(Seat::B, window));
        if !is_busy {
            return Ok(());
        }
        let first = if a & b {
            self.order()[0]
        } else if a {
            Seat::A
        } else {
            Seat::B
        };
        self.start_go(first, window, a & b)
    }

    #[inline(always)]
    fn has_business(&self, seat: Seat, window: Window) -> bool {
        self.hand(seat).meets(self.kit(seat).window_cards[window as usize])
            | abilities::may_act_unplayed(self, seat, window)
    }

    /// Compulsory abilities come before those that the player chooses (R5.8).
    #[inline(never)]
    fn start_go(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        match abilities::compulsory(self, seat, window) {
            Some(effect) => {
                self.in_turn([Task::Effect(seat, effect), Task::Go(seat, window, opponent_due)])
            }
            None => self.go(seat, window, opponent_due),
        }
    }

    #[inline(never)]
    pub(super) fn go(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        let cards = self.playable_abilities(seat, self.kit(seat).window_cards[window as usize]);
        let usable = abilities::optional(self, seat, window) | cards;
        if usable.is_empty() || self.is_frozen(seat) {
            return self.end_go(seat, window, opponent_due);
        }
        let question = Question { opponent_due, ..Question::new(seat, Prompt::Window(window)) };
        self.wait_for(question, usable | Actions::from(Choice::Pass))
    }

    #[inline(always)]
    fn end_go(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        if opponent_due { self.start_go(!seat, window, false) } else { Ok(()) }
    }

    #[inline(never)]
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
    #[inline(never)]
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
