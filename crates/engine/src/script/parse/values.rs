//! Reading values, such as `2 * count foe hand`, and the conditions that test them.

use yomi_source::internal::{Result, quoted};

use super::Parser;
use crate::script::{Condition, Counter, Fact, Named, ONE, Operator, Point, Stat, Value, Who};

const MAX_NUMBER: f64 = 999.0;
/// Each with whether it holds when the first value is the less, equal and the greater.
const COMPARISONS: [(&str, [bool; 3]); 6] = [
    ("<", [true, false, false]),
    ("<=", [true, true, false]),
    ("=", [false, true, false]),
    ("!=", [true, false, true]),
    (">=", [false, true, true]),
    (">", [false, false, true]),
];
const COUNTERS: [(&str, Counter); 3] =
    [("active", Counter::Active), ("used", Counter::Used), ("guessed", Counter::Guessed)];
const STATS: [(&str, Stat); 3] =
    [("move speed", Stat::Speed), ("move damage", Stat::Damage), ("move rank", Stat::Rank)];

impl Parser<'_> {
    /// Conditions that must all hold, up to a colon.
    pub(super) fn conditions(&mut self) -> Result<Vec<Condition>> {
        let mut conditions = vec![self.condition()?];
        while self.eat(",") || self.eat("and") {
            conditions.push(self.condition()?);
        }
        Ok(conditions)
    }

    pub(super) fn condition(&mut self) -> Result<Condition> {
        let mut either = vec![self.test()?];
        while self.eat("or") {
            either.push(self.test()?);
        }
        Ok(if either.len() == 1 { either.remove(0) } else { Condition::Either(either) })
    }

    fn test(&mut self) -> Result<Condition> {
        if self.eat("not") {
            return Ok(Condition::Not(Box::new(self.nested(Parser::test)?)));
        } else if self.native() {
            return Ok(Condition::Native);
        } else if self.clause_has("is", |_| true) {
            let cards = self.public_cards(Who::Own)?;
            self.expect("is")?;
            let (is_denied, start) = (self.eat("not"), self.at);
            let other = self.public_cards(cards.of)?;
            if other.of != cards.of {
                let fix = "compare two players' cards with `suit of`, `rank of` or `move rank`";
                return Err(self.error_at(start, "no card belongs to both players", fix));
            }
            let is = Condition::Is(cards, other.set);
            return Ok(if is_denied { Condition::Not(Box::new(is)) } else { is });
        }
        let left = self.value()?;
        match self.any_of(&COMPARISONS, |(sign, _)| sign) {
            Some((_, holds)) => Ok(Condition::Compare(left, holds, self.value()?)),
            None => Ok(Condition::Holds(left)),
        }
    }

    pub(super) fn value(&mut self) -> Result<Value> {
        let mut value = self.product()?;
        let signs = [("+", Operator::Plus), ("-", Operator::Minus)];
        while let Some((_, operator)) = self.any_of(&signs, |(sign, _)| sign) {
            value = Value::Sum(Box::new(value), operator, Box::new(self.product()?));
        }
        Ok(value)
    }

    fn product(&mut self) -> Result<Value> {
        let mut value = self.factor()?;
        while self.eat("*") {
            value = Value::Sum(Box::new(value), Operator::Times, Box::new(self.factor()?));
        }
        Ok(value)
    }

    fn factor(&mut self) -> Result<Value> {
        if self.eat("(") {
            let value = self.nested(Parser::value)?;
            self.expect(")").map(|()| value)
        } else if self.eat("{") {
            let value = self.named_number()?;
            self.expect("}").map(|()| value)
        } else if self.peek().starts_with(char::is_numeric) {
            self.literal()
        } else if self.eat("count") {
            self.counted_cards().map(Value::Count)
        } else if self.eat("round") {
            Ok(Value::Round)
        } else if COUNTERS.iter().any(|(word, _)| self.is_at(word) || self.ahead(1) == *word) {
            self.counter()
        } else {
            self.value_of_player()
        }
    }

    fn literal(&mut self) -> Result<Value> {
        let tenths = self
            .peek()
            .parse::<f64>()
            .ok()
            .filter(|&it| it <= MAX_NUMBER)
            .map(|it| it * f64::from(ONE));
        let Some(tenths) = tenths.filter(|it| (it - it.round()).abs() < 1e-6) else {
            let fix = format!("write a number up to {MAX_NUMBER}, with at most one decimal");
            return Err(self.error_at(
                self.at,
                format!("{} is not a number", quoted(self.peek())),
                fix,
            ));
        };
        self.at += 1;
        Ok(Value::Tenths(tenths.round() as i32))
    }

    fn named_number(&mut self) -> Result<Value> {
        let (ability, names) = match self.ahead(1) {
            "." => {
                let (ability, names) = self.other_ability()?;
                let names: Vec<_> = names.into_iter().map(str::to_owned).collect();
                self.expect(".").map(|()| (ability, names))?
            }
            _ => (Named::This, self.scope.numbers.iter().map(|&name| name.to_owned()).collect()),
        };
        let name = self.peek().to_owned();
        if names.contains(&name) {
            self.at += 1;
            return Ok(Value::Number(ability, name));
        }
        let cause = format!("{} is not one of the ability's numbers", quoted(&name));
        let fix = match yomi_source::internal::nearest(&name, names.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "add it to `numbers`, as in numbers = { draw = 2 }".to_owned(),
        };
        Err(self.error_at(self.at, cause, fix))
    }

    fn counter(&mut self) -> Result<Value> {
        let is_own = COUNTERS.iter().any(|(word, _)| self.is_at(word));
        let ability = if is_own { Named::This } else { self.other_ability()?.0 };
        let (_, counter) = self.one_of(&COUNTERS, |(word, _)| word, "a counter")?;
        if counter == Counter::Guessed {
            self.check_known(Point::Reveal)?;
        }
        Ok(Value::Counter(ability, counter))
    }

    fn value_of_player(&mut self) -> Result<Value> {
        let who = self.who();
        if self.eat("life") {
            Ok(Value::Life(who))
        } else if let Some((_, stat)) = self.any_of(&STATS, |(words, _)| words) {
            if stat != Stat::Rank {
                self.rule.stat_at.get_or_insert(self.at - 1);
            }
            self.check_known(Point::Reveal).map(|()| Value::OfMove(who, stat))
        } else if let Some(fact) = self.any_of(Fact::ALL, Fact::word) {
            self.check_known(fact.known_from()).map(|()| Value::Fact(who, fact))
        } else if self.scope.numbers.contains(&self.peek()) {
            Err(self.unexpected(format!("for the number, write `{{{}}}`", self.peek())))
        } else {
            let others = ["count", "life", "round"].into_iter().chain(COUNTERS.map(|it| it.0));
            let words: Vec<_> = others.chain(Fact::ALL.iter().map(|fact| fact.word())).collect();
            Err(self.unknown("a value or a fact", &words))
        }
    }
}
