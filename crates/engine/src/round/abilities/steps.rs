//! Carrying out a rule's ops. Those that can ask are in `run`, and the rest in `perform`.

use yomi_resumable::resumable;

use crate::cards::{CardSet, Seat};
use crate::matchup::{Amount, Op};
use crate::model::{Action, Actions, Cause, Choice, Event, MAX_ABILITIES, Prompt, Zone};
use crate::round::context::{Call, Context, Flow, World};
use crate::script::{Deed, Point, Share};
use crate::state::{Question, Reason};

impl<'m, W: World> Context<'_, 'm, W> {
    /// Runs a rule from one of its ops to its end.
    #[resumable]
    #[inline(always)]
    pub(super) async fn run(&mut self, call: Call<'m>, mut place: u8) -> Flow {
        while let Some(op) = call.rule.ops.get(usize::from(place)) {
            place += 1;
            match op {
                Op::Draw(seat, count) => {
                    self.draw(*seat, self.card_count(call.seat(), count)).await?
                }
                Op::Pick(_) => self.pick_and_handle(call, place - 1).await?,
                Op::Native => (self.native_code(call).act)(self, call).await?,
                Op::Deed(seat, deed, amount) => self.do_deed(call, *seat, *deed, amount)?,
                Op::Jump(other) => place = *other,
                Op::Unless(..) | Op::Move(_) | Op::End { .. } | Op::Counter => {
                    place = self.perform(call, op)?.unwrap_or(place)
                }
                _ => place = self.put_question(call, place - 1).await?,
            }
            self.order_discards().await?;
        }
        Ok(())
    }

    #[resumable]
    #[inline(never)]
    async fn pick_and_handle(&mut self, call: Call<'m>, place: u8) -> Flow {
        let transfer = call.rule.pick_at(place);
        let (question, cards) =
            (self.question_for(call, transfer), self.within_reach(call, transfer));
        let picked = self.pick(question, cards).await?;
        self.handle(call.rule.pick_at(place), picked)
    }

    /// Carries out one of the rarer ops that ask. Returns the place of the next.
    #[resumable]
    #[inline(never)]
    async fn put_question(&mut self, call: Call<'m>, place: u8) -> Flow<u8> {
        let (owner, ability) = (call.seat(), call.rule.ability);
        match &call.rule.ops[usize::from(place)] {
            Op::DrawBottom(seat) => {
                self.draw_past_row(*seat, 1, true).await?;
                self.check_decks()?;
            }
            Op::NameKind => {
                let kinds = Choice::KINDS.into_iter().collect();
                let named =
                    self.inquire(Question::new(owner, Prompt::NameKind).by(ability), kinds).await?;
                self.name_kind(call, named);
            }
            Op::Stack(transfer) => {
                let (question, cards) =
                    (self.question_for(call, transfer), self.within_reach(call, transfer));
                self.state.them.0 = CardSet::EMPTY;
                self.stack(question, cards).await?;
            }
            Op::Choose(chooser, branches) => {
                let question = Question::new(*chooser, Prompt::Reward)
                    .by(ability)
                    .about((call.seat(), call.rule.place), place);
                let chosen =
                    self.inquire(question, branches.iter().map(|it| it.choice).collect()).await?;
                return Ok(call.rule.branch(place, chosen).map_or(u8::MAX, |it| it.first_op));
            }
            Op::Look { count, keep } => {
                let question = Question::new(owner, Prompt::Keep)
                    .by(ability)
                    .exactly(self.card_count(owner, keep));
                self.look(question, self.card_count(owner, count)).await?;
            }
            Op::CounterUnlessPaid(price) => {
                self.counter_unless_paid(call, self.whole(owner, price)).await?
            }
            other => unreachable!("{other:?} is carried out elsewhere"),
        }
        Ok(place + 1)
    }

    /// Runs a rule that asks nothing, and that cannot end the match.
    #[inline(always)]
    pub(super) fn run_quietly(&mut self, call: Call<'m>) {
        let mut place = 0;
        while let Some(op) = call.rule.ops.get(usize::from(place)) {
            place += 1;
            if let Op::Native = op {
                (self.native_code(call).act_quietly)(self, call);
            } else if let Ok(Some(other)) = self.perform(call, op) {
                place = other;
            }
        }
    }

    /// Carries out an op that asks nothing. Returns the place to go to, if that is not the next.
    #[inline(never)]
    fn perform(&mut self, call: Call, op: &Op) -> Flow<Option<u8>> {
        let owner = call.seat();
        match op {
            Op::Unless(other, checks) => {
                return Ok((!self.all_hold(owner, checks)).then_some(*other));
            }
            Op::Jump(other) => return Ok(Some(*other)),
            Op::Deed(seat, deed, amount) => self.do_deed(call, *seat, *deed, amount)?,
            Op::Move(transfer) => {
                let mut cards = self.within_reach(call, transfer);
                if let Share::Random = transfer.handling.share {
                    cards = self.pick_at_random(transfer.seat, cards).into();
                }
                self.handle(transfer, cards)?;
            }
            Op::End { slot, is_next: true } => {
                self.state.sides[owner].next.in_force &= !(1 << slot)
            }
            Op::End { slot, is_next: false } => {
                let cards = self.cards(owner)[Zone::Ongoing] & self.compiled(owner).cards_in(*slot);
                self.now_mut(owner).abilities.copies[usize::from(*slot)] = 0;
                self.state.them = (cards, owner);
                self.discard(owner, cards, Zone::Ongoing);
            }
            Op::Counter => self.counter_ability(!owner),
            other => unreachable!("{other:?} can ask"),
        }
        Ok(None)
    }

    /// `seat` is who does it, or has it done to them.
    #[inline(never)]
    fn do_deed(&mut self, call: Call, seat: Seat, deed: Deed, amount: &Amount) -> Flow {
        let (owner, rule) = (call.seat(), call.rule);
        let (ability, slot, whole) = (rule.ability, rule.slot, self.whole(owner, amount));
        let copies = &mut self.now_mut(owner).abilities.copies[usize::from(slot) % MAX_ABILITIES];
        match deed {
            Deed::LastRound => {
                *copies = copies.saturating_add(1);
                self.wake(owner, Reason::Slot(slot));
            }
            Deed::UseUp => *copies = copies.saturating_sub(1),
            Deed::LastNext => {
                self.state.sides[owner].next.in_force |= 1 << slot;
                self.wake(owner, Reason::Carries);
            }
            Deed::Stay => {
                for zone in [Zone::Shown, Zone::Combat, Zone::Discard] {
                    self.shift(
                        owner,
                        self.cards(owner)[zone] & call.card.cards(),
                        zone,
                        Zone::Ongoing,
                    );
                }
                self.wake(owner, Reason::Slot(slot));
            }
            Deed::Deal if rule.point == Point::ComboEnd => {
                self.damage(!owner, whole, Cause::Bonus(ability))?
            }
            Deed::Deal => self.lose_life(!owner, whole, ability)?,
            Deed::Lose => self.lose_life(seat, whole, ability)?,
            Deed::Heal => self.heal(seat, whole),
            Deed::LookAtBottom => self.look_at_bottom(seat),
            Deed::Mill => {
                self.state.them =
                    (self.turn_up(seat, self.card_count(owner, amount), Zone::Discard)?, seat)
            }
            Deed::Shuffle => self.shuffle(seat),
            Deed::SkipDraw => self.now_mut(seat).draws = false,
            Deed::Rotate => self.rotate(owner),
            Deed::Spend => self.now_mut(owner).block_spent = true,
            Deed::KnockDown => self.knock_down(seat, owner, Some(ability)),
            Deed::Trip => {
                self.state.sides[seat].down = true;
                self.now_mut(seat).went_down = true;
                self.emit(Event::KnockedDown { seat, ability: Some(ability) });
            }
            Deed::StandUp => self.state.sides[seat].down = false,
            Deed::Freeze => self.now_mut(seat).frozen = true,
            Deed::Slow => {
                let tenths = self.tenths(owner, &amount.value);
                self.slow(seat, tenths.clamp(0, u8::MAX.into()) as u8, ability)
            }
            Deed::Draw | Deed::DrawBottom | Deed::NameKind => {
                unreachable!("{deed:?} has an op of its own")
            }
        }
        Ok(())
    }

    fn name_kind(&mut self, call: Call, action: Action) {
        let (seat, slot) = (call.seat(), call.rule.slot);
        let Some(kind) = action.as_choice().and_then(Choice::kind) else { return };
        self.emit(Event::Named { seat, kind });
        self.now_mut(seat).abilities.name(slot, kind);
        self.wake(seat, Reason::Slot(slot));
    }

    /// Keeping a card is not a draw.
    #[resumable]
    async fn look(&mut self, keeping: Question, count: u8) -> Flow {
        let seen = self.look_at_top(keeping.seat, count.into());
        (self.state.turned, self.state.question) = (seen, keeping);
        let kept = self.pick(keeping, seen).await?;
        let Question { seat, ability, .. } = self.state.question;
        kept.iter().for_each(|card| self.take_unseen(seat, card));
        self.check_decks()?;
        self.state.turned -= kept;
        let (rest, question) = (self.state.turned, Question::new(seat, Prompt::Stack));
        self.stack(ability.map_or(question, |it| question.by(it)).exactly(rest.len() as u8), rest)
            .await
    }

    /// The opponent can pay only if they would live.
    #[resumable]
    async fn counter_unless_paid(&mut self, call: Call<'m>, price: u16) -> Flow {
        let (payer, ability) = (!call.seat(), call.rule.ability);
        let can_pay = self.life(payer) > price && self.state.answered.stands.is_none();
        self.state.answered.price = price;
        let legal = Actions::from(Choice::PayLife).when(can_pay) | Choice::Pass;
        if self.inquire(Question::new(payer, Prompt::Obey).by(ability), legal).await?
            == Action::PASS
        {
            self.counter_ability(!call.seat());
            return Ok(());
        }
        self.state.answered.stands = Some(true);
        self.lose_life(!call.seat(), self.state.answered.price, call.rule.ability)
    }
}
