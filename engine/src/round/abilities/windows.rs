//! Timing windows: who goes when, and what they may use (R5).

use yomi_resumable::resumable;

use crate::abilities::Window;
use crate::action::{Action, Actions, Choice};
use crate::card::Card;
use crate::card_set::CardSet;
use crate::context::{Context, Flow, World};
use crate::game::Game;
use crate::play::PlayOrNone;
use crate::prompt::Prompt;
use crate::script::{Head, Point, Source};
use crate::seat::Seat;
use crate::state::{Call, Live, Question};

impl Game<'_> {
    /// The rule that plays a card from the hand.
    #[inline]
    pub(super) fn play_call(&self, seat: Seat, card: Card) -> Option<Call> {
        let compiled = self.compiled(seat);
        let rule = compiled.program.play_rules[usize::from(compiled.slot_on(card)?)]?;
        Some(Call { seat, rule, card: card.into() })
    }

    /// Of `cards`, those in hand whose ability can be played and paid for now.
    #[inline(always)]
    pub(super) fn playable_abilities(&self, seat: Seat, cards: CardSet) -> CardSet {
        let (held, free) = (cards & self.hand(seat), self.compiled(seat).free_ability_cards);
        let can_play =
            |&card: &Card| self.play_call(seat, card).is_some_and(|call| self.applies(call));
        if (held - free).is_empty() {
            return held;
        }
        (held & free) | (held - free).iter().filter(can_play).collect::<CardSet>()
    }

    /// What a player may use at a point, other than cards from the hand.
    #[inline(always)]
    pub(in crate::round) fn optional_abilities(&self, seat: Seat, point: Point) -> Actions {
        if self.is_live(seat, point) {
            self.find_optional_abilities(seat, point)
        } else {
            Actions::NONE
        }
    }

    #[inline(never)]
    fn find_optional_abilities(&self, seat: Seat, point: Point) -> Actions {
        let mut usable = Actions::NONE;
        for call in self.calls(seat, point, Head::May, PlayOrNone::NONE) {
            if self.applies(call) {
                usable = usable
                    | match self.rule(call).source {
                        Source::Each => self.acting_cards(call).into(),
                        Source::CombatCard => {
                            (self.now(seat).play.cards() - self.hand(seat)).into()
                        }
                        _ => Actions::slot(self.rule(call).slot),
                    };
            }
        }
        usable
    }

    /// The rule that a legal action uses at a point, if it uses one.
    pub(crate) fn call_for(&self, seat: Seat, point: Point, action: Action) -> Option<Call> {
        let (slot, card) = match (action.as_card(), action.as_slot()) {
            (Some(card), _) if self.hand(seat).contains(card) => return self.play_call(seat, card),
            (Some(card), _) => (self.compiled(seat).slot_on(card)?, card.into()),
            (None, slot) => (slot? as u8, PlayOrNone::NONE),
        };
        self.calls(seat, point, Head::May, card).find(|&call| self.rule(call).slot == slot)
    }
}

impl<W: World> Context<'_, '_, W> {
    /// This only passes a call on, and so has nothing to save.
    #[inline(always)]
    pub(in crate::round) fn open_window(&mut self, call: Option<(Window,)>) -> Flow {
        match call {
            Some((window,)) if !self.has_business(window) => Ok(()),
            _ => self.take_turns(call),
        }
    }

    /// Mostly nobody has anything to use.
    #[inline(always)]
    fn has_business(&mut self, window: Window) -> bool {
        let point = Point::of(window);
        if !self.state.live.meets(Live::either(point) | Live::window(window)) {
            return false;
        }
        if self.life(Seat::A) == self.life(Seat::B) && self.matchup.both_act_at(point) {
            // Tossed whatever they hold, so that the coin gives nothing away (R3.5).
            self.order();
        }
        let [a, b] =
            Seat::both(|seat| self.hand(seat) & self.compiled(seat).window_cards[window as usize]);
        !(a | b).is_empty() | self.state.live.meets(Live::either(point))
    }

    /// Compulsory abilities come before those that the player chooses (R5.8).
    #[resumable]
    #[inline(never)]
    async fn take_turns(&mut self, window: Window) -> Flow {
        #[kept]
        let point: Point = Point::of(window);
        // If the first player has nothing to use, their turn changes nothing.
        let is_busy = Seat::both(
            #[inline(always)]
            |it| {
                self.is_live(it, point)
                    | self.hand(it).meets(self.compiled(it).window_cards[window as usize])
            },
        );
        let acts = Seat::both(|it| self.compiled(it).acts_at(point));
        let first = self.first_of(acts);
        #[kept]
        let mut seat: Seat = if is_busy[first] { first } else { !first };
        #[kept]
        let mut is_other_due: bool = is_busy[first] & acts[!first];
        loop {
            self.fire(seat, point, Head::On, PlayOrNone::NONE).await?;
            loop {
                let cards = self
                    .playable_abilities(seat, self.compiled(seat).window_cards[window as usize]);
                let usable = self.optional_abilities(seat, point) | cards;
                if usable.is_empty() || self.is_frozen(seat) {
                    break;
                }
                let action = self
                    .ask_among(Question::new(seat, Prompt::Window(window)), usable | Choice::Pass)
                    .await?;
                if action == Action::PASS {
                    break;
                }
                // R5.7: only the Combat Reveal window repeats.
                is_other_due |= window == Window::CombatReveal;
                self.use_ability(seat, point, action).await?;
            }
            if !std::mem::take(&mut is_other_due) {
                return Ok(());
            }
            seat = !seat;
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
        let rule = self.rule(call);
        let state = &mut self.now_mut(seat).abilities;
        state.fired[usize::from(rule.slot)] |= rule.once;
        state.tried |= call.card.cards().when(rule.source == Source::Each);
        if rule.head == Head::May && rule.opening_pick().is_some() {
            self.pick_and_enact(call, false).await?;
        } else {
            self.enact(call).await?;
        }
        Ok(())
    }
}
