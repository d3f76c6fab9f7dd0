//! Timing windows: who goes when, and what they may use (R5).

use std::hint::select_unpredictable;

use yomi_resumable::resumable;

use crate::cards::{Card, CardSet, PlayOrNone, Seat};
use crate::model::{Action, Actions, Choice, Prompt, Window};
use crate::round::context::{Call, Context, Flow, World};
use crate::round::game::Game;
use crate::script::{Head, Point, Source};
use crate::state::Question;

impl<'m> Game<'m> {
    /// The rule that plays a card from the hand.
    #[inline(always)]
    pub(super) fn play_call(&self, seat: Seat, card: Card) -> Option<Call<'m>> {
        let program = &self.compiled(seat).program;
        let rule = program.rules.get(usize::from(program.play_rules[card.index() / 4 % 16]))?;
        Some(Call { rule, card: card.into() })
    }

    /// Keeps the `cards` in hand whose ability can be played and paid for now.
    #[inline(always)]
    pub(super) fn playable_abilities(&self, seat: Seat, cards: CardSet) -> CardSet {
        let held = cards & self.hand(seat);
        let doubtful = held - self.compiled(seat).free_ability_cards;
        if doubtful.is_empty() { held } else { held - self.unplayable(seat, doubtful) }
    }

    #[inline(never)]
    fn unplayable(&self, seat: Seat, cards: CardSet) -> CardSet {
        let applies =
            |call: Call| self.open_rules(seat, call.rule.bit()) != 0 && self.applies(call);
        let can_play = |card| self.play_call(seat, card).is_some_and(applies);
        cards.iter().filter(|&card| !can_play(card)).collect()
    }

    /// What a player may use at a point, other than cards from the hand: cards, and then slots.
    #[inline(always)]
    pub(in crate::round) fn optional_abilities(&self, seat: Seat, point: Point) -> (CardSet, u16) {
        let rules = self.open_at(seat, point, Head::May);
        let (mut cards, mut slots) = (CardSet::EMPTY, 0);
        for call in self.calls(seat, rules, PlayOrNone::NONE) {
            match call.rule.source {
                _ if !self.applies(call) => {}
                Source::Each => cards |= self.acting_cards(call),
                Source::CombatCard => cards |= self.now(seat).play.cards() - self.hand(seat),
                _ => slots |= 1 << call.rule.slot,
            }
        }
        (cards, slots)
    }

    /// The rule that a legal action uses at a point, if it uses one.
    #[inline(always)]
    pub(crate) fn call_for(&self, seat: Seat, point: Point, action: Action) -> Option<Call<'m>> {
        let (slot, card) = match (action.as_card(), action.as_slot()) {
            (Some(card), _) if self.hand(seat).contains(card) => return self.play_call(seat, card),
            (Some(card), _) => (self.compiled(seat).slot_on(card)?, card.into()),
            (None, slot) => (slot? as u8, PlayOrNone::NONE),
        };
        let rules = self.compiled(seat).program.rules_at(point, Head::May);
        self.calls(seat, rules, card).find(|call| call.rule.slot == slot)
    }

    /// 0 only if the player has nothing to fire or to use in a window.
    #[inline(always)]
    fn business(&self, seat: Seat, window: Window) -> u64 {
        let cards = self.hand(seat) & self.compiled(seat).window_cards[window as usize];
        cards.bits() | u64::from(self.is_live(seat, Point::of(window)))
    }
}

impl<'m, W: World> Context<'_, 'm, W> {
    #[resumable]
    #[inline(always)]
    pub(in crate::round) async fn open_window(&mut self, window: Window) -> Flow {
        if !self.stops_at([Point::of(window)]) {
            return Ok(());
        }
        // The coin is tossed whatever they hold, so that it gives nothing away (R3.5).
        if self.life(Seat::A) == self.life(Seat::B) && self.matchup.both_act_at(Point::of(window)) {
            self.toss_coin();
        }
        let (a, b) = (self.business(Seat::A, window), self.business(Seat::B, window));
        if a | b == 0 {
            return Ok(());
        }
        self.take_turns(window).await
    }

    #[resumable(apart)]
    async fn take_turns(&mut self, window: Window) -> Flow {
        let acts = Seat::both(|it| self.compiled(it).acts_at(Point::of(window)));
        let first = self.first_of(acts);
        // If the first player has nothing to use, their turn changes nothing.
        #[kept]
        let mut is_other_due: bool = self.business(first, window) != 0;
        #[kept]
        let mut seat: Seat = select_unpredictable(is_other_due, first, !first);
        loop {
            let has_acted = self.take_turn(seat, window).await?;
            // R5.7: only the Combat Reveal window repeats.
            is_other_due |= has_acted & (window == Window::CombatReveal);
            seat = !seat;
            if !(std::mem::take(&mut is_other_due) & (self.business(seat, window) != 0)) {
                return Ok(());
            }
        }
    }

    /// Compulsory abilities come before those that the player chooses (R5.8). Returns whether the
    /// player chose any.
    #[resumable]
    #[inline(always)]
    async fn take_turn(&mut self, seat: Seat, window: Window) -> Flow<bool> {
        #[kept]
        let point: Point = Point::of(window);
        #[kept]
        let mut has_acted: bool = false;
        self.fire(seat, point, Head::On, PlayOrNone::NONE).await?;
        loop {
            let (mut cards, slots) = self.optional_abilities(seat, point);
            cards |=
                self.playable_abilities(seat, self.compiled(seat).window_cards[window as usize]);
            if (cards.is_empty() & (slots == 0)) || self.is_frozen(seat) {
                return Ok(has_acted);
            }
            let legal = Actions::slots(slots) | cards | Choice::Pass;
            let action = self.ask(Question::new(seat, Prompt::Window(window)), legal).await?;
            if action == Action::PASS {
                return Ok(has_acted);
            }
            has_acted = true;
            self.use_ability(seat, point, action).await?;
        }
    }

    #[resumable]
    #[inline(always)]
    pub(in crate::round) async fn use_ability(
        &mut self,
        seat: Seat,
        point: Point,
        action: Action,
    ) -> Flow {
        let Some(call) = self.call_for(seat, point, action) else { return Ok(()) };
        self.mark_fired(call.rule);
        if call.rule.source == Source::Each {
            self.now_mut(seat).abilities.tried |= call.card.cards();
        }
        if call.rule.opens_with_pick {
            self.pick_and_enact(call, false).await
        } else {
            self.enact(call).await
        }
    }
}
