//! Rules boiled down to what they give and take, for a strategy that has never met them.

use std::fmt;

use super::*;

/// What a term of an ability does to a player, or to that player's moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Effect {
    /// Life gained. Damage and costs are negative.
    Life,
    /// Unknown cards drawn.
    Draw,
    /// Chosen cards gained, or chosen cards lost if it is negative.
    Cards,
    /// Cards taken out of the deck, or out of reach.
    Mill,
    /// Cards that the other player gets to see.
    Shown,
    /// Cards seen or arranged in the deck.
    Foresight,
    /// Cards attached or marked, for other rules to use.
    Charge,
    /// Being knocked down, or stood up if it is negative.
    KnockedDown,
    /// The combat card turns to its other face.
    Rotate,
    /// Added to a speed, so that less is better.
    Speed,
    /// Added to the damage or chip of moves.
    Damage,
    /// Moves win combats that they would have lost.
    Wins,
    /// Combos can be longer, or must be shorter if it is negative.
    Combo,
    /// Harm is kept off.
    Guard,
    /// More can be played or decided, or less if it is negative.
    Freedom,
    /// An opposing ability is countered.
    Counter,
    /// Something that only the ability's Rust code tells.
    Other,
}

/// One thing that an ability does. It displays as a name such as `draw_phase.draw`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Term {
    timing: &'static str,
    effect: Effect,
    who: Who,
    amount: f32,
    is_certain: bool,
}

impl Term {
    /// The timing point's word, or `while` for a modifier.
    pub fn timing(&self) -> &'static str {
        self.timing
    }

    /// What it does.
    pub fn effect(&self) -> Effect {
        self.effect
    }

    /// Whether it falls on the opponent of the ability's owner.
    pub fn is_on_opponent(&self) -> bool {
        self.who == Who::Foe
    }

    /// How much: points of life, cards, whole points of speed, or 1. An amount that depends on the
    /// match is a typical one.
    pub fn amount(&self) -> f32 {
        self.amount
    }

    /// Whether it follows from every use, with no further condition or choice.
    pub fn is_certain(&self) -> bool {
        self.is_certain
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}.{}",
            self.timing.replace(' ', "_"),
            if self.is_on_opponent() { "foe." } else { "" }
        )?;
        serde::Serialize::serialize(&self.effect, f)
    }
}

/// The terms of one rule, with those of the rules that it puts in force. For `None`, those of the
/// whole ability.
pub(crate) fn rule_terms(
    script: &Script,
    rule: Option<&Trigger>,
    wording: &dyn Wording,
) -> Vec<Term> {
    let mut terms = Terms { wording, timing: "", found: Vec::new() };
    let sets_up = |it: &Trigger| {
        it.does(&[Deed::LastRound, Deed::LastNext, Deed::Stay]) || it.uses(Verb::Mark)
    };
    let follows = |is_sequel: bool| rule.is_none_or(|rule| is_sequel && sets_up(rule));
    for trigger in &script.triggers {
        let is_now = rule.is_none_or(|rule| rule == trigger);
        if is_now || follows(trigger.is_sequel) {
            terms.trigger(trigger, is_now);
        }
    }
    terms.timing = "while";
    script.modifiers.iter().filter(|it| follows(it.is_sequel)).for_each(|it| terms.modifier(it));
    terms.found
}

/// The terms of one option of a `choose`.
pub(crate) fn option_terms(point: Point, steps: &[RuleStep], wording: &dyn Wording) -> Vec<Term> {
    let mut terms = Terms { wording, timing: point.word(), found: Vec::new() };
    terms.steps(steps, true);
    terms.found
}

struct Terms<'a> {
    wording: &'a dyn Wording,
    timing: &'static str,
    found: Vec<Term>,
}

impl Terms<'_> {
    fn add(&mut self, who: Who, effect: Effect, amount: f32, is_certain: bool) {
        self.found.push(Term { timing: self.timing, effect, who, amount, is_certain });
    }

    fn trigger(&mut self, trigger: &Trigger, is_certain: bool) {
        self.timing = trigger.point.word();
        match &trigger.cost {
            Some(Cost::Cards(count, _)) => {
                self.add(Who::Own, Effect::Cards, -self.amount(count), is_certain)
            }
            Some(Cost::Life(life)) => {
                self.add(Who::Own, Effect::Life, -self.amount(life), is_certain)
            }
            Some(Cost::Native) | None => {}
        }
        self.steps(&trigger.steps, is_certain);
    }

    fn steps(&mut self, steps: &[RuleStep], is_certain: bool) {
        for step in steps {
            let (who, effect, amount) = match step {
                RuleStep::Deed(who, deed, amount) => {
                    match self.deed(*who, *deed, self.amount(amount)) {
                        Some(term) => term,
                        None => continue,
                    }
                }
                RuleStep::Handle(handling) => self.handling(handling),
                RuleStep::Look { count, keep } => {
                    self.add(Who::Own, Effect::Foresight, self.amount(count), is_certain);
                    (Who::Own, Effect::Cards, self.amount(keep))
                }
                RuleStep::Counter(_) => (Who::Own, Effect::Counter, 1.0),
                RuleStep::Native => (Who::Own, Effect::Other, 1.0),
                RuleStep::End { .. } => continue,
                RuleStep::Choose(_, options) => {
                    options.iter().for_each(|option| self.steps(option, false));
                    continue;
                }
                RuleStep::If { then, otherwise, .. } => {
                    [then, otherwise].into_iter().for_each(|branch| self.steps(branch, false));
                    continue;
                }
            };
            self.add(who, effect, amount, is_certain);
        }
    }

    fn deed(&self, who: Who, deed: Deed, amount: f32) -> Option<(Who, Effect, f32)> {
        Some(match deed {
            Deed::Deal => (Who::Foe, Effect::Life, -amount),
            Deed::Lose => (who, Effect::Life, -amount),
            Deed::Heal => (who, Effect::Life, amount),
            Deed::Draw => (who, Effect::Draw, amount),
            Deed::DrawBottom => (who, Effect::Draw, 1.0),
            Deed::SkipDraw => (who, Effect::Draw, -1.0),
            Deed::LookAtBottom => (who, Effect::Foresight, 1.0),
            Deed::Mill => (who, Effect::Mill, amount),
            Deed::Rotate => (who, Effect::Rotate, 1.0),
            Deed::Spend => (who, Effect::Cards, -1.0),
            Deed::KnockDown | Deed::Trip => (who, Effect::KnockedDown, 1.0),
            Deed::StandUp => (who, Effect::KnockedDown, -1.0),
            Deed::Freeze => (who, Effect::Freedom, -1.0),
            Deed::Slow => (who, Effect::Speed, amount),
            Deed::Shuffle
            | Deed::NameKind
            | Deed::LastRound
            | Deed::LastNext
            | Deed::Stay
            | Deed::UseUp => return None,
        })
    }

    fn handling(&self, handling: &Handling) -> (Who, Effect, f32) {
        let Handling { verb, share, cards, .. } = handling;
        let count = match share {
            Share::All => typical_count(cards),
            Share::Random => 1.0,
            Share::Pick { most, .. } => self.amount(most),
        };
        let (effect, amount) = match verb {
            Verb::Take | Verb::Return => (Effect::Cards, count),
            Verb::Discard | Verb::Bury | Verb::Banish if cards.set.names(Place::Hand) => {
                (Effect::Cards, -count)
            }
            Verb::Discard | Verb::Banish => (Effect::Mill, count),
            Verb::Bury | Verb::Stack => (Effect::Foresight, count),
            Verb::Attach | Verb::Mark => (Effect::Charge, count),
            Verb::Show => (Effect::Shown, count),
        };
        (cards.of, effect, amount)
    }

    fn modifier(&mut self, modifier: &Modifier) {
        let amount = self.amount(&modifier.amount);
        let signed = if modifier.change == Change::Add { amount } else { -amount };
        let (effect, amount) = match modifier.aspect {
            Aspect::Speed if modifier.change == Change::Set => {
                (Effect::Speed, amount - TYPICAL_SPEED)
            }
            Aspect::Speed => (Effect::Speed, signed),
            Aspect::Damage | Aspect::Chip => (Effect::Damage, signed),
            Aspect::Harmless => (Effect::Damage, -TYPICAL_DAMAGE),
            Aspect::Knockdown => {
                return self.add(modifier.moves.of.other(), Effect::KnockedDown, 1.0, false);
            }
            Aspect::Beats | Aspect::Endures => (Effect::Wins, 1.0),
            Aspect::Linker
            | Aspect::Free
            | Aspect::AnyOrder
            | Aspect::FullHitBack
            | Aspect::NoRewind => (Effect::Combo, 1.0),
            Aspect::Ender | Aspect::NoPump => (Effect::Combo, -1.0),
            Aspect::StopsChip | Aspect::Absorb => (Effect::Guard, 1.0),
            Aspect::Allow | Aspect::Prize | Aspect::TwoCards => (Effect::Freedom, 1.0),
            Aspect::Bar | Aspect::NoPowerUp | Aspect::SingleUse => (Effect::Freedom, -1.0),
            Aspect::RoundDraw => (Effect::Draw, amount - 1.0),
        };
        self.add(
            modifier.moves.of,
            effect,
            amount,
            modifier.conditions.len() <= usize::from(modifier.is_sequel),
        );
    }

    fn amount(&self, value: &Value) -> f32 {
        match value {
            Value::Tenths(tenths) => *tenths as f32 / ONE as f32,
            Value::Number(ability, name) => self.wording.number(ability, name) as f32 / ONE as f32,
            Value::Count(cards) => typical_count(cards),
            Value::Life(_) => 45.0,
            Value::Round => 8.0,
            Value::OfMove(_, Stat::Speed) => TYPICAL_SPEED,
            Value::OfMove(..) => TYPICAL_DAMAGE,
            Value::Fact(..) => 0.5,
            Value::Counter(..) => 1.0,
            Value::Sum(left, operator, right) => {
                let [left, right] = [left, right].map(|it| (self.amount(it) * ONE as f32) as i32);
                operator.apply(left, right).clamp(0, 999 * ONE) as f32 / ONE as f32
            }
        }
    }
}

const TYPICAL_SPEED: f32 = 4.0;
const TYPICAL_DAMAGE: f32 = 8.0;

fn typical_count(cards: &Selection) -> f32 {
    match cards.set {
        Set::Place(Place::Hand) => 7.0,
        Set::Place(Place::Deck | Place::Discard) => 20.0,
        Set::THIS | Set::Place(Place::Move | Place::Them) => 1.0,
        _ => 2.0,
    }
}
