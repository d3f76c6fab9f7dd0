//! Reading the rules that hold for a while: `while CONDITIONS: MODIFIER; MODIFIER`.

use yomi_source::internal::Result;

use super::Parser;
use super::tokens::LINE_END;
use crate::script::words::Shape;
use crate::script::{
    Aspect, Change, Condition, Modifier, Script, Selection, Set, Source, Value, Who,
};

impl Parser<'_> {
    pub(super) fn modifiers(&mut self, script: &mut Script) -> Result<()> {
        let conditions = if self.eat("while") { self.conditions()? } else { Vec::new() };
        if conditions.is_empty() {
            self.expect("always")?;
        }
        let is_uncounted = self.scope.is_native && self.eat("uncounted");
        self.expect(":")?;
        self.eat(LINE_END);
        let stat_at = self.rule.stat_at;
        loop {
            self.rule.stat_at = stat_at;
            script.modifiers.push(self.modifier(&conditions, is_uncounted)?);
            if self.eat(";") && !self.is_at(LINE_END) {
                continue;
            }
            self.expect(LINE_END)?;
            if !self.rule_goes_on() {
                return Ok(());
            }
        }
    }

    fn modifier(&mut self, conditions: &[Condition], is_uncounted: bool) -> Result<Modifier> {
        let start = self.at;
        let of_shapes = |shapes: &[Shape]| -> Vec<Aspect> {
            Aspect::ALL.iter().copied().filter(|it| shapes.contains(&it.shape())).collect()
        };
        let (aspect, moves) =
            if let Some(aspect) = self.any_of(&of_shapes(&[Shape::Player]), Aspect::word) {
                (aspect, Selection { of: Who::Own, set: Set::ANY })
            } else if let Some(aspect) = self.any_of(&of_shapes(&[Shape::Prefix]), Aspect::word) {
                (aspect, self.public_cards(Who::Own)?)
            } else {
                let moves = self.public_cards(Who::Own)?;
                let after_moves =
                    of_shapes(&[Shape::Moves, Shape::Fixed, Shape::Contest, Shape::Amount]);
                (self.one_of(&after_moves, Aspect::word, "a change to moves")?, moves)
            };
        let is_on_move = moves.set.is_part_of_this();
        let is_sequel = is_uncounted || conditions.iter().any(Condition::needs_earlier_use);
        let mut modifier = Modifier {
            conditions: conditions.to_vec(),
            source: match (self.scope.is_on_card && !is_sequel, is_on_move) {
                (false, _) => Source::NoCard,
                (true, true) => Source::Move,
                (true, false) => Source::CombatCard,
            },
            is_sequel,
            aspect,
            against: Selection { of: moves.of.other(), set: Set::ANY },
            moves,
            change: Change::Set,
            amount: Value::Tenths(0),
            floor: Value::Tenths(0),
        };
        self.finish_modifier(&mut modifier)?;
        self.check_modifier(&modifier, start).map(|()| modifier)
    }

    fn finish_modifier(&mut self, modifier: &mut Modifier) -> Result<()> {
        match (modifier.aspect.shape(), modifier.aspect) {
            (Shape::Contest, _) => {
                // The other player is meant whether or not the set says `foe`.
                self.eat("foe");
                modifier.against.set = self.public_cards(modifier.against.of)?.set;
            }
            (Shape::Amount, aspect) => {
                let signs = [("+", Change::Add), ("-", Change::Subtract), ("=", Change::Set)];
                let signs = if aspect == Aspect::Speed { &signs[..] } else { &signs[..2] };
                modifier.change = self.one_of(signs, |(sign, _)| sign, "a way to change it")?.1;
                modifier.amount = self.value()?;
                if modifier.change == Change::Subtract && self.eat("min") {
                    modifier.floor = self.value()?;
                }
            }
            (_, Aspect::RoundDraw) => {
                modifier.amount = self.expect("=").and_then(|()| self.value())?
            }
            _ => {}
        }
        Ok(())
    }

    fn check_modifier(&self, modifier: &Modifier, start: usize) -> Result<()> {
        let Modifier { aspect, moves, conditions, source, .. } = modifier;
        let word = aspect.word();
        let feeds_itself = matches!(aspect, Aspect::Speed | Aspect::Damage | Aspect::Harmless);
        if let Some(at) = self.rule.stat_at.filter(|_| feeds_itself) {
            let cause = "a move's speed or damage cannot decide a speed or damage";
            return Err(self.error_at(at, cause, "test its kind or its rank"));
        }
        let is_printed = |set: &Set| {
            !set.has(&|it| matches!(it, Set::Place(_) | Set::SuitOf(_) | Set::RankOf(_)))
        };
        let is_fixed =
            conditions.is_empty() && is_printed(&moves.set) && *source != Source::CombatCard;
        let (cause, fix) = if aspect.shape() == Shape::Fixed && !(is_fixed && moves.of == Who::Own)
        {
            (
                format!("`{word}` never changes in a match"),
                "put it under `always`, in an innate or after `this`",
            )
        } else if matches!(aspect, Aspect::Free | Aspect::Linker) && moves.of == Who::Foe {
            ("the opponent's combos cannot be made longer".to_owned(), "remove `foe`")
        } else if matches!(aspect, Aspect::TwoCards | Aspect::RoundDraw)
            && *source == Source::CombatCard
        {
            (format!("`{word}` is over before a card is in combat"), "put it under `while active`")
        } else {
            return Ok(());
        };
        Err(self.error_at(start, cause, fix))
    }
}
