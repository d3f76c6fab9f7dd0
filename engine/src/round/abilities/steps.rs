//! Carrying out a rule's ops. Those that can ask are in `run`, and the rest in `perform`.

use yomi_resumable::resumable;

use crate::action::{Action, Actions, Choice};
use crate::card_set::CardSet;
use crate::context::{Context, Flow, World};
use crate::event::{Cause, Event, Zone};
use crate::matchup::Op;
use crate::prompt::Prompt;
use crate::script::{Deed, Point, Share, Value, Verb};
use crate::seat::Seat;
use crate::state::{Call, Question, Reason};

impl<W: World> Context<'_, '_, W> {
    /// Runs a rule from one of its ops to its end.
    #[resumable]
    #[inline(never)]
    pub(super) async fn run(&mut self, call: Call, mut place: u8) -> Flow {
        loop {
            let rule = self.rule(call);
            let Some(op) = rule.ops.get(usize::from(place)) else { return Ok(()) };
            let (owner, ability) = (call.seat, rule.ability);
            place += 1;
            match op {
                Op::Deed(who, Deed::Draw, count) => {
                    self.draw(who.seat(owner), self.card_count(owner, count)).await?
                }
                Op::Deed(who, Deed::DrawBottom, _) => {
                    self.draw_past_row(who.seat(owner), 1, true).await?;
                    self.check_decks()?;
                }
                Op::Deed(_, Deed::NameKind, _) => {
                    let kinds = Choice::KINDS.into_iter().collect();
                    let named = self
                        .inquire(Question::new(owner, Prompt::NameKind).by(ability), kinds)
                        .await?;
                    self.name_kind(call, named);
                }
                Op::Handle(handling, prompt) if matches!(handling.share, Share::Pick { .. }) => {
                    let (question, cards) = (
                        self.question_for(call, handling, *prompt),
                        self.within_reach(call, handling),
                    );
                    if handling.verb == Verb::Stack {
                        self.state.them.0 = CardSet::EMPTY;
                        self.stack(question, cards).await?;
                    } else {
                        let picked = self.pick(question, cards).await?;
                        if let Op::Handle(handling, _) =
                            &self.rule(call).ops[usize::from(place - 1)]
                        {
                            self.handle(call, handling, picked)?;
                        }
                    }
                }
                Op::Choose(chooser, branches) => {
                    let question = Question::new(chooser.seat(owner), Prompt::Reward)
                        .by(ability)
                        .about(call, place - 1);
                    let chosen = self
                        .inquire(question, branches.iter().map(|it| it.choice).collect())
                        .await?;
                    place =
                        self.rule(call).branch(place - 1, chosen).map_or(u8::MAX, |it| it.first_op);
                }
                Op::Look { count, keep } => {
                    let question = Question::new(owner, Prompt::Keep)
                        .by(ability)
                        .exactly(self.card_count(owner, keep));
                    self.look(question, self.card_count(owner, count)).await?;
                }
                Op::Counter(Some(price)) => {
                    self.counter_unless_paid(call, self.whole(owner, price)).await?
                }
                Op::Native => (self.native_code(call).act)(self, call).await?,
                _ => place = self.perform(call, place - 1)?.unwrap_or(u8::MAX),
            }
            self.order_discards().await?;
        }
    }

    /// Carries out an op that asks nothing. Returns the next, unless this one was past the end.
    #[inline(always)]
    pub(super) fn perform(&mut self, call: Call, place: u8) -> Flow<Option<u8>> {
        let Some(op) = self.rule(call).ops.get(usize::from(place)) else { return Ok(None) };
        let owner = call.seat;
        match op {
            Op::Unless(conditions, other) if !self.all_hold(owner, conditions) => {
                return Ok(Some(*other));
            }
            Op::Unless(..) => {}
            Op::Jump(other) => return Ok(Some(*other)),
            Op::Deed(who, deed, amount) => self.do_deed(call, who.seat(owner), *deed, amount)?,
            Op::Handle(handling, _) => {
                let (seat, cards) =
                    (handling.cards.of.seat(owner), self.within_reach(call, handling));
                let cards = if handling.share == Share::Random {
                    self.pick_at_random(seat, cards).into()
                } else {
                    cards
                };
                self.handle(call, handling, cards)?;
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
            Op::Counter(_) => self.counter_ability(!owner),
            Op::Native => (self.native_code(call).act_quietly)(self, call),
            Op::Choose(..) | Op::Look { .. } => unreachable!("a quiet rule asks nothing"),
        }
        Ok(Some(place + 1))
    }

    /// `seat` is who does it, or has it done to them.
    #[inline(never)]
    fn do_deed(&mut self, call: Call, seat: Seat, deed: Deed, amount: &Value) -> Flow {
        let (owner, rule) = (call.seat, self.rule(call));
        let (ability, slot, whole) = (rule.ability, rule.slot, self.whole(owner, amount));
        let copies = &mut self.now_mut(owner).abilities.copies[usize::from(slot)];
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
                self.slow(seat, self.tenths(owner, amount).clamp(0, u8::MAX.into()) as u8, ability)
            }
            Deed::Draw | Deed::DrawBottom | Deed::NameKind => {
                unreachable!("a quiet rule asks nothing")
            }
        }
        Ok(())
    }

    fn name_kind(&mut self, call: Call, action: Action) {
        let (seat, slot) = (call.seat, self.rule(call).slot);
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
    async fn counter_unless_paid(&mut self, call: Call, price: u16) -> Flow {
        let (payer, ability) = (!call.seat, self.rule(call).ability);
        let can_pay = self.life(payer) > price && self.state.answered.stands.is_none();
        self.state.answered.price = price;
        let legal = Actions::from(Choice::PayLife).when(can_pay) | Choice::Pass;
        if self.inquire(Question::new(payer, Prompt::Obey).by(ability), legal).await?
            == Action::PASS
        {
            self.counter_ability(!call.seat);
            return Ok(());
        }
        self.state.answered.stands = Some(true);
        self.lose_life(!call.seat, self.state.answered.price, self.rule(call).ability)
    }
}
