//! One ability's rules become ops and rows, each with what must happen before it can apply.

use super::bind::Binder;
use super::{Amount, Branch, Check, Each, ModifierRow, Op, Pile, Price, Report, Rule};
use crate::cards::{CardSet, PlaySet};
use crate::model::{Choice, Kind, Prompt};
use crate::script::*;
use crate::state::{Awake, Question, Reason};

/// What has to have happened this round for a compiled condition to hold.
fn reason_for(condition: &Condition) -> Option<Reason> {
    match condition {
        Condition::Holds(Value::Counter(Named::Slot(slot), _)) => Some(Reason::Slot(*slot)),
        Condition::Holds(Value::Fact(_, Fact::Ranged)) => Some(Reason::Ranged),
        Condition::Is(
            Selection { of: Who::Own, set: Set::Place(Place::Move | Place::Revealed) },
            Set::Place(Place::Marked),
        ) => Some(Reason::Marked),
        Condition::Compare(Value::Count(cards), [false, false, true], Value::Tenths(0..)) => {
            (*cards == Selection { of: Who::Own, set: Set::Place(Place::Attached) })
                .then_some(Reason::Attached)
        }
        _ => None,
    }
}

impl Binder<'_> {
    pub(super) fn rule(&mut self, trigger: &Trigger) -> Rule {
        let (held, &Trigger { head, point, source, .. }) = (self.held(), trigger);
        let (script, mut conditions) =
            (&held.definition.script, self.conditions(&trigger.conditions));
        let each = trigger.repeat.as_ref().map(|repeat| match repeat {
            Repeat::Cards(cards) => Each::Card(self.bound_pile(cards)),
            Repeat::Times(times) => Each::Time(self.amount(times)),
        });
        let copies = match &each {
            Some(Each::Time(times)) => Some(Condition::Holds(times.value.clone())),
            _ => None,
        };
        let reason =
            conditions.iter().chain(&copies).find_map(reason_for).unwrap_or(Reason::Always);
        let combat_cards = self.take_combat_cards(trigger, &mut conditions);
        let moves = trigger.moves.as_ref().map(|moves| self.cards(moves));
        let price = trigger.cost.as_ref().map(|cost| match cost {
            Cost::Cards(count, cards) => Price::Cards(self.amount(count), self.bound_pile(cards)),
            Cost::Life(life) => Price::Life(self.amount(life)),
            Cost::Native => Price::Native,
        });
        let mut checks = self.checks(conditions);
        checks.extend(moves.clone().filter(|it| !matches!(it.set, Set::Fixed(_))).map(Check::Move));
        checks.extend(match price.clone() {
            Some(Price::Cards(count, cards)) => Some(Check::CanPay(count, cards)),
            Some(Price::Life(life)) => Some(Check::Outlives(life)),
            Some(Price::Native) | None => None,
        });
        checks.extend(each.as_ref().map(|_| Check::Repeats));
        let is_quiet = point.moment() == Moment::Quiet;
        let is_announced = source != Source::NoCard
            && !is_quiet
            && !(point == Point::Block && script.is_uncounterable);
        let mut ops = Vec::new();
        self.ops(trigger, &trigger.steps, &mut ops);
        let picks_one = matches!(ops.first(), Some(Op::Pick(it)) if it.question.seat == self.owner
            && matches!(it.handling.share, Share::Pick { most: Value::Tenths(ONE), .. }));
        Rule {
            seat: self.owner,
            place: 0,
            ability: held.ability,
            slot: self.slot,
            cards: held.cards(),
            head,
            point,
            source,
            reason,
            combat_cards,
            moves: moves.map_or(PlaySet::ANYTHING, |moves| moves.set.reach()),
            checks,
            opens_with_pick: head == Head::May && picks_one && !is_announced && price.is_none(),
            price,
            each,
            is_once: match (head, point.moment(), source) {
                (Head::Play, ..) | (Head::May, _, Source::Each) => false,
                (_, Moment::Window(_), _) => true,
                _ => point == Point::AddMove,
            },
            can_be_silenced: held.rank.is_none() && matches!(point, Point::Outcome | Point::Block),
            is_announced,
            report: match point {
                _ if trigger.is_sequel => Report::Never,
                // A block's ability has mostly been reported already, for stopping the attack.
                Point::Block => Report::OnceARound,
                _ if is_quiet => Report::OnceARound,
                _ => Report::EachTime,
            },
            is_native: held.definition.native.is_some(),
            ops,
            terms: rule_terms(script, Some(trigger), &self.characters[0].wording(held)),
        }
    }

    fn amount(&mut self, value: &Value) -> Amount {
        Amount::new(self.value(value))
    }

    fn bound_pile(&mut self, cards: &Selection) -> Pile {
        let cards = self.cards(cards);
        self.pile(cards)
    }

    fn checks(&self, conditions: Vec<Condition>) -> Vec<Check> {
        let check = |condition| match condition {
            Condition::Native => Check::Native(self.held().ability),
            other => self.check(other),
        };
        conditions.into_iter().map(check).collect()
    }

    /// What a rule needs of the two combat cards. The conditions that say only that are removed.
    fn take_combat_cards(
        &self,
        trigger: &Trigger,
        conditions: &mut Vec<Condition>,
    ) -> [PlaySet; 2] {
        let mut needed = [PlaySet::ANYTHING; 2];
        let mut need = |who: Who, plays: PlaySet| {
            let needed = &mut needed[who.seat(self.owner)];
            *needed = *needed & plays;
        };
        let of_kind = |who, kind| self.class(who, Class::Kind(kind));
        let blocker = match trigger.point {
            Point::Block => Some(Who::Own),
            Point::Blocked | Point::Overturn => Some(Who::Foe),
            _ => None,
        };
        let blocker = blocker.or(conditions.iter().find_map(|condition| match condition {
            Condition::Holds(Value::Fact(who, Fact::Stopped)) => Some(*who),
            Condition::Holds(Value::Fact(who, Fact::Blocked)) => Some(who.other()),
            _ => None,
        }));
        if let Some(who) = blocker {
            need(who, of_kind(who, Kind::Block));
            need(who.other(), of_kind(who.other(), Kind::Attack) | CardSet::JOKERS);
        }
        if trigger.source == Source::CombatCard {
            need(Who::Own, self.class(Who::Own, Class::This));
        }
        conditions.retain(|condition| match condition {
            Condition::Is(cards, Set::Fixed(plays)) if cards.set.is_combat_card() => {
                need(cards.of, *plays);
                false
            }
            _ => true,
        });
        needed
    }

    fn ops(&mut self, trigger: &Trigger, steps: &[RuleStep], ops: &mut Vec<Op>) {
        for step in steps {
            let op = match step {
                RuleStep::Deed(who, deed, amount) => match (who.seat(self.owner), *deed) {
                    (seat, Deed::Draw) => Op::Draw(seat, self.amount(amount)),
                    (seat, Deed::DrawBottom) => Op::DrawBottom(seat),
                    (_, Deed::NameKind) => Op::NameKind,
                    (seat, deed) => Op::Deed(seat, deed, self.amount(amount)),
                },
                RuleStep::Handle(handling) => {
                    let (actor, prompt) = (handling.actor, prompt_for(trigger, handling));
                    let question = Question::new(actor.seat(self.owner), prompt);
                    let bound = self.handling(handling);
                    let transfer = self.transfer(bound, question.by(self.held().ability));
                    match (&handling.share, handling.verb) {
                        (Share::Pick { .. }, Verb::Stack) => Op::Stack(transfer),
                        (Share::Pick { .. }, _) => Op::Pick(transfer),
                        (Share::All | Share::Random, _) => Op::Move(transfer),
                    }
                }
                RuleStep::Look { count, keep } => {
                    Op::Look { count: self.amount(count), keep: self.amount(keep) }
                }
                RuleStep::End { ability, is_next } => match self.slot_of(ability) {
                    Some(slot) => Op::End { slot, is_next: *is_next },
                    None => continue,
                },
                RuleStep::Counter(None) => Op::Counter,
                RuleStep::Counter(Some(price)) => Op::CounterUnlessPaid(self.amount(price)),
                RuleStep::Native => Op::Native,
                RuleStep::If { conditions, then, otherwise } => {
                    let (place, starts) = self.branches(trigger, &[then, otherwise], ops);
                    let conditions = self.conditions(conditions);
                    ops[place] = Op::Unless(starts[1], self.checks(conditions));
                    continue;
                }
                RuleStep::Choose(chooser, options) => {
                    let (place, starts) = self.branches(trigger, &Vec::from_iter(options), ops);
                    let options = self.options(trigger, options, &starts);
                    ops[place] = Op::Choose(chooser.seat(self.owner), options);
                    continue;
                }
            };
            ops.push(op);
        }
    }

    /// Leaves room for one op, and adds branches that each end with a jump past the last. Returns
    /// the place of that op, and where each branch starts.
    fn branches(
        &mut self,
        trigger: &Trigger,
        branches: &[&Vec<RuleStep>],
        ops: &mut Vec<Op>,
    ) -> (usize, Vec<u8>) {
        let mut gaps = Vec::new();
        for steps in branches {
            gaps.push(ops.len());
            ops.push(Op::Jump(0));
            self.ops(trigger, steps, ops);
        }
        let end = ops.len() as u8;
        gaps.iter().for_each(|&gap| ops[gap] = Op::Jump(end));
        (gaps[0], gaps.iter().map(|&gap| gap as u8 + 1).collect())
    }

    fn options(&self, trigger: &Trigger, options: &[Vec<RuleStep>], starts: &[u8]) -> Vec<Branch> {
        let (held, mut branches) = (self.held(), Vec::<Branch>::new());
        let wording = self.characters[0].wording(held);
        for (steps, &first_op) in options.iter().zip(starts) {
            let spare = [Choice::Accept, Choice::FirstPile, Choice::SecondPile, Choice::Blackjack];
            let is_free = |choice: &Choice| branches.iter().all(|it| it.choice != *choice);
            let choice = choice_for(&steps[0])
                .into_iter()
                .chain(spare)
                .find(is_free)
                .expect("there are four spares");
            let words = held.ability.is_written().then(|| steps_in_english(steps, &wording));
            branches.push(Branch {
                choice,
                first_op,
                words,
                terms: option_terms(trigger.point, steps, &wording),
            });
        }
        branches
    }

    fn handling(&mut self, handling: &Handling) -> Handling {
        let share = match &handling.share {
            Share::Pick { least, most, is_distinct } => Share::Pick {
                least: self.value(least),
                most: self.value(most),
                is_distinct: *is_distinct,
            },
            other => other.clone(),
        };
        // A bare `this` stays as it is, for it means the one card that the rule acts from.
        let cards = if handling.cards.set == Set::THIS {
            handling.cards.clone()
        } else {
            self.cards(&handling.cards)
        };
        Handling { share, cards, ..*handling }
    }

    pub(super) fn row(&mut self, modifier: &Modifier) -> ModifierRow {
        let (held, conditions) = (self.held(), self.conditions(&modifier.conditions));
        let reason = conditions.iter().find_map(reason_for).unwrap_or(Reason::Always);
        let is_on_card = modifier.source != Source::NoCard;
        let is_announced = is_on_card
            && modifier.aspect.is_contested()
            && !held.definition.script.is_uncounterable;
        let is_of_cards = |set: &Set| {
            matches!(set, Set::Class(it) if it.is_of_cards()) || !set.halves().is_empty()
        };
        let is_speed = |value: &Value| *value == Value::OfMove(modifier.against.of, Stat::Speed);
        ModifierRow {
            owner: self.owner,
            slot: self.slot,
            reason,
            gate: Awake::of(self.owner, reason),
            is_spent_by_hits: conditions.contains(&Condition::Native),
            combat_card: match modifier.source {
                Source::CombatCard => self.class(Who::Own, Class::This),
                _ => PlaySet::ANYTHING,
            },
            stacks: conditions.contains(&Condition::Holds(Value::Counter(
                Named::Slot(self.slot),
                Counter::Active,
            ))),
            is_of_cards: !modifier.moves.set.has(&|set| !is_of_cards(set)),
            reads_speed: conditions
                .iter()
                .any(|it| matches!(it, Condition::Compare(a, _, b) if is_speed(a) || is_speed(b))),
            is_announced,
            report: if modifier.is_sequel { Report::Never } else { Report::OnceARound },
            checks: self.checks(conditions),
            modifier: Modifier {
                conditions: Vec::new(),
                moves: self.cards(&modifier.moves),
                against: self.cards(&modifier.against),
                amount: self.value(&modifier.amount),
                floor: self.value(&modifier.floor),
                ..*modifier
            },
        }
    }
}

fn prompt_for(trigger: &Trigger, handling: &Handling) -> Prompt {
    let is_opposing = handling.actor != handling.cards.of;
    match handling.verb {
        Verb::Take if trigger.head == Head::May && trigger.does(&[Deed::SkipDraw]) => {
            Prompt::TakeInstead
        }
        Verb::Take => Prompt::Take,
        Verb::Banish if is_opposing => Prompt::Banish,
        Verb::Banish => Prompt::BanishOwn,
        Verb::Discard | Verb::Bury if is_opposing => Prompt::Strip,
        Verb::Discard | Verb::Bury if handling.cards.set.names(Place::Attached) => Prompt::Spend,
        Verb::Discard | Verb::Bury => Prompt::Discard,
        Verb::Attach => Prompt::Attach,
        Verb::Return => Prompt::TakeBack,
        Verb::Stack => Prompt::Stack,
        Verb::Show => Prompt::ShowHand,
        Verb::Mark => Prompt::Mark,
    }
}

/// The action that stands for an option which starts with `step`, if one fits it.
fn choice_for(step: &RuleStep) -> Option<Choice> {
    Some(match step {
        RuleStep::Deed(Who::Own, Deed::Heal, _) => Choice::Heal,
        RuleStep::Deed(Who::Own, Deed::Draw, _) => Choice::Draw,
        RuleStep::Deed(Who::Own, Deed::DrawBottom, _) => Choice::DrawBottom,
        RuleStep::Deed(Who::Own, Deed::Deal, _) => Choice::Damage,
        RuleStep::Deed(Who::Own, Deed::Lose, _) => Choice::PayLife,
        RuleStep::Deed(Who::Foe, Deed::KnockDown, _) => Choice::KnockDown,
        RuleStep::Handle(Handling { verb: Verb::Return, .. }) => Choice::TakeBack,
        RuleStep::Handle(Handling { verb: Verb::Take, .. }) => Choice::Search,
        _ => return None,
    })
}
