//! Announcing an ability on a card, countering it, and resolving it (R6).

use crate::abilities::{self, Home};
use crate::action::{Actions, Choice};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::event::{Event, Zone};
use crate::game::Game;
use crate::prompt::Prompt;
use crate::seat::Seat;
use crate::state::{Origin, Question, Task};
use crate::table::{Flow, Table, World};

impl Game<'_> {
    /// Whether the ability on a card in combat has had its one chance to be countered (R6.4).
    pub(crate) fn is_announced(&self, seat: Seat, card: Card) -> bool {
        self.now(seat).announced.contains(card)
    }

    /// Whether the ability on a card in combat is off for the rest of the round (R6.4).
    pub(crate) fn is_countered(&self, seat: Seat, card: Card) -> bool {
        self.now(seat).countered.contains(card)
    }

    /// The cards shown in payment for the ability on `card`.
    fn cost_paid(&self, seat: Seat, card: Card) -> CardSet {
        self.cards(seat).at_place(self.cards(seat)[Zone::Shown], card.index() as u8)
    }
}

impl<W: World> Table<'_, '_, W> {
    /// Puts the ability on `card` on the agenda, behind any Reaction to it.
    pub(crate) fn announce(&mut self, seat: Seat, card: Card, origin: Origin) {
        let Some(ability) = self.kit(seat).ability_on(card) else { return };
        if matches!(origin, Origin::Combat | Origin::Outcome) {
            if self.is_countered(seat, card) {
                return;
            }
            if self.is_announced(seat, card) {
                return self.later(Task::Resolve(seat, card, origin));
            }
            self.now_mut(seat).announced |= card;
        }
        self.emit(Event::Announced { seat, ability, card });
        self.later(Task::React(seat, card, origin));
    }

    #[inline(never)]
    pub(super) fn offer_reaction(&mut self, seat: Seat, card: Card, origin: Origin) -> Flow {
        let reactions = self.playable_abilities(!seat, self.kit(!seat).reaction_cards);
        let open = !reactions.is_empty() && !self.is_frozen(!seat);
        let ability = self.kit(seat).ability_on(card);
        match ability.filter(|ability| open && ability.is_counterable_on(card.rank())) {
            Some(ability) => {
                // It stays on the agenda: if the Reaction is countered, another may be tried.
                self.later(Task::React(seat, card, origin));
                let question = Question::new(!seat, Prompt::Reaction).by(ability);
                self.ask(question, Actions::from(reactions) | Choice::Pass)
            }
            None => self.resolve(seat, card, origin),
        }
    }

    #[inline(never)]
    pub(super) fn answer_reaction(&mut self, seat: Seat, card: Option<Card>) -> Flow {
        match card {
            Some(card) => self.play_ability(seat, card, Origin::Hand),
            None => self.let_resolve(),
        }
    }

    /// Resolves the ability that was awaiting a Reaction, with no further chance of one.
    pub(crate) fn let_resolve(&mut self) -> Flow {
        let (seat, card, origin) = self.take_awaiting();
        self.resolve(seat, card, origin)
    }

    fn take_awaiting(&mut self) -> (Seat, Card, Origin) {
        match self.state.agenda.pop() {
            Some(Task::React(seat, card, origin)) => (seat, card, origin),
            other => unreachable!("a Reaction answers an ability, not {other:?}"),
        }
    }

    #[inline(never)]
    pub(super) fn resolve(&mut self, seat: Seat, card: Card, origin: Origin) -> Flow {
        let Some(ability) = self.kit(seat).ability_on(card) else { return Ok(()) };
        self.used(seat, ability);
        let cost = self.cost_paid(seat, card);
        if ability.home() == Home::Reaction {
            // The ability that it answers must stay on top of the agenda.
            let awaiting = self.state.agenda.len() - 1;
            self.discard(seat, cost, Zone::Shown);
            self.discard(seat, card, Zone::Shown);
            self.state.agenda[awaiting..].rotate_left(1);
        } else {
            if origin == Origin::Hand {
                self.later(Task::Spend(seat, card));
            }
            self.discard(seat, cost, Zone::Shown);
        }
        match origin {
            Origin::Outcome => Ok(()),
            _ => abilities::resolve(self, seat, ability, card),
        }
    }

    /// Counters the ability that was awaiting a Reaction (R6.2). Returns its card if that was
    /// played from the hand; the card is discarded once the Reaction has resolved.
    pub(crate) fn counter(&mut self) -> Option<Card> {
        let (seat, card, origin) = self.take_awaiting();
        let ability = self.kit(seat).ability_on(card)?;
        self.emit(Event::Countered { seat, ability });
        self.shift(seat, self.cost_paid(seat, card), Zone::Shown, Zone::Hand);
        match origin {
            Origin::Hand => self.later(Task::Spend(seat, card)),
            Origin::Combat | Origin::Outcome => self.now_mut(seat).countered |= card,
            Origin::Discard => {}
        }
        (origin == Origin::Hand).then_some(card)
    }

    #[inline(never)]
    pub(crate) fn spend(&mut self, seat: Seat, card: Card) -> Flow {
        self.discard(seat, self.cards(seat)[Zone::Shown] & card, Zone::Shown);
        Ok(())
    }
}
