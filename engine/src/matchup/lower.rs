//! One ability's rules become ops and rows, each with what must happen before it can apply.

use super::bind::Binder;
use super::program::{Branch, Op, Report, Row, Rule, Test};
use crate::action::Choice;
use crate::card_set::CardSet;
use crate::moves::Kind;
use crate::play::PlaySet;
use crate::prompt::Prompt;
use crate::script::*;
use crate::seat::Seat;
use crate::state::{Awake, Reason};

/// What has to have happened this round for a compiled condition to hold.
fn reason_for(condition: &Condition) -> Option<Reason> {
    match condition {
        Condition::Holds(Value::Counter(Named::Slot(slot), _)) => Some(Reason::Slot(*slot)),
        Condition::Holds(Value::Fact(_, Fact::Ranged)) => Some(Reason::Ranged),
        Condition::Is(
            Cards { of: Who::Own, set: Set::Place(Place::Move | Place::Revealed) },
            Set::Place(Place::Marked),
        ) => Some(Reason::Marked),
        Condition::Compare(Value::Count(cards), [false, false, true], Value::Tenths(0..)) => {
            (*cards == Cards { of: Who::Own, set: Set::Place(Place::Attached) })
                .then_some(Reason::Attached)
        }
        _ => None,
    }
}

impl Binder<'_> {
    pub(super) fn rule(&mut self, owner: Seat, trigger: &Trigger, index: u8) -> Rule {
        let (held, &Trigger { head, point, source, .. }) = (self.held(), trigger);
        let (script, mut conditions) =
            (&held.definition.script, self.conditions(&trigger.conditions));
        let repeat = trigger.repeat.as_ref().map(|repeat| match repeat {
            Repeat::Cards(cards) => Repeat::Cards(self.cards(cards)),
            Repeat::Times(times) => Repeat::Times(self.value(times)),
        });
        let copies = if let Some(Repeat::Times(times)) = &repeat {
            Some(Condition::Holds(times.clone()))
        } else {
            None
        };
        let reason =
            conditions.iter().chain(&copies).find_map(reason_for).unwrap_or(Reason::Always);
        let is_quiet = point.moment() == Moment::Quiet;
        let mut ops = Vec::new();
        self.ops(trigger, &trigger.steps, &mut ops);
        Rule {
            ability: held.ability,
            slot: self.slot,
            cards: held.cards(),
            head,
            point,
            source,
            reason,
            gate: Awake::of(owner, reason),
            test: self.take_test(&mut conditions),
            combat_cards: self.take_combat_cards(trigger, &mut conditions),
            conditions,
            moves: trigger.moves.as_ref().map(|moves| self.cards(moves)),
            cost: trigger.cost.as_ref().map(|cost| match cost {
                Cost::Cards(count, cards) => Cost::Cards(self.value(count), self.cards(cards)),
                Cost::Life(life) => Cost::Life(self.value(life)),
                Cost::Native => Cost::Native,
            }),
            repeat,
            once: match (head, point.moment(), source) {
                (Head::Play, ..) | (Head::May, _, Source::Each) => 0,
                (_, Moment::Window(_), _) => 1 << index,
                _ => u8::from(point == Point::AddMove) << index,
            },
            can_be_silenced: held.rank.is_none() && matches!(point, Point::Outcome | Point::Block),
            is_announced: source != Source::NoCard
                && !is_quiet
                && !(point == Point::Block && script.is_uncounterable),
            report: match point {
                _ if trigger.is_sequel => Report::Never,
                // A block's ability has mostly been reported already, for stopping the attack.
                Point::Block => Report::OnceARound,
                _ if is_quiet => Report::OnceARound,
                _ => Report::EachTime,
            },
            native: held.definition.native,
            ops,
            terms: rule_terms(script, Some(trigger), &self.characters[0].wording(held)),
        }
    }

    fn take_test(&self, conditions: &mut Vec<Condition>) -> Option<Test> {
        let place = conditions.iter().position(|it| *it == Condition::Native)?;
        conditions.remove(place);
        self.held().definition.native.map(|native| native.declaration().allows)
    }

    /// What a rule needs of the two combat cards. The conditions that say only that are removed.
    fn take_combat_cards(
        &self,
        trigger: &Trigger,
        conditions: &mut Vec<Condition>,
    ) -> [Option<PlaySet>; 2] {
        let mut needed = [None; 2];
        let mut need = |who: Who, plays: PlaySet| {
            needed[who as usize] = Some(needed[who as usize].unwrap_or(PlaySet::ALL) & plays);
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

    fn ops(&mut self, trigger: &Trigger, steps: &[Step], ops: &mut Vec<Op>) {
        for step in steps {
            let op = match step {
                Step::Deed(who, deed, amount) => Op::Deed(*who, *deed, self.value(amount)),
                Step::Handle(handling) => {
                    Op::Handle(self.handling(handling), prompt_for(trigger, handling))
                }
                Step::Look { count, keep } => {
                    Op::Look { count: self.value(count), keep: self.value(keep) }
                }
                Step::End { ability, is_next } => match self.slot_of(ability) {
                    Some(slot) => Op::End { slot, is_next: *is_next },
                    None => continue,
                },
                Step::Counter(price) => Op::Counter(price.as_ref().map(|price| self.value(price))),
                Step::Native => Op::Native,
                Step::If { conditions, then, otherwise } => {
                    let (place, starts) = self.branches(trigger, &[then, otherwise], ops);
                    ops[place] = Op::Unless(self.conditions(conditions), starts[1]);
                    continue;
                }
                Step::Choose(chooser, options) => {
                    let (place, starts) = self.branches(trigger, &Vec::from_iter(options), ops);
                    ops[place] = Op::Choose(*chooser, self.options(trigger, options, &starts));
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
        branches: &[&Vec<Step>],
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

    fn options(&self, trigger: &Trigger, options: &[Vec<Step>], starts: &[u8]) -> Vec<Branch> {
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

    pub(super) fn row(&mut self, owner: Seat, modifier: &Modifier) -> Row {
        let (held, mut conditions) = (self.held(), self.conditions(&modifier.conditions));
        let is_on_card = modifier.source != Source::NoCard;
        let is_announced = is_on_card
            && modifier.aspect.is_contested()
            && !held.definition.script.is_uncounterable;
        let is_of_cards = |set: &Set| {
            matches!(set, Set::Class(it) if it.is_of_cards()) || !set.halves().is_empty()
        };
        let is_speed = |value: &Value| *value == Value::OfMove(modifier.against.of, Stat::Speed);
        Row {
            owner,
            slot: self.slot,
            gate: Awake::of(
                owner,
                conditions.iter().find_map(reason_for).unwrap_or(Reason::Always),
            ),
            test: self.take_test(&mut conditions),
            combat_card: (modifier.source == Source::CombatCard)
                .then(|| self.class(Who::Own, Class::This)),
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
            modifier: Modifier {
                conditions,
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
fn choice_for(step: &Step) -> Option<Choice> {
    Some(match step {
        Step::Deed(Who::Own, Deed::Heal, _) => Choice::Heal,
        Step::Deed(Who::Own, Deed::Draw, _) => Choice::Draw,
        Step::Deed(Who::Own, Deed::DrawBottom, _) => Choice::DrawBottom,
        Step::Deed(Who::Own, Deed::Deal, _) => Choice::Damage,
        Step::Deed(Who::Own, Deed::Lose, _) => Choice::PayLife,
        Step::Deed(Who::Foe, Deed::KnockDown, _) => Choice::KnockDown,
        Step::Handle(Handling { verb: Verb::Return, .. }) => Choice::TakeBack,
        Step::Handle(Handling { verb: Verb::Take, .. }) => Choice::Search,
        _ => return None,
    })
}
