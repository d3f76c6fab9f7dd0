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
        let (a, b) = (self.kit(Seat::A).acts_in(window), self.kit(Seat::B).acts_in(window));
        let first = match (a, b) {
            (false, false) => return Ok(()),
            (true, true) => self.order()[0],
            _ => if a { Seat::A } else { Seat::B },
        };
        self.goes_from(first, window, a & b)
    }

    /// Starts `seat`'s go, and then the opponent's if that is due and `seat` has nothing to use.
    #[inline(always)]
    fn goes_from(&mut self, mut seat: Seat, window: Window, mut opponent_due: bool) -> Flow {
        loop {
            // Compulsory abilities come before those that the player chooses (R5.8).
            if let Some(effect) = abilities::compulsory(self, seat, window) {
                return self.in_turn([Task::Effect(seat, effect), Task::Go(seat, window, opponent_due)]);
            }
            self.offer_abilities(seat, window, opponent_due)?;
            if !opponent_due {
                return Ok(());
            }
            (seat, opponent_due) = (!seat, false);
        }
    }

    /// Halts for an answer unless there is nothing to use.
    #[inline(always)]
    fn offer_abilities(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        let cards = self.playable_abilities(seat, self.kit(seat).window_cards[window as usize]);
        let usable = abilities::optional(self, seat, window) | cards;
        if usable.is_empty() || self.is_frozen(seat) {
            return Ok(());
        }
        let question = Question { opponent_due, ..Question::new(seat, Prompt::Window(window)) };
        self.wait_for(question, usable | Actions::from(Choice::Pass))
    }

    #[inline(never)]
    pub(super) fn resume_go(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        self.offer_abilities(seat, window, opponent_due)?;
        self.end_go(seat, window, opponent_due)
    }

    #[inline(never)]
    fn end_go(&mut self, seat: Seat, window: Window, opponent_due: bool) -> Flow {
        if opponent_due { self.goes_from(!seat, window, false) } else { Ok(()) }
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
