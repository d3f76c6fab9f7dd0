//! Announcing an ability on a card, paying for it, countering it, and resolving it (R5.2, R6).

use yomi_resumable::resumable;

use crate::cards::{Card, CardSet, Play, PlayOrNone, Rank, Seat};
use crate::matchup::{Price, Report, Rule};
use crate::model::{Ability, Actions, Choice, Event, Prompt, Zone};
use crate::round::context::{Call, Context, Flow, World};
use crate::round::game::Game;
use crate::script::Source;
use crate::state::{Answered, Question, Reason};

impl Game<'_> {
    /// The cards shown in payment for the ability on `card`.
    #[inline]
    fn cost_paid(&self, seat: Seat, card: Card) -> CardSet {
        self.cards(seat).at_place(self.cards(seat)[Zone::Shown], card.index() as u8)
    }

    /// The cards with which the opponent could answer the ability on `card` (R6.1, R6.3).
    #[inline(always)]
    fn reactions_to(&self, seat: Seat, card: Card) -> CardSet {
        let reactions = self.playable_abilities(!seat, self.compiled(!seat).reaction_cards);
        let compiled = self.compiled(seat);
        let is_exempt = |slot: u8| {
            compiled.character.abilities[usize::from(slot)].definition.script.is_uncounterable
        };
        let is_open = || {
            !self.is_frozen(!seat)
                && card.rank() < Rank::Ace
                && !compiled.slot_on(card).is_some_and(is_exempt)
        };
        reactions.when(!reactions.is_empty() && is_open())
    }
}

impl<'m, W: World> Context<'_, 'm, W> {
    /// Takes a rule from its announcement to its last step.
    #[resumable(apart)]
    pub(super) async fn enact(&mut self, call: Call<'m>) -> Flow {
        if self.declare(call).await? {
            self.run(call, 0).await?;
        }
        self.spend(call);
        Ok(())
    }

    /// Announces a rule and pays for it. Returns whether it takes effect.
    #[resumable]
    #[inline(always)]
    async fn declare(&mut self, call: Call<'m>) -> Flow<bool> {
        let rule = call.rule;
        if !rule.is_announced || call.card == PlayOrNone::NONE {
            self.take_effect(rule);
            if rule.price.is_some() {
                self.pay_at_once(call).await?;
            }
            return Ok(true);
        }
        let (seat, rule, card) = (call.seat(), call.rule, Play::at(call.card.0).card());
        if rule.source == Source::Hand {
            self.shift(seat, card, Zone::Hand, Zone::Shown);
            self.cards_mut(seat).set_place(card.into(), u8::MAX);
        }
        let is_open = self.announce(seat, rule.ability, card);
        let may_react = self.hand(!seat).meets(self.compiled(!seat).reaction_cards);
        if rule.price.is_some() || (is_open && may_react) {
            return self.pay_and_await_reactions(call, is_open).await;
        }
        self.take_effect(call.rule);
        Ok(true)
    }

    /// The rest of `declare`. `is_open` is whether the ability can still be countered.
    #[resumable]
    #[inline(never)]
    async fn pay_and_await_reactions(&mut self, call: Call<'m>, is_open: bool) -> Flow<bool> {
        #[kept]
        let card: Card = Play::at(call.card.0).card();
        if call.rule.price.is_some() {
            // A cost stays in view, since a counter gives it back (R6.2).
            let cost = self.choose_cost(call).await?;
            self.shift(call.seat(), cost, Zone::Hand, Zone::Shown);
            self.cards_mut(call.seat()).set_place(cost, card.index() as u8);
        }
        if is_open && !self.reactions_to(call.seat(), card).is_empty() {
            let survives = self.survives_reactions(call.seat(), card).await?;
            if !survives {
                return Ok(false);
            }
        }
        self.take_effect(call.rule);
        if call.rule.price.is_some() {
            self.pay(call, self.cost_paid(call.seat(), card), Zone::Shown)?;
        }
        Ok(true)
    }

    /// Pays for a rule that is on no card, or cannot be countered.
    #[resumable]
    #[inline(never)]
    async fn pay_at_once(&mut self, call: Call<'m>) -> Flow {
        let cost = self.choose_cost(call).await?;
        self.pay(call, cost, Zone::Hand)?;
        self.order_discards().await
    }

    /// Reports the ability on a card, unless the card is in combat and has had its one chance to
    /// be countered (R6.4). Returns whether it did.
    #[inline(always)]
    fn announce(&mut self, seat: Seat, ability: Ability, card: Card) -> bool {
        let in_combat = self.cards(seat)[Zone::Combat] & card;
        let announced = &mut self.now_mut(seat).abilities.announced;
        let is_new = !announced.meets(in_combat);
        *announced |= in_combat;
        if is_new {
            self.emit(Event::Announced { seat, ability, card });
        }
        is_new
    }

    /// Announces an ability that is about to decide the combat, and so has no steps.
    #[resumable]
    #[inline(never)]
    pub(in crate::round) async fn announce_combat_card(&mut self, seat: Seat) -> Flow {
        let Some(own) = self.now(seat).play.card() else { return Ok(()) };
        #[kept]
        let card: Card = own;
        let compiled = self.compiled(seat);
        compiled
            .slot_on(card)
            .inspect(|&slot| _ = self.announce(seat, compiled.ability_in(slot), card));
        self.now_mut(seat).abilities.announced |= card;
        if self.survives_reactions(seat, card).await? {
            self.compiled(seat)
                .slot_on(card)
                .inspect(|&slot| self.report(seat, slot, Report::EachTime));
        }
        Ok(())
    }

    #[resumable]
    #[inline(never)]
    async fn choose_cost(&mut self, call: Call<'m>) -> Flow<CardSet> {
        let (seat, rule) = (call.seat(), call.rule);
        match &rule.price {
            Some(Price::Cards(count, pile)) => {
                let question = Question::new(seat, Prompt::Cost).by(rule.ability);
                self.pick(question.exactly(self.card_count(seat, count)), self.pile(seat, pile))
                    .await
            }
            Some(Price::Native) => {
                (self.native_code(call).pay)(self, call).await?;
                Ok(CardSet::EMPTY)
            }
            Some(Price::Life(_)) | None => Ok(CardSet::EMPTY),
        }
    }

    fn pay(&mut self, call: Call, cards: CardSet, from: Zone) -> Flow {
        let (seat, rule) = (call.seat(), call.rule);
        self.discard(seat, cards, from);
        let Some(Price::Life(life)) = &rule.price else { return Ok(()) };
        self.lose_life(seat, self.whole(seat, life), rule.ability)
    }

    /// Offers Reactions until one settles the matter. If one is countered, another may be tried.
    #[resumable]
    #[inline(never)]
    async fn survives_reactions(&mut self, seat: Seat, card: Card) -> Flow<bool> {
        loop {
            let (compiled, legal) =
                (self.compiled(seat), Actions::from(self.reactions_to(seat, card)));
            let Some(slot) = compiled.slot_on(card) else { return Ok(true) };
            let question = Question::new(!seat, Prompt::Reaction).by(compiled.ability_in(slot));
            let played = self.inquire(question, legal | Choice::Pass).await?.as_card();
            let Some(call) = played.and_then(|it| self.play_call(!seat, it)) else {
                return Ok(true);
            };
            #[kept]
            let reaction: Call<'m> = call;
            let resolves = self.declare(reaction).await?;
            self.spend(reaction);
            if resolves {
                self.state.answered = Answered { card: card.into(), ..Answered::default() };
                self.run(reaction, 0).await?;
                if let Some(stands) = std::mem::take(&mut self.state.answered).stands {
                    return Ok(stands);
                }
            }
        }
    }

    /// Counters `seat`'s ability that the resolving Reaction answers (R6.2).
    pub(super) fn counter_ability(&mut self, seat: Seat) {
        let Answered { card, stands: None, .. } = self.state.answered else { return };
        let (Some(card), compiled) = (card.card(), self.compiled(seat)) else { return };
        let Some(slot) = compiled.slot_on(card) else { return };
        self.state.answered.stands = Some(false);
        self.emit(Event::Countered { seat, ability: compiled.ability_in(slot) });
        self.shift(seat, self.cost_paid(seat, card), Zone::Shown, Zone::Hand);
        self.state.them = (self.cards(seat)[Zone::Shown] & card, seat);
        let state = &mut self.now_mut(seat).abilities;
        state.countered |= state.announced & card;
    }

    /// Discards a card that was played from the hand, unless its ability has moved it.
    #[inline(always)]
    pub(in crate::round) fn spend(&mut self, call: Call) {
        if call.rule.source == Source::Hand {
            let card = self.cards(call.seat())[Zone::Shown] & call.card.cards();
            self.discard(call.seat(), card, Zone::Shown);
        }
    }

    /// Notes that a rule's steps are about to be carried out.
    #[inline(always)]
    pub(super) fn take_effect(&mut self, rule: &Rule) {
        self.report(rule.seat, rule.slot, rule.report);
        // An ability in Rust may interrupt another's draw, and must leave its cards alone.
        self.state.them.0 = self.state.them.0.when(rule.is_native);
    }

    /// Notes that an ability has been used, and tells of it as often as `report` says.
    #[inline(always)]
    pub(in crate::round) fn report(&mut self, seat: Seat, slot: u8, report: Report) {
        let (compiled, state, bit) =
            (self.compiled(seat), &mut self.now_mut(seat).abilities, 1 << slot);
        let is_due = report == Report::EachTime
            || (report == Report::OnceARound && state.reported & bit == 0);
        state.used |= bit;
        if is_due {
            state.reported |= bit;
            self.emit(Event::Used { seat, ability: compiled.ability_in(slot) });
        }
        if compiled.program.waits_for_use & bit != 0 {
            self.wake(seat, Reason::Slot(slot));
        }
    }
}
